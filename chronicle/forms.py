from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.access import MemberRequest
from campaigns.models import Character, Member
from campaigns.web.forms.base import Form, Line, Prose, Whole
from chronicle import parts, posts
from chronicle.models import Part


class PartForm(Form):
    title = Line(label=_("Title"), max_length=120, required=False)
    number = Whole(label=_("Number"), min_value=1, max_value=9999, required=False)
    parent = forms.ChoiceField(label=_("Part of"), required=False)
    cast = forms.MultipleChoiceField(
        label=_("Cast"),
        help_text=_("With nobody ticked, every character can speak."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    private = forms.BooleanField(label=_("Only the cast's players can read it"), required=False)
    closed = forms.BooleanField(label=_("It is over"), required=False)

    def __init__(
        self, request: MemberRequest, data: Any, kind: str, part: Part | None = None
    ) -> None:
        above = Part.standing(request.campaign).filter(kind__in=parts.WITHIN[Part.Kind(kind)])
        latest = list(above.order_by("-pk"))
        current = next((each.uid for each in latest if not each.closed), "")
        super().__init__(data, initial={"parent": current})
        self.set_choices("parent", [("", "—"), *((each.uid, each.name) for each in latest)])
        party = Character.standing(request.campaign).filter(party=True)
        self.set_choices("cast", [(each.uid, each.name) for each in party])
        unwanted = ["parent"] * (not latest) + ["closed"] * (not part)
        for name in unwanted + ["cast", "private"] * (kind != Part.Kind.SCENE):
            del self.fields[name]
        self.fields["number"].required = bool(part)
        if not part:
            self.fields["number"].help_text = _("Left empty, it is the next.")
        else:
            self.initial = {name: getattr(part, name) for name in self.fields}
            self.initial["parent"] = part.parent.uid if part.parent else ""
            self.track_changes()


class EditForm(Form):
    text = Prose(label=_("Your post"), max_length=posts.MOST_CHARACTERS, rows=8, links=True)


class PostForm(Form):
    text = Prose(label=_("Your post"), max_length=posts.MOST_CHARACTERS, rows=4, links=True)
    voice = forms.ChoiceField(label=_("Speaking as"))
    whisper = forms.MultipleChoiceField(
        label=_("Whisper to"), widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, request: MemberRequest, data: Any, scene: Part) -> None:
        super().__init__(data, auto_id="post-%s")
        self.fields["text"].widget.attrs["data-draft"] = True
        voices: list[tuple[str, Any]] = [(posts.NARRATOR, _("The GM"))] * request.member.is_gm
        for uid, each in posts.voices(request.member, scene).items():
            voices.append((uid, each.name))
        self.set_choices("voice", [*voices, (posts.OUT_OF_CHARACTER, _("Out of character"))])
        others = [each for each in Member.seated(request.campaign) if each != request.member]
        self.set_choices(
            "whisper", [(each.uid, each.name) for each in others if scene.visible_to(each)]
        )


class SearchForm(Form):
    q = Line(label=_("Search"), min_length=2, max_length=100, widget=forms.SearchInput)
    before = forms.SlugField(required=False)
