"""Forms for the scores, buildings and residents."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import words
from campaigns.models import Campaign, Member
from campaigns.web.forms.base import Form, Line, Whole
from enclave.models import Building, Enclave, Resident, settlement_of
from rules.core.text import Term
from rules.enclave.pieces import BUILDING_EFFECTS, with_own
from rules.enclave.state import DAMAGED, UNFINISHED, UNPAID, WORKING, described
from ships.models import Ship
from world.forms import Suggesting
from world.models import LONGEST_TITLE

CONDITIONS = {
    WORKING: _("working"),
    UNPAID: _("needs upkeep"),
    DAMAGED: _("damaged"),
    UNFINISHED: _("unfinished"),
}


def building_choices(enclave: Enclave) -> list[tuple[str, Any]]:
    return [(each.uid, words.plain(Term(each.name))) for each in enclave.buildings()]


def ship_choices(campaign: Campaign) -> list[tuple[str, Any]]:
    return [("", _("None")), *((e.uid, words.name(e.name)) for e in Ship.of_the_party(campaign))]


class EnclaveForm(Form):
    name = Line(label=_("Name"), max_length=80)
    ship = forms.ChoiceField(
        label=_("The ship that houses it"),
        help_text=_("Each move that damages the ship damages a working building."),
        required=False,
    )

    def __init__(self, data: Any, enclave: Enclave) -> None:
        housing = enclave.ship.uid if enclave.ship else ""
        super().__init__(data, initial={"name": words.name(enclave.name), "ship": housing})
        self.set_choices("ship", ship_choices(enclave.campaign))
        now = settlement_of(enclave)
        self.add_group("scores", str(_("Scores, without buildings")), now.fields, now.values)
        self.track_changes()


class NewBuildingForm(Form):
    plan = forms.ChoiceField(label=_("Building"))
    name = Line(label=_("Another name (optional)"), required=False, max_length=80)

    def __init__(self, data: Any, enclave: Enclave) -> None:
        super().__init__(data)
        self.set_choices(
            "plan",
            [
                (plan.id, f"{words.plain(plan.term)} ({effects})")
                for plan in enclave.library.plans.values()
                for effects in [words.plain(described(plan.effects, enclave.own))]
            ],
        )


class BuildingForm(Form):
    name = Line(label=_("Name"), max_length=80)
    condition = forms.ChoiceField(label=_("Condition"), choices=list(CONDITIONS.items()))
    position = Whole(label=_("Place in the upkeep queue"), min_value=0, max_value=9999)
    cost = Whole(label=_("Cost"), min_value=1, max_value=20)

    def __init__(self, data: Any, building: Building) -> None:
        initial = {name: getattr(building, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {"name": words.plain(Term(building.name))})
        effects = with_own(BUILDING_EFFECTS, building.enclave.own)
        self.add_group("effects", str(_("While it works")), effects, building.effects)
        self.track_changes()


class ResidentForm(Form):
    name = Line(
        label=_("Name"),
        max_length=LONGEST_TITLE,
        help_text=_("Someone who has an entry keeps it. Anyone else gets one."),
    )
    rank = forms.ChoiceField(
        label=_("Part in the story"),
        help_text=_("Background fills a place, an extra has a story, and the cast is the GM's."),
        initial=Resident.Rank.EXTRA,
    )
    post = Line(label=_("Post"), required=False, max_length=80)
    building = forms.ChoiceField(label=_("Works in"), required=False)
    alive = forms.BooleanField(label=_("Alive"), required=False)

    def __init__(
        self, data: Any, enclave: Enclave, member: Member, resident: Resident | None = None
    ) -> None:
        super().__init__(data)
        ranks = Resident.Rank.choices
        self.set_choices("rank", ranks if member.is_gm else ranks[:-1])
        self.set_choices("building", [("", "—"), *building_choices(enclave)])
        if not (resident and member.is_gm):
            del self.fields["alive"]
        self.fields["name"].widget = Suggesting.names(member, "name", entries=True)
        if resident:
            del self.fields["name"]
            self.initial = {name: getattr(resident, name) for name in self.fields}
            self.initial["building"] = resident.building.uid if resident.building else ""
            self.track_changes()
