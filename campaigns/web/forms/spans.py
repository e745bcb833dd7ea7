"""A length of real time, typed as a number and a unit and kept in minutes."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.web.forms.base import Form, Whole

MINUTES = {"days": 24 * 60, "hours": 60, "minutes": 1}
UNIT_CHOICES = [("days", _("days")), ("hours", _("hours")), ("minutes", _("minutes"))]


class SpanWidget(forms.MultiWidget):
    def __init__(self) -> None:
        amount = forms.NumberInput({"min": 0, "aria-label": _("Amount")})
        unit = forms.Select({"aria-label": _("Unit")}, choices=UNIT_CHOICES)
        super().__init__({"": amount, "unit": unit})

    def decompress(self, value: int | None) -> list[Any]:
        unit = next(key for key, size in MINUTES.items() if not (value or 0) % size)
        return [(value or 0) // MINUTES[unit], unit]


class SpanField(forms.MultiValueField):
    def __init__(self, least: int = 0, **options: Any) -> None:
        parts = (
            Whole(min_value=least, max_value=999),
            forms.ChoiceField(choices=UNIT_CHOICES),
        )
        super().__init__(parts, widget=SpanWidget(), **options)

    def compress(self, data_list: list[Any]) -> int:
        amount, unit = data_list
        return int(amount * MINUTES[unit])


class PostponeForm(Form):
    minutes = SpanField(label=_("By"), least=1, initial=MINUTES["days"])
