from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import words
from campaigns.models import Campaign, Character, Member
from campaigns.models.campaign import Role
from campaigns.talk import Ask, Visibility
from campaigns.web.forms.base import Form, Line, Whole
from campaigns.worlds import checks_of
from rules.core.text import Refusal
from rules.dice import parse
from rules.registry import RULESETS


def topic_field() -> forms.Field:
    return forms.RegexField(r"^[0-9a-f]{12}$", required=False, widget=forms.HiddenInput)


def faces_field(required: bool) -> forms.Field:
    return Line(label=_("Faces of your real dice"), help_text=_("Such as 3, 4."), required=required)


class TalkForm(Form):
    text = Line(label=_("Say something, or /roll 2d6+1"), max_length=2000)
    visibility = forms.ChoiceField(label=_("Who sees it"), choices=Visibility.choices)
    faces = faces_field(required=False)
    topic = topic_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, auto_id="talk-%s", **options)
        text = self.fields["text"]
        text.widget.attrs |= {"placeholder": text.label, "enterkeyhint": "send"}
        text.widget.attrs |= {"data-draft": True, "data-links": True}


class FacesForm(Form):
    faces = faces_field(required=True)


class AskForm(Form):
    whom = forms.MultipleChoiceField(
        label=_("Who rolls"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Pick at least one player.")},
    )
    check = forms.ChoiceField(label=_("Check"), required=False)
    modifier = Whole(label=_("Modifier"), initial=0, min_value=-20, max_value=20)
    edge = forms.TypedChoiceField(
        label=_("With"),
        choices=[(0, _("no advantage")), (1, _("advantage")), (-1, _("disadvantage"))],
        coerce=int,
    )
    expression = Line(
        label=_("Or these dice"),
        help_text=_("Such as 2d6+1 vs 8. They take the place of the check."),
        required=False,
    )
    reason = Line(label=_("What for"), required=False, max_length=200)
    visibility = forms.ChoiceField(label=_("Who sees it"), choices=Visibility.choices)
    topic = topic_field()

    def __init__(self, campaign: Campaign, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        characters = Character.standing(campaign).filter(status=Character.Status.ACTIVE)
        whom: list[tuple[str, str]] = []
        for member in Member.seated(campaign):
            own = [
                (c.uid, f"{c.name} ({member.name})") for c in characters if c.player_id == member.pk
            ]
            whom += own or [(member.uid, member.name)] * (member.role == Role.PLAYER)
        self.set_choices("whom", whom)
        self.set_choices(
            "check",
            [
                (
                    ruleset.name,
                    [
                        (f"{ruleset.id}.{check.key}", words.plain(check.label))
                        for check in checks_of(campaign, ruleset, ruleset.sheet_type())
                    ],
                )
                for ruleset in campaign.rules
            ],
        )

    def clean_modifier(self) -> int:
        ruleset = RULESETS.get(self.cleaned_data.get("check", "").partition(".")[0])
        modifier: int = self.cleaned_data["modifier"]
        if modifier and ruleset and not ruleset.takes_modifiers and not self.data.get("expression"):
            raise forms.ValidationError(
                _("%(rules)s has no modifiers. Give advantage or disadvantage instead.")
                % {"rules": ruleset.name}
            )
        return modifier

    def clean_expression(self) -> str:
        expression: str = self.cleaned_data["expression"]
        if not expression:
            if not self.cleaned_data.get("check"):
                raise forms.ValidationError(_("Pick a check or give some dice."))
            return ""
        if self.cleaned_data.get("modifier") or self.cleaned_data.get("edge"):
            raise forms.ValidationError(_("Write the modifier or advantage into the dice instead."))
        try:
            parse(expression)
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None
        return expression

    def ask(self) -> Ask:
        values = {name: value for name, value in self.cleaned_data.items() if name != "whom"}
        if values["expression"]:
            values["check"] = ""
        return Ask(**values)
