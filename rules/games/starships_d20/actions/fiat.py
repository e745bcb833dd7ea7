"""What the GM does to one ship outright: moving her token, damage and healing."""

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.scene import ENEMY
from rules.core.text import Refusal, Text, _, phrase
from rules.games.starships_d20.actions import chase
from rules.games.starships_d20.mechanics.damage import Salvo, changes
from rules.games.starships_d20.mechanics.destruction import past_repair, patched
from rules.games.starships_d20.mechanics.shots import HARMLESS, land
from rules.games.starships_d20.state import Play, Ship, Working, bearing, fighting
from rules.games.starships_d20.state.fight import DEFENSIVE, FLEEING, OFFENSIVE

PUTS = {
    "": phrase("d20.placed.level", "The GM puts {ship} back in the line"),
    OFFENSIVE: phrase("d20.placed.offensive", "The GM puts {ship} on the offensive"),
    DEFENSIVE: phrase("d20.placed.defensive", "The GM puts {ship} on the defensive"),
    FLEEING: phrase("d20.placed.fleeing", "The GM puts {ship} to flight"),
}
MOVES = phrase("d20.placed.chase", "The GM moves {ship}")


def place(play: Play, body: str, band: str) -> None:
    """A band's key is its side and a stance, or in a chase a lead."""
    ship, under_way = play.scene.ships[body], play.scene.fight.chase
    side, _colon, spot = band.partition(":")
    if not ship.hull.structure:
        raise Refusal(_("{ship} has no structure left.", ship=ship.named))
    if side != ship.side:
        raise Refusal(_("{ship} has to stay on her own side of the board.", ship=ship.named))
    if under_way and spot.isdecimal():
        chase.set_lead(play, ship, under_way, int(spot), MOVES(ship=ship.named))
    else:
        set_stance(play, ship, spot)


def set_stance(play: Play, ship: Ship, stance: str) -> None:
    """It stands in for this round's manoeuvre."""
    before = bearing(play.scene, ship)
    play.bearing(
        ship,
        stance=stance,
        flight=max(1, before.flight) if stance == FLEEING else 0,
        fled=False,
        manoeuvred=before.manoeuvred or bool(stance),
    )
    play.tell(PUTS[stance](ship=ship.named))


def hurt(play: Play, body: str, amount: int, text: Text, working: Working) -> None:
    ship = play.scene.ships[body]
    if not fighting(play.scene, ship):
        return play.tell(HARMLESS(attack=text), *working)
    salvo = Salvo(ship, play.scene.options)
    absorbed = min(amount, ship.hull.shields) if ship.hull.shields_up else 0
    salvo.lose(absorbed, amount - absorbed)
    return land(play, salvo, text, *working, *salvo.notes())


def mend(play: Play, body: str, amount: int, text: Text, working: Working) -> None:
    """A wreck of the party's flies again, without any systems that she lost."""
    ship = play.scene.ships[body]
    hull, full = ship.hull, ship.blueprint
    if past_repair(ship) or (ship.side == ENEMY and not hull.structure):
        return play.tell(HARMLESS(attack=text), *working)
    structure = max(0, min(amount, full.structure - hull.structure))
    shields = max(0, min(amount - structure, full.shields - hull.shields))
    mended = replace(
        hull,
        structure=hull.structure + structure,
        shields=hull.shields + shields,
        scarred=hull.scarred and hull.structure + structure < full.structure,
        shields_spent=hull.shields_spent and not shields,
    )
    play.set_hull(body, patched(mended))
    return play.tell(text, *working, *(Note(each, body) for each in changes(hull, mended)))
