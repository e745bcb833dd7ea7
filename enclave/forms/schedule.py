from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.zones import zone_choices
from campaigns.web.forms.base import Form, Whole
from campaigns.web.forms.spans import UNIT_CHOICES, SpanField
from enclave.models import GAME_DAYS, Enclave
from enclave.schedule import LONGEST_WAIT

WAITS = ("build_minutes", "rebuild_minutes", "gm_minutes")
TIMING = ("every", "unit", "date", "hour", "time_zone")


class ScheduleForm(Form):
    every = Whole(label=_("A harvest every"), min_value=1, max_value=999)
    unit = forms.ChoiceField(
        label=_("Unit"), choices=[*UNIT_CHOICES, (GAME_DAYS, _("days on the campaign's clock"))]
    )
    date = forms.DateField(
        label=_("Next harvest"),
        help_text=_("Leave it empty to run every harvest by hand, or by the campaign's clock."),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    hour = forms.TimeField(label=_("At"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    build_minutes = SpanField(label=_("Time to build and renovate"))
    rebuild_minutes = SpanField(
        label=_("Time to rebuild"), help_text=_("At 0, only orders left in advance run.")
    )
    gm_minutes = SpanField(
        label=_("Time for you to begin a raid or rule on a famine"),
        help_text=_("After that the raid counts as unfought, and the famine costs 1 population."),
    )

    def __init__(self, data: Any, enclave: Enclave) -> None:
        zone = enclave.time_zone if enclave.first_harvest else timezone.get_current_timezone_name()
        initial = {name: getattr(enclave, name) for name in ("every", "unit", *WAITS)}
        initial |= {"time_zone": zone, "hour": time(20)}
        if enclave.next_harvest:
            local = enclave.next_harvest.astimezone(ZoneInfo(zone))
            initial |= {"date": local.date(), "hour": time(local.hour, local.minute)}
        super().__init__(data, initial=initial)
        self.scheduled = bool(enclave.next_harvest or enclave.next_hour)
        for name in TIMING:
            self.fields[name].show_hidden_initial = True

    @property
    def retimed(self) -> bool:
        """The date shown may be a postponed one, from which later harvests must not be counted."""
        return not self.scheduled or any(name in self.changed_data for name in TIMING)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        date, hour, first = values.pop("date"), values.pop("hour"), None
        if date and abs(date - timezone.now().date()) > LONGEST_WAIT:
            self.add_error("date", _("Pick a date within ten years of today."))
        elif date:
            zone = ZoneInfo(values["time_zone"])
            first = datetime.combine(date, hour, zone).astimezone(UTC)
            if first.astimezone(zone).time() != hour:
                self.add_error("hour", _("The clocks skip that hour on that day."))
        return values | {"first": first}
