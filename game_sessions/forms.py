from datetime import datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns import belongings, words
from campaigns.access import MemberRequest
from campaigns.models import Campaign, Member
from campaigns.sheets import HIGHEST
from campaigns.web.forms.base import Form, Line, Listing, Prose, Whole
from campaigns.web.forms.belongings import known_names
from combat.models import Combat
from combat.spoils import keeps_experience
from game_sessions import dates, plans
from game_sessions.models import GameSession, Parcel, PlanItem, moment_of, stamp
from rules.files.lists import lines_of
from world.models import Article

LONGEST_LINE, LONGEST_RECAP = 300, 20_000
MOST_CHOICES = 40


def when(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, required=False, widget=widget)


def ticks(label: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, required=False, widget=widget)


class SessionForm(Form):
    number = Whole(label=_("Number"), min_value=0, max_value=9999)
    title = Line(label=_("Title"), max_length=120, required=False, help_text=_("Players see it."))


class EarlierForm(SessionForm):
    played = forms.DateField(
        label=_("Played on"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    recap = Prose(label=_("Recap"), required=False, max_length=LONGEST_RECAP, rows=6, links=True)

    def clean_played(self) -> datetime | None:
        if not (day := self.cleaned_data["played"]):
            return None
        if not day.year > 1970 or day > timezone.localdate():
            raise forms.ValidationError(_("Give a day that has passed."))
        # At noon it is the same day for nearly every reader.
        return timezone.make_aware(datetime.combine(day, time(12)))


class OfferForm(Form):
    def __init__(self, data: Any, session: GameSession) -> None:
        super().__init__(data)
        offered = dict(enumerate(map(moment_of, session.choices), 1))
        for number in range(1, dates.MOST_OFFERED + 1):
            self.fields[f"date{number}"] = when(_("Date %(number)s") % {"number": number})
            self.initial[f"date{number}"] = offered.get(number)

    @property
    def moments(self) -> list[datetime]:
        return [each for each in self.cleaned_data.values() if each]


class DateForm(Form):
    starts = when(_("It starts"))
    hours = Whole(label=_("Length, in hours"), min_value=1, max_value=24)
    weeks = forms.TypedChoiceField(
        label=_("It repeats"),
        coerce=int,
        choices=[
            (0, _("never")),
            (1, _("every week")),
            (2, _("every two weeks")),
            (3, _("every three weeks")),
            (4, _("every four weeks")),
        ],
    )


class PlanForm(Form):
    agenda = Prose(
        label=_("Agenda"),
        help_text=_("A box for each line. Type [[ to link an entry or an encounter."),
        required=False,
        max_length=10_000,
        links=True,
    )
    encounters = ticks(_("Encounters"))
    handouts = ticks(_("Handouts"))
    tables = ticks(_("Random tables"))
    obstacles = ticks(_("Obstacles"))

    def __init__(self, request: MemberRequest, data: Any, session: GameSession) -> None:
        super().__init__(data)
        campaign, present = request.campaign, PlanItem.in_(session)
        # A form that is sent twice must still be valid the second time.
        taken = set() if data else {each.target or each.obstacle for each in present}
        drafts = Combat.all_in(campaign, status=Combat.Status.DRAFT)
        entries = Article.standing(campaign).order_by("-pk").values_list("uid", "title")
        choices: dict[str, Any] = {
            "encounters": [(each.uid, words.name(each.name)) for each in drafts],
            "handouts": entries.filter(kind=Article.Kind.HANDOUT).exclude(audience=""),
            "tables": entries.filter(kind=Article.Kind.TABLE),
            "obstacles": [(each, each) for each in plans.obstacles(campaign)],
        }
        for name, found in choices.items():
            if left := [each for each in found[:MOST_CHOICES] if each[0] not in taken]:
                self.set_choices(name, left)
            else:
                del self.fields[name]

    def clean_agenda(self) -> list[str]:
        for line in (lines := lines_of(self.cleaned_data["agenda"])):
            if len(line) > LONGEST_LINE:
                said = _("“%(line)s…” is over %(most)s characters. Put the rest in an entry.")
                raise forms.ValidationError(said % {"line": line[:20], "most": LONGEST_LINE})
        return lines

    @property
    def boxes(self) -> list[dict[str, Any]]:
        fields = {"agenda": "text", "obstacles": "obstacle"}
        chosen = self.cleaned_data.items()
        return [{fields.get(name, "target"): each} for name, some in chosen for each in some]


class BoxForm(Form):
    text = Prose(label=_("Agenda"), required=False, max_length=LONGEST_LINE, rows=2, links=True)

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())


class ParcelForm(Form):
    text = Line(label=_("Name"), max_length=120, help_text=_("Only you see it."))
    credits = Whole(label=_("Credits"), min_value=0, max_value=HIGHEST, required=False)
    holder = forms.ChoiceField(label=_("The items go to"))

    def __init__(self, request: MemberRequest, data: Any, item: PlanItem | None = None) -> None:
        super().__init__(data)
        self.fields["items"] = Listing(known_names(request.campaign), label=_("Items"))
        self.order_fields(["text", "credits", "items", "holder"])
        takers = belongings.takers(request)
        self.set_choices("holder", [(uid, words.name(each.name)) for uid, each in takers.items()])
        if not takers:
            del self.fields["holder"], self.fields["items"]
        if item and (parcel := item.parcel):
            self.initial = {"text": item.text, "credits": parcel.credits, "holder": parcel.holder}
            self.initial["items"] = Listing.written(parcel.items)

    def clean(self) -> None:
        if not (self.errors or self.parcel.credits or self.parcel.items):
            raise forms.ValidationError(_("Give the party something."))

    @property
    def parcel(self) -> Parcel:
        given = self.cleaned_data
        items = tuple(given.get("items", ()))
        return Parcel(given["credits"] or 0, items, given["holder"] if items else "")


class CloseForm(Form):
    attended = ticks(_("Who came"))
    experience = Whole(
        label=_("Experience for each of their characters"), initial=0, min_value=0, max_value=99
    )

    def __init__(self, data: Any, campaign: Campaign, session: GameSession) -> None:
        super().__init__(data)
        seats = [e for e in campaign.state.rows(Member) if not e.removed and not e.is_gm]
        self.set_choices("attended", [(each.uid, each.name) for each in seats])
        date = stamp(session.agreed) if session.agreed else 0
        coming = [e for e in seats if e.present and session.answer_of(e, date) is not False]
        self.initial["attended"] = [each.uid for each in coming]
        if not seats:
            del self.fields["attended"]
        if not (seats and keeps_experience(campaign)):
            del self.fields["experience"]


class RecapForm(Form):
    text = Prose(label=_("Recap"), required=False, max_length=LONGEST_RECAP, rows=14, links=True)
