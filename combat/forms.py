from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.zones import zone_choices
from campaigns import words
from campaigns.log.write import MOST_CREDITS
from campaigns.models import Character
from campaigns.sheets import HIGHEST
from campaigns.templatetags.starhold import percent
from campaigns.web.forms.base import Form, Line, Prose, Whole
from campaigns.web.forms.spans import SpanField
from combat import spoils
from combat.encounters import ENDINGS
from combat.intents import Option
from combat.models import Combat
from combat.stage import Stage
from ships.models import Ship


def by_name(sheets: Iterable[Ship | Character]) -> list[tuple[str, str]]:
    return [(each.uid, words.name(each.name)) for each in sheets]


class CloneForm(Form):
    name = Line(label=_("Name"), max_length=80, help_text=_("The players see it once it begins."))


class EndingForm(Form):
    ending = forms.ChoiceField(
        label=_("How it ends"),
        widget=forms.RadioSelect,
        required=False,
        initial="enemy-surrenders",
        choices=lambda: [(key, words.plain(each.text)) for key, each in ENDINGS.items()],
    )


class SpoilsForm(Form):
    credits = Whole(label=_("Credits"), initial=0, min_value=0, max_value=MOST_CREDITS)
    experience = Whole(label=_("Experience each"), initial=0, min_value=0, max_value=999)
    cargo = Line(label=_("Cargo"), required=False, max_length=80)
    quantity = Whole(label=_("How many"), initial=1, min_value=1, max_value=HIGHEST)
    hold = forms.ChoiceField(label=_("It goes to"), required=False)
    captured = forms.MultipleChoiceField(
        label=_("Captured, in the state that the fight left them"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data)
        holds, prizes = spoils.holds(stage), spoils.prizes(stage)
        self.set_choices("hold", by_name(holds.values()))
        self.set_choices("captured", by_name(prizes.values()))
        for name in () if holds else ("cargo", "quantity", "hold"):
            del self.fields[name]
        if not prizes:
            del self.fields["captured"]
        if not spoils.keeps_experience(stage.combat.campaign):
            del self.fields["experience"]


class NarrationForm(Form):
    narration = Prose(label=_("Narration"), required=False, max_length=2000)


class PaceForm(Form):
    by_post = forms.TypedChoiceField(
        label=_("It is played"),
        widget=forms.RadioSelect,
        coerce=lambda value: value == "True",
        choices=[(False, _("Live, with no deadlines")), (True, _("By post"))],
    )
    turn_minutes = SpanField(
        label=_("By post, each side's turn lasts"),
        help_text=_("Then whoever has not moved follows their standing order, or a default."),
        least=1,
    )
    weekends_zone = forms.ChoiceField(
        label=_("Skip the weekends of"),
        required=False,
        choices=lambda: [("", _("Nowhere: weekends count")), *zone_choices()],
    )
    enemies_play_themselves = forms.BooleanField(
        label=_("The enemies, and anyone else of yours, play themselves"), required=False
    )

    def __init__(self, data: Any, combat: Combat) -> None:
        super().__init__(data, initial={name: getattr(combat, name) for name in self.base_fields})


class IntentForm(Form):
    move = forms.ChoiceField(label=pgettext_lazy("any action in a fight", "Move"))
    standing = forms.TypedChoiceField(
        label=_("When"),
        widget=forms.RadioSelect,
        initial=False,
        coerce=lambda value: value == "True",
        choices=[
            (False, _("Once, as soon as it is open to them")),
            (True, _("As a standing order, whenever I am absent")),
        ],
    )

    def __init__(self, data: Any, options: Iterable[Option]) -> None:
        super().__init__(data)
        self.options = {f"{each.move}?{urlencode(each.inputs)}": each for each in options}
        phases = defaultdict[str, list[tuple[str, str]]](list)
        for key, each in self.options.items():
            label = " · ".join(filter(None, [words.plain(each.label), percent(each.odds)]))
            phases[words.plain(each.phase)].append((key, label))
        self.set_choices("move", list(phases.items()))

    @property
    def chosen(self) -> tuple[str, dict[str, str]]:
        return self.options[self.cleaned_data["move"]][:2]
