from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import belongings, words
from campaigns.access import MemberRequest
from campaigns.models import Campaign, Sheet
from campaigns.sheets import HIGHEST
from campaigns.web.forms.base import Form, Line, Offering, Whole


def known_names(campaign: Campaign) -> list[str]:
    items = belongings.catalogue(campaign).values()
    return sorted({words.plain(belongings.label(each)) for each in items}, key=words.in_order)


class ItemForm(Form):
    name = Line(label=_("Item"), max_length=80)
    quantity = Whole(label=_("How many"), initial=1, min_value=1, max_value=HIGHEST)
    weight = Whole(label=_("Weight of each, in kg"), initial=0, min_value=0, max_value=HIGHEST)
    note = Line(label=_("Note"), required=False, max_length=200)

    def __init__(self, data: Any, sheet: Sheet, **options: Any) -> None:
        super().__init__(data, **options)
        if sheet.capacity is None:
            del self.fields["weight"]

    def offer(self, names: list[str]) -> None:
        if names:
            self.fields["name"].widget = Offering(names)
            self.fields["name"].help_text = _("One that the rules know comes with its figures.")


class ChangeItemForm(ItemForm):
    quantity = Whole(
        label=_("How many"),
        help_text=_("+5 adds, −5 takes away, and 0 takes it off the sheet."),
        min_value=0,
        max_value=HIGHEST,
    )


class MoveForm(Form):
    to = forms.ChoiceField(label=_("To"))
    quantity = Whole(label=_("How many"), initial=1, min_value=1, max_value=HIGHEST)

    def __init__(
        self, request: MemberRequest, data: Any, sheet: Sheet, stack: belongings.Stack | None
    ) -> None:
        super().__init__(data)
        others = [each for each in belongings.takers(request).values() if each.uid != sheet.uid]
        places: list[tuple[str, Any]] = [(each.uid, words.name(each.name)) for each in others]
        if not stack or (stack.item.quantity > 1 and not stack.ruleset):
            places.append((sheet.uid, _("A stack of its own")))
        self.set_choices("to", [*places, (belongings.LEFT_BEHIND, _("Leave it behind"))])
        # One that was sent may ask for more than is left, and must be open to correction.
        if stack and stack.item.quantity == 1 and not self.is_bound:
            self.fields["quantity"].widget = forms.HiddenInput()
