"""Who may know what in a campaign."""

from campaigns import registry
from campaigns.models import Campaign, Member
from rules.viewer import ALL_SEEING, Viewer


class Secrets:
    def __init__(self, campaign: Campaign) -> None:
        self.clearances = [each for model in registry.SHEETS for each in model.clearances(campaign)]
        unhidden = [each for each in self.clearances if not each.secret]
        # What any player at all may know.
        self.public = Viewer(
            visible=frozenset(each.uid for each in unhidden),
            known=frozenset(each.uid for each in unhidden if each.open),
        )

    def viewer(self, member: Member) -> Viewer:
        if member.is_gm:
            return ALL_SEEING
        own = {each.uid for each in self.clearances if each.keeper == member.pk}
        return Viewer(
            visible=self.public.visible | own, known=self.public.known | own | {member.uid}
        )
