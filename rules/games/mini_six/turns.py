"""The order of play: each vehicle's turn by initiative, and then the chase."""

from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY, T
from rules.core.text import Text, _, phrase
from rules.engine.actions import Command
from rules.engine.combat import CombatRules, Ending, Phase
from rules.engine.play import AnyPlay
from rules.games.mini_six.actions import rulings
from rules.games.mini_six.actions.attacks import fire, ram, stand_by
from rules.games.mini_six.actions.helm import COURSES, dodge, full_dodge, roll_chase
from rules.games.mini_six.actions.posts import change_post, end_turn
from rules.games.mini_six.cards.board import board
from rules.games.mini_six.cards.ships import course_name, fight_card
from rules.games.mini_six.mechanics import chase, crews, damage, initiative, ranges
from rules.games.mini_six.mechanics.crews import crew_of
from rules.games.mini_six.state.blueprint import Blueprint
from rules.games.mini_six.state.fight import CHASE, ESCAPED, TURNS, Fight, Place
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.scene import Options, Play, Scene, action, place_of
from rules.games.mini_six.state.sheet import Sheet
from rules.games.mini_six.tactics import deadlocked, default_move

WON = Ending(phrase("six.result.won", "The party has the field")(), "won")
FLED = Ending(phrase("six.result.fled", "The party got away")(), "escaped")
LOST = Ending(phrase("six.result.lost", "The party is beaten")(), "lost")
OUTRUN = Ending(phrase("six.result.outrun", "The enemy got away")(), "drawn")
HALF_CAUGHT = Ending(phrase("six.result.half_caught", "Some of the enemy got away")(), "drawn")
DRAWN = Ending(phrase("six.result.drawn", "Neither side has the field")(), "drawn")


def rested(place: Place, round: int) -> Place:
    knocks = place.knocks and tuple([each for each in place.knocks if each.until >= round])
    shots = place.shots and tuple([each for each in place.shots if each.ready > round])
    return replace(place, knocks=knocks, shots=shots, done=(), again=(), standing_by=(), chase=None)


def among(scene: Scene, by_pair: dict[str, T]) -> dict[str, T]:
    return {key: each for key, each in by_pair.items() if {*key.split("/")} <= scene.ships.keys()}


class VehicleCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    play_type = Play
    actions = action
    phases = (
        Phase(TURNS, _("Turns"), initiative.waiting, initiative.next_vehicle),
        Phase(CHASE, _("Chase"), chase.waiting, chase.run),
    )
    # A pilot who also gives the gunners their orders is offered the guns first.
    moves = (fire, dodge, full_dodge, ram, *COURSES, roll_chase, stand_by, end_turn, change_post)
    round_begins = phrase("six.round", "Round {round} begins")
    lapsing = ("modifier", "next_hit")
    passing = end_turn.key
    points = _("In damage levels, with no structure roll. Four stop a vehicle and five destroy it.")
    tactics = _(
        "An armed vehicle closes in and takes the shot most likely to do lasting damage, dodging "
        "if its pilot is good enough. It spares its ammunition on poor shots, never rams, and "
        "runs once it has nothing to fire."
    )

    seat = staticmethod(crew_of)
    has_acted = staticmethod(initiative.has_acted)
    spend = staticmethod(initiative.end_turn)
    default_move = staticmethod(default_move)
    deadlocked = staticmethod(deadlocked)
    place = staticmethod(rulings.place)
    rulings = staticmethod(rulings.offers)
    health = staticmethod(damage.levels_left)
    hurt = staticmethod(damage.hurt)
    mend = staticmethod(damage.mend)
    board = staticmethod(board)
    card = staticmethod(fight_card)

    def ending(self, scene: Scene) -> Ending | None:
        if ranges.undecided(scene):
            return None
        ships = scene.ships.values()
        sides = {ship.side for ship in ships if ranges.fighting(scene, ship)}
        away = [self.got_away(scene, ship.id) for ship in ships if ship.side not in sides]
        if PARTY in sides:
            if scene.fight.quarry == ENEMY and any(away):
                return OUTRUN if all(away) else HALF_CAUGHT
            return WON
        if not sides or not away:
            return DRAWN
        return FLED if any(away) else LOST

    def got_away(self, scene: Scene, ship: str) -> bool:
        return place_of(scene, scene.ships[ship]).left == ESCAPED

    def actors(self, scene: Scene) -> list[str]:
        found = []
        for ship in scene.ships.values():
            if ranges.fighting(scene, ship):
                found += [each.id for each in scene.crew(ship.id) if crews.able(each)]
                found += {seat.actor for seat in crews.seats(scene, ship)} & {ship.id}
        return found

    def resolve(self, play: AnyPlay, command: Command) -> None:
        """Every weapon's move is the one action."""
        if command.move not in self.actions:
            command = Command(command.actor, fire.key, command.inputs | {"move": command.move})
        super().resolve(play, command)

    def take_stock(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.fight
        if not fight.places.keys() <= scene.ships.keys():
            play.fight(
                places=scene.present(fight.places),
                order=tuple(uid for uid in fight.order if uid in scene.ships),
                ranges=among(scene, fight.ranges),
                distances=among(scene, fight.distances),
            )
        current, berths = ranges.up(scene), [each.ship for each in scene.people.values()]
        for ship in scene.ships.values():
            if (aboard := berths.count(ship.id)) > place_of(scene, ship).characters:
                play.place(ship, characters=aboard)
            if ship.id not in fight.order:
                initiative.roll(play, ship)
        initiative.pass_over(play, current if fight.order else ranges.up(play.scene))

    def new_round(self, play: Play) -> None:
        fight = play.scene.fight
        places = {uid: rested(place, fight.round) for uid, place in fight.places.items()}
        play.fight(gone=(), acted=(), places=places)
        initiative.pass_over(play, ranges.up(play.scene))

    def status(self, scene: Scene, actor: str) -> Text | None:
        crew = crew_of(scene, actor)
        return course_name(scene, crew.ship) if crew.has_the_helm else None
