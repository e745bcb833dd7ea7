"""Forms that browse, price and edit designs."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import Form, Line, Prose, Whole, form_field
from campaigns.log.write import MOST_CREDITS
from rules.ruleset import AnyRuleset
from ships.market import Wanted
from ships.models import Design

MOST_WEAPONS = 20


class BrowseForm(Form):
    search = Line(label=_("Search"), required=False, max_length=100, widget=forms.SearchInput)
    ruleset = forms.ChoiceField(label=_("Rules"), required=False)
    most = Whole(label=_("Highest price"), required=False, min_value=0, max_value=MOST_CREDITS)
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("cheapest", _("Cheapest first")),
            ("dearest", _("Dearest first")),
            ("name", _("By name")),
        ],
    )
    page = Whole(required=False, min_value=1, max_value=9999, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict, rulesets: Iterable[AnyRuleset]) -> None:
        super().__init__(data)
        named = [(each.id, each.name) for each in rulesets]
        self.set_choices("ruleset", [("", _("Any rules")), *named])
        if len(named) == 1:
            del self.fields["ruleset"]
        for field in self.fields.values():
            field.widget.attrs |= {"aria-label": field.label, "placeholder": field.label}

    def wanted(self) -> Wanted:
        """A filter that is wrong is shown with its error, and left out."""
        self.is_valid()
        given = {key: value for key, value in self.cleaned_data.items() if value not in ("", None)}
        given.pop("status", None)
        return Wanted(**given)

    def turning(self, more: bool) -> dict[str, str]:
        """The query strings of the neighbouring pages."""
        page, query = self.wanted().page, QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        found = {}
        for name, number, exists in (("previous", page - 1, page > 1), ("next", page + 1, more)):
            query["page"] = str(number)
            found[name] = query.urlencode() if exists else ""
        return found


class CurateForm(BrowseForm):
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("Any status")), *Design.Status.choices]
    )


class TermsForm(Form):
    available = forms.BooleanField(
        label=_("For sale"),
        help_text=_("Otherwise the players do not see it. You can still grant it or field it."),
        required=False,
    )
    price = Whole(
        label=_("Price here"),
        help_text=_("Leave it empty for the list price."),
        required=False,
        min_value=0,
        max_value=MOST_CREDITS,
    )


class DesignForm(Form):
    name = Line(label=_("Name"), max_length=80)
    price = Whole(label=_("Price in credits"), min_value=0, max_value=MOST_CREDITS)
    description = Prose(label=_("Description"), required=False, max_length=2000, rows=2)
    source = Line(
        label=_("Source"), help_text=_("Whom to credit for it."), required=False, max_length=200
    )
    picture = forms.FileField(label=_("Picture"), required=False)
    no_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    def __init__(
        self, data: Any, files: Any, ruleset: AnyRuleset, values: Mapping[str, Any]
    ) -> None:
        super().__init__(data, files, initial={"price": 0, **values, "picture": None})
        self.add_group("stats", ruleset.name, ruleset.design_fields, values.get("stats", {}))
        if not values.get("picture"):
            del self.fields["no_picture"]
        if "picture" not in values:
            del self.fields["picture"]


def weapon_forms(ruleset: AnyRuleset, data: Any, weapons: Iterable[Mapping[str, Any]]) -> Any:
    """A row for each weapon, and a blank one that the page copies for more."""
    described = {field.key: form_field(field) for field in ruleset.weapon_fields}
    formset: Any = forms.formset_factory(
        type("WeaponForm", (forms.Form,), described),
        extra=0,
        can_delete=True,
        max_num=MOST_WEAPONS,
        absolute_max=MOST_WEAPONS + 1,
        validate_max=True,
    )
    return formset(data, initial=list(weapons), prefix="weapons")
