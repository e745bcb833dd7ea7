"""Life between fights: what each page offers, and what the passing hours do."""

from msgspec.structs import replace

from rules.core.scene import PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.games.starships_d20 import stealth
from rules.games.starships_d20.armament import bombs_left
from rules.games.starships_d20.destruction import past_repair
from rules.games.starships_d20.life import charting, systems, voyages, yard
from rules.games.starships_d20.state import Result, Table
from rules.legacy.deeds import HANGAR, Section


def sections(table: Table, subject: str, viewer: Viewer) -> list[Section]:
    if subject == HANGAR:
        return charting.sections(table, viewer)
    if not (ship := table.ships.get(subject)):
        return []
    if ship.side != PARTY:
        return (
            [Section(_("Bombs"), deeds=(yard.bomb_count(table, ship),))] if bombs_left(ship) else []
        )
    found = [yard.section(table, ship, viewer), *systems.sections(table, ship, viewer)]
    return found if past_repair(ship.hull) else [*found, voyages.section(table, ship, viewer)]


def pass_time(table: Table, hours: int) -> Result:
    """The clock rolls no dice, so a cloak that needs fuel checks drops."""
    events = []
    for ship in list(table.ships.values()):
        if ship.hull.in_yard:
            hull, worked = yard.work(ship, hours)
            ship = replace(ship, hull=hull)
            events.append(worked)
        if ship.hull.cloaked:
            hull, seen = stealth.reappear(ship)
            ship = replace(ship, hull=hull)
            events.append(seen)
        hull, rested = systems.elapse(ship, hours * systems.INTERVALS_TO_AN_HOUR)
        table = table.with_hull(ship.id, hull)
        events += rested
    return table, events
