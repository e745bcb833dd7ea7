from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.access import MemberRequest
from campaigns.models import Character
from campaigns.web.forms.base import Form, Whole, form_field
from rules.engine.actions import Offer
from ships.play.clock import MOST_DAYS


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
