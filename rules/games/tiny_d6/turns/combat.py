"""The two teams' turns, in which each actor spends their actions."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from rules.core.display import Progress
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Command, Offer
from rules.engine.combat import CombatRules, Phase
from rules.engine.fields import Values
from rules.games.tiny_d6 import cards
from rules.games.tiny_d6.actions import (
    aid,
    attacks,
    bridge,
    common,
    grappling,
    manoeuvres,
    rulings,
    shelter,
    siege,
    units,
)
from rules.games.tiny_d6.cards import board
from rules.games.tiny_d6.mechanics import (
    crews,
    damage,
    devastation,
    field,
    health,
    machines,
    movement,
    shots,
)
from rules.games.tiny_d6.mechanics.rolls import FOCUSED
from rules.games.tiny_d6.mechanics.seats import seat_of
from rules.games.tiny_d6.state import Blueprint, Fight, Hull, Options, Play, Scene, Sheet, action
from rules.games.tiny_d6.state.acts import ALL, Act
from rules.games.tiny_d6.state.vocabulary import SIDES
from rules.games.tiny_d6.tactics import deadlock, default_move
from rules.games.tiny_d6.turns import endings, opening
from rules.games.tiny_d6.turns.limits import confined, hand_for, idle, too_dear

ACTIONS_LEFT = counted("tiny.actions_left", "{count} action left", "{count} actions left")
DECK_ONLY = phrase("tiny.deck_only", "The ships wait while the fight on deck goes on")
# What a stance holds until that side's next turn.
RESTED: Values = {"spent": 0, "extra": 0, "wielded": (), "heavy": "", "handled": False}
RESTED |= {"manned": {}, "duty": {}, "suppressing": "", "boost": 0, "repaired": False}
RESTED |= {"evading": False, "distracting": False, "guarding": False}


def yet_to_act(scene: Scene) -> Iterator[str]:
    fight = scene.fight
    if fight.chooser:
        yield fight.chooser
    elif fight.order:
        for actor in field.actors(scene, fight.order[fight.phase]):
            if crews.actions_left(scene, actor) and not crews.may_sit_out(scene, actor):
                yield actor


def hand_over(play: Play, phase: int) -> None:
    """A side's turn begins, and its ships that were escaping are gone."""
    fight = play.fight()
    theirs = {
        uid: replace(each, **RESTED)
        for uid, each in fight.stances.items()
        if field.side_of(play.scene, uid) == fight.order[phase]
        and not crews.waits_for_the_deck(play.scene, uid)
    }
    play.fight(stances=fight.stances | theirs)
    for uid, each in theirs.items():
        if each.escaping and field.present(play.scene, uid):
            movement.leave(play, uid)


def keep_still(play: Play, actor: str) -> None:
    if common.lies_in_agony(play.scene, seat := seat_of(play.scene, actor)):
        play.stance(seat.owner, agony="still")


class TeamCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    play_type = Play
    actions = action
    # Initiative says which side has which, and `progress` names them so.
    phases = (
        Phase(0, SIDES[PARTY], yet_to_act, partial(hand_over, phase=1)),
        Phase(1, SIDES[ENEMY], yet_to_act),
    )
    moves = (
        opening.pick_distance,
        aid.cling,
        aid.bring_round,
        attacks.attack,
        manoeuvres.move,
        manoeuvres.ram,
        grappling.board,
        grappling.grapple,
        bridge.order,
        bridge.repair,
        bridge.boost,
        bridge.treat,
        units.regenerate,
        siege.ravage,
        siege.defend,
        shelter.search,
        common.reload,
        common.end_turn,
        common.evade,
        common.focus,
        shelter.take_cover,
        aid.use,
        siege.guard,
        attacks.aimed_shot,
        shelter.scan,
        manoeuvres.escape,
        manoeuvres.leave,
        grappling.break_free,
        units.separate,
        units.transform,
        units.change_size,
        units.combine,
        attacks.suppress,
        shelter.make_cover,
        shelter.hide,
        shelter.distract,
        common.try_it,
        bridge.get_in,
        bridge.change_post,
        bridge.get_out,
    )
    round_begins = phrase("tiny.round", "Round {round} begins")
    tactics = _(
        "Everyone helps the dying, steps to their best weapon's range, takes cover from gunfire "
        "and attacks, and the badly hurt hide. Engineers repair first, and a captain with no gun "
        "gives orders. Nobody rams or gives a finishing blow, and those who can hurt nobody turn "
        "to the devastation track or retreat. From round 30, nobody repairs, helps or shields."
    )

    points = _("In hit points or vitality. Armour and scale do not count.")
    seat = staticmethod(seat_of)
    take_stock = staticmethod(opening.take_stock)
    ending = staticmethod(endings.ending)
    aftermath = staticmethod(endings.aftermath)
    default_move = staticmethod(default_move)
    deadlocked = staticmethod(deadlock.holds)
    place = staticmethod(rulings.place)
    rulings = staticmethod(rulings.offers)
    hurt = staticmethod(damage.by_ruling)
    mend = staticmethod(damage.mend)
    board = staticmethod(board.board)
    card = staticmethod(cards.fight_card)

    def progress(self, scene: Scene) -> Progress:
        fight, track = scene.fight, devastation.track(scene)
        phases = tuple(SIDES[side] for side in fight.order) or (_("Spotting"),)
        number = fight.round if fight.order else 0
        return replace(super().progress(scene), round=number, phases=phases, track=track)

    def actors(self, scene: Scene) -> list[str]:
        return list(field.actors(scene))

    def has_acted(self, scene: Scene, actor: str) -> bool:
        waiting = crews.waits_for_the_deck(scene, actor)
        return field.in_turn(scene, actor) and not (waiting or crews.actions_left(scene, actor))

    def on_foot(self, scene: Scene, person: str) -> bool:
        return field.on_foot(scene, scene.people[person])

    def health(self, scene: Scene, body: str) -> int | None:
        """Combined units pool theirs, which is neither a gain nor a loss."""
        return None if field.union_of(scene, body) else field.vitality(scene, body)

    def readied(self, play: Any, actor: str, expression: str) -> tuple[str, tuple[Text, ...]]:
        if play.stance(actor).focus != field.TASK:
            return expression, ()
        play.stance(actor, focus="")
        return f"{expression} focus", (FOCUSED(),)

    def got_away(self, scene: Scene, ship: str) -> bool:
        return field.stance(scene, ship).fled

    def status(self, scene: Scene, actor: str) -> Text | None:
        if crews.waits_for_the_deck(scene, actor):
            return idle(scene, actor)
        if not field.in_turn(scene, actor):
            return None
        machine = field.machine_of(scene, actor)
        if machine and field.in_agony(scene, machine):
            chance = round(100 * units.agony_save(scene, actor, machine).odds().chance)
            return _("In agony: acting calls for a save, at {chance} in 100", chance=chance)
        if len(posts := crews.gm_posts(scene, actor)) > 1:
            names = machines.posts(scene.ships[actor].blueprint)
            left = tuple(
                _("{post} {count}", post=names[each], count=crews.left_at(scene, actor, each))
                for each in posts
            )
            return _("Actions left: {posts}", posts=left)
        return ACTIONS_LEFT(count=crews.actions_left(scene, actor))

    def offers(self, scene: Scene, actor: str, viewer: Viewer) -> list[Offer]:
        seat = seat_of(scene, actor)
        if scene.fight.chooser == actor:
            return opening.pick_distance.offered(scene, seat, viewer)
        moves, unable = confined(scene, seat) or self.moves, idle(scene, actor)
        return [
            replace(offer, choices=(), barred=why)
            if (why := unable or too_dear(scene, seat, cast(Act, each)))
            else offer
            for each in moves
            for offer in each.offered(scene, seat, viewer)
        ]

    def resolve(self, play: Any, command: Command) -> None:
        actor, move = command.actor, cast(Act, action[command.move])
        machine = field.machine_of(play.scene, actor)
        straining = machine and move.strains and field.in_agony(play.scene, machine)
        hand = hand_for(play.scene, command, move)
        if move is common.end_turn:
            keep_still(play, actor)
        elif machine and straining:
            play.stance(machine.id, agony="acting")
        super().resolve(play, command)
        if hand:
            crews.charge(play, actor, hand, move.cost)
        if move.takes_a_hand and not machine:
            play.stance(actor, handled=True)
        # Movement has no kind here, since it draws fire step by step.
        if move.draws:
            shots.draw_fire(play, field.body_of(play.scene, actor), move.draws)
        if move.cost == ALL or straining:
            # Coming round, or out of agony, gives no fresh actions until the next turn.
            play.stance(actor, spent=crews.allowance(play.scene, actor) + play.stance(actor).extra)
        else:
            play.stance(actor, spent=play.stance(actor).spent + move.cost)
        if machine and straining and field.in_agony(play.scene, play.scene.ships[machine.id]):
            units.strain(play, actor, machine.id)

    def press(self, play: Any, offer: Offer, values: Values) -> None:
        before = play.scene.people
        super().press(play, offer, values)
        # Gear, traits and radiation all bear on the maximum, whichever button changed them.
        for uid, person in before.items():
            if play.sheet(uid) is not person.sheet:
                health.reconcile(play, uid)

    def next_round(self, play: Any) -> None:
        super().next_round(play)
        lull = (play.fight().lull or play.scene.options.deck_rounds) - 1
        if play.fight(lull=lull if field.fight_on_deck(play.scene) else 0).lull:
            play.tell(DECK_ONLY())
        hand_over(play, 0)

    def spend(self, play: Play, actor: str) -> None:
        if play.scene.fight.chooser == actor:
            play.fight(chooser="")
        else:
            play.stance(actor, spent=play.stance(actor).spent + 1)

    def forgo(self, play: Play, actor: str) -> None:
        if not play.fight().chooser:
            keep_still(play, actor)
        for _action in range(1 if play.fight().chooser else crews.actions_left(play.scene, actor)):
            self.spend(play, actor)
