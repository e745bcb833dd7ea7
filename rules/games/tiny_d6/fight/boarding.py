"""Grappling a ship, and the fight between the crews that follows on its deck."""

import hashlib
from functools import partial

from rules.core.scene import PARTY, Person
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.designs import sheet_of
from rules.games.tiny_d6.fight import field
from rules.games.tiny_d6.fight.offer import Offer, offer, way
from rules.games.tiny_d6.house import ENEMIES
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import SHIP

CREW = next(each for each in ENEMIES if each.id == "raider")
GRAPPLES = phrase("tiny.grapples", "{who} grapples {target}")
NOT_GRAPPLED = phrase("tiny.grapples.fails", "{who} fails to grapple {target}")
RESISTS = phrase("tiny.grapples.resists", "to slip away")
BREAKS_FREE = phrase("tiny.breaks_free", "{who} breaks free")
STAYS_HELD = phrase("tiny.breaks_free.fails", "{who} cannot break free")
BOARDS = phrase("tiny.boards", "{who} boards {target}")
TURNS_OUT = phrase("tiny.turns_out", "The crew of {ship} take up arms")
TAKEN = phrase("tiny.taken", "{ship} is taken")


def handling(table: Table, ship: str, *more: str) -> Test:
    return machines.operating(
        table.ships[ship], field.holder(table, ship, machines.HELM), "piloting", *more
    )


def grappling(table: Table, ship: str, target: str) -> Test:
    return field.focused(table, handling(table, ship, "boarding"), target)


def grapple(play: Play, ship: str, target: str) -> None:
    rolled = play.roll(grappling(play.scene, ship, target))
    working, held = rolled.working, False
    if rolled.success:
        defence = play.roll(handling(play.scene, target))
        working, held = (*working, *defence.labelled(RESISTS())), not defence.success
    if held:
        play.stance(ship, grappled=target)
        play.stance(target, grappled=ship, escaping=False)
    play.tell(
        (GRAPPLES if held else NOT_GRAPPLED)(who=play.name(ship), target=play.name(target)),
        *working,
    )


def break_free(play: Play, ship: str) -> None:
    rolled = play.roll(field.focused(play.scene, handling(play.scene, ship)))
    if rolled.success:
        play.stance(play.stance(ship).grappled, grappled="")
        play.stance(ship, grappled="")
    play.tell((BREAKS_FREE if rolled.success else STAYS_HELD)(who=play.name(ship)), *rolled.working)


def turn_out(play: Play, ship: str, deck: str) -> None:
    """A ship's crew leave their posts to fight. One that the GM runs gets a crew of raiders."""
    machine = play.scene.ships[ship]
    crew = [each.id for each in field.crew_of(play.scene, ship)]
    if machine.side != PARTY and not crew and not play.stance(ship).boarded:
        for number in range(1, machine.blueprint.crew + 1):
            uid = hashlib.sha256(f"{ship}:{number}".encode()).hexdigest()[:12]
            name = f"{machine.name[:70]} #{number}"
            play.scene = play.scene.with_person(
                Person(uid, name, sheet_of(CREW), machine.side, hidden=machine.hidden)
            )
            crew.append(uid)
        play.stance(ship, boarded=True)
    for uid in crew:
        play.stance(uid, afoot=True, deck=deck, place=0 if machine.side == PARTY else 1)
    if crew:
        play.tell(TURNS_OUT(ship=machine.named))


def board(play: Play, actor: str, ship: str, target: str) -> None:
    play.tell(BOARDS(who=play.name(actor), target=play.name(target)))
    if actor == ship:
        turn_out(play, ship, target)
    else:
        play.stance(
            actor,
            afoot=True,
            deck=target,
            place=0 if field.side_of(play.scene, actor) == PARTY else 1,
        )
    turn_out(play, target, target)


def settle_decks(play: Play) -> None:
    """A ship whose boarders are all down, or whose crew are, has nobody left to fly it."""
    if not any(own.grappled or own.deck for own in play.scene.fight.stances.values()):
        return
    for ship in list(play.scene.ships.values()):
        own = play.stance(ship.id)
        if own.grappled and not (
            own.grappled in play.scene.ships and not play.stance(own.grappled).fled
        ):
            play.stance(ship.id, grappled="")
        if ship.hull.fate:
            continue
        sides = field.sides_on_deck(play.scene, ship.id)
        if own.boarded and own.grappled:
            sides |= field.sides_on_deck(play.scene, own.grappled)
        if (
            ship.side not in sides
            and (sides or own.boarded)
            and not field.crew_of(play.scene, ship.id)
        ):
            play.hull(ship.id, fate="out")
            play.tell(TAKEN(ship=ship.named))


def marooned(table: Table, actor: str) -> bool:
    """On the deck of a ship that has left the fight, with nobody to face and no way back."""
    deck = field.stance(table, actor).deck
    if not deck or len(field.sides_on_deck(table, deck)) > 1:
        return False
    gone = deck not in table.ships or not field.present(table, deck)
    home = table.people[actor].ship
    return gone and not (
        home and field.stance(table, home).grappled == deck and field.present(table, home)
    )


def crossing(table: Table, actor: str) -> list[Offer]:
    ship = field.body_of(table, actor)
    own = field.stance(table, ship)
    if not own.grappled or own.boarded:
        return []
    run = partial(board, actor=actor, ship=ship, target=own.grappled)
    detail = _("The crews fight on foot, on its deck")
    return offer("board", _("Board"), [way(run, detail, label=table.ships[own.grappled].named)])


def offers(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    ship = field.body_of(table, actor)
    barred = field.may_work(table, actor, machines.HELM)
    if field.stance(table, ship).grappled:
        free = [
            way(partial(break_free, ship=ship), test=field.focused(table, handling(table, ship)))
        ]
        return crossing(table, actor) + offer(
            "break-free", _("Break free"), free, barred, minor=True
        )
    ways = []
    for target in field.targets(table, ship):
        other = table.ships.get(target)
        if (
            other
            and other.blueprint.kind == SHIP
            and not field.gap(table, ship, target)
            and not field.stance(table, target).grappled
        ):
            test, known = grappling(table, ship, target), viewer.is_in(target)
            defence = handling(table, target) if known else Test()
            odds = Odds(test.odds().chance * (1 - defence.odds().chance), partial=not known)
            run = partial(grapple, ship=ship, target=target)
            ways.append(
                way(
                    run,
                    _("their piloting must fail too"),
                    test=test,
                    label=other.named,
                    target=target,
                ).with_odds(odds)
            )
    return offer("grapple", _("Grapple"), ways, barred if ways else None)
