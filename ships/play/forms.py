from bisect import bisect_right
from itertools import accumulate
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import worlds
from campaigns.access import MemberRequest
from campaigns.models import Campaign, Character
from campaigns.web.forms.base import Form, Whole, form_field
from rules.engine.actions import Offer
from ships.play.clock import LAST_DAY, MOST_DAYS


class OfferForm(Form):
    def __init__(self, data: Any, offer: Offer) -> None:
        super().__init__(data, initial=offer.initial)
        self.fields |= {field.key: form_field(field) for field in offer.fields}
        if offer.initial is not None:
            self.track_changes()


class TimeForm(Form):
    days = Whole(label=_("Days"), initial=1, min_value=0, max_value=MOST_DAYS, required=False)
    hours = Whole(label=_("Hours"), initial=0, min_value=0, max_value=999, required=False)

    @property
    def total(self) -> int:
        return int(24 * (self.cleaned_data["days"] or 0) + (self.cleaned_data["hours"] or 0))


class DateForm(Form):
    """In the campaign's calendar, if it has one."""

    day = Whole(label=_("Day"), min_value=1, max_value=LAST_DAY)
    month = forms.TypedChoiceField(label=_("Month"), coerce=int)
    year = Whole(label=_("Year"), min_value=-(10**9), max_value=10**9)
    hour = Whole(label=_("Hour"), min_value=0, max_value=23)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        day, hour = divmod(campaign.clock, 24)
        super().__init__(data, initial={"day": day + 1, "hour": hour})
        self.calendar = calendar = worlds.calendar_of(campaign)
        # The days of a year that are gone as each month begins, and last the whole year's.
        self.gone = [0, *accumulate(each.days for each in calendar.months)]
        if not calendar.months:
            del self.fields["month"], self.fields["year"]
            return
        years, day = divmod(calendar.start + day, self.gone[-1])
        month = bisect_right(self.gone, day) - 1
        self.initial.update(day=day - self.gone[month] + 1, month=month, year=calendar.year + years)
        self.set_choices("month", list(enumerate(each.name for each in calendar.months)))

    def clean(self) -> None:
        if "month" in self.fields and not self.errors:
            month = self.calendar.months[self.cleaned_data["month"]]
            if self.cleaned_data["day"] > month.days:
                said = _("The last day of %(month)s is %(days)s.")
                self.add_error("day", said % {"month": month.name, "days": month.days})

    @property
    def moment(self) -> int:
        typed, calendar = self.cleaned_data, self.calendar
        day = typed["day"] - 1
        if calendar.months:
            years = typed["year"] - calendar.year
            day += years * self.gone[-1] + self.gone[typed["month"]] - calendar.start
        return int(24 * day + typed["hour"])


class BequestForm(Form):
    heir = forms.ChoiceField(
        label=_("To"), error_messages={"required": _("Make or claim a character first.")}
    )
    belongings = forms.BooleanField(
        label=_("Gear, money, inventory and ships owned"), initial=True, required=False
    )
    posts = forms.BooleanField(label=_("Posts on ships and machines"), initial=True, required=False)

    def __init__(self, request: MemberRequest, data: Any) -> None:
        super().__init__(data)
        everyone = Character.standing(request.campaign).filter(party=True)
        self.set_choices(
            "heir",
            [
                (each.uid, each.name)
                for each in everyone
                if each.active and each.visible_to(request.member)
            ],
        )
