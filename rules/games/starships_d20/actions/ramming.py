"""Ramming, and the chain explosions that the GM may start."""

from collections.abc import Iterator

from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.parts import choice_at, harm
from rules.games.starships_d20.actions.pilots import cannot_fly, flying
from rules.games.starships_d20.mechanics import sight
from rules.games.starships_d20.mechanics.damage import Salvo, damage_roll
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.mechanics.shots import land
from rules.games.starships_d20.state import Play, Scene, Ship, Working, action, bearing
from rules.games.starships_d20.state.design import PILOT
from rules.games.starships_d20.state.fight import PHASES

# By how many sizes the rammer is the larger.
DAMAGE = {
    -4: "1d3",
    -3: "1d4",
    -2: "1d6",
    -1: "1d8",
    0: "1d10",
    1: "2d6",
    2: "2d8",
    3: "2d10",
    4: "2d12",
}

RAMS = phrase("d20.ram", "{actor} rams {target}")
RECOIL = phrase("d20.ram.recoil", "{ship} takes {damage} from the impact")
QUARTER = phrase("d20.ram.quarter", "a quarter, rounded down")()
HALF = phrase("d20.ram.half", "half, rounded down")()
BURNS = phrase("d20.explosion.burns", "Explosions run through {ship}")
CONTAINS = phrase("d20.explosion.stopped", "{actor} stops the chain explosion")


def ram_damage(ship: Ship, target: Ship) -> str:
    return DAMAGE[ship.blueprint.size - target.blueprint.size]


def collide(play: Play, seat: Seat, target: Ship, working: Working, clean: bool) -> None:
    ship, options = seat.ship, play.scene.options
    struck, recoil = Salvo(target, options), Salvo(ship, options)
    dealt = struck.roll(ram_damage(ship, target), play.dice, seat.person.id)
    recoil.hit(share := dealt // (4 if clean else 2))
    rams, why = RAMS(actor=seat.person.named, target=target.named), QUARTER if clean else HALF
    # The players see their ship struck, even by one that is hidden from them.
    about = target.id if ship.hidden else ""
    land(play, struck, rams, *working, *struck.dice(), *struck.notes(), by=ship.id, about=about)
    land(play, recoil, RECOIL(ship=ship.named, damage=share), Note(why), *recoil.notes())


def needs_lining_up(scene: Scene, seat: Seat) -> bool:
    return scene.options.ramming == "lined-up" and not seat.bearing.lined_up


def cannot_ram(scene: Scene, seat: Seat) -> Text | None:
    if reason := cannot_fly(scene, seat):
        return reason
    if needs_lining_up(scene, seat):
        return _("Needs a successful offensive manoeuvre in the round before")
    return sight.no_target(scene, seat.ship)


def runs(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    recoil = _("you take a quarter of it, or half on a failure")
    for target in sight.targets(scene, seat.ship):
        effect = harm(scene, ram_damage(seat.ship, target), target, viewer)
        yield choice_at(target, seat.check(scene, PILOT, target), viewer, effect, recoil)


@flying("ram", _("Ram"), barred=cannot_ram, choices=runs)
def ram(play: Play, seat: Seat, target: str) -> None:
    struck = play.scene.ships[target]
    check = seat.check(play.scene, PILOT, struck)
    roll = check.roll(play)
    play.bearing(seat.ship, manoeuvred=True, target=target)
    collide(play, seat, struck, (roll, *check.notes), bool(roll.success))


def containing(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    cost = _("Until then it costs {damage} structure a round", damage=seat.bearing.burning)
    return [Choice(detail=(cost,))]


@action(
    "stop-explosion",
    _("Stop the chain explosion"),
    verb=_("Contain"),
    phases=PHASES,
    applies=lambda scene, seat: seat.bearing.burning,
    choices=containing,
)
def stop_explosion(play: Play, seat: Seat) -> None:
    play.bearing(seat.ship, burning="")
    play.tell(CONTAINS(actor=seat.person.named))


def close_round(play: Play, ship: Ship) -> None:
    """It is already inside, so neither armour nor shields help."""
    if damage := bearing(play.scene, ship).burning:
        salvo, roll = Salvo(ship, play.scene.options), damage_roll(damage, play.dice, "")
        salvo.lose(0, max(0, roll.total))
        land(play, salvo, BURNS(ship=ship.named), roll, *salvo.notes())
