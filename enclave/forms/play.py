"""Forms for what happens in a harvest and between two."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from campaigns import words
from campaigns.models import Campaign
from campaigns.web.forms.base import Form, Line, Prose, Whole, form_field
from enclave import cards, labour, raids
from enclave.forms.settlement import building_choices
from enclave.models import Enclave, Outing
from rules.core.text import Term
from rules.enclave import pieces
from rules.enclave.library import HIDDEN, Kind, card_number
from rules.enclave.state import UNPAID, WORKING, described
from rules.enclave.works import MOST_RENOVATIONS, RENOVATE, Work
from ships.market import Market


class ReserveForm(Form):
    dice = Whole(
        label=_("Resource dice"),
        help_text=_("Players cannot spend these, or those that the rolls before upkeep will take."),
        min_value=0,
        max_value=99,
    )


class RenovationForm(Form):
    what = forms.ChoiceField(label=_("Building or vehicle"))
    change = Line(label=_("The change"), max_length=120)

    def __init__(self, data: Any, enclave: Enclave) -> None:
        super().__init__(data)
        self.ships = labour.vehicles(enclave)
        buildings = [
            (each.uid, words.plain(Term(each.name)))
            for each in enclave.buildings()
            if each.condition in (WORKING, UNPAID) and len(each.renovations) < MOST_RENOVATIONS
        ]
        ships = [(uid, words.name(each.name)) for uid, each in self.ships.items()]
        self.set_choices("what", [*buildings, *ships])

    @property
    def work(self) -> Work:
        what, change = self.cleaned_data["what"], self.cleaned_data["change"]
        if what in self.ships:
            return Work(RENOVATE, ship=what, change=change)
        return Work(RENOVATE, building=what, change=change)


class CardForm(Form):
    card = forms.ChoiceField(label=_("Card"), required=False)

    def __init__(self, data: Any, enclave: Enclave, chosen: str = "") -> None:
        super().__init__(data, initial={"card": chosen})
        own = enclave.own
        deck = [
            (card.id, f"{card_number(at)} {words.plain(card.term)} ({effects or '—'})")
            for at, card in enumerate(enclave.library.deck)
            for effects in [words.plain(described(card.effects, own))]
        ]
        self.set_choices("card", [("", _("Let the dice pick")), *deck])


class TimedCardForm(CardForm):
    when = forms.ChoiceField(
        label=_("When"),
        widget=forms.RadioSelect,
        initial=cards.NOW,
        choices=[(cards.NOW, _("Now")), (cards.NEXT, _("At the next harvest, in secret"))],
    )


class RaidsForm(Form):
    roster = forms.ChoiceField(
        label=_("The raiders"),
        help_text=_("Any encounter on foot that you have prepared can serve. Each raid copies it."),
        required=False,
    )
    fuel = Whole(label=_("Fuel lost"), min_value=0, max_value=99)
    food = Whole(label=_("Food lost"), min_value=0, max_value=99)
    madness = Whole(label=_("Madness gained"), min_value=0, max_value=99)
    building = forms.ChoiceField(label=_("Building damaged"), required=False)

    def __init__(self, data: Any, enclave: Enclave) -> None:
        initial = asdict(enclave.losses) | {"roster": enclave.roster}
        super().__init__(data, initial=initial)
        rosters = raids.rosters(enclave).items()
        self.set_choices("roster", [("", _("Two raiders, and one per point of threat")), *rosters])
        any_or_none = [("", _("None")), ("random", _("One at random"))]
        self.set_choices("building", [*any_or_none, *building_choices(enclave)])


class StoryForm(Form):
    name = Line(
        label=_("Title"), help_text=_("Leave it empty for none."), required=False, max_length=80
    )
    text = Prose(label=_("What happens"), required=False, max_length=2000)
    secret = forms.BooleanField(label=_("Keep the title secret until it is told"), required=False)


def machine_field(campaign: Campaign, present: str = "") -> forms.Field:
    market = Market(campaign, gm=True)
    wares = [*market.shortlist()[0], *filter(None, [market.find(present)])]
    designs = {each.plans.slug: words.plain(Term(each.plans.name)) for each in wares}
    if present and present not in designs:
        designs[present] = str(_("A wreck, good for its parts"))
    choices = [("", _("None")), *designs.items()]
    return forms.ChoiceField(
        label=words.plain(pieces.MACHINE.label), choices=choices, required=False
    )


class RewardForm(Form):
    def __init__(self, data: Any, outing: Outing) -> None:
        self.event = event = outing.details
        super().__init__(
            data, initial={"item": words.plain(Term(event.item)), "machine": event.machine}
        )
        self.fields["item"] = form_field(pieces.ITEM)
        self.fields["machine"] = machine_field(outing.campaign, event.machine)
        rewards = pieces.with_own(pieces.REWARDS, outing.enclave.own)
        self.add_group("effects", str(_("The enclave gains")), rewards, event.effects)

    def clean_item(self) -> str:
        """Left as it was offered, it keeps the name that rulesets and other readers know."""
        item: str = self.cleaned_data["item"]
        return self.event.item if item == self.initial["item"] else item


class PieceForm(Form):
    def __init__(self, data: Any, enclave: Enclave, kind: Kind, values: dict[str, Any]) -> None:
        ours = values.keys() & {"name", "text", "item"}
        worded = {key: words.plain(Term(values[key])) for key in ours}
        super().__init__(data, initial=values | worded)
        fields = pieces.with_own(kind.fields, enclave.own)
        self.fields |= {field.key: form_field(field) for field in fields}
        if "machine" in self.fields:
            self.fields["machine"] = machine_field(enclave.campaign, values.get("machine", ""))
        if values:
            self.fields[HIDDEN] = forms.BooleanField(label=_("Out of play"), required=False)
            self.track_changes()
