"""What a vehicle carries: passengers, cargo and ammunition."""

from rules.core.display import Badge
from rules.core.events import Event
from rules.core.text import _, phrase
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import Number
from rules.games.mini_six.cards import weight
from rules.games.mini_six.fields import CARGO, PASSENGERS
from rules.games.mini_six.state import Anywhere, Ship, with_hull
from rules.legacy.deeds import Deed, Done, Row, Section, Values

LOADED = phrase("six.loaded", "The load of {ship} changes")
REARMED = phrase("six.rearmed", "{ship} is rearmed")


def section(scene: Anywhere, ship: Ship) -> Section:
    hull, blueprint = ship.hull, ship.blueprint
    characters = sum(ship.id in each.berths for each in scene.people.values())
    riding = hull.passengers + max(0, characters - blueprint.crew - blueprint.spare_crew)
    fields = (
        Number("passengers", PASSENGERS, most=blueprint.passengers, help=_("Besides the party.")),
        Number("cargo", CARGO, most=blueprint.cargo),
    )
    now = {"passengers": hull.passengers, "cargo": hull.cargo}

    def load(values: Values, dice: Dice) -> Done:
        notes = tuple(edits.notes(fields, now, now | values))
        events = [Event(LOADED(ship=ship.named), notes)] if notes else []
        return Done(with_hull(scene, ship, **values), events)

    def rearm(values: Values, dice: Dice) -> Done:
        return Done(with_hull(scene, ship, spent={}), [Event(REARMED(ship=ship.named))])

    crowded = (Badge(_("Overcrowded"), "warn"),) if riding > blueprint.passengers else ()
    rows = (
        Row(
            PASSENGERS, _("{now} of {most}", now=riding, most=blueprint.passengers), badges=crowded
        ),
        Row(_("Cargo"), _("{now} of {most}", now=weight(hull.cargo), most=weight(blueprint.cargo))),
    )
    deeds = [Deed("load", _("Load or unload"), load, ship.id, fields, now)]
    if any(hull.spent.values()):
        deeds.append(Deed("rearm", _("Rearm"), rearm, ship.id))
    return Section(_("On board"), rows=rows, deeds=tuple(deeds))
