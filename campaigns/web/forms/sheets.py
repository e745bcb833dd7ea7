import secrets
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.columns import as_json
from campaigns import games, pictures, words, worlds
from campaigns.access import MemberRequest
from campaigns.art import addresses
from campaigns.models import Character, Counter, Member, Sheet
from campaigns.prose import linking
from campaigns.secrecy import secrets_of
from campaigns.sheets import HIGHEST
from campaigns.web.forms.base import Form, Line, Prose, Whole
from rules.engine.ruleset import AnyRuleset

OTHER_FACES = 11
PLAYS = "plays"


class MemberField(forms.ModelChoiceField[Member]):
    def label_from_instance(self, obj: Member) -> str:
        return obj.name


class CharacterForm(Form):
    name = Line(label=_("Name"), max_length=80)
    biography = Prose(
        label=_("Who they are"), required=False, max_length=10_000, rows=3, links=True
    )
    status = forms.ChoiceField(label=_("Status"), choices=Character.Status.choices)
    ready_made = forms.BooleanField(
        label=_("Ready-made: any player may claim them"), required=False
    )
    secret = forms.BooleanField(
        label=_("Secret"),
        help_text=_("Only the GM and their own player know of them. They sit out fights."),
        required=False,
    )

    def __init__(
        self, request: MemberRequest, data: Any, character: Character | None = None
    ) -> None:
        super().__init__(data)
        self.member, self.character, self.campaign = request.member, character, request.campaign
        if request.member.is_gm:
            self.fields["player"] = MemberField(
                Member.seated(request.campaign),
                to_field_name="uid",
                label=_("Played by"),
                empty_label=_("The GM"),
                required=False,
            )
            self.order_fields(["name", "biography", "player"])
        else:
            del self.fields["ready_made"], self.fields["secret"]
            living = Character.Status.choices[:2]
            self.fields["status"] = forms.ChoiceField(label=_("Status"), choices=living)
        dead = character and character.status == Character.Status.DEAD
        if not character or (dead and not request.member.is_gm):
            del self.fields["status"]
        if character:
            self.initial = {name: getattr(character, name) for name in self.fields}
            self.initial["biography"] = linking.masked(character, self.member, character.biography)
        rules = request.campaign.rules
        if character:
            shown = games.played(character, secrets_of(request.campaign).viewer(self.member))
            # They may have left a game's ship since the form was drawn.
            sent = {name.rpartition("-")[0] for name in data or ()}
            rules = [each for each in rules if each in shown or each.id in sent]
        for ruleset in rules:
            self.add_section(ruleset, worlds.world_of(request.campaign, ruleset))
        # The ids of the games that a new character is not made in.
        self.left_out: list[str] = []
        if character:
            self.track_changes()
        elif len(rules) > 1:
            for ruleset in rules:
                self.add_switch(ruleset, ticked=rules[0] in (ruleset, ruleset.goes_with))

    def add_switch(self, ruleset: AnyRuleset, ticked: bool) -> None:
        """It stands for the group's title, and sheets.css hides the rest while it is off."""
        name, label = f"{ruleset.id}-{PLAYS}", _("Plays %(rules)s") % {"rules": ruleset.name}
        self.fields[name] = forms.BooleanField(label=label, required=False, initial=ticked)
        self.groups[ruleset.id] = ("", [name, *self.groups[ruleset.id][1]])
        if self.is_bound and not self[name].data:
            self.left_out.append(ruleset.id)

    def add_section(self, ruleset: AnyRuleset, world: Any) -> None:
        if not self.character:
            self.add_group(ruleset.id, ruleset.name, ruleset.starting_fields(world), {})
        elif ruleset.sheet_fields:
            present = as_json(self.character.section(ruleset))
            self.add_group(ruleset.id, ruleset.name, ruleset.sheet_fields, present)

    def clean(self) -> None:
        for name in (name for key in self.left_out for name in self.groups[key][1]):
            self.errors.pop(name, None)
            self.cleaned_data[name] = None
        if len(self.left_out) == len(self.campaign.rulesets):
            raise forms.ValidationError(_("Tick at least one game for them to play."))

    def group_values(self) -> dict[str, dict[str, Any]]:
        return {
            key: {name: value for name, value in values.items() if name != PLAYS}
            for key, values in super().group_values().items()
            if key not in self.left_out
        }

    def clean_biography(self) -> str:
        typed, row = str(self.cleaned_data["biography"]), self.character
        return linking.unmasked(row, self.member, row.biography, typed) if row else typed


class EnemyForm(Form):
    name = Line(label=_("Name"), max_length=80)
    secret = forms.BooleanField(
        label=_("Secret"), help_text=_("The players do not know of it."), required=False
    )
    figures_shown = forms.BooleanField(label=_("The players see its figures"), required=False)

    def __init__(self, data: Any, enemy: Sheet) -> None:
        super().__init__(data, initial={name: getattr(enemy, name) for name in self.base_fields})
        self.track_changes()


class PictureField(forms.FileField):
    def __init__(self, **options: Any) -> None:
        takes = _("JPEG, HEIC, AVIF, PNG, WebP or GIF, up to {most} MB. Its location is removed.")
        attributes = {
            # An iPhone then sends a JPEG, which can be larger than a HEIC.
            "accept": "image/*",
            "data-most-bytes": pictures.MOST_MEGABYTES * 2**20,
            "data-too-large": lazy(words.plain, str)(pictures.TOO_LARGE),
        }
        super().__init__(
            required=False,
            help_text=format_lazy(takes, most=pictures.MOST_MEGABYTES),
            widget=forms.FileInput(attributes),
            **options,
        )


class PictureForm(Form):
    picture = PictureField(label=_("A picture"))
    remove = forms.BooleanField(label=_("Remove the present one"), required=False)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("picture", _("Choose a picture."))


class PortraitForm(PictureForm):
    """Offers other faces each time that it is opened."""

    look = forms.RegexField(
        addresses.SEED,
        min_length=6,
        max_length=6,
        label=_("Or a drawn face"),
        required=False,
        widget=forms.RadioSelect({"class": "swatches"}),
    )

    def __init__(self, data: Any, files: Any, character: Character) -> None:
        super().__init__(data, files)
        seeds = [character.seed, *(secrets.token_hex(3) for _other in range(OTHER_FACES))]
        image = '<img class="avatar" src="{}" alt="{}" width="64" height="64">'
        self.fields["look"].widget.choices = [
            (
                seed,
                format_html(
                    image,
                    addresses.face(seed, hostile=not character.party),
                    _("Face %(number)s") % {"number": number},
                ),
            )
            for number, seed in enumerate(seeds, 1)
        ]


class NotesForm(Form):
    notes = Prose(label=_("Notes"), required=False, max_length=20_000, rows=10, links=True)
    replacing = Prose(required=False)

    def __init__(self, data: Any, notes: str) -> None:
        super().__init__(data and data.copy(), initial={"notes": notes, "replacing": notes})
        self.fields["replacing"].widget = forms.HiddenInput()


class ExtraForm(Form):
    name = Line(label=_("Name"), max_length=40, help_text=_("Such as Health, Luck or Rations."))
    sheets = forms.ChoiceField(
        label=_("It goes on"),
        choices=[("character", _("every character")), ("ship", _("every ship"))],
    )
    kind = forms.ChoiceField(label=_("It holds"), choices=Counter.Kind.choices, required=False)
    start = Whole(label=_("Starts at"), initial=0, min_value=0, max_value=HIGHEST, required=False)
    most = Whole(label=_("Maximum (optional)"), required=False, min_value=1, max_value=HIGHEST)
    formula = Line(
        label=_("Formula"),
        help_text=_(
            "It can name the sheet's figures. A roll is as in the dice box: 2d6 + Luck vs 8."
        ),
        required=False,
        max_length=200,
    )
    WHEN = {"start": ("count",), "most": ("count",), "formula": ("formula", "roll")}

    def __init__(self, data: Any, row: Counter | None = None) -> None:
        super().__init__(
            data, initial={e: getattr(row, e) for e in self.base_fields} if row else {}
        )
        for name, kinds in self.WHEN.items():
            self.fields[name].widget.attrs["data-when"] = " ".join(["kind", *kinds])
        self.fields["sheets"].disabled = self.fields["kind"].disabled = bool(row)

    def clean(self) -> None:
        given = self.cleaned_data
        given["kind"], given["start"] = given.get("kind") or "count", given.get("start") or 0
        for name in (name for name, kinds in self.WHEN.items() if given["kind"] not in kinds):
            self.errors.pop(name, None)
            given.pop(name, None)
        if given.get("formula") == "":
            self.add_error("formula", _("This cannot be empty."))


class TextForm(Form):
    text = Line(label=_("Text"), max_length=200, required=False)


class CountForm(Form):
    amount = Whole(
        label=_("Change it by"),
        help_text=_("A negative number takes away."),
        min_value=-HIGHEST,
        max_value=HIGHEST,
    )
