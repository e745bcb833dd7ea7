from datetime import UTC, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.zones import zone_choices
from campaigns import words
from campaigns.forms.base import Form, Line
from enclave.models import Building, Enclave
from rules.enclave.buildings import EFFECTS, PLANS, described
from rules.enclave.state import DAMAGED, NAMES, SCORE_FIELDS, UNFINISHED, UNPAID, WORKING
from rules.fields import Number
from rules.text import Term

CONDITIONS = {
    WORKING: _("working"),
    UNPAID: _("needs upkeep"),
    DAMAGED: _("damaged"),
    UNFINISHED: _("unfinished"),
}
LONGEST_WAIT = timedelta(days=3660)


class EnclaveForm(Form):
    name = Line(label=_("Name"), max_length=80)

    def __init__(self, data: Any, enclave: Enclave) -> None:
        super().__init__(data, initial={"name": enclave.name})
        self.add_group("scores", str(_("Scores, without buildings")), SCORE_FIELDS, enclave.state)
        self.track_changes()


def plan_choices() -> list[tuple[str, str]]:
    return [
        (plan.id, f"{words.plain(Term(plan.name))} ({words.plain(described(plan.effects))})")
        for plan in PLANS.values()
    ]


class NewBuildingForm(Form):
    plan = forms.ChoiceField(label=_("Building"), choices=plan_choices)
    name = Line(label=_("Another name (optional)"), required=False, max_length=40)


class BuildingForm(Form):
    name = Line(label=_("Name"), max_length=40)
    condition = forms.ChoiceField(label=_("Condition"), choices=list(CONDITIONS.items()))
    position = forms.IntegerField(
        label=_("Place in the queue for upkeep"), min_value=0, max_value=9999
    )

    def __init__(self, data: Any, building: Building) -> None:
        super().__init__(data, initial={name: getattr(building, name) for name in self.base_fields})
        effects = [Number(key, NAMES[key], least=-99, most=99) for key in EFFECTS]
        self.add_group("effects", str(_("While it works, it adds")), effects, building.effects)
        self.track_changes()


class ScheduleForm(Form):
    date = forms.DateField(
        label=_("Next harvest"),
        help_text=_("Leave it empty to run every harvest by hand."),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    hour = forms.TimeField(label=_("At"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    every = forms.IntegerField(label=_("Then every"), min_value=1, max_value=999)
    unit = forms.ChoiceField(
        label=_("Unit"),
        choices=[("days", _("days")), ("hours", _("hours")), ("minutes", _("minutes"))],
    )

    def __init__(self, data: Any, enclave: Enclave) -> None:
        zone = enclave.time_zone if enclave.first_harvest else timezone.get_current_timezone_name()
        initial = {
            "every": enclave.every,
            "unit": enclave.unit,
            "time_zone": zone,
            "hour": time(20),
        }
        if enclave.next_harvest:
            local = enclave.next_harvest.astimezone(ZoneInfo(zone))
            initial |= {"date": local.date(), "hour": local.time()}
        super().__init__(data, initial=initial)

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
