"""The fire phase: where the declared shots go."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.text import Param, Term, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.games.fading_suns.mechanics import damage, goals, ranges, shots
from rules.games.fading_suns.mechanics.blueprint import guns, posts
from rules.games.fading_suns.mechanics.crews import Crew, sways
from rules.games.fading_suns.mechanics.orders import SHOTS
from rules.games.fading_suns.mechanics.shots import aim, loaded, priority
from rules.games.fading_suns.state import (
    FIRE,
    PILOT,
    Play,
    Scene,
    Ship,
    action,
    orders_of,
)

HOLDS = phrase("suns.holds", "{actor} holds fire")


def choices(scene: Scene, crew: Crew, held: list[str], viewer: Viewer) -> tuple[Choice, ...]:
    ship, found = crew.ship, []
    barrels = [(post, *gun) for post in held for gun in enumerate(guns(ship.blueprint)[post])]
    for target in sorted(ranges.rivals(scene, ship), key=lambda each: priority(scene, ship, each)):
        for post, number, weapon in barrels:
            attack = goals.attack(crew, weapon, orders_of(scene, ship, post).actions)
            attack = attack.swayed(sways(scene, crew))
            distance = ranges.between(scene, ship, target)
            blow = damage.blow(ship, weapon, distance, target.blueprint.kind)
            label: Param = _("at {target}", target=target.named)
            if len(barrels) > 1:
                gun = Term(weapon.name) if post == PILOT else posts(ship.blueprint)[post].label
                label = _("at {target} ({gun})", target=target.named, gun=gun)
            detail = [attack.working, _("damage dice ({parts})", parts=blow.parts(0))]
            if shots.evasion_goal(scene, target):
                detail.append(_("it will try to evade"))
            odds = shots.odds(scene, attack, target, viewer)
            found.append(Choice(aim(post, number, target), label, odds, tuple(detail)))
    return tuple(found)


def count(scene: Scene, crew: Crew) -> int:
    return sum(orders_of(scene, crew.ship, post).shots for post in loaded(scene, crew))


def volleys(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Offer]:
    ways, many = choices(scene, crew, loaded(scene, crew)[:1], viewer), count(scene, crew)
    caveat = (_("the chance is the next shot's"),) * (many > 1)
    yield fire.offer((replace(w, detail=w.detail + caveat) for w in ways), label=SHOTS(count=many))


def singles(scene: Scene, crew: Crew, viewer: Viewer) -> tuple[Choice, ...]:
    return choices(scene, crew, loaded(scene, crew), viewer) if count(scene, crew) > 1 else ()


def loose(play: Play, crew: Crew, volley: dict[str, tuple[int, int]], target: Ship) -> None:
    """`volley` gives each post's gun, and how many shots it fires."""
    ship, fired = crew.ship, []
    for post, (gun, many) in volley.items():
        orders, weapon = orders_of(play.scene, ship, post), guns(ship.blueprint)[post][gun]
        attack = goals.attack(crew, weapon, orders.actions)
        play.orders(ship, post, shots=orders.shots - many)
        for goal, again in shots.burst(play, crew, attack, many):
            fired.append(shots.shoot(play, crew, weapon, goal, target, again))
    play.events += shots.gathered(fired, crew, target)


@action("fire", verb=_("Fire"), phases=(FIRE,), applies=shots.owes, offers=volleys)
def fire(play: Play, crew: Crew, post: str, gun: int, target: str) -> None:
    volley = {
        each: (gun if each == post else 0, orders_of(play.scene, crew.ship, each).shots)
        for each in loaded(play.scene, crew)
    }
    loose(play, crew, volley, play.scene.ships[target])


@action("fire-one", _("One shot"), phases=(FIRE,), minor=True, choices=singles)
def fire_one(play: Play, crew: Crew, post: str, gun: int, target: str) -> None:
    loose(play, crew, {post: (gun, 1)}, play.scene.ships[target])


@action("hold", _("Hold fire"), phases=(FIRE,), minor=True, applies=shots.owes)
def hold(play: Play, crew: Crew) -> None:
    for post in loaded(play.scene, crew):
        play.orders(crew.ship, post, shots=0)
    play.tell(HOLDS(actor=crew.named))
