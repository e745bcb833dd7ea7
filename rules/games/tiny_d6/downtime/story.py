"""What the GM does to the whole party: awards, rests and radiation; and what the story does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import asdict

from rules.core.text import Refusal, Text, _, phrase
from rules.engine import edits
from rules.engine.actions import Action, Offer
from rules.engine.fields import Field, Flag, Number, Pick
from rules.engine.pages import Section
from rules.games.tiny_d6.downtime import belongings, growth, upkeep
from rules.games.tiny_d6.downtime.buttons import party
from rules.games.tiny_d6.mechanics import gear, health, machines
from rules.games.tiny_d6.state import MOST_MONEY, Play, Scene, action

EARNS = phrase("tiny.earns", "{who} earns {points} experience")
RECEIVES = phrase("tiny.receives", "{who} receives {amount}")
PAID_OUT = phrase("tiny.ledger.paid_out", "Paid out to {who}")
MAY_REST = phrase("tiny.may_rest", "{who} may rest")
RESTOCKS = phrase("tiny.restocks", "{who} restocks their ammunition")
# Only older logs have these two.
TURNS = phrase("tiny.story", "Arc {arc}, chapter {chapter}, scene {scene}")
NEW_SESSION = phrase("tiny.new_session", "A new game session begins")
FACILITIES_CHANGE = phrase("tiny.facilities", "The GM changes what the party has at hand")
FACILITIES: tuple[Field, ...] = (
    Flag("workshop", phrase("tiny.workshop", "A workshop")()),
    Flag("medical_bay", phrase("tiny.medical_bay", "A medical bay")()),
)


def for_the_party(key: str, label: Text) -> Callable[[Callable[..., None]], Action]:
    """Declares an action that does something to each character who is ticked."""

    def for_each(effect: Callable[..., None], play: Play, _subject: str, **values: Any) -> None:
        chosen = [each.id for each in party(play.scene) if values.pop(f"for_{each.id}")]
        if not chosen:
            raise Refusal(_("Tick at least one character."))
        for uid in chosen:
            effect(play, uid, **values)

    return lambda effect: action(key, label)(partial(for_each, effect))


def ticking(scene: Scene, what: Action, *asked: Field) -> Offer:
    """Everyone is ticked, and the GM unticks those who were elsewhere."""
    ticks = [Flag(f"for_{each.id}", _("{name}", name=each.named), True) for each in party(scene)]
    barred = None if ticks else _("There are no characters yet")
    return what.button(fields=(*asked, *ticks), barred=barred)


irradiate = for_the_party("radiation", _("A day of radiation"))(health.expose)


@for_the_party("award", _("Award experience"))
def award(play: Play, uid: str, points: int, reason: str) -> None:
    notes = (*belongings.because(reason), growth.earn(play, uid, points))
    play.tell(EARNS(who=play.name(uid), points=points), *notes)


@for_the_party("money", _("Hand out money"))
def pay(play: Play, uid: str, amount: int, treasury: bool, reason: str) -> None:
    if treasury:
        play.credit(-amount, PAID_OUT(who=play.name(uid)))
    notes = (*belongings.because(reason), belongings.credit(play, uid, amount))
    play.tell(RECEIVES(who=play.name(uid), amount=amount), *notes)


@for_the_party("grant-rest", _("Grant a rest"))
def grant_rest(play: Play, uid: str, length: str = "short", comfort: int = 0) -> None:
    play.sheet(uid, rest=length, comfort=comfort)
    play.tell(MAY_REST(who=play.name(uid)))


@for_the_party("restock", _("Restock ammunition"))
def restock(play: Play, uid: str) -> None:
    gear.restock(play, uid)
    play.tell(RESTOCKS(who=play.name(uid)))


def new_scene(play: Play) -> None:
    for machine in list(play.scene.ships.values()):
        if machine.hull.activity == machines.RUNNING:
            upkeep.expose_pilot(play, machine.id)
        elif machine.hull.activity == machines.STALLED:
            upkeep.take_up(play, machine.id, "")


def new_session(play: Play) -> None:
    """Restores whatever can be used once in a game session."""
    for uid, person in play.scene.people.items():
        for key, held in person.sheet.gear.items():
            if held.rerolled:
                play.gear(uid, key, rerolled=False)


@action("facilities", _("Facilities"), detail=_("Beyond those of their ships and enclave."))
def set_facilities(play: Play, _subject: str, **changed: bool) -> None:
    before = asdict(play.scene.setting.world)
    if notes := edits.notes(FACILITIES, before, asdict(play.world(**changed))):
        play.tell(FACILITIES_CHANGE(), *notes)


def sections(scene: Scene) -> list[Section]:
    world = scene.setting.world
    lengths = (("short", _("Short: an hour or more")), ("long", _("Long: six hours")))
    comfort = Number("comfort", _("Extra hit points for comfort"), most=5)
    resting = (Pick("length", _("Length"), lengths), comfort)
    drawn = Flag("treasury", _("It comes out of the treasury"))
    awards = (
        ticking(scene, award, Number("points", _("Experience"), 1, 1, 99), belongings.WHY),
        ticking(scene, grant_rest, *(resting if scene.options.healing == "general" else ())),
        ticking(scene, irradiate),
        ticking(
            scene, pay, Number("amount", _("To each"), 10, 1, MOST_MONEY), drawn, belongings.WHY
        ),
        ticking(scene, restock),
        set_facilities.button(fields=FACILITIES, initial=asdict(world)),
    )
    return [Section(_("The party"), offers=awards)]
