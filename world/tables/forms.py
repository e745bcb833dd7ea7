from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import words
from campaigns.talk import Visibility
from campaigns.web.forms.base import Form, Line, Prose
from campaigns.web.forms.talk import topic_field
from rules.core.text import Refusal
from rules.files.decoding import ENCODINGS
from rules.files.limits import MEGABYTE
from rules.files.questions import Answers, Questions
from world import drafts
from world.models import LONGEST_TITLE
from world.tables import importing


class RollForm(Form):
    visibility = forms.ChoiceField(choices=Visibility.choices, required=False)
    topic = topic_field()


class ImportForm(Form):
    title = Line(
        label=_("Name"),
        help_text=_("Left empty, it is the file's."),
        max_length=LONGEST_TITLE,
        required=False,
    )
    file = forms.FileField(label=_("A file: CSV, XLSX or text"), required=False)
    pasted = Prose(label=_("Or paste it here"), required=False, rows=8, strip=False)
    encoding = forms.ChoiceField(
        label=_("Which spelling is right?"),
        choices=list(ENCODINGS.items()),
        required=False,
        widget=forms.HiddenInput,
    )
    rolls = forms.BooleanField(
        label=_("Roll the dice within a row, as in “2d6 pirates”"), required=False, initial=True
    )
    headed = forms.BooleanField(
        label=_("The rows have no numbers, and the first line is a heading"), required=False
    )

    def ask_for_spelling(self, questions: Questions) -> None:
        self.fields["encoding"].widget = forms.Select()
        spelled = questions.spellings.items()
        self.set_choices("encoding", [(e, f"{text} ({ENCODINGS[e]})") for e, text in spelled])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        upload, questions = data["file"], Questions(Answers(data["encoding"]))
        if bool(upload) == bool(data["pasted"].strip()):
            raise forms.ValidationError(_("Choose a file or paste some text: one of the two."))
        stem = PurePath(upload.name).stem.replace("_", " ").strip() if upload else ""
        if not (title := data["title"] or stem[:LONGEST_TITLE]):
            self.add_error("title", _("Give the table a name."))
        content = upload.read(importing.MOST_MEGABYTES * MEGABYTE + 1) if upload else data["pasted"]
        try:
            text = importing.markdown(content, questions, data["headed"], data["rolls"])
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None
        finally:
            if questions.spellings:
                self.ask_for_spelling(questions)
        if len(text) > drafts.LONGEST:
            message = _("An entry holds at most %(most)s characters. Split the table.")
            raise forms.ValidationError(message % {"most": words.number(drafts.LONGEST)})
        if len({*questions.spellings.values()}) > 1 and not data["encoding"]:
            self.add_error(
                "encoding", _("This file is not in UTF-8. Check its accents, and go on.")
            )
        return data | {"title": title, "text": text}
