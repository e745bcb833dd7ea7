"""The course of a fight: one phase, in which turns go down the order of initiative."""

from rules.core.conditions import Condition
from rules.core.display import Board, Card
from rules.core.events import Note, Roll
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Term, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.defined import cards, downtime, moves, ranges, seats, tactics
from rules.defined import definition as d
from rules.defined.figures import Reader
from rules.defined.game import Game
from rules.defined.play import Play
from rules.defined.seats import Seat
from rules.defined.state import NOBODY_YET, TURNS, Blueprint, Fight, Hull, Options, Scene, Sheet
from rules.dice.formulas import mean
from rules.engine.actions import Action, Actions, Command, Offer
from rules.engine.combat import CombatRules, Ending, Phase

ROUND_BEGINS = phrase("own.round", "Round {round}")
INITIATIVE = phrase("own.initiative", "{who} rolls initiative")
INITIATIVE_ROLL = phrase("own.initiative_roll", "initiative")()
PASSES = phrase("own.passes", "{who} ends their turn")
SUFFERS = phrase("own.suffers", "{who} suffers from {condition}")
LEFT = counted("own.actions_left", "{count} action left", "{count} actions left")
# By the sides that still stand.
ENDINGS = {
    frozenset({PARTY}): Ending(phrase("own.won", "No enemy is left standing")(), "won"),
    frozenset({ENEMY}): Ending(phrase("own.lost", "None of the party is left standing")(), "lost"),
    frozenset(): Ending(phrase("own.drawn", "Nobody is left standing")(), "drawn"),
}


def give_up_turn(play: Play, seat: Seat) -> None:
    """Someone who is stopped until their next roll makes none, so the lost turn stands for it."""
    game = play.game
    play.fight(spent=play.scene.fight.spent | {seat.id: seats.MOST_ACTIONS})
    mates = (Seat.of(game, play.scene, e) for e in seats.hands(game, play.scene, seat.body))
    for uid in {seat.id} if any(each.left for each in mates) else {seat.id, seat.body}:
        for key, held, status in list(game.held(play.scene, uid)):
            if held.once and status.stops:
                play.lift(uid, key)


def end_turn(play: Play, seat: Seat) -> None:
    give_up_turn(play, seat)
    play.tell(PASSES(who=play.name(seat.id)))


PASS = Action(tactics.PASS, end_turn, _("End the turn"))


class Turns(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    round_begins = ROUND_BEGINS
    tactics = tactics.TACTICS
    points = _("Points of their health. Armour takes none of it.")
    place = staticmethod(ranges.place)

    def __init__(self, game: Game) -> None:
        self.game, self.actions = game, Actions()
        self.play_type = type("Play", (Play,), {"game": game})
        self.phases = (Phase(TURNS, _("In turn"), self.waiting, self.next_turn),)
        every = (moves.MOVE, PASS, ranges.CLOSE, ranges.OPEN, *downtime.ACTIONS)
        self.actions |= {each.key: each for each in every}

    def seat(self, scene: Scene, actor: str) -> Seat:
        return Seat.of(self.game, scene, actor)

    def actors(self, scene: Scene) -> list[str]:
        return [e for body in seats.bodies(scene) for e in seats.hands(self.game, scene, body)]

    def waiting(self, scene: Scene) -> list[str]:
        """Someone who has lost their turns for good is still asked, so that rounds cannot spin."""
        due = (e for e in seats.bodies(scene) if scene.fight.ranks.get(e) == scene.fight.turn)
        hands = (self.seat(scene, e) for body in due for e in seats.hands(self.game, scene, body))
        return [each.id for each in hands if each.left and not each.stopped(for_good=False)]

    def has_acted(self, scene: Scene, actor: str) -> bool:
        return not self.seat(scene, actor).left

    def moment(self, scene: Scene) -> tuple[int, int]:
        """So a condition of one round lasts until the same turn comes again."""
        return scene.fight.round, scene.fight.turn

    def counts(self, scene: Scene, condition: Condition) -> bool:
        return self.game.counts(scene, condition)

    def ending(self, scene: Scene) -> Ending | None:
        if not scene.fight.round:
            return None
        able = (e for e in seats.bodies(scene) if seats.standing(self.game, scene, e))
        return ENDINGS.get(frozenset(scene.actor(each).side for each in able))

    # The order.

    def take_stock(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.fight
        if not fight.round:
            play.tell(ROUND_BEGINS(round=play.fight(round=1).round))
        if (ranks := scene.present(fight.ranks)) != fight.ranks:
            play.fight(ranks=ranks)
        for body in (each for each in seats.bodies(scene) if each not in ranks):
            rank = self.rank(play, body)
            play.fight(ranks=play.scene.fight.ranks | {body: rank})
            for uid in (body, *(each.id for each in scene.crew(body))):
                self.start_counting(play, uid)

    def start_counting(self, play: Play, uid: str) -> None:
        """The rounds of a condition that they come with are counted from now."""
        for key, held, status in list(self.game.held(play.scene, uid)):
            if self.game.gave(held) and self.counts(play.scene, held):
                now = play.scene.actor(uid).conditions
                play.set_conditions(uid, now | {key: play.timed(held, status)})

    def rank(self, play: Play, body: str) -> int:
        game, scene, ranks = self.game, play.scene, play.scene.fight.ranks
        order, side = game.arena(d.SHIPS if scene.ships else d.PEOPLE).order, scene.actor(body).side
        mates = [each for each in seats.bodies(scene) if scene.actor(each).side == side]
        if order == "free":
            return 0
        if order == "side" and (known := [ranks[each] for each in mates if each in ranks]):
            return known[0]
        dice = {
            uid: Reader(game.of(scene, uid)).amount(
                game.arena(seats.kind_of(scene, uid)).initiative
            )
            for uid in (mates if order == "side" else [body])
        }
        # A side's quickest rolls for it, but nobody gives themselves away by that.
        roller = max(dice, key=lambda uid: (not scene.actor(uid).hidden, mean(dice[uid])))
        total, rolls = play.rolled(dice[roller], roller, INITIATIVE_ROLL, play.audience(roller))
        if rolls:
            play.tell(INITIATIVE(who=play.name(roller)), *rolls)
        rank = -1000 * total + (0 if side == PARTY else 500)
        while rank in ranks.values():
            rank += 1
        return rank

    def next_turn(self, play: Play) -> str | None:
        fight = play.scene.fight
        if not (later := [each for each in fight.ranks.values() if each > fight.turn]):
            return None
        turn = play.fight(turn=min(later)).turn
        self.wear_off(play)
        for body in (each for each in seats.bodies(play.scene) if fight.ranks.get(each) == turn):
            self.suffer(play, body)
        return TURNS

    def suffer(self, play: Play, body: str) -> None:
        for _key, _held, status in list(self.game.held(play.scene, body)):
            was = play.figures(body)
            if status.harm and seats.standing(self.game, play.scene, body):
                dice, what = Reader(was).amount(status.harm), moves.DOES[d.HARM]
                amount, rolls = play.rolled(dice, "", what, play.audience(body))
                text = SUFFERS(who=play.name(body), condition=Term(status.name))
                self.hurt(play, body, max(0, amount), text, tuple(rolls))

    def new_round(self, play: Play) -> None:
        play.fight(turn=NOBODY_YET, spent={}, used=())

    def aftermath(self, play: Play) -> None:
        for uid in (*play.scene.ships, *play.scene.people):
            for key, held in play.scene.actor(uid).conditions.items():
                status = self.game.statuses.get(held.source)
                ours = self.game.gave(held) and self.counts(play.scene, held)
                if ours and (held.until or not status or status.lasts != d.LIFTED):
                    play.lift(uid, key)

    # Moves.

    def offers(self, scene: Scene, actor: str, viewer: Viewer) -> list[Offer]:
        seat = self.seat(scene, actor)
        if actor not in self.waiting(scene):
            why = _("It is not their turn") if seat.left else _("Already acted this round")
            return [PASS.offer(barred=why)]
        if seat.stopped(for_good=True):
            return [PASS.offer()]
        own = (moves.offer_of(seat, each, viewer) for each in moves.open_to(seat))
        return [*own, *ranges.offers(seat), PASS.offer()]

    def resolve(self, play: Play, command: Command) -> None:  # type: ignore[override]
        if (key := command.move.removeprefix(moves.PREFIX)) == command.move:
            super().resolve(play, command)
        else:
            moves.make(play, self.seat(play.scene, command.actor), key, **command.inputs)

    def default_move(self, scene: Scene, actor: str) -> Command:
        return tactics.default_move(self.seat(scene, actor))

    def deadlocked(self, scene: Scene) -> bool:
        return tactics.deadlocked(self.game, scene)

    def spend(self, play: Play, actor: str) -> None:
        spent = play.scene.fight.spent
        play.fight(spent=spent | {actor: spent.get(actor, 0) + 1})

    def forgo(self, play: Play, actor: str) -> None:
        give_up_turn(play, self.seat(play.scene, actor))

    def status(self, scene: Scene, actor: str) -> Text | None:
        seat = self.seat(scene, actor)
        return LEFT(count=seat.left) if seat.actions > 1 and seat.left else None

    def rulings(self, scene: Scene) -> list[Offer]:
        if not (scene.fight.round and self.game.conditions):
            return []
        return [downtime.condition_button(self.game, scene, "")]

    def got_away(self, scene: Scene, ship: str) -> bool:
        return False

    # Health, and the pages.

    def health(self, scene: Scene, body: str) -> int | None:
        return self.game.left(self.game.of(scene, body))

    def hurt(
        self, play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]
    ) -> None:
        was = play.figures(body)
        gauge = None if play.is_gone(body) else self.game.health(was.sheet)
        note = play.mark(body, gauge, amount) if gauge else None
        play.tell(text, *working, *filter(None, [note]))
        play.toll(body, was)

    def mend(
        self, play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]
    ) -> None:
        self.hurt(play, body, -amount, text, working)

    def board(self, scene: Scene, viewer: Viewer, eye: str = "") -> Board:
        return ranges.board(self.game, scene, viewer, eye)

    def card(self, scene: Scene, uid: str, viewer: Viewer) -> Card:
        if uid in scene.ships:
            return cards.ship_card(self.game, scene.ships[uid], viewer)
        return cards.person_card(self.game, scene.people[uid], viewer)
