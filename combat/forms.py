from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import words
from campaigns.forms.base import Form, Line, Prose
from campaigns.models import Campaign
from combat.models import Combat, Combatant
from rules.text import Term
from ships.models import Design, Ship


def party_ships(campaign: Campaign, **filters: Any) -> list[tuple[str, str]]:
    return list(Ship.standing(campaign).filter(party=True, **filters).values_list("uid", "name"))


class EncounterForm(Form):
    name = Line(label=_("Name"), max_length=80, help_text=_("The players see it once it begins."))
    ruleset = forms.ChoiceField(label=_("Rules"))
    ships = forms.MultipleChoiceField(
        label=_("The party's ships"), widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        ships = party_ships(campaign)
        initial = {"ruleset": campaign.rulesets[0], "ships": [uid for uid, _name in ships[:1]]}
        super().__init__(data, initial=initial)
        self.set_choices("ruleset", [(each.id, each.name) for each in campaign.rules])
        self.set_choices("ships", ships)
        if len(campaign.rulesets) == 1:
            self.fields["ruleset"].widget = forms.HiddenInput()
        if not ships:
            self.fields["ships"].help_text = _("The party has none yet. Visit the shipyard.")


class PartyShipsForm(Form):
    ships = forms.MultipleChoiceField(label=_("Ships"), widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, combat: Combat) -> None:
        super().__init__(data)
        present = {each.ship.uid for each in Combatant.in_(combat)}
        free = [
            pair
            for pair in party_ships(combat.campaign, ruleset=combat.ruleset)
            if pair[0] not in present
        ]
        self.set_choices("ships", free)
        if not free:
            self.fields["ships"].help_text = _("The party has no other ship.")


class EnemiesForm(Form):
    design = forms.ChoiceField(label=_("Design"))
    name = Line(label=_("The players know them as"), max_length=70, initial=_("Raider"))
    count = forms.IntegerField(label=_("How many"), initial=1, min_value=1, max_value=12)
    secret = forms.BooleanField(
        label=_("Hidden"),
        help_text=_("The players do not know that they are there."),
        required=False,
    )

    def __init__(self, data: Any, combat: Combat) -> None:
        super().__init__(data)
        rules, choices = combat.rules, []
        for design in Design.on_sale(combat.campaign).filter(ruleset=combat.ruleset):
            card = rules.design_card(rules.blueprint(design.copy))
            summary = words.plain((card.caption, *card.notes))
            choices.append((design.slug, f"{words.plain(Term(design.name))} ({summary})"))
        self.set_choices("design", choices)


class AttemptForm(Form):
    text = Prose(label=_("What do you try?"), max_length=1000)


class VerdictForm(Form):
    verdict = forms.ChoiceField(
        label=_("Your ruling"),
        widget=forms.RadioSelect,
        initial="works",
        choices=[
            ("works", _("It works, and takes their action")),
            ("fails", _("It fails, and takes their action")),
            ("refused", _("Not possible: they keep their action")),
        ],
    )
    reply = Line(label=_("What happens (optional)"), required=False, max_length=500)
