"""Listing the actions that are open to someone, and taking one."""

from collections.abc import Iterator
from typing import Literal

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from msgspec.json import encode
from pydantic import BaseModel

from api import openings
from api.calls import Call, Key, Routes, filled_in
from api.errors import Failed
from api.openings import Opening
from api.shapes import Done, Sent, joined, meaning, worded
from campaigns import access, words
from campaigns.web.forms.base import form_field
from rules.core.text import Param, _
from rules.engine import fields
from rules.engine.actions import Choice, Offer
from ships.play.forms import OfferForm

routes = Routes(tags=["Actions"])
Value = bool | int | str
Kind = Literal["number", "choice", "flag", "text"]
KINDS: dict[type, Kind] = {fields.Number: "number", fields.Pick: "choice", fields.Flag: "flag"}
ARCHIVED = _("This campaign is archived. Its GM can reopen it.")


class Odds(BaseModel):
    chance: float = meaning("Of success, from 0 to 1.")
    estimate: bool = meaning("It was sampled.")
    partial: bool = meaning("It leaves out a figure that you may not see.")
    bands: list[float] = meaning("Of a partial, a hit and a critical, in a game that has them.")


class Asked(BaseModel):
    """A value that an action takes."""

    key: str
    label: str
    kind: Kind
    required: bool = meaning("It has no default that will do, so you must give it.")
    default: Value
    least: int | None
    most: int | None
    choices: dict[str, str] | None


class Action(BaseModel):
    """One complete way to act, such as a gun and a target."""

    id: str = meaning("It holds for this turn and these terms.")
    about: str
    actor: str | None
    key: str = meaning("The same for the other ways to make this move.")
    label: str
    choice: str = meaning(
        "What tells it from others with its label: a target, or what it is beside."
    )
    detail: list[str]
    odds: Odds | None
    suggested: bool = meaning("The obvious move, for someone of yours who is awaited.")
    barred: str | None = meaning("Why it cannot be taken.")
    warning: str | None = meaning("What it would destroy.")
    fields: list[Asked]


class Taking(Sent):
    id: str = meaning("An action's.", max_length=100)
    values: dict[str, Value] = meaning("For its fields, by their keys.", default={})


def asked(field: fields.Field, initial: fields.Values) -> Asked:
    default = initial.get(field.key, field.default)
    return Asked(
        key=field.key,
        label=words.plain(field.label),
        kind=KINDS.get(type(field), "text"),
        required=default == "" and form_field(field).required,
        default=default,
        least=field.least if isinstance(field, fields.Number) else None,
        most=field.most if isinstance(field, fields.Number) else None,
        choices={key: words.plain(label) for key, label in field.choices}
        if isinstance(field, fields.Pick)
        else None,
    )


def ways(about: str, opening: Opening) -> Iterator[tuple[str, Choice]]:
    """Each with its id. It is keyed, since a button's inputs may hold the rules' secrets."""
    offer = opening.offer
    for choice in offer.choices or (Choice(),):
        terms = encode((opening.actor, offer.key, choice.inputs, opening.terms), order="sorted")
        yield f"{about}.{salted_hmac('action', terms).hexdigest()[:16]}", choice


def set_to(offer: Offer, choice: Choice) -> list[Param]:
    """How its page's controls stand. A choice's own label may name only some of them."""
    return [
        _("{label}: {value}", label=each.label, value=value)
        for each in offer.controls
        if (value := dict(each.options).get(choice.inputs.get(each.key, "")))
    ]


def shown(call: Call, about: str, opening: Opening) -> Iterator[Action]:
    offer = opening.offer
    barred = ARCHIVED if call.campaign.archived else offer.barred
    takes = [asked(each, offer.initial or {}) for each in offer.fields]
    for place, (id, choice) in enumerate(ways(about, opening)):
        yield Action(
            id=id,
            about=about,
            actor=opening.actor or None,
            key=offer.key,
            label=words.plain(offer.label),
            choice=joined(opening.beside, *set_to(offer, choice) or [choice.label]),
            detail=[words.plain(each) for each in choice.detail],
            odds=Odds.model_validate(choice.odds, from_attributes=True) if choice.odds else None,
            suggested=opening.suggested and not (place or barred),
            barred=worded(barred),
            warning=worded(offer.warning),
            fields=takes,
        )


@routes.get("/campaigns/{slug}/actions", response=list[Action], summary="What you can do")
def actions(request: HttpRequest, slug: str, about: str = "") -> list[Action]:
    """By default: the moves in running fights, requests that wait, and an open harvest's rolls.
    `about` asks for those of one fight, character or ship, by its id, or of one of these:
    requests, enclave, table, chart, hangar, library, house-rules.
    """
    call = Call.to(request, slug)
    found = ((about, e) for e in openings.about(call, about)) if about else openings.pressing(call)
    return [action for each in found for action in shown(call, *each)]


def find(call: Call, id: str) -> tuple[Opening, Choice]:
    about = id.partition(".")[0]
    for opening in openings.about(call, about):
        for each, choice in ways(about, opening):
            if each == id:
                return opening, choice
    raise Failed("not-offered")


@routes.post("/campaigns/{slug}/actions", response=Done, summary="Take an action")
def take(request: HttpRequest, slug: str, body: Taking, key: Key = "") -> Done:
    call = Call.to(request, slug, key)

    def act() -> None:
        with access.held_still(call.campaign):
            # A twin of this request may have had the lock first.
            if call.repeated:
                return
            opening, choice = find(call, body.id)
            if barred := opening.offer.barred:
                raise Failed("barred", words.plain(barred))
            form = filled_in(lambda data: OfferForm(data, opening.offer), body.values)
            opening.take(choice.inputs, form.taken())

    return call.once(act)
