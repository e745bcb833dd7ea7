from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.core.files.base import ContentFile
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns import words
from campaigns.models import Campaign, Member
from campaigns.models.campaign import Role
from campaigns.web.forms.base import Form, Prose
from campaigns.web.forms.sheets import CharacterForm, MemberField
from rules.core.text import Refusal
from rules.files.decoding import ENCODINGS
from rules.files.limits import MEGABYTE, MOST_BYTES, MOST_COLUMNS
from rules.files.questions import Answers, Questions
from rules.registry import RULESETS
from ships.models import Design
from transfer import character_files


class FileForm(Form):
    """A file, or what it would hold, pasted."""

    file = forms.FileField(label=_("A file: XLSX, CSV, JSON or text"), required=False)
    text = Prose(label=_("Or paste it here"), required=False, rows=8, strip=False)

    def clean(self) -> dict[str, Any]:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        data = upload.read(MOST_BYTES + 1) if upload else text.encode()
        if self.errors:
            return self.cleaned_data
        if bool(upload) == bool(text.strip()):
            raise forms.ValidationError(_("Choose a file or paste some text: one of the two."))
        if len(data) > MOST_BYTES:
            raise forms.ValidationError(
                _("A file can be at most %(most)s MB.") % {"most": MOST_BYTES // MEGABYTE}
            )
        return self.cleaned_data | {"data": data}


class DesignFileForm(FileForm):
    ruleset = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=[("", _("Work it out")), *((key, each.name) for key, each in RULESETS.items())],
    )
    status = forms.ChoiceField(
        label=_("New designs arrive as"), choices=Design.Status.choices[:2], initial="published"
    )


class CarriedFileForm(FileForm):
    """A preview that keeps nothing on the server carries its file back, or the pasted text."""

    def clean(self) -> dict[str, Any]:
        with suppress(ValueError):
            if carried := b64decode(self.data.get("carried", "")):
                self.cleaned_data["file"] = ContentFile(carried, "carried")
        return super().clean()

    @property
    def content(self) -> bytes | str:
        content: bytes | str = self.cleaned_data["data" if self.cleaned_data["file"] else "text"]
        return content

    def carrier(self) -> tuple[str, str]:
        """The name and value of a hidden field."""
        content = self.content
        return (
            ("text", content)
            if isinstance(content, str)
            else ("carried", b64encode(content).decode())
        )


class QuestionsForm(Form):
    """What a preview asks about its file. `answers_from` reads what comes back."""

    def __init__(self, questions: Questions) -> None:
        super().__init__()
        said = questions.answers.columns
        if questions.spellings:
            self.fields["encoding"] = forms.ChoiceField(
                label=_("The file's encoding: which line is spelled correctly?"),
                choices=[
                    (
                        key,
                        format_html(
                            '<b>{}</b> <span class="muted encoding">{}</span>', each, ENCODINGS[key]
                        ),
                    )
                    for key, each in questions.spellings.items()
                ],
                initial=questions.encoding,
                widget=forms.RadioSelect,
                required=False,
            )
        for number, (header, column) in enumerate(questions.columns.items()):
            meanings = [(key, words.plain(label)) for key, label in column.meanings.items()]
            self.fields[f"column{number}"] = forms.ChoiceField(
                label=_("What is “%(column)s”?") % {"column": header},
                help_text=_("It holds “%(value)s”.") % {"value": column.example},
                choices=[("", _("Leave it out")), *meanings],
                initial=said.get(header, ""),
                required=False,
            )
        shown = Answers(
            questions.encoding, {each: said.get(each, "") for each in questions.columns}
        )
        self.fields["shown"] = forms.CharField(
            widget=forms.HiddenInput, initial=msgspec.json.encode(shown).decode()
        )


def answers_from(sent: QueryDict) -> tuple[Answers, bool]:
    """The answers, and whether they are those with which the preview was drawn."""
    try:
        shown = msgspec.json.decode(sent.get("shown") or "{}", type=Answers)
    except msgspec.DecodeError:
        return Answers(), False
    encoding = sent.get("encoding", "")
    headers = enumerate([*shown.columns][:MOST_COLUMNS])
    columns = {header: sent.get(f"column{number}", "") for number, header in headers}
    answers = Answers(encoding if encoding in ENCODINGS else "", columns)
    return answers, answers == shown


class SourceForm(Form):
    source = forms.ChoiceField(
        label=_("From"), error_messages={"required": _("You run no other campaign.")}
    )

    def __init__(self, data: Any, user: User, here: Campaign) -> None:
        super().__init__(data)
        seats = Member.objects.filter(user=user, role=Role.GM, removed=None, campaign__deleted=None)
        others = seats.exclude(campaign=here).select_related("campaign")
        self.campaigns = {each.campaign.slug: each.campaign for each in others}
        self.set_choices("source", [(slug, each.name) for slug, each in self.campaigns.items()])


class ArchiveForm(Form):
    file = forms.FileField(label=_("The archive"), widget=forms.FileInput({"accept": ".zip"}))


class CharacterFileForm(Form):
    file = forms.FileField(
        label=_("Their file"),
        help_text=_("To get it, press Export on their sheet in the other campaign."),
        widget=forms.FileInput(
            {
                "accept": ".json",
                "data-most-bytes": character_files.MOST_BYTES,
                "data-too-large": lazy(words.plain, str)(character_files.TOO_LARGE),
            }
        ),
    )
    player = MemberField(
        None, to_field_name="uid", label=_("Played by"), empty_label=_("The GM"), required=False
    )
    secret = CharacterForm.base_fields["secret"]

    def __init__(self, campaign: Campaign, data: Any, files: Any) -> None:
        super().__init__(data, files)
        player = self.fields["player"]
        assert isinstance(player, MemberField)
        player.queryset = Member.seated(campaign)

    def clean_file(self) -> character_files.CharacterFile:
        data = self.cleaned_data["file"].read(character_files.MOST_BYTES + 1)
        try:
            return character_files.read(data)
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None
