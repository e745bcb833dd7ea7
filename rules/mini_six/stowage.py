"""What a vehicle carries: passengers, cargo and ammunition."""

from rules import edits
from rules.deeds import Deed, Done, Row, Section, Values
from rules.dice import Dice
from rules.display import Badge
from rules.events import Event
from rules.fields import Number
from rules.mini_six.cards import weight
from rules.mini_six.fields import CARGO, PASSENGERS
from rules.mini_six.state import Anywhere, Ship, with_hull
from rules.text import _, phrase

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
