"""Changing distance, chases, ramming and leaving the fight."""

from collections.abc import Iterator
from functools import partial

from rules.core.events import Roll
from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.fight import attacks, damage, field, suppression, unions
from rules.games.tiny_d6.fight.damage import Blow
from rules.games.tiny_d6.fight.offer import ALL, Offer, Way, offer, way
from rules.games.tiny_d6.fight.weapons import can_hurt
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import ADVANTAGE, Test
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import SHIP, VEHICLE

CLOSES = phrase("tiny.closes", "{who} closes on {other}: {band}")
WITHDRAWS = phrase("tiny.withdraws", "{who} draws away from {other}: {band}")
FASTER = phrase("tiny.faster", "the faster ship")
CHASE = phrase("tiny.chase", "{who} tries to shake off pursuit")
KEEPS_UP = phrase("tiny.chase.keeps_up", "{who} keeps up")
FALLS_BEHIND = phrase("tiny.chase.behind", "{who} falls behind")
LEAVES = phrase("tiny.leaves", "{who} gets away")
RUNS = phrase("tiny.runs", "{who} puts everything into escaping")
RAMS = phrase("tiny.rams", "{who} rams {target}")
RAM_MISSES = phrase("tiny.rams.misses", "{who} tries to ram {target} and misses")
RECOIL = phrase("tiny.rams.recoil", "{who} feels the crash too")


def kind(table: Table, body: str) -> str:
    return table.ships[body].blueprint.kind if body in table.ships else ""


def step(play: Play, body: str, other: str, direction: int) -> None:
    before = field.gap(play.scene, body, other)
    play.stance(body, place=play.stance(body).place + direction, cover=False, concealed=False)
    wording = CLOSES if field.gap(play.scene, body, other) < before else WITHDRAWS
    band = field.BANDS[field.band(play.scene, body, other)]
    play.tell(wording(who=play.name(body), other=play.name(other), band=band))
    suppression.draw_fire(play, body, "move")


def piloting(table: Table, ship: str, rivals: list[str]) -> Test:
    machine = table.ships[ship]
    faster = all(machine.blueprint.speed > table.ships[each].blueprint.speed for each in rivals)
    test = machines.operating(machine, field.holder(table, ship, machines.HELM), "piloting")
    return test.plus(ADVANTAGE if faster else "", FASTER())


def chase(play: Play, ship: str, other: str, direction: int) -> None:
    rolled = play.roll(field.focused(play.scene, piloting(play.scene, ship, [other])))
    play.tell(CHASE(who=play.name(ship)), *rolled.working)
    if not rolled.success:
        return
    pursuit = play.roll(piloting(play.scene, other, [ship]))
    play.tell(
        (KEEPS_UP if pursuit.success else FALLS_BEHIND)(who=play.name(other)), *pursuit.working
    )
    if not pursuit.success:
        step(play, ship, other, direction)


def chase_odds(table: Table, ship: str, other: str, known: bool) -> Odds:
    """Both speeds and the pursuer's systems count, and a player may know neither."""
    if not known:
        own = machines.operating(
            table.ships[ship], field.holder(table, ship, machines.HELM), "piloting"
        )
        return Odds(
            field.focused(table, own).odds().chance * (1 - Test().odds().chance), partial=True
        )
    own = field.focused(table, piloting(table, ship, [other]))
    return Odds(own.odds().chance * (1 - piloting(table, other, [ship]).odds().chance))


def heading(table: Table, body: str, other: str, go: str) -> int:
    here, there = field.stance(table, body).place, field.stance(table, other).place
    if here == there:
        return -1 if field.side_of(table, body) == PARTY else 1
    return 1 if (there > here) == (go == "towards") else -1


def can_withdraw(table: Table, body: str, other: str) -> bool:
    place = field.stance(table, body).place + heading(table, body, other, "away")
    return abs(place) <= field.EDGE_OF_THE_FIELD


def is_chase(table: Table, body: str, other: str, go: str) -> bool:
    return go == "away" and kind(table, body) == kind(table, other) == SHIP


def move(play: Play, actor: str, other: str, go: str) -> None:
    body = field.body_of(play.scene, actor)
    run = chase if is_chase(play.scene, body, other, go) else step
    run(play, body, other, heading(play.scene, body, other, go))


def groups(table: Table, body: str, among: list[str]) -> list[str]:
    """The first at each place, which names its group. A ship comes first, since it gives chase."""
    first: dict[int, str] = {}
    for each in sorted(among, key=lambda uid: kind(table, uid) != SHIP):
        first.setdefault(field.stance(table, each).place, each)
    return sorted(first.values(), key=lambda each: field.gap(table, body, each))


def steps(table: Table, actor: str, viewer: Viewer) -> Iterator[Way]:
    """Towards any group, and away from a hostile one."""
    body = field.body_of(table, actor)
    hostile = groups(table, body, field.targets(table, body))
    held = {field.stance(table, each).place for each in hostile}
    friends = [
        each
        for each in field.around(table, body)
        if field.side_of(table, each) == field.side_of(table, body)
        and field.stance(table, each).place not in held
    ]
    for other in hostile + groups(table, body, friends):
        gap, named = field.gap(table, body, other), table.actor(other).named
        going = partial(move, actor=actor, other=other)
        if gap:
            band = field.BANDS[min(field.FAR, gap - 1)]
            label = _("towards {other}: {band}", other=named, band=band)
            yield way(partial(going, go="towards"), label=label, other=other, go="towards")
        if other not in hostile or not can_withdraw(table, body, other):
            continue
        band, run = field.BANDS[min(field.FAR, gap + 1)], partial(going, go="away")
        label = _("away from {other}: {band}", other=named, band=band)
        if is_chase(table, body, other, "away"):
            detail = _("a chase: your piloting must succeed and theirs fail")
            found = way(run, detail, label=label, other=other, go="away")
            yield found.with_odds(chase_odds(table, body, other, viewer.is_in(other)))
        else:
            yield way(run, label=label, other=other, go="away")


def may_move(table: Table, actor: str) -> Text | None:
    """Why not."""
    body = field.body_of(table, actor)
    if field.stance(table, body).grappled:
        return _("It is grappled")
    return field.may_work(table, actor, machines.HELM) if body in table.ships else None


def is_clear(table: Table, body: str) -> bool:
    """Far enough from every enemy to leave."""
    return not field.stance(table, body).deck and all(
        field.band(table, body, each) == field.FAR for each in field.opponents(table, body)
    )


def leave(play: Play, body: str) -> None:
    play.stance(body, fled=True)
    play.tell(LEAVES(who=play.name(body)))


def slip_away(play: Play, actor: str) -> None:
    leave(play, field.body_of(play.scene, actor))


def escape(play: Play, actor: str) -> None:
    ship = field.body_of(play.scene, actor)
    drive = machines.fitted(play.hull(ship), "jump")
    energy = field.energy(play.scene, ship)
    play.stance(ship, escaping=True)
    play.tell(
        RUNS(who=play.name(ship)),
        *unions.drain(play, ship, min(energy, drive.energy) if drive else energy),
    )


def crash(play: Play, vehicle: str, target: str, test: Test) -> None:
    rolled, names = play.roll(test), {"who": play.name(vehicle), "target": play.name(target)}
    attacks.take_on(play, test.by, target)
    if not rolled.success:
        play.tell(RAM_MISSES(**names), *rolled.working, about=target)
        return
    play.stance(vehicle, place=play.stance(target).place, cover=False)
    titan, dealt = field.is_titan(play.scene, vehicle), play.dice.roll(1, 3, test.by)
    blow = Blow(dealt[0].face, titan)
    if damage.hit(play, RAMS(**names), (*rolled.working, Roll(dealt, blow.damage)), target, blow):
        taken = play.dice.roll(1, 3, target)
        # Running into a titan is not a titan's blow, and a titan shrugs off hitting a mortal.
        recoil = Blow(taken[0].face, titan and field.is_titan(play.scene, target))
        damage.land(play, RECOIL(**names), (Roll(taken, recoil.damage),), vehicle, recoil)


def rams(table: Table, actor: str, body: str) -> Iterator[Way]:
    driving = machines.operating(table.ships[body], table.people.get(actor), "piloting")
    for target in field.targets(table, body):
        if field.band(table, body, target) <= field.NEAR:
            test = field.focused(table, driving, target)
            hurts = can_hurt(table, Blow(1, field.is_titan(table, body)), target)
            yield way(
                partial(crash, vehicle=body, target=target, test=test),
                _("each takes 1d3 damage") if hurts else damage.TOO_SMALL(),
                test=test,
                label=table.actor(target).named,
                target=target,
            )


def offers(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    body, barred = field.body_of(table, actor), may_move(table, actor)
    found = offer("move", _("Move"), steps(table, actor, viewer), barred)
    if kind(table, body) == VEHICLE:
        found += offer(
            "ram", _("Ram"), rams(table, actor, body), barred, otherwise=_("Nothing is near")
        )
    if kind(table, body) == SHIP:
        detail = _("It can only evade until its next turn, and is then gone")
        barred = barred or (None if field.energy(table, body) else _("It has no energy"))
        return found + offer(
            "escape", _("Escape"), [way(partial(escape, actor=actor), detail)], barred, minor=True
        )
    if not barred and is_clear(table, body):
        found += offer(
            "leave",
            _("Leave the fight"),
            [way(partial(slip_away, actor=actor))],
            minor=True,
            cost=ALL,
        )
    return found
