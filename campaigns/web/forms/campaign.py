from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns import founding, words
from campaigns.log.write import MOST_CREDITS
from campaigns.models import Campaign, Character, Member
from campaigns.models.campaign import Role
from campaigns.web.forms.base import Form, Line, Prose, Whole
from rules.core.text import Param, Term
from rules.defined.definition import Definition
from rules.files.folding import fold
from rules.registry import DEFAULT, RULESETS


def ruleset_choices(more: Iterable[Definition] = ()) -> list[tuple[str, str]]:
    games: list[tuple[str, str, Param]] = [(e.id, e.name, e.summary) for e in RULESETS.values()]
    games += [(each.id, each.name, Term(each.text)) for each in more]
    label = '<b>{}</b> <span class="help">{}</span>'
    return [(key, format_html(label, name, words.plain(text))) for key, name, text in games]


def games_to_found_on() -> list[tuple[Any, list[tuple[str, str]]]]:
    every = ruleset_choices(founding.on_offer().values())
    return [
        (_("Built in"), every[: len(RULESETS)]),
        (_("Starters, whose every rule you can change"), every[len(RULESETS) :]),
    ]


class SettingsForm(Form):
    name = Line(label=_("Name"), max_length=80)
    description = Prose(label=_("Premise"), required=False, max_length=2000, rows=3)
    rulesets: forms.ChoiceField = forms.MultipleChoiceField(
        label=_("Rulesets"),
        widget=forms.CheckboxSelectMultiple({"class": "games"}),
        error_messages={"required": _("Pick at least one ruleset.")},
    )
    has_enclave = forms.BooleanField(
        label=_("The party has an enclave"),
        help_text=_("A settlement whose harvests run on a schedule."),
        required=False,
        initial=True,
    )
    typed_dice = forms.BooleanField(
        label=_("Players may roll real dice"),
        help_text=_("They type the faces, and the log marks those rolls."),
        required=False,
    )


class NewCampaignForm(SettingsForm):
    rulesets = forms.ChoiceField(
        label=_("The game"),
        help_text=_(
            "You can add others later, under Settings, or make your own, under House rules."
        ),
        choices=games_to_found_on,
        widget=forms.RadioSelect({"class": "games"}),
        initial=DEFAULT,
        error_messages={"required": _("Pick a game.")},
    )
    credits = Whole(
        label=_("Starting credits"), initial=25_000, min_value=0, max_value=MOST_CREDITS
    )

    def clean_rulesets(self) -> list[str]:
        return [self.cleaned_data["rulesets"]]


class HouseRulesForm(Form):
    def __init__(self, campaign: Campaign, group: founding.OptionGroup, data: Any) -> None:
        super().__init__(data)
        values = campaign.options.get(group.key, {})
        self.add_group(group.key, words.plain(group.title), group.fields, values)
        self.track_changes()


ROLES = [(Role.PLAYER, _("Player")), (Role.GM, _("Co-GM"))]


class RoleForm(Form):
    role = forms.ChoiceField(label=_("Role"), choices=ROLES)


class InvitationForm(Form):
    role = forms.ChoiceField(
        label=_("They join as"), choices=ROLES, help_text=_("A co-GM's link works once.")
    )
    days = Whole(label=_("Days until it expires"), initial=7, min_value=1, max_value=90)


class RemovalForm(Form):
    revoke_invitations = forms.BooleanField(
        label=_("Revoke the open invitations too"),
        help_text=_("Otherwise they could use one to come back under another name."),
        required=False,
        initial=True,
    )


class TreasuryForm(Form):
    direction = forms.TypedChoiceField(
        label=_("The party"), choices=[(1, _("receives")), (-1, _("pays"))], coerce=int
    )
    amount = Whole(label=_("Credits"), min_value=1, max_value=MOST_CREDITS)
    reason = Line(label=_("What for"), max_length=120)


class UndoForm(Form):
    reason = Line(label=_("Why (optional)"), required=False, max_length=200)


class DeletionForm(Form):
    name = Line(label=_("Type the campaign's name to confirm"))

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.expected = campaign.name

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.expected):
            raise forms.ValidationError(_("Its name is %(name)s.") % {"name": self.expected})


class FarewellForm(Form):
    password = forms.CharField(label=_("Password"), widget=forms.PasswordInput, strip=False)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class AwayForm(Form):
    until = forms.DateField(
        label=_("Back on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def clean_until(self) -> datetime:
        day: date = self.cleaned_data["until"]
        if not 0 < (day - timezone.localdate()).days <= 366:
            raise forms.ValidationError(_("Pick a day within the coming year."))
        return datetime.combine(day, time(), timezone.get_current_timezone())


class LoanForm(Form):
    to = forms.ChoiceField(label=_("To"), required=False)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, initial={"to": character.borrower.uid if character.borrower else ""})
        others = [each for each in Member.seated(character.campaign) if each != character.player]
        self.set_choices("to", [("", _("Nobody")), *((m.uid, m.name) for m in others if m.present)])
