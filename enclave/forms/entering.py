"""The one page on which an enclave is entered as it stands."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns import words
from campaigns.models import Campaign
from campaigns.web.forms.base import Form, Line, Prose, Whole, form_field
from enclave import entering
from enclave.forms.settlement import CONDITIONS, EnclaveForm, ship_choices
from enclave.models import Enclave, Resident, settlement_of
from enclave.settlement import NAME
from rules.enclave import state, works
from rules.enclave.pieces import BUILDING_EFFECTS, COST, with_own
from rules.engine.fields import Field
from world.models import LONGEST_TITLE, key_of

LONGEST_POST = 80


class OwnBuildingForm(Form):
    name = Line(label=_("Name"), max_length=80)
    condition = forms.ChoiceField(
        label=_("Condition"), choices=list(CONDITIONS.items()), initial=state.WORKING
    )

    def __init__(self, *args: Any, effects: tuple[Field, ...], **options: Any) -> None:
        super().__init__(*args, **options)
        self.effects = effects
        self.fields |= {each.key: form_field(each) for each in (COST, *effects)}

    def has_changed(self) -> bool:
        """Emptying its name takes a row back."""
        return bool(self["name"].data and self["name"].data.strip())

    def building(self) -> state.Building:
        typed = self.cleaned_data
        effects = {each.key: int(typed[each.key]) for each in self.effects if typed[each.key]}
        return state.Building("", typed["name"], effects, typed["condition"], typed["cost"])


OwnBuildings: Any = forms.formset_factory(
    OwnBuildingForm, extra=0, max_num=works.MOST_BUILDINGS, validate_max=True
)


class EnteringForm(Form):
    name = EnclaveForm.base_fields["name"]
    harvests = Whole(
        label=_("Harvests played so far"),
        help_text=_("After 5, the next one is the sixth."),
        min_value=0,
        max_value=entering.MOST_HARVESTS,
    )
    ship = EnclaveForm.base_fields["ship"]
    people = Prose(
        label=_("Residents to add"),
        help_text=_("One to a line, with any post after a comma: Mara Voss, doctor."),
        required=False,
        max_length=20_000,
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        # It may be turned off, or have yet to be founded.
        found = next(iter(Enclave.all_in(campaign)), None)
        self.enclave = enclave = found or Enclave(
            campaign=campaign, name=NAME, state=state.Scores()
        )
        initial = {
            "name": words.name(enclave.name),
            "harvests": entering.recorded(enclave),
            "ship": enclave.ship.uid if enclave.ship else "",
        }
        super().__init__(data, initial=initial)
        self.set_choices("ship", ship_choices(campaign))
        self.now = settlement_of(enclave)
        self.add_group("scores", "", *entering.figures_of(self.now))
        effects = with_own(BUILDING_EFFECTS, self.now.own)
        self.own = OwnBuildings(data, prefix="own", form_kwargs={"effects": effects})
        self.residents = list(Resident.listed(campaign))
        self.plans = {
            f"plan-{key}": state.Building("", plan.name, plan.effects, cost=plan.cost, plan=key)
            for key, plan in enclave.library.plans.items()
        }
        self.standing = {f"has-{each.id}": each for each in self.now.buildings}
        if data:
            # One that was built since the page was drawn has no box there, and is not gone.
            self.data = data.copy()
            for key, each in self.standing.items():
                if f"{key}-condition" not in data:
                    self.data[key], self.data[f"{key}-condition"] = "on", each.condition
        for key, each in (self.standing | self.plans).items():
            name = words.plain(each.term)
            self.fields[key] = forms.BooleanField(
                label=name,
                help_text=words.plain(state.described(each.effects, self.now.own)),
                initial=key in self.standing,
                required=False,
            )
            self.fields[f"{key}-condition"] = forms.ChoiceField(
                choices=list(CONDITIONS.items()),
                initial=each.condition,
                required=False,
                widget=forms.Select(
                    {"aria-label": _("Condition of %(building)s") % {"building": name}}
                ),
            )

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.groups["scores"][1]]

    def tiles(self) -> list[list[tuple[forms.BoundField, forms.BoundField]]]:
        """The buildings that it has, and those that it could: each a box and a condition."""
        groups = (self.standing, self.plans)
        return [[(self[key], self[f"{key}-condition"]) for key in keys] for keys in groups]

    def clean_people(self) -> list[tuple[str, str]]:
        """Those who live here already are passed over, so a whole list can be pasted again."""
        seen, people = {key_of(each.name) for each in self.residents}, []
        for number, line in enumerate(self.cleaned_data["people"].splitlines(), 1):
            name, _mark, post = (e.strip() for e in re.sub("[;\t]", ",", line).partition(","))
            if (post and not name) or len(name) > LONGEST_TITLE or len(post) > LONGEST_POST:
                raise forms.ValidationError(
                    _("Line %(number)s needs a short name, and then any post after a comma.")
                    % {"number": number}
                )
            if name and key_of(name) not in seen:
                seen.add(key_of(name))
                people.append((name, post))
        return people

    def is_valid(self) -> bool:
        return super().is_valid() and bool(self.own.is_valid())

    def condition(self, key: str) -> str:
        """Empty for a building that is not ticked."""
        typed = self.cleaned_data
        return (typed[f"{key}-condition"] or state.WORKING) if typed[key] else ""

    def entered(self) -> dict[str, Any]:
        typed = self.cleaned_data
        new = [
            replace(plan, condition=self.condition(key))
            for key, plan in self.plans.items()
            if typed[key]
        ]
        return {
            **{key: typed[key] for key in ("harvests", "ship", "people")},
            # The stock name is shown in translation, and stays the stock name.
            "name": typed["name"] if "name" in self.changed_data else "",
            "scores": self.group_values()["scores"],
            "standing": {each.id: self.condition(key) for key, each in self.standing.items()},
            "new": new + [each.building() for each in self.own if each.has_changed()],
        }
