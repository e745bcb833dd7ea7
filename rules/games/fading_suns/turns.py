"""The order of play: sealed orders, chases, fire, and then the damage lands."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase, signed
from rules.core.viewer import Viewer
from rules.engine.actions import Offer
from rules.engine.combat import CombatRules, Ending, Phase
from rules.games.fading_suns.actions import rulings
from rules.games.fading_suns.actions.chase import roll_chase
from rules.games.fading_suns.actions.fire import fire, fire_one, hold
from rules.games.fading_suns.actions.orders import close_range, declare, open_range, sealed
from rules.games.fading_suns.actions.posts import change_post
from rules.games.fading_suns.cards.board import board
from rules.games.fading_suns.cards.ships import fight_card
from rules.games.fading_suns.mechanics import chase, crews, damage, goals, orders, ranges, shots
from rules.games.fading_suns.mechanics.crews import Crew, crew_of
from rules.games.fading_suns.state import (
    CHASE,
    FIRE,
    NO_ORDERS,
    OPEN,
    ORDERS,
    PILOT,
    Blueprint,
    Fight,
    Hull,
    Options,
    Play,
    Scene,
    Sheet,
    action,
    bearing,
    orders_of,
)
from rules.games.fading_suns.tactics import course, default_move

WON = Ending(phrase("suns.result.won", "The party holds the field")(), "won")
ROUTED = Ending(phrase("suns.result.routed", "The enemy got away")(), "won")
ESCAPED = Ending(phrase("suns.result.escaped", "The party got away")(), "escaped")
PARTED = Ending(phrase("suns.result.parted", "The two sides went their own ways")(), "drawn")
NOBODY = Ending(phrase("suns.result.nobody", "No ship is left in action")(), "drawn")
GONE = Ending(phrase("suns.result.gone", "No party ship is left in it")(), "drawn")
LOST = Ending(phrase("suns.result.lost", "The party is beaten")(), "lost")


def to_declare(scene: Scene) -> Iterator[str]:
    for crew in crews.holding(scene, lambda own, post: post not in own.orders):
        if orders.owed(scene, crew) and ranges.engaged(scene, crew.ship):
            yield crew.id


def to_chase(scene: Scene) -> Iterator[str]:
    for crew in crews.holding(scene, lambda own, _post: own.chases):
        if chase.owed(scene, crew) and ranges.engaged(scene, crew.ship):
            yield crew.id


def to_fire(scene: Scene) -> Iterator[str]:
    for crew in crews.holding(scene, lambda own, post: own.orders.get(post, NO_ORDERS).shots):
        if crew.posts and ranges.has_rival(scene, crew.ship):
            yield crew.id


def reveal(play: Play) -> None:
    orders.reveal(play)
    chase.set_ranges(play)


def idle(scene: Scene, crew: Crew, viewer: Viewer) -> Offer:
    """Why someone has nothing to do just now."""
    phase = scene.fight.phase
    if phase == ORDERS and crews.has_declared(scene, crew):
        return declare.offer(barred=sealed(scene, crew, viewer))
    if not crew.posts:
        reason = _("A gun fires only for whoever holds its post")
    elif shots.loaded(scene, crew):
        reason = _("The chases come first") if phase == CHASE else _("No target in sight")
    elif crews.spent(scene, crew):
        reason = _("Their actions went on something else")
    else:
        reason = _("No target in sight") if phase == ORDERS else _("No declared shot is left")
    return fire.offer(barred=reason, label=_("Shots"))


class RangeCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    play_type = Play
    actions = action
    phases = (
        Phase(ORDERS, _("Orders"), to_declare, reveal),
        Phase(CHASE, _("Chase"), to_chase, chase.roll_the_rest),
        Phase(FIRE, _("Fire"), to_fire, damage.land),
    )
    moves = (close_range, open_range, declare, roll_chase, fire, fire_one, hold, change_post)
    round_begins = phrase("suns.round", "Round {round} begins")
    lapsing = ("modifier",)
    passing = hold.key
    points = _("In vitality, at once. Screens do not count.")
    tactics = _(
        "Each ship fires its most harmful volley at the nearest, worst-looking rival. It closes, "
        "or keeps the range long if its turrets are all heavy. A pilot evades, unless firing pays "
        "better. A ship runs if it cannot fire or is down to 2 vitality."
    )

    seat = staticmethod(crew_of)
    default_move = staticmethod(default_move)
    place = staticmethod(rulings.place)
    rulings = staticmethod(rulings.offers)
    health = staticmethod(damage.vitality)
    hurt = staticmethod(damage.hurt)
    mend = staticmethod(damage.mend)
    board = staticmethod(board)
    card = staticmethod(fight_card)
    # Hits that were rolled still land, however the fight ends.
    aftermath = staticmethod(damage.land)

    def ending(self, scene: Scene) -> Ending | None:
        if ranges.any_engaged(scene):
            return None
        if all(ship.side != PARTY for ship in scene.ships.values()):
            return GONE
        afloat = [ship for ship in scene.ships.values() if ship.hull.vitality]
        sides = {ship.side for ship in afloat}
        if len(sides) < 2:
            return WON if PARTY in sides else LOST if sides else NOBODY
        standing = {ship.side for ship in afloat if not bearing(scene, ship).fled}
        if len(standing) != 1:
            return PARTED
        return ROUTED if PARTY in standing else ESCAPED

    def actors(self, scene: Scene) -> list[str]:
        return [crew.id for crew in crews.everyone(scene) if ranges.engaged(scene, crew.ship)]

    def has_acted(self, scene: Scene, actor: str) -> bool:
        return actor in scene.fight.spent or crews.has_declared(scene, crew_of(scene, actor))

    def offers(self, scene: Scene, actor: str, viewer: Viewer) -> list[Offer]:
        found, crew = super().offers(scene, actor, viewer), crew_of(scene, actor)
        if all(each.key == change_post.key for each in found):
            return [idle(scene, crew, viewer), *found]
        # The sensible course comes first.
        return sorted(found, key=lambda each: each.key != OPEN or course(scene, crew) != OPEN)

    def take_stock(self, play: Play) -> None:
        """A newcomer is at the opening range, and so is a ship that leaves and comes back."""
        scene = play.scene
        if scene.fight.bearings.keys() == scene.ships.keys():
            return
        play.fight(bearings={uid: bearing(scene, ship) for uid, ship in scene.ships.items()})
        enemies = [each for each in scene.ships.values() if each.side != PARTY]
        for ship in (each for each in scene.ships.values() if each.side == PARTY):
            play.bearing(
                ship,
                ranges={each.id: ranges.between(scene, ship, each) for each in enemies},
                chases=tuple(uid for uid in bearing(scene, ship).chases if uid in scene.ships),
            )

    def new_round(self, play: Play) -> None:
        before = play.scene.fight.bearings
        fresh = {uid: replace(each, orders={}, chases=()) for uid, each in before.items()}
        play.fight(bearings=fresh, spent={})

    def spend(self, play: Play, actor: str) -> None:
        crews.spend_action(play, crew_of(play.scene, actor))

    def forgo(self, play: Play, actor: str) -> None:
        crew, phase = crew_of(play.scene, actor), play.scene.fight.phase
        if phase == ORDERS:
            play.give(crew.ship, dict.fromkeys(orders.owed(play.scene, crew), NO_ORDERS))
        elif phase == CHASE:
            play.orders(crew.ship, PILOT, unattended=True)
        else:
            hold(play, crew)

    def unsealed(self, scene: Scene) -> Scene:
        sealing = scene.fight.phase == ORDERS
        bearings = {
            uid: replace(each, orders={}) if sealing and scene.ships[uid].side == PARTY else each
            for uid, each in scene.present(scene.fight.bearings).items()
        }
        return scene.with_fight(replace(scene.fight, bearings=bearings))

    def got_away(self, scene: Scene, ship: str) -> bool:
        vessel = scene.ships[ship]
        return bearing(scene, vessel).fled and not ranges.engaged(scene, vessel)

    def status(self, scene: Scene, actor: str) -> Text | None:
        crew = crew_of(scene, actor)
        if scene.fight.phase == ORDERS or len(crew.posts) != 1:
            return None
        actions = orders_of(scene, crew.ship, crew.posts[0]).actions
        penalty = goals.ACTION_PENALTY[actions]
        return goals.ACTIONS(count=actions, amount=signed(penalty)) if penalty else None
