"""Form fields for what a ruleset describes, and forms that save only what changed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from campaigns import words
from rules.core.text import Refusal
from rules.dice import parse_amount
from rules.dice.codes import tidy_code
from rules.engine import fields
from rules.files.lists import counted_names
from rules.files.numbers import SIGNS, whole_number


class Prose(forms.CharField):
    """Several lines. Browsers disagree about line ends, which would otherwise look like an edit.

    With `links` it is a text in which [[a name]] becomes a link, so names are suggested.
    """

    def __init__(self, rows: int = 4, links: bool = False, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows, "data-links": links}), **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return without_cutoff(super().widget_attrs(widget))

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class Whole(forms.IntegerField):
    """It reads 7.000, 7,000 and 7 000 as seven thousand, where Django would read the first as 7.

    Where a form shows a figure that cannot be negative, +50 adds to it and −50 takes from it.
    """

    # That figure, as it stands when the form is sent.
    present: int | None = None

    def __init__(self, **options: Any) -> None:
        # A number widget would not let the marks be typed.
        if options.get("min_value", 0) < 0:
            options.setdefault("widget", Digits(signed=True))
        elif options.get("max_value", 0) > 9999:
            options.setdefault("widget", Digits(signed=False))
        super().__init__(**options)

    def adjust_from(self, present: Any) -> None:
        unsigned = isinstance(self.min_value, int) and self.min_value >= 0
        if unsigned and isinstance(present, int) and present >= 0 and not self.widget.is_hidden:
            self.present, self.widget = present, Digits(signed=True)

    def adjusts(self, typed: Any) -> bool:
        return self.present is not None and str(typed).translate(SIGNS).lstrip()[:1] in ("+", "-")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.adjusts(data) or super().has_changed(initial, data)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            number = whole_number(value, {})
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None
        return number + (self.present or 0) if self.adjusts(value) else number


class Digits(forms.TextInput):
    """Text, which is laid out as a number."""

    def __init__(self, signed: bool) -> None:
        # A phone's number pad has no plus or minus.
        super().__init__({"autocomplete": "off"} | ({} if signed else {"inputmode": "numeric"}))


class Line(forms.CharField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return without_cutoff(super().widget_attrs(widget)) | {"autocomplete": "off"}


class Offering(forms.TextInput):
    """Anything can be typed, and these names are suggested."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__({"autocomplete": "off"})
        self.names = names

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        listed = f"{attrs['id']}-options"
        field = super().render(name, value, attrs | {"list": listed}, renderer)
        options = format_html_join("", '<option value="{}">', ((each,) for each in self.names))
        return format_html('{}<datalist id="{}">{}</datalist>', field, listed, options)


class ListInput(forms.Textarea):
    """With a menu that adds a known name as a line."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__({"rows": 4})
        self.names = list(names)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = super().render(name, value, attrs, renderer)
        options = format_html_join("", "<option>{}</option>", ((each,) for each in self.names))
        label = gettext("Pick a known one…")
        first = format_html('<option value="">{}</option>', label)
        menu = '{}<select data-adds-to="{}" aria-label="{}">{}</select>'
        return format_html(menu, field, attrs["id"], label, first + options) if options else field


class Listing(forms.CharField):
    """Names, one to a line. It gives each with its count."""

    MOST_LINES = 60

    def __init__(self, names: Iterable[str], **options: Any) -> None:
        options["help_text"] = options.get("help_text") or gettext("One to a line: “2 × Rope”.")
        super().__init__(widget=ListInput(names), required=False, max_length=6000, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return without_cutoff(super().widget_attrs(widget))

    @staticmethod
    def written(counted: Iterable[tuple[str, int]]) -> str:
        return "\n".join(f"{count} × {name}" for name, count in counted)

    def clean(self, value: Any) -> list[tuple[str, int]]:
        try:
            counted = counted_names(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None
        if len(counted) > self.MOST_LINES:
            said = gettext("Give at most %(most)s lines.") % {"most": self.MOST_LINES}
            raise forms.ValidationError(said)
        return counted


class CodeInput(forms.TextInput):
    """Its name is its style: as narrow as a number."""


class Code(Line):
    """Tidied as it is read, so that retyping 3D as 3d is no edit."""

    def __init__(self, least: str, **options: Any) -> None:
        super().__init__(widget=CodeInput, **options)
        self.least = least

    def to_python(self, value: Any) -> str:
        typed = str(super().to_python(value))
        try:
            return typed and tidy_code(typed, self.least)
        except Refusal as refusal:
            raise forms.ValidationError(words.plain(refusal.reason)) from None


def without_cutoff(attrs: dict[str, Any]) -> dict[str, Any]:
    """`maxlength` would cut pasted text short in silence; the server says that it is too long."""
    return {name: value for name, value in attrs.items() if name != "maxlength"}


def plain_dice(value: str) -> None:
    try:
        parse_amount(value)
    except Refusal as refusal:
        raise forms.ValidationError(words.plain(refusal.reason)) from None


def form_field(field: fields.Field) -> forms.Field:
    common: dict[str, Any] = {
        "label": words.plain(field.label),
        "help_text": words.plain(field.help) if field.help else "",
        "initial": field.default,
    }
    match field:
        case fields.Number():
            return Whole(min_value=field.least, max_value=field.most, **common)
        case fields.Pick():
            choices = [(value, words.plain(label)) for value, label in field.choices]
            return forms.ChoiceField(choices=choices, required="" not in dict(choices), **common)
        case fields.Flag():
            return forms.BooleanField(required=False, **common)
        case fields.Words(long=True):
            return Prose(max_length=2000, rows=2, required=field.required, **common)
        case fields.Words():
            return Line(max_length=80, required=field.required, **common)
        case fields.DiceAmount():
            return Line(max_length=40, validators=[plain_dice], **common)
        case fields.DiceCode():
            return Code(field.least, required=bool(field.default), **common)


class Form(forms.Form):
    """Its own fields, then titled groups of described ones."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.groups: dict[str, tuple[str, list[str]]] = {}

    def __getitem__(self, name: str) -> forms.BoundField:
        """Every field passes through here before it is drawn or read."""
        bound = super().__getitem__(name)
        # A field's own default is no figure to adjust, except in a form that edits what is there.
        if isinstance(bound.field, Whole) and (
            name in self.initial or bound.field.show_hidden_initial
        ):
            bound.field.adjust_from(bound.initial)
        return bound

    def add_group(
        self, key: str, title: str, described: Iterable[fields.Field], values: Mapping[str, Any]
    ) -> None:
        self.groups[key] = (title, [])
        for field in described:
            name = f"{key}-{field.key}"
            self.fields[name] = form_field(field)
            if field.key in values:
                self.initial[name] = values[field.key]
            self.groups[key][1].append(name)

    def set_choices(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def track_changes(self) -> None:
        """Compares with what the person was shown, and not with what the row holds by now."""
        for field in self.fields.values():
            field.show_hidden_initial = True
        boxes = [
            name for name, f in self.fields.items() if isinstance(f, forms.MultipleChoiceField)
        ]
        if boxes and isinstance(self.data, QueryDict):
            # Unticked boxes send nothing. After an error, Django would then take those that were
            # ticked since for what the person had been shown.
            self.data = self.data.copy()
            for name in boxes:
                self.data.setlistdefault(self.add_initial_prefix(name))

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        grouped = {name for _title, names in self.groups.values() for name in names}
        yield "", [field for field in self.visible_fields() if field.name not in grouped]
        for title, names in self.groups.values():
            yield title, [self[name] for name in names]

    def taken(self) -> dict[str, Any]:
        tracked = any(field.show_hidden_initial for field in self.fields.values())
        return {
            name: self.cleaned_data[name]
            for name in (self.changed_data if tracked else self.fields)
        }

    def own_values(self) -> dict[str, Any]:
        return {name: value for name, value in self.taken().items() if "-" not in name}

    def group_values(self) -> dict[str, dict[str, Any]]:
        taken = self.taken()
        return {
            key: {name.removeprefix(f"{key}-"): taken[name] for name in names if name in taken}
            for key, (_title, names) in self.groups.items()
        }
