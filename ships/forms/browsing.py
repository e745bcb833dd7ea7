"""Forms that search, filter and sort designs."""

from collections.abc import Iterable
from dataclasses import fields

from django import forms
from django.db.models import F
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.log.write import MOST_CREDITS
from campaigns.web.forms.base import Form, Line, Whole
from rules.engine.ruleset import AnyRuleset
from ships.market import PAGE, Wanted
from ships.models import Design

ORDERS = [
    ("cheapest", _("Cheapest first")),
    ("dearest", _("Dearest first")),
    ("name", _("By name")),
]


class BrowseForm(Form):
    search = Line(label=_("Search"), required=False, max_length=100, widget=forms.SearchInput)
    ruleset = forms.ChoiceField(label=_("Rules"), required=False)
    most = Whole(label=_("Highest price"), required=False, min_value=0, max_value=MOST_CREDITS)
    order = forms.ChoiceField(label=_("Order"), required=False, choices=ORDERS)
    page = Whole(required=False, min_value=1, max_value=9999, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict, rulesets: Iterable[AnyRuleset]) -> None:
        super().__init__(data)
        named = [(each.id, each.name) for each in rulesets]
        self.set_choices("ruleset", [("", _("Any rules")), *named])
        if len(named) == 1:
            del self.fields["ruleset"]
        for field in self.fields.values():
            field.widget.attrs |= {"aria-label": field.label, "placeholder": field.label}

    @property
    def narrowed(self) -> bool:
        """Whether a filter that a phone folds away is in use."""
        folded = self.fields.keys() - {"search", "order", "page"}
        return any(self.data.get(name) for name in folded)

    def wanted(self) -> Wanted:
        """A filter that is wrong is shown with its error, and left out."""
        self.is_valid()
        given = {each.name: self.cleaned_data.get(each.name) for each in fields(Wanted)}
        return Wanted(**{key: value for key, value in given.items() if value not in ("", None)})


class StockForm(BrowseForm):
    """The GM's, who can pick out what is on local terms."""

    only = forms.ChoiceField(
        label=_("Which designs"),
        required=False,
        choices=[
            ("", _("Every design")),
            ("own", _("This campaign's own")),
            ("repriced", _("At a local price")),
            ("withheld", _("Not for sale")),
        ],
    )


class CurateForm(BrowseForm):
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[*ORDERS, ("latest", _("Last changed first"))]
    )
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("Any status")), *Design.Status.choices]
    )

    def found(self) -> list[Design]:
        """A page of them, and the next one if there is more."""
        wanted, every = self.wanted(), Design.objects.all()
        end = wanted.page * PAGE
        if status := self.cleaned_data.get("status"):
            every = every.filter(status=status)
        if wanted.order == "latest":
            latest = F("edited").desc(nulls_last=True)
            return list(wanted.narrow(every).order_by(latest, "id")[end - PAGE : end + 1])
        keys = [pk for _place, pk in wanted.first(every, end + 1)[end - PAGE :]]
        return sorted(every.filter(pk__in=keys), key=lambda row: keys.index(row.pk))

    def turning(self, more: bool) -> dict[str, str]:
        """The query strings of the neighbouring pages."""
        page, query = self.wanted().page, QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        found = {}
        for name, number, exists in (("previous", page - 1, page > 1), ("next", page + 1, more)):
            query["page"] = str(number)
            found[name] = query.urlencode() if exists else ""
        return found
