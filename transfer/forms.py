from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.models import Campaign, Member
from campaigns.models.campaign import Role
from campaigns.web.forms.base import Form, Prose
from rules.files.limits import MEGABYTE, MOST_BYTES
from rules.registry import RULESETS
from ships.models import Design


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
