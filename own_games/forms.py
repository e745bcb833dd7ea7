"""The editor's forms, which are made from a definition's own description of itself."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns import words
from campaigns.web import confirming
from campaigns.web.forms.base import Form, Line, form_field
from own_games.wording import WHEN, Spelling, matters
from rules.core.text import Refusal, Term
from rules.defined import definition as d
from rules.defined import editing, files
from rules.defined.definition import Definition, Formula
from rules.defined.game import Game
from rules.defined.mistakes import LONGEST_NAME, Mistake
from rules.dice import formulas
from rules.engine.fields import Field

EFFECTS = "effects"
# The editor's own inputs have a hyphen in their names, which no field of a game has.
PLACE, LAST = "its-place", "the-end"


def editor_field(shape: type, field: Field) -> forms.Field:
    made = form_field(field)
    if isinstance(field, Formula):
        common: dict[str, Any] = {
            "label": made.label,
            "help_text": made.help_text,
            "required": made.required,
        }
        made = Line(max_length=formulas.LONGEST, **common)
        made.widget.attrs |= {"class": "formula", "autocapitalize": "off", "spellcheck": "false"}
    if when := WHEN.get(shape, {}).get(field.key):
        made.widget.attrs["data-when"] = ",".join(" ".join([e, *when[e]]) for e in when)
    return made


class PartForm(Form):
    """One part of a definition, in the reader's words."""

    def __init__(self, *args: Any, game: Game, part: str, piece: Any, **options: Any) -> None:
        self.game, self.part, self.piece, self.shape = game, part, piece, type(piece)
        typed = editing.as_typed(game, part, piece)
        super().__init__(*args, **options | {"initial": Spelling(game).all_of(self.shape, typed)})
        for each in editing.fields_of(game, self.shape):
            self.fields[each.key] = editor_field(self.shape, each)
        if part in d.LISTS and piece.key:
            self.offer_places()
        figures = editing.figures_of(game, part)
        self.fields |= {each.key: form_field(each) for each in figures}
        if figures:
            self.groups["figures"] = (str(_("Figures")), [each.key for each in figures])

    def offer_places(self) -> None:
        pieces, sheet = getattr(self.game.definition, self.part), getattr(self.piece, "sheet", "")
        others = [e for e in pieces if e.key != self.piece.key and getattr(e, "sheet", "") == sheet]
        if others:
            before = _("Before %(name)s")
            places = [(e.key, before % {"name": words.plain(Term(e.name))}) for e in others]
            self.fields[PLACE] = forms.ChoiceField(
                label=_("Its place in the list"),
                choices=[("", _("Where it is")), *places, (LAST, _("At the end"))],
                required=False,
            )

    def clean(self) -> None:
        """What is out of sight neither stops a save nor changes."""
        for key in [
            each for each in self.fields if not matters(self.shape, each, self.cleaned_data)
        ]:
            self.errors.pop(key, None)
            self.cleaned_data.pop(key, None)

    def made(self, piece: Any) -> Any:
        """A field that is not valid yet stays as it was."""
        self.is_valid()
        values = Spelling(self.game, back=True).all_of(self.shape, self.cleaned_data)
        return editing.typed(self.game, self.part, piece, values)


class EffectForms(forms.BaseFormSet):  # type: ignore[type-arg]
    effects: tuple[d.Effect, ...] = ()

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        known = index is not None and index < len(self.effects)
        piece = self.effects[index or 0] if known else d.Effect()
        return self.form_kwargs | {"part": EFFECTS, "piece": piece, "empty_permitted": False}

    @property
    def kept(self) -> list[Any]:
        return [each for each in self.forms if not each["DELETE"].data]


class Editor:
    """The form of one piece, with a row for each effect if it is a move."""

    def __init__(self, data: Any, game: Game, part: str, key: str) -> None:
        self.part, self.key, self.effects = part, key, None
        piece = editing.find(game.definition, part, key)
        self.form = PartForm(data, game=game, part=part, piece=piece)
        # The form carries this, so that nobody overwrites a change that they have not seen.
        self.opened = confirming.digest(
            [editing.as_typed(game, part, piece), getattr(piece, EFFECTS, ())]
            if key or part in d.SINGLES
            else ""
        )
        if isinstance(piece, d.Move):
            most: dict[str, Any] = {"max_num": d.MOST_EFFECTS, "absolute_max": 4 * d.MOST_EFFECTS}
            rows: Any = forms.formset_factory(
                PartForm, EffectForms, 0, can_delete=True, validate_max=True, **most
            )
            effects = piece.effects if key else (d.Effect(),)
            initial: list[Any] = [{} for _each in effects]
            self.effects = rows(
                data, initial=initial, prefix="outcomes", form_kwargs={"game": game}
            )
            self.effects.effects = effects

    def is_valid(self) -> bool:
        return self.form.is_valid() and (self.effects is None or self.effects.is_valid())

    def piece(self, definition: Definition) -> Any:
        piece = editing.find(definition, self.part, self.key)
        if self.form.is_bound:
            piece = self.form.made(piece)
        if self.form.is_bound and self.effects is not None:
            piece = replace(piece, effects=tuple(e.made(e.piece) for e in self.effects.kept))
        return piece

    def applied(self, definition: Definition) -> Definition:
        after = editing.put(definition, self.part, self.piece(definition))
        place = self.form.is_bound and self.form.cleaned_data.get(PLACE)
        return editing.moved(after, self.part, self.key, place) if place else after

    def mark(self, found: Iterable[Mistake], key: str) -> None:
        """Each beside its field, or at the top if it is in another part of the game."""
        for each in found:
            form, name = self.form, each.attribute
            if (each.part, each.key) == (self.part, key) and name.startswith(f"{EFFECTS}-"):
                _prefix, number, name = name.split("-")
                form = self.effects.kept[int(number)] if self.effects else form
            if (each.part, each.key) != (self.part, key) or name not in form.fields:
                self.form.add_error(None, words.plain(each.placed))
            elif name not in form.errors:
                form.add_error(name, words.plain(each.text))

    @property
    def every_field(self) -> list[forms.BoundField]:
        rows = self.effects.forms if self.effects is not None else ()
        return [field for form in (self.form, *rows) for field in form.visible_fields()]

    def ready(self) -> None:
        """A row that is to be deleted has no mistakes. The first of the others gets the focus."""
        for row in self.effects.forms if self.effects is not None and self.form.is_bound else ():
            if row["DELETE"].data:
                row.errors.clear()
        first = [each for each in self.every_field if each.errors]
        if not (self.form.is_bound or self.key or self.part in d.SINGLES):
            first = self.every_field
        for each in first[:1]:
            each.field.widget.attrs["autofocus"] = True


class NewGameForm(Form):
    start = forms.ChoiceField(
        label=_("Start from"), widget=forms.RadioSelect({"class": "games"}), initial="new"
    )
    name = Line(
        label=_("Name"),
        help_text=_("Left empty, a starter keeps its own."),
        max_length=LONGEST_NAME,
        required=False,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("start") == "new" and self.cleaned_data.get("name") == "":
            self.add_error("name", _("Give your game a name."))


class GameFileForm(Form):
    file = forms.FileField(
        label=_("The game's file"),
        required=False,
        widget=forms.FileInput(
            {
                "accept": ".toml",
                "data-most-bytes": files.MOST_BYTES,
                "data-too-large": lazy(words.plain, str)(files.TOO_LARGE),
            }
        ),
    )
    # A page that asks for a second look carries the game back.
    carried = forms.CharField(required=False, widget=forms.HiddenInput, strip=False)

    def clean(self) -> None:
        upload, carried = self.cleaned_data.get("file"), self.cleaned_data.get("carried", "")
        try:
            if upload or carried:
                data = upload.read(files.MOST_BYTES + 1) if upload else carried.encode()
                self.definition = files.read(data)
            elif not self.errors:
                self.add_error("file", _("Choose a file."))
        except Refusal as refusal:
            self.add_error("file", words.plain(refusal.reason))
