"""Who may know what in a campaign."""

import msgspec

from campaigns import hooks
from campaigns.models import Campaign, Member
from rules.core.events import GM, Event
from rules.core.viewer import ALL_SEEING, Viewer


class Secrets:
    def __init__(self, campaign: Campaign) -> None:
        clearances = [each for model in hooks.SHEETS for each in model.clearances(campaign)]
        unhidden = [each for each in clearances if not each.secret]
        self.viewers: dict[str, Viewer] = {}
        self.kept = [each for each in clearances if each.keeper]
        # What any player at all may know.
        self.public = Viewer(
            visible=frozenset(each.uid for each in unhidden),
            known=frozenset(each.uid for each in unhidden if each.open),
        )

    def viewer(self, member: Member) -> Viewer:
        if member.is_gm:
            return ALL_SEEING
        if member.uid not in self.viewers:
            own = {each.uid for each in self.kept if each.keeper == member.pk}
            self.viewers[member.uid] = Viewer(
                visible=self.public.visible | own, known=self.public.known | own | {member.uid}
            )
        return self.viewers[member.uid]


def secrets_of(campaign: Campaign) -> Secrets:
    return campaign.state.lasting(Secrets, lambda: Secrets(campaign))


def confidants(campaign: Campaign, subjects: set[str]) -> dict[str, str]:
    """For each of these that is secret, who may know what happens to it."""
    state = campaign.state
    return {
        row.uid: row.confidant
        for model in (hooks.SHEETS if subjects else ())
        for each in state.records(model)
        if each["uid"] in subjects and (each["secret"] or each["offstage"])
        for row in state.instances(model, [each])
    }


def confided(campaign: Campaign, events: list[Event]) -> list[Event]:
    """What happens to someone secret stays secret, even after they are revealed."""
    trusted = confidants(campaign, {subject for event in events for subject in event.subjects})
    narrowed = []
    for event in events:
        audiences = {trusted[each] for each in event.subjects if each in trusted}
        if audiences and event.audience != GM:
            audience = audiences.pop() if len(audiences) == 1 else GM
            event = msgspec.structs.replace(event, audience=audience)
        narrowed.append(event)
    return narrowed
