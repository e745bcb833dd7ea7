"""What a vehicle carries: passengers, cargo and ammunition."""

from msgspec.structs import asdict

from rules.core.display import Badge
from rules.core.text import _, phrase
from rules.engine import edits
from rules.engine.fields import Field, Number
from rules.engine.pages import Row, Section
from rules.games.mini_six.cards.ships import weight
from rules.games.mini_six.state.blueprint import CARGO, PASSENGERS
from rules.games.mini_six.state.scene import Play, Scene, Ship, action

LOADED = phrase("six.loaded", "The load of {ship} changes")
REARMED = phrase("six.rearmed", "{ship} is rearmed")


def asked(ship: Ship) -> tuple[Field, ...]:
    blueprint = ship.blueprint
    return (
        Number("passengers", PASSENGERS, most=blueprint.passengers, help=_("Besides the party.")),
        Number("cargo", CARGO, most=blueprint.cargo),
    )


@action("load", _("Load or unload"))
def load(play: Play, uid: str, **changes: int) -> None:
    ship = play.scene.ships[uid]
    if notes := edits.notes(asked(ship), asdict(ship.hull), asdict(play.hull(uid, **changes))):
        play.tell(LOADED(ship=ship.named), *notes)


@action("rearm", _("Rearm"))
def rearm(play: Play, uid: str) -> None:
    play.hull(uid, spent={})
    play.tell(REARMED(ship=play.name(uid)))


def section(scene: Scene, ship: Ship) -> Section:
    hull, blueprint = ship.hull, ship.blueprint
    characters = sum(ship.id in each.berths for each in scene.people.values())
    riding = hull.passengers + max(0, characters - blueprint.crew - blueprint.spare_crew)
    crowded = (Badge(_("Overcrowded"), "warn"),) if riding > blueprint.passengers else ()
    seats = _("{now} of {most}", now=riding, most=blueprint.passengers)
    hold = _("{now} of {most}", now=weight(hull.cargo), most=weight(blueprint.cargo))
    now = {"passengers": hull.passengers, "cargo": hull.cargo}
    offers = [load.button(ship.id, by=ship.id, fields=asked(ship), initial=now)]
    if any(hull.spent.values()):
        offers.append(rearm.button(ship.id, by=ship.id))
    rows = (Row(PASSENGERS, seats, badges=crowded), Row(_("Cargo"), hold))
    return Section(_("On board"), rows=rows, offers=tuple(offers))
