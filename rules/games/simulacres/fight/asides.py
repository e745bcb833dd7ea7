"""What anyone may do out of turn: draw on the Force, direct the guns, or change post."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ABOARD
from rules.core.text import _, phrase
from rules.games.simulacres import fields, force, people
from rules.games.simulacres.blueprint import posts
from rules.games.simulacres.fight import field, stations
from rules.games.simulacres.state import Battle, Character, Result, Ship, pair
from rules.legacy.moves import Choice, Command, Move

FORCE, DIRECT, CHANGE_POST = KEYS = ("force", "direct-guns", "change-post")
BEST = "best"

DIRECTS = phrase("simulacres.directs", "{who} turns the unattended guns on {target}")
FREES = phrase("simulacres.frees", "{who} lets the unattended guns pick their own targets")
MOVES_TO = phrase("simulacres.change_post", "{who} changes post: {post}")


def ship_of(battle: Battle, actor: str) -> Ship | None:
    person = battle.people.get(actor)
    return battle.ships.get(person.ship if person else actor)


def force_move(person: Character) -> list[Move]:
    cost, barred = (_("It costs 1 EP, and no action"),), force.barred(person.sheet)
    uses = force.uses(person.sheet)
    choices = tuple(Choice({"use": use}, label, detail=cost) for use, label in uses.items())
    move = Move(FORCE, fields.FORCE, fields.FORCE, () if barred else choices, barred, minor=True)
    return [move] if uses else []


def direct_move(battle: Battle, ship: Ship) -> list[Move]:
    foes = field.foes(battle, ship)
    if len(foes) < 2 or not any(
        each.arm and not each.actor for each in stations.aboard(battle, ship)
    ):
        return []
    chosen = battle.fight.targets.get(ship.id, BEST)
    choices = [Choice({"target": foe.id}, foe.named) for foe in foes]
    choices.append(Choice({"target": BEST}, _("The easiest target")))
    others = tuple(each for each in choices if each.inputs["target"] != chosen)
    return [Move(DIRECT, _("Direct the guns"), _("Direct the guns"), others, minor=True)]


def post_move(battle: Battle, person: Character, ship: Ship) -> list[Move]:
    held = {each.post for each in battle.crew(ship.id) if people.able(each)} - {ABOARD}
    detail = (_("It takes the rest of this pass"),)
    choices = tuple(
        Choice({"post": post.key}, post.label, detail=detail)
        for post in posts(ship.blueprint).values()
        if post.key not in held and post.key != person.post
    )
    label = _("Change post")
    return [Move(CHANGE_POST, label, label, choices, minor=True)] if choices else []


def moves(battle: Battle, actor: str) -> list[Move]:
    person, ship = battle.people.get(actor), ship_of(battle, actor)
    found = force_move(person) if person else []
    if ship:
        found += direct_move(battle, ship)
    if ship and person:
        found += post_move(battle, person, ship)
    return found


def change_post(battle: Battle, person: Character, ship: Ship, post: str) -> Result:
    """Both posts stand idle for the rest of the pass. Someone out cold there is moved aside."""
    for holder in battle.crew(ship.id):
        if holder.post == post != ABOARD:
            battle = battle.with_person(replace(holder, post=ABOARD))
    idle = {pair(ship.id, each): 1 for each in (person.post, post) if each != ABOARD}
    battle = battle.with_fight(replace(battle.fight, acted=battle.fight.acted | idle))
    event = Event(MOVES_TO(who=person.named, post=posts(ship.blueprint)[post].label))
    return battle.with_person(replace(person, post=post)), [event]


def resolve(battle: Battle, command: Command) -> Result:
    if command.move == FORCE:
        person = battle.people[command.actor]
        sheet, event = force.draw(person, command.inputs["use"])
        event = replace(event, audience=field.audience(person))
        return people.with_sheet(battle, person, sheet), [event]
    ship = ship_of(battle, command.actor)
    assert ship
    if command.move == CHANGE_POST:
        return change_post(battle, battle.people[command.actor], ship, command.inputs["post"])
    who, target = battle.actor(command.actor).named, command.inputs["target"]
    targets = {uid: each for uid, each in battle.fight.targets.items() if uid != ship.id}
    if target == BEST:
        text = FREES(who=who)
    else:
        text, targets[ship.id] = DIRECTS(who=who, target=battle.actor(target).named), target
    fight = replace(battle.fight, targets=targets)
    return battle.with_fight(fight), [Event(text, audience=ship.id)]
