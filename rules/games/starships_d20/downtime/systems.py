"""A ship's systems between fights: her checks, her special ability, and what passing time does."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.text import Name, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Action, Offer
from rules.engine.pages import Row, Section
from rules.games.starships_d20.mechanics import armament, fuel, lull, stealth
from rules.games.starships_d20.mechanics.blueprint import guns, role
from rules.games.starships_d20.mechanics.destruction import has_engines
from rules.games.starships_d20.mechanics.values import PAIRS, CrewCheck, crew_check, value_at
from rules.games.starships_d20.state import Character, Play, Scene, Ship, action, design
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT

CHECKS = phrase("d20.check", "{actor} checks {system} aboard {ship}")
WAITS = phrase("d20.lull.waits", "An Interval passes aboard {ship}")
OUT_OF_ORDER = {PILOT: fuel.adrift, MATRIX: armament.matrix_out, GUNNER: armament.weapons_out}


def crew_of(scene: Scene, ship: Ship) -> list[Character]:
    return [each for each in scene.people.values() if ship.id in each.berths and not each.dead]


def on_duty(scene: Scene, ship: Ship, work: str) -> Character | None:
    """Whoever has that post, or else the pilot."""
    at_posts = (
        each
        for post in (work, PILOT)
        for each in crew_of(scene, ship)
        if role(each.berths[ship.id]) == post and not each.hidden
    )
    return next(at_posts, None)


def roller(scene: Scene, ship: Ship, work: str) -> str:
    return (on_duty(scene, ship, work) or ship).id


def check_aboard(scene: Scene, ship: Ship, work: str = MATRIX) -> tuple[Name, CrewCheck]:
    """With nobody on duty, the ship makes it herself."""
    person = on_duty(scene, ship, work)
    value = value_at(ship.blueprint, work, person.sheet if person else None)
    maker = person or ship
    return maker.named, replace(crew_check(ship, person, value), by=maker.id)


def rolling(
    taken: Action, scene: Scene, ship: Ship, work: str, viewer: Viewer, **terms: Any
) -> Offer:
    check = check_aboard(scene, ship, work)[1]
    odds, detail, barred = check.odds(viewer), check.explained(viewer), OUT_OF_ORDER[work](ship)
    return taken.button(ship.id, by=ship.id, odds=odds, detail=detail, barred=barred, **terms)


@action("check")
def plain_check(play: Play, uid: str, work: str) -> None:
    """For whatever the story asks of her, such as a forced landing."""
    actor, check = check_aboard(play.scene, play.scene.ships[uid], work)
    text = CHECKS(actor=actor, system=PAIRS[work][0][1], ship=play.name(uid))
    play.tell(text, check.roll(play), *check.notes)


def plain_checks(scene: Scene, ship: Ship, viewer: Viewer) -> Iterator[Offer]:
    for work, ((key, system), _attribute) in PAIRS.items():
        if work != GUNNER or guns(ship.blueprint):
            terms = {"key": f"check-{key}", "label": system, "inputs": {"work": work}}
            yield rolling(plain_check, scene, ship, work, viewer, **terms)


@action("interval", _("Wait an Interval"))
def wait(play: Play, uid: str) -> None:
    ship = play.scene.ships[uid]
    play.tell(WAITS(ship=ship.named))
    lull.elapse(play, ship, 1)
    if ship.hull.cloaked:
        stealth.feed_cloak(play, ship, roller(play.scene, ship, MATRIX))


@action("switch-cloak")
def switch_cloak(play: Play, uid: str) -> None:
    ship = play.scene.ships[uid]
    if ship.hull.cloaked:
        stealth.reappear(play, ship)
    else:
        stealth.vanish(play, ship, roller(play.scene, ship, PILOT))


@action("sweep", stealth.SWEEP_LABEL)
def sweep(play: Play, uid: str) -> None:
    actor, check = check_aboard(play.scene, play.scene.ships[uid])
    check.attempt(play, stealth.SWEEPS(actor=actor), stealth.NO_SWEEP(actor=actor), about=uid)


@action("fire-beam", armament.BEAM_LABEL)
def fire_beam(play: Play, uid: str) -> None:
    ship = play.scene.ships[uid]
    armament.discharge(play, ship, roller(play.scene, ship, PILOT))


def ability(scene: Scene, ship: Ship, viewer: Viewer) -> Offer | None:
    kind, hull = ship.blueprint.ability, ship.hull
    if kind in (design.CLOAK, design.FUEL_CLOAK):
        label = stealth.UNCLOAK_LABEL if hull.cloaked else stealth.CLOAK_LABEL
        barred = None if hull.cloaked else stealth.cloak_barred(ship)
        return switch_cloak.button(ship.id, label, key="cloak", by=ship.id, barred=barred)
    if kind == design.TERRITORIAL_SCAN:
        return rolling(sweep, scene, ship, MATRIX, viewer, key=kind)
    if kind == design.PLANET_BREAKER:
        detail, barred = (fuel.risk(hull.fuel),), armament.beam_barred(ship)
        return fire_beam.button(ship.id, key=kind, by=ship.id, detail=detail, barred=barred)
    return None


def sections(scene: Scene, ship: Ship, viewer: Viewer) -> list[Section]:
    rows, kind = [], ship.blueprint.ability
    if has_engines(ship.hull) and not ship.hull.in_yard:
        rows.append(Row(_("Checks"), offers=tuple(plain_checks(scene, ship, viewer))))
        if special := ability(scene, ship, viewer):
            rows.append(Row(design.ABILITIES[kind], design.ABILITY_RULES[kind], offers=(special,)))
    if ship.hull.cloaked or ship.hull.life_support or lull.restored(ship):
        effect = _("Shields and special abilities recharge.")
        rows.append(Row(_("Ten minutes"), effect, offers=(wait.button(ship.id, by=ship.id),)))
    return [Section(_("Systems"), rows=tuple(rows))] if rows else []
