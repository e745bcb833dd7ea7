"""The fire phase: where the declared shots go."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.events import Event
from rules.fading_suns import damage, goals, ranges, shots
from rules.fading_suns.blueprint import PILOT, guns, posts
from rules.fading_suns.crews import Crew
from rules.fading_suns.orders import SHOTS
from rules.fading_suns.state import Battle, Result, Ship, bearing, orders_of, with_orders
from rules.moves import Choice, Command, Inputs, Move
from rules.text import Param, Term, _, phrase
from rules.viewer import Viewer

FIRE_ALL, FIRE_ONE, HOLD = "fire", "fire-one", "hold"
HOLDS = phrase("suns.holds", "{actor} holds fire")


def loaded(battle: Battle, crew: Crew) -> list[str]:
    """Their posts that have shots left."""
    given = bearing(battle, crew.ship).orders
    return [post for post in crew.posts if post in given and given[post].shots]


def owes(battle: Battle, crew: Crew) -> bool:
    return bool(loaded(battle, crew) and ranges.rivals(battle, crew.ship))


def aim(post: str, gun: int, target: Ship) -> Inputs:
    """The first shot is this gun's. In a whole volley, other posts follow with their own."""
    return {"post": post, "gun": str(gun), "target": target.id}


def fire(battle: Battle, crew: Crew, command: Command, dice: Dice) -> Result:
    ship, target, events = crew.ship, battle.ships[command.inputs["target"]], []
    first, whole = command.inputs["post"], command.move == FIRE_ALL
    for post in loaded(battle, crew) if whole else [first]:
        orders = orders_of(battle, ship, post)
        weapon = guns(ship.blueprint)[post][int(command.inputs["gun"]) if post == first else 0]
        attack = goals.attack(ship, weapon, crew.skills, orders.actions)
        count = orders.shots if whole else 1
        battle = with_orders(battle, ship, post, replace(orders, shots=orders.shots - count))
        for shot in range(count):
            battle, event = shots.shoot(battle, crew, weapon, attack, target, dice, again=shot > 0)
            events.append(event)
    return battle, list(shots.gathered(events, crew, target))


def hold(battle: Battle, crew: Crew) -> Result:
    for post in loaded(battle, crew):
        unfired = replace(orders_of(battle, crew.ship, post), shots=0)
        battle = with_orders(battle, crew.ship, post, unfired)
    return battle, [Event(HOLDS(actor=crew.named))]


def choices(battle: Battle, crew: Crew, held: list[str], viewer: Viewer) -> tuple[Choice, ...]:
    ship, found = crew.ship, []
    barrels = [(post, *gun) for post in held for gun in enumerate(guns(ship.blueprint)[post])]
    for target in sorted(
        ranges.rivals(battle, ship), key=lambda each: priority(battle, ship, each)
    ):
        for post, number, weapon in barrels:
            attack = goals.attack(ship, weapon, crew.skills, orders_of(battle, ship, post).actions)
            distance = ranges.between(battle, ship, target)
            blow = damage.blow(ship, weapon, distance, target.blueprint.kind)
            label: Param = _("at {target}", target=target.named)
            if len(barrels) > 1:
                gun = Term(weapon.name) if post == PILOT else posts(ship.blueprint)[post].label
                label = _("at {target} ({gun})", target=target.named, gun=gun)
            detail = [attack.working, _("damage dice ({parts})", parts=blow.parts(0))]
            if shots.evasion_goal(battle, target):
                detail.append(_("it will try to evade"))
            odds = shots.odds(battle, attack, target, viewer)
            found.append(Choice(aim(post, number, target), label, odds, tuple(detail)))
    return tuple(found)


def priority(battle: Battle, ship: Ship, target: Ship) -> tuple[int, bool, bool]:
    """The nearest first, then whichever looks worst. Any onlooker could tell as much."""
    looks = bearing(battle, target)
    return ranges.between(battle, ship, target), not looks.crippled, not looks.scarred


def moves(battle: Battle, crew: Crew, viewer: Viewer) -> list[Move]:
    if not owes(battle, crew):
        return []
    held = loaded(battle, crew)
    count = sum(orders_of(battle, crew.ship, post).shots for post in held)
    volleys = choices(battle, crew, held[:1], viewer)
    if count > 1:
        next_shot = _("the chance is the next shot's")
        volleys = tuple(replace(each, detail=(*each.detail, next_shot)) for each in volleys)
    found = [Move(FIRE_ALL, SHOTS(count=count), _("Fire"), volleys)]
    if count > 1:
        singles = choices(battle, crew, held, viewer)
        found.append(Move(FIRE_ONE, _("One shot"), _("One shot"), singles, minor=True))
    return [*found, Move(HOLD, _("Hold fire"), _("Hold fire"), (Choice(),), minor=True)]
