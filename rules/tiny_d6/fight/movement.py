"""Changing distance, chases, ramming and leaving the fight."""

from collections.abc import Iterator
from functools import partial

from rules.dice import Odds
from rules.events import Roll
from rules.scene import PARTY
from rules.text import _, phrase
from rules.tiny_d6 import machines
from rules.tiny_d6.fight import attacks, damage, field, unions
from rules.tiny_d6.fight.damage import Blow
from rules.tiny_d6.fight.offer import ALL, Offer, Way, offer, way
from rules.tiny_d6.play import Play
from rules.tiny_d6.rolls import ADVANTAGE, Test
from rules.tiny_d6.state import Table
from rules.tiny_d6.things import SHIP, VEHICLE
from rules.viewer import Viewer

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
    play.stance(body, place=play.stance(body).place + direction, cover=False)
    wording = CLOSES if field.gap(play.scene, body, other) < before else WITHDRAWS
    band = field.BANDS[field.band(play.scene, body, other)]
    play.tell(wording(who=play.name(body), other=play.name(other), band=band))
    attacks.suppressing_fire(play, body)


def piloting(table: Table, ship: str, rivals: list[str]) -> Test:
    machine = table.ships[ship]
    faster = all(machine.blueprint.speed > table.ships[each].blueprint.speed for each in rivals)
    test = machines.operating(machine, field.holder(table, ship, machines.HELM), "piloting")
    return test.plus(ADVANTAGE if faster else "", FASTER())


def chase(play: Play, ship: str, other: str, direction: int) -> None:
    rolled = piloting(play.scene, ship, [other]).roll(play.dice)
    play.tell(CHASE(who=play.name(ship)), *rolled.working)
    if not rolled.success:
        return
    pursuit = piloting(play.scene, other, [ship]).roll(play.dice)
    play.tell(
        (KEEPS_UP if pursuit.success else FALLS_BEHIND)(who=play.name(other)), pursuit.working[0]
    )
    if not pursuit.success:
        step(play, ship, other, direction)


def chase_odds(table: Table, ship: str, other: str, known: bool) -> Odds:
    """Both speeds and the pursuer's systems count, and a player may know neither."""
    if not known:
        own = machines.operating(
            table.ships[ship], field.holder(table, ship, machines.HELM), "piloting"
        )
        return Odds(own.odds().chance * (1 - Test().odds().chance), partial=True)
    return Odds(
        piloting(table, ship, [other]).odds().chance
        * (1 - piloting(table, other, [ship]).odds().chance)
    )


def steps(table: Table, actor: str, viewer: Viewer) -> Iterator[Way]:
    """One way towards and one away for each group, named after its first member."""
    body = field.body_of(table, actor)
    here, seen = field.stance(table, body).place, set()
    blows = [each.blow for each in attacks.weapons(table, actor)]
    prey = [
        each
        for each in field.targets(table, body)
        if field.vitality(table, each)
        and any(attacks.can_hurt(table, blow, each) for blow in blows)
    ]
    for other in dict.fromkeys(prey + field.targets(table, body) + field.around(table, body)):
        there, named = field.stance(table, other).place, table.actor(other).named
        hostile = other in field.opponents(table, body)
        if there in seen or (hostile and field.stance(table, other).concealed):
            continue
        seen.add(there)
        towards = 1 if there > here else -1
        if there != here:
            band = field.BANDS[min(field.FAR, abs(there - here) - 1)]
            run = partial(step, body=body, other=other, direction=towards)
            label = _("towards {other}: {band}", other=named, band=band)
            yield way(run, label=label, worth=5 * (other in prey[:1]), other=other, go="towards")
        away = -towards if there != here else (-1 if field.side_of(table, body) == PARTY else 1)
        if not hostile or abs(here + away) > field.EDGE_OF_THE_FIELD:
            continue
        label = _(
            "away from {other}: {band}",
            other=named,
            band=field.BANDS[min(field.FAR, abs(there - here) + 1)],
        )
        if kind(table, body) == kind(table, other) == SHIP:
            run = partial(chase, ship=body, other=other, direction=away)
            found = way(
                run,
                _("a chase: your piloting must succeed and theirs fail"),
                label=label,
                other=other,
                go="away",
            )
            odds = chase_odds(table, body, other, viewer.is_in(other))
            yield found.with_odds(odds)
        else:
            yield way(
                partial(step, body=body, other=other, direction=away),
                label=label,
                other=other,
                go="away",
            )


def leave(play: Play, body: str) -> None:
    play.stance(body, fled=True)
    play.tell(LEAVES(who=play.name(body)))


def run_for_it(play: Play, ship: str) -> None:
    drive = machines.fitted(play.hull(ship), "jump")
    energy = field.energy(play.scene, ship)
    play.stance(ship, escaping=True)
    play.tell(
        RUNS(who=play.name(ship)),
        *unions.drain(play, ship, min(energy, drive.energy) if drive else energy),
    )


def crash(play: Play, vehicle: str, target: str, test: Test) -> None:
    rolled, names = test.roll(play.dice), {"who": play.name(vehicle), "target": play.name(target)}
    if not rolled.success:
        play.tell(RAM_MISSES(**names), *rolled.working, about=target)
        return
    play.stance(
        vehicle, place=play.stance(target).place, cover=False, concealed=False, target=target
    )
    dealt, taken = play.dice.roll(1, 3, test.by), play.dice.roll(1, 3, target)
    blow = Blow(dealt[0].face, field.is_titan(play.scene, vehicle))
    damage.hit(play, RAMS(**names), (*rolled.working, Roll(dealt, blow.damage)), target, blow)
    damage.harm(play, RECOIL(**names), (Roll(taken, taken[0].face),), vehicle, taken[0].face)


def rams(table: Table, actor: str, body: str) -> Iterator[Way]:
    test = machines.operating(table.ships[body], table.people.get(actor), "piloting")
    for target in field.targets(table, body):
        if field.band(table, body, target) <= field.NEAR:
            hurts = attacks.can_hurt(table, Blow(1, field.is_titan(table, body)), target)
            yield way(
                partial(crash, vehicle=body, target=target, test=test),
                _("each takes 1d3 damage") if hurts else damage.TOO_SMALL(),
                test=test,
                label=table.actor(target).named,
                worth=6 * hurts * bool(field.vitality(table, target)),
                target=target,
            )


def offers(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    body = field.body_of(table, actor)
    barred = field.may_act_as(table, actor, machines.HELM) if body in table.ships else None
    if field.stance(table, body).grappled:
        barred = _("It is grappled")
    found = offer("move", _("Move"), steps(table, actor, viewer), barred)
    if kind(table, body) == VEHICLE:
        found += offer(
            "ram", _("Ram"), rams(table, actor, body), barred, otherwise=_("Nothing is near")
        )
    if kind(table, body) == SHIP:
        detail = _("It can only evade until its next turn, and is then gone")
        barred = barred or (None if field.energy(table, body) else _("It has no energy"))
        return found + offer(
            "escape", _("Escape"), [way(partial(run_for_it, ship=body), detail)], barred, minor=True
        )
    clear = all(field.band(table, body, each) == field.FAR for each in field.opponents(table, body))
    if clear and not barred and not field.stance(table, body).deck:
        found += offer(
            "leave", _("Leave the fight"), [way(partial(leave, body=body))], minor=True, cost=ALL
        )
    return found
