"""The order of play: pilots, matrix, gunners, others, enemy."""

from typing import Any

from rules.core.scene import ENEMY, PARTY
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Command, Offer
from rules.engine.combat import CombatRules, Ending, Phase
from rules.games.starships_d20.actions import (
    autogunner,
    chase,
    cloaks,
    crew,
    enemy,
    fiat,
    jumps,
    operators,
    ramming,
    rulings,
)
from rules.games.starships_d20.cards import board
from rules.games.starships_d20.mechanics import lull
from rules.games.starships_d20.mechanics.destruction import destruction
from rules.games.starships_d20.mechanics.seats import seat_of
from rules.games.starships_d20.state import (
    Hull,
    Play,
    Scene,
    Sheet,
    Ship,
    action,
    bearing,
    fighting,
    fleet,
)
from rules.games.starships_d20.state.design import Blueprint
from rules.games.starships_d20.state.fight import (
    ENEMIES,
    FLEEING,
    GUNNERS,
    OFFENSIVE,
    OPERATORS,
    OTHERS,
    PILOTS,
    WHOLE_ROUND,
    Fight,
)
from rules.games.starships_d20.state.options import Options
from rules.games.starships_d20.tactics import deadlock
from rules.games.starships_d20.tactics.crew import crew_default
from rules.games.starships_d20.tactics.enemy import enemy_default

WON = Ending(phrase("d20.result.won", "The party holds the field")(), "won")
FLED = Ending(phrase("d20.result.fled", "The party got away")(), "escaped")
GONE = Ending(phrase("d20.result.gone", "No party ship is left in it")(), "drawn")
LOST = Ending(phrase("d20.result.lost", "The party is beaten")(), "lost")
CAUGHT = Ending(phrase("d20.result.caught", "The party runs its quarry down")(), "won")
SETTLED = Ending(phrase("d20.result.settled", "The party's quarrel is settled")(), "drawn")
STALLED = Ending(phrase("d20.result.stalled", "Nobody left in it can act")(), "drawn")
# With no enemy to wait for, rounds in which nobody can act would otherwise run for ever.
MOST_IDLE_ROUNDS = 3
# These do not use up the phase's action. A change of post takes the whole round by itself, and an
# enemy's jump is its operator's work, so the guns go on firing.
UNCOUNTED = {autogunner.direct, crew.change_post, enemy.open_jump, enemy.abort_jump}


def enemies_raise_shields(play: Play) -> None:
    for ship in play.scene.ships.values():
        if ship.side != ENEMY or bearing(play.scene, ship).alert or not fighting(play.scene, ship):
            continue
        play.bearing(ship, alert=True)
        if ship.blueprint.shields and not ship.hull.shields_up:
            play.hull(ship.id, shields_up=True)
            play.tell(operators.RAISES(actor=ship.named))


def level_off(play: Play, ship: Ship) -> None:
    place = bearing(play.scene, ship)
    flown = place.manoeuvred or place.stance or place.flight or place.lined_up
    if not (flown or place.locked or place.fired or place.suppressed):
        return
    flight = place.flight if place.stance == FLEEING else 0
    lining_up = ship.side == ENEMY or play.scene.options.ramming == "lined-up"
    play.bearing(
        ship,
        flight=flight,
        fled=flight >= 2,
        lined_up=lining_up and place.stance == OFFENSIVE,
        manoeuvred=False,
        stance="",
        locked=False,
        fired=(),
        suppressed={},
    )
    if flight >= 2:
        play.tell(chase.ESCAPES(ship=ship.named))


CLOSINGS = (ramming.close_round, cloaks.close_round, jumps.close_round, level_off)


def close_round(play: Play) -> None:
    for uid, before in play.scene.ships.items():
        place = bearing(play.scene, before)
        eventful = place.burning or place.portal or place.cloaked_until or before.hull.cloaked
        for close in CLOSINGS if eventful else (level_off,):
            if fighting(play.scene, ship := play.scene.ships[uid]):
                close(play, ship)


class ShipCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    play_type = Play
    actions = action
    phases = (
        Phase(PILOTS, _("Pilots"), crew.waiting),
        Phase(OPERATORS, _("Matrix"), crew.waiting),
        Phase(GUNNERS, _("Gunners"), crew.waiting, autogunner.volleys),
        Phase(OTHERS, _("Others"), crew.waiting),
        Phase(ENEMIES, _("Enemy"), enemy.waiting, close_round),
    )
    moves = tuple(dict.fromkeys(crew.MOVES + enemy.IN_ORDER))
    round_begins = phrase("d20.round", "Round {round} begins")
    # Shields go down. Lost structure, fuel and bombs stay lost.
    lapsing = ("shields_up", "shields_spent", "modifier", "edge")
    points = _(
        "Damage comes off raised shields and then structure, and armour does not count. "
        "Healing mends structure first."
    )
    tactics = _(
        "The party flies defensively, raises shields, locks on and fires at one enemy until it "
        "breaks. It risks its last fuel die or bomb only at half structure. Enemies fire their "
        "guns at the weakest ship that they can harm, and use bombs and the planet-breaker only "
        "if the GM has freed them. Any ship with no guns runs."
    )

    seat = staticmethod(seat_of)
    rulings = staticmethod(rulings.offers)
    place = staticmethod(fiat.place)
    hurt = staticmethod(fiat.hurt)
    mend = staticmethod(fiat.mend)
    deadlocked = staticmethod(deadlock.holds)
    card = staticmethod(board.fight_card)
    board = staticmethod(board.board)

    def ending(self, scene: Scene) -> Ending | None:
        fight = scene.fight
        camp: str | bool | None = None
        if fight.stalled:
            return STALLED
        if fight.chase and chase.caught(scene):
            return CAUGHT
        for ship in scene.ships.values():
            own = ENEMY if ship.side == ENEMY else ship.id in fight.rivals
            if own != camp and fighting(scene, ship):
                if camp is not None:
                    return None
                camp = own
        if camp not in (None, ENEMY):
            return SETTLED if fight.rivals else WON
        party = [ship for ship in scene.ships.values() if ship.side == PARTY]
        if not party:
            return GONE
        return FLED if any(bearing(scene, ship).fled for ship in party) else LOST

    def health(self, scene: Scene, body: str) -> int:
        """Shields count up or down, since raising them is no gain."""
        hull = scene.ships[body].hull
        return hull.structure + hull.shields

    def has_sides(self, scene: Scene) -> bool:
        return super().has_sides(scene) or not self.ending(scene)

    def actors(self, scene: Scene) -> list[str]:
        people = [
            uid for uid, each in scene.people.items() if fighting(scene, scene.ships[each.ship])
        ]
        return people + [ship.id for ship in fleet(scene, ENEMY)]

    def has_acted(self, scene: Scene, actor: str) -> bool:
        return actor in scene.fight.acted

    def offers(self, scene: Scene, actor: str, viewer: Viewer) -> list[Offer]:
        offered = crew.offers if actor in scene.people else enemy.offers
        return list(offered(scene, seat_of(scene, actor), viewer))

    def default_move(self, scene: Scene, actor: str) -> Command:
        return (crew_default if actor in scene.people else enemy_default)(
            scene, seat_of(scene, actor)
        )

    def resolve(self, play: Any, command: Command) -> None:
        scene, actor = play.scene, command.actor
        move = (action if actor in scene.people else enemy.MOVES)[command.move]
        move(play, seat_of(scene, actor), **command.inputs)
        if move not in UNCOUNTED:
            play.acted(actor, scene.fight.phase)

    def spend(self, play: Play, actor: str) -> None:
        scene = play.scene
        if actor not in scene.people:
            return play.acted(actor, ENEMIES)
        timely = crew.can_act(scene, seat_of(scene, actor))
        return play.acted(actor, scene.fight.phase if timely else WHOLE_ROUND)

    def take_stock(self, play: Play) -> None:
        """A party ship scans on arrival, and rolls for her fate at 0 structure."""
        scene = play.scene
        if not scene.fight.bearings.keys() <= scene.ships.keys():
            play.fight(bearings=scene.present(scene.fight.bearings))
        for ship in scene.ships.values():
            if ship.side != PARTY:
                continue
            if not ship.hull.structure and not ship.hull.wreck:
                destruction(play, ship)
            elif ship.hull.structure and ship.id not in scene.fight.bearings:
                operators.scan(play, ship)

    def carry_on(self, play: Any) -> str:
        play.active_in = play.scene.fight.round
        actor = super().carry_on(play)
        if actor and play.scene.fight.phase == ENEMIES:
            enemies_raise_shields(play)
        return actor

    def next_phase(self, play: Any) -> None:
        if play.scene.fight.round > play.active_in + MOST_IDLE_ROUNDS:
            play.fight(stalled=True)
            return
        told = len(play.events)
        super().next_phase(play)
        # The AI's guns or a chain explosion may have destroyed a ship.
        if len(play.events) > told:
            self.take_stock(play)

    def new_round(self, play: Play) -> None:
        play.fight(acted={})

    def aftermath(self, play: Play) -> None:
        for ship in play.scene.ships.values() if play.scene.options.lull == "at-once" else ():
            play.hull(ship.id, cloaked=False)
            lull.recharge(play, ship, told=ship.side == PARTY)
