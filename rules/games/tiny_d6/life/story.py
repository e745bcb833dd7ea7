"""What the GM does to the whole party: awards, rests, radiation, and scenes, chapters and arcs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import asdict

from rules.core.display import Card, Figure
from rules.core.events import Note
from rules.core.text import Refusal, Text, _, phrase
from rules.engine import edits
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.games.tiny_d6 import fields, gear, health, machines
from rules.games.tiny_d6.life import belongings, growth, upkeep
from rules.games.tiny_d6.life.buttons import deed, party
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Table
from rules.legacy.deeds import Deed, Section

EARNS = phrase("tiny.earns", "{who} earns {points} experience")
RECEIVES = phrase("tiny.receives", "{who} receives {amount}")
MAY_REST = phrase("tiny.may_rest", "{who} may rest")
RESTOCKS = phrase("tiny.restocks", "{who} restocks their ammunition")
TURNS = phrase("tiny.story", "Arc {arc}, chapter {chapter}, scene {scene}")
FACILITIES_CHANGE = phrase("tiny.facilities", "The GM changes what the party has at hand")
FACILITIES: tuple[Field, ...] = (
    Flag("workshop", phrase("tiny.workshop", "A workshop")()),
    Flag("medical_bay", phrase("tiny.medical_bay", "A medical bay")()),
)
WHY = Words("reason", _("What for"))


def because(reason: str) -> list[Note]:
    return [Note(belongings.REASON(reason=reason))] if reason else []


def award(play: Play, uid: str, points: int, reason: str) -> None:
    play.tell(
        EARNS(who=play.name(uid), points=points), *because(reason), growth.earn(play, uid, points)
    )


def pay(play: Play, uid: str, amount: int, reason: str) -> None:
    play.tell(
        RECEIVES(who=play.name(uid), amount=amount),
        *because(reason),
        belongings.credit(play, uid, amount),
    )


def grant_rest(play: Play, uid: str, length: str = "short", comfort: int = 0) -> None:
    play.sheet(uid, rest=length, comfort=comfort)
    play.tell(MAY_REST(who=play.name(uid)))


def restock(play: Play, uid: str) -> None:
    gear.restock(play, uid)
    play.tell(RESTOCKS(who=play.name(uid)))


def for_the_party(
    table: Table, key: str, label: Text, action: Callable[..., None], *asked: Field
) -> Deed:
    """Everyone is ticked, and the GM unticks those who were elsewhere."""
    ticks = {f"for_{each.id}": each for each in party(table)}

    def run(play: Play, **values: Any) -> None:
        chosen = [each.id for tick, each in ticks.items() if values.pop(tick)]
        if not chosen:
            raise Refusal(_("Tick at least one character."))
        for uid in chosen:
            action(play, uid, **values)

    flags = (Flag(tick, _("{name}", name=each.named), True) for tick, each in ticks.items())
    return deed(
        table,
        key,
        label,
        run,
        fields=(*asked, *flags),
        barred=None if ticks else _("There are no characters yet"),
    )


def turn_the_page(play: Play, unit: str) -> None:
    world = play.scene.setting.world
    place = {
        "scene": (world.arc, world.chapter, world.scene + 1),
        "chapter": (world.arc, world.chapter + 1, 1),
        "arc": (world.arc + 1, 1, 1),
    }[unit]
    world = play.world(arc=place[0], chapter=place[1], scene=place[2])
    play.tell(TURNS(arc=world.arc, chapter=world.chapter, scene=world.scene))
    for machine in list(play.scene.ships.values()):
        if machine.hull.activity == machines.RUNNING:
            upkeep.expose_pilot(play, machine.id)
        elif machine.hull.activity == machines.STALLED:
            upkeep.take_up(play, machine.id, "")
    for person in party(play.scene) if unit != "scene" else ():
        for key in person.sheet.gear:
            play.gear(person.id, key, rerolled=False)


def set_facilities(play: Play, **changed: bool) -> None:
    before = asdict(play.scene.setting.world)
    if notes := edits.notes(FACILITIES, before, asdict(play.world(**changed))):
        play.tell(FACILITIES_CHANGE(), *notes)


def sections(table: Table) -> list[Section]:
    world, button = table.setting.world, partial(for_the_party, table)
    resting = (
        Pick(
            "length",
            _("Length"),
            (("short", _("Short: an hour or more")), ("long", _("Long: six hours"))),
        ),
        Number("comfort", _("Extra hit points for comfort"), most=5),
    )
    awards = (
        button(
            "award", _("Award experience"), award, Number("points", _("Experience"), 1, 1, 99), WHY
        ),
        button(
            "grant-rest",
            _("Grant a rest"),
            grant_rest,
            *(resting if table.options.healing == "general" else ()),
        ),
        button("radiation", _("A day of radiation"), health.expose),
        button(
            "money",
            _("Hand out money"),
            pay,
            Number("amount", _("To each"), 10, 1, fields.MOST_MONEY),
            WHY,
        ),
        button("restock", _("Restock ammunition"), restock),
        deed(
            table,
            "facilities",
            _("Facilities"),
            set_facilities,
            fields=FACILITIES,
            shown=asdict(world),
            detail=(_("Beyond those of their ships and enclave."),),
        ),
    )
    units = {"scene": _("Next scene"), "chapter": _("Next chapter"), "arc": _("Next arc")}
    turning = tuple(
        deed(table, f"next-{unit}", label, partial(turn_the_page, unit=unit))
        for unit, label in units.items()
    )
    place = Card(
        _("The story"),
        figures=(
            Figure(_("Arc"), world.arc),
            Figure(_("Chapter"), world.chapter),
            Figure(_("Scene"), world.scene),
        ),
    )
    return [Section(_("The story"), place, deeds=turning), Section(_("The party"), deeds=awards)]
