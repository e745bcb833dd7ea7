"""Spotting, initiative and the teams' turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.display import Outcome
from rules.core.events import Modifier, Roll
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Text, phrase
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.fight import boarding, bridge, devastation, field, movement, unions
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import ADVANTAGE, having
from rules.games.tiny_d6.state import Machine, Table
from rules.games.tiny_d6.things import SHIP, UNITS

SIDES = {
    PARTY: phrase("tiny.side.party", "The party")(),
    ENEMY: phrase("tiny.side.enemy", "The enemy")(),
}
SPOTS = phrase("tiny.spots", "{ship} spots the other side")
BLIND = phrase("tiny.spots.fails", "{ship} sees nothing in time")
STEALTHY = phrase("tiny.stealthy", "running dark")
OPENS_AT = phrase("tiny.opens_at", "The sides begin {band}")
INITIATIVE = phrase("tiny.initiative", "{side} wins the initiative")
ALERT = phrase("tiny.alert", "someone is alert")
ROUND = phrase("tiny.round", "Round {round} begins")
WON = phrase("tiny.result.won", "The party holds the field")
OUT = phrase("tiny.result.out", "The party is out of the fight")
HELD = phrase("tiny.result.held", "The attackers are driven off")
OVERRUN = phrase("tiny.result.overrun", "The place is overrun")


def holds_out(table: Table, side: str) -> bool:
    for each in field.actors(table, side):  # noqa: SIM110 - forecasts ask this after every move
        if not boarding.marooned(table, each):
            return True
    return False


def result(table: Table) -> Text | None:
    if table.fight.defender and abs(table.fight.devastation) >= devastation.REACH:
        return HELD() if table.fight.devastation > 0 else OVERRUN()
    if not holds_out(table, ENEMY):
        return WON() if any(field.actors(table, PARTY)) else OUT()
    return None if holds_out(table, PARTY) else OUT()


def outcome(table: Table, ended: Text | None) -> Outcome:
    if not ended:
        return ""
    if ended in (HELD(), OVERRUN()):
        return "won" if (ended == HELD()) == (table.fight.defender == PARTY) else "lost"
    if ended == OUT():
        stances = table.fight.stances.items()
        fled = any(
            each.fled and field.side_of(table, uid) == PARTY
            for uid, each in stances
            if uid in table.ships or uid in table.people
        )
        return "escaped" if fled else "lost"
    return "won"


def in_turn(table: Table, actor: str) -> bool:
    fight = table.fight
    return bool(fight.order) and field.side_of(table, actor) == fight.order[fight.turn]


def yet_to_act(table: Table) -> Iterator[str]:
    fight = table.fight
    if fight.chooser:
        yield fight.chooser
    elif fight.order:
        for actor in field.actors(table, fight.order[fight.turn]):
            if field.actions_left(table, actor) and not field.may_sit_out(table, actor):
                yield actor


def awaited(table: Table) -> list[str]:
    return [] if result(table) else list(yet_to_act(table))


def settle(play: Play) -> str:
    """Gives the first of those awaited, if any."""
    take_stock(play)
    if result(play.scene):
        return ""
    if not play.scene.fight.spotted:
        spotting(play)
    if not play.scene.fight.order and not play.scene.fight.chooser:
        initiative(play)
    while not (actor := next(yet_to_act(play.scene), "")):
        next_turn(play)
        if result(play.scene):
            break
    return actor


def take_stock(play: Play) -> None:
    here = {*play.scene.people, *play.scene.ships}
    for union in play.scene.fight.unions.values():
        if not here.issuperset(union.members):
            unions.part(play, union)
    if (known := play.scene.fight.stances).keys() != here:
        play.fight(stances={uid: each for uid, each in known.items() if uid in here})
        line_up(play, [uid for uid in (*play.scene.ships, *play.scene.people) if uid not in known])
    boarding.settle_decks(play)
    for person in list(play.scene.people.values()):
        machine = play.scene.ships.get(person.ship)
        if not machine or machine.blueprint.kind == SHIP:
            continue
        own = field.stance(play.scene, person.id)
        if person.dead or own.afoot:
            continue
        if machine.blueprint.kind in UNITS and person.post == machines.HELM and not own.piloted:
            play.stance(person.id, piloted=True)
        if not field.present(play.scene, machine.id) and not play.stance(machine.id).fled:
            bridge.get_out(play, person.id)
    if (chooser := play.scene.fight.chooser) and chooser not in field.actors(play.scene):
        play.fight(chooser="")


def line_up(play: Play, among: list[str]) -> None:
    fight = play.fight()
    apart = fight.opening if fight.opening < field.FAR else 1 + fight.stretch
    for uid in among:
        play.stance(uid, place=0 if field.side_of(play.scene, uid) == PARTY else apart)


def open_at(play: Play, band: int) -> None:
    line_up(play, list(play.fight(opening=band, chooser="").stances))
    play.tell(OPENS_AT(band=field.BANDS[band]))


def pick_distance(play: Play, actor: str, band: str) -> None:
    open_at(play, int(band))


def spots(play: Play, ship: Machine) -> bool:
    comms = field.holder(play.scene, ship.id, machines.COMMS)
    test = machines.operating(
        ship, comms or field.holder(play.scene, ship.id, machines.HELM), "noticing"
    )
    test = test.plus(ADVANTAGE if machines.fitted(ship.hull, "stealthy") else "", STEALTHY())
    rolls = [play.roll(test)]
    if comms and not rolls[0].success:
        rolls.append(play.roll(test))
    working = [
        replace(step, audience=play.audience(ship.id)) for each in rolls for step in each.working
    ]
    play.tell((SPOTS if rolls[-1].success else BLIND)(ship=ship.named), *working)
    return rolls[-1].success


def spotting(play: Play) -> None:
    """Between ships, the side that alone sees the other picks the distance."""
    play.fight(spotted=True)
    ships = [
        each
        for each in play.scene.ships.values()
        if each.blueprint.kind == SHIP and not each.hidden
    ]
    if len({each.side for each in ships}) < 2:
        return
    winners = [each for each in ships if spots(play, each)]
    if len({each.side for each in winners}) > 1:
        open_at(play, field.FAR)
    elif winners:
        aboard = [
            uid
            for uid in field.actors(play.scene)
            if field.body_of(play.scene, uid) == winners[0].id
        ]
        aboard.sort(key=lambda uid: bool(field.may_work(play.scene, uid, machines.HELM)))
        play.fight(chooser=next(iter(aboard), ""))


def initiative(play: Play) -> None:
    def roll(side: str) -> Roll:
        team = [
            each for each in play.scene.people.values() if each.side == side and not each.hidden
        ]
        alert = (Modifier(1, ALERT()),) if any(having(each.sheet, "alert") for each in team) else ()
        rolled = play.dice.roll(1, 6)
        return Roll(rolled, rolled[0].face + len(alert), alert, label=SIDES[side])

    rolls = [roll(PARTY), roll(ENEMY)]
    while rolls[-2].total == rolls[-1].total:
        rolls += [roll(PARTY), roll(ENEMY)]
    order = (PARTY, ENEMY) if rolls[-2].total > rolls[-1].total else (ENEMY, PARTY)
    play.fight(order=order)
    play.tell(INITIATIVE(side=SIDES[order[0]]), *rolls)


def next_turn(play: Play) -> None:
    fight = play.fight()
    if fight.turn:
        play.tell(ROUND(round=fight.round + 1))
    turn, stances = 1 - fight.turn, dict(fight.stances)
    theirs = [uid for uid in stances if field.side_of(play.scene, uid) == fight.order[turn]]
    for uid in theirs:
        stances[uid] = replace(
            stances[uid],
            spent=0,
            extra=0,
            wielded=(),
            heavy="",
            evading=False,
            suppressing="",
            boost=0,
            repaired=False,
        )
    play.fight(turn=turn, round=fight.round + fight.turn, stances=stances)
    for uid in theirs:
        if stances[uid].escaping and field.present(play.scene, uid):
            movement.leave(play, uid)
