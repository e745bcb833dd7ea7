from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.web.forms.base import Form, Whole
from combat.builder import EnemiesForm
from combat.stage import Stage

MOST_HARVESTS = 30


class BalanceForm(EnemiesForm):
    wanted = forms.TypedChoiceField(
        label=_("How hard"),
        coerce=int,
        initial=70,
        choices=[
            (90, _("Easy: the party wins 9 times in 10")),
            (70, _("Fair: 7 times in 10")),
            (50, _("Hard: 5 times in 10")),
            (25, _("Deadly: 1 time in 4")),
        ],
    )

    def __init__(self, data: Any, stage: Stage, search: str = "") -> None:
        super().__init__(data, stage, search)
        for name in ("name", "count", "secret"):
            del self.fields[name]


class OutlookForm(Form):
    harvests = Whole(label=_("Harvests ahead"), initial=5, min_value=1, max_value=MOST_HARVESTS)
    tended = forms.BooleanField(
        label=_("The players tend it sensibly"),
        help_text=_("They pay upkeep, and build for calm, food and then income."),
        required=False,
    )
    public = forms.BooleanField(
        label=_("Use only what the players know"),
        help_text=_("It then uses the house's cards and the usual raid losses, and can be shared."),
        required=False,
        initial=True,
    )
