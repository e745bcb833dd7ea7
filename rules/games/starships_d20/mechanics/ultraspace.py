"""A jump, in a fight or out of one: its range, its toll and where it ends."""

from collections.abc import Iterable

from rules.core.chart import CYCLES, Position
from rules.core.events import Event, Note, Roll
from rules.core.text import Text, _, counted, phrase
from rules.engine.travel.ways import LENGTHS
from rules.games.starships_d20.mechanics import armament, fuel
from rules.games.starships_d20.mechanics.destruction import table_row
from rules.games.starships_d20.state import EMPTY, Character, Play, Ship, Working
from rules.games.starships_d20.state.fight import Portal
from rules.games.starships_d20.state.options import Options

# A jump lasts a turn for each sector cycle.
TURNS_TO_A_CHECK = 6
BLACK_HOLE = "black-hole"
# The deviation table, in order.
ASTRAY = {
    BLACK_HOLE: phrase("d20.astray.black_hole", "Doomed, in the grip of a black hole")(),
    "danger": phrase("d20.astray.danger", "In a field of rocks and wreckage")(),
    "void": phrase("d20.astray.void", "Lost in the void, with nothing to steer by")(),
    "hostile": phrase("d20.astray.hostile", "On the rim of an empty or hostile system")(),
    "civilised": phrase("d20.astray.civilised", "On the rim of a civilised core system")(),
}

PLOTS = phrase("d20.jump.plots", "{actor} forces a course through ultraspace")
MISPLOTS = phrase("d20.jump.misplots", "{actor} forces a course, and gets it wrong")
GIVES_UP = phrase("d20.jump.gives_up", "{ship} gives up the jump")
ARRIVES = phrase("d20.jump.arrives", "{ship} jumps to {place}")
HOPS = phrase("d20.jump.hops", "{ship} jumps clear")
STRAYS = phrase("d20.jump.strays", "{ship} jumps, and goes astray")
STRAYS_TO = phrase("d20.jump.strays_to", "{strays}. {where}")
FOR_THE_GM = phrase("d20.doom.awaits", "the GM settles the crew's fate on her page")()
ENDURES = phrase("d20.essence.holds", "{who} comes through ultraspace unchanged")
FRAYS = phrase("d20.essence.drops", "Ultraspace wears at {who}: Essence {before} → {after}")
UNDONE = phrase("d20.essence.lost", "{who} has no Essence left. The GM decides what comes out")
ESSENCE_CHECKS = counted(
    "d20.essence.checks", "{count} Essence check each", "{count} Essence checks each"
)
RISK = _("a failure risks the deviation table")
NO_RANGE = _("This ship cannot jump")
DOOMED = _("Nothing climbs out of a black hole")


def jump_range(ship: Ship, options: Options) -> int:
    usual: int = getattr(ship.blueprint, options.jump_range)
    return ship.blueprint.jump_range or usual


def grounded(ship: Ship, options: Options) -> Text | None:
    if reason := fuel.adrift(ship) or armament.matrix_out(ship):
        return reason
    if ship.hull.position.astray == BLACK_HOLE:
        return DOOMED
    return None if jump_range(ship, options) else NO_RANGE


def toll(ship: Ship, cycles: int) -> tuple[Text, ...]:
    checks = cycles // TURNS_TO_A_CHECK
    parts = (LENGTHS[CYCLES](count=cycles), fuel.risk(ship.hull.fuel))
    return (*parts, ESSENCE_CHECKS(count=checks)) if checks else parts


def leap(
    play: Play, ship: Ship, crew: Iterable[Character], portal: Portal, picked: str = ""
) -> None:
    """`picked` is the deviation that the GM has chosen. A short hop leaves her where she is."""
    working: Working = ()
    if not portal.on_course:
        row, step = table_row(list(ASTRAY), picked, play.dice, portal.operator)
        working = (step, Note(FOR_THE_GM)) if row == BLACK_HOLE else (step,)
        text = STRAYS_TO(strays=STRAYS(ship=ship.named), where=ASTRAY[row])
        position = Position(astray=row)
    elif place := play.scene.setting.chart.by_id.get(portal.place):
        text, position = ARRIVES(ship=ship.named, place=place.named), Position(place.id)
    else:
        text, position = HOPS(ship=ship.named), ship.hull.position
    play.hull(ship.id, position=position, crew_settled=False)
    play.tell(text, *working, *fuel.check(play, ship, portal.operator, play.audience(ship.id)))
    if checks := portal.cycles // TURNS_TO_A_CHECK:
        for person in crew:
            endure(play, ship, person, checks)


def endure(play: Play, ship: Ship, person: Character, checks: int) -> None:
    before = essence = person.sheet.essence
    rolls: list[Roll] = []
    while len(rolls) < checks and essence != EMPTY:
        essence, roll = fuel.usage(essence, play.dice, person.id)
        rolls.append(roll)
    if essence == EMPTY:
        text = UNDONE(who=person.named)
    elif essence == before:
        text = ENDURES(who=person.named)
    else:
        text = FRAYS(who=person.named, before=before, after=essence)
    play.sheet(person.id, essence=essence)
    play.events.append(Event(text, tuple(rolls), about=(person.id, ship.id)))
