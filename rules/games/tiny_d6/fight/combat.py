from msgspec.structs import replace

from rules.core.display import Board, Card, Progress
from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Text, _, counted, phrase, signed
from rules.core.viewer import Viewer
from rules.dice import Dice, ListedDice
from rules.engine.fields import Number, Pick
from rules.games.tiny_d6 import gear, health, machines
from rules.games.tiny_d6.fight import (
    cards,
    defaults,
    devastation,
    field,
    menu,
    turns,
    unions,
    units,
)
from rules.games.tiny_d6.life import upkeep
from rules.games.tiny_d6.life.buttons import deed
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Blueprint, Fight, Hull, Machine, Options, Sheet, Table
from rules.legacy.deeds import Deed
from rules.legacy.moves import Command, Move
from rules.legacy.ruleset import CombatRules

Result = tuple[Table, list[Event]]
ACTIONS_LEFT = counted("tiny.actions_left", "{count} action left", "{count} actions left")
TRACK_SET = phrase("tiny.devastation.set", "The GM sets devastation to {value}")
TRACK_OFF = phrase("tiny.devastation.off", "The GM puts the devastation track away")
PLACED = phrase("tiny.placed", "The GM places {who}")
OPENING_SET = phrase("tiny.opening_set", "The GM sets the opening distance: {band}")


class TeamCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    tactics = _(
        "Everyone helps the dying, steps to their best weapon's range and attacks, preferring a "
        "target that is already hurt, and engineers repair first. Nobody rams or gives a "
        "finishing blow, and those who can hurt nobody turn to the devastation track or retreat."
    )

    def settle(self, scene: Table, dice: Dice) -> Result:
        return self.next_turn(scene, dice)[:2]

    def next_turn(self, scene: Table, dice: Dice) -> tuple[Table, list[Event], str]:
        play = Play(scene, dice)
        actor = turns.settle(play)
        return play.scene, play.events, actor

    def deadlocked(self, scene: Table) -> bool:
        return defaults.deadlocked(scene)

    def got_away(self, scene: Table, ship: str) -> bool:
        return field.stance(scene, ship).fled

    def past_repair(self, ship: Machine) -> bool:
        return ship.hull.fate == "destroyed"

    def progress(self, scene: Table) -> Progress:
        fight = scene.fight
        phases = tuple(turns.SIDES[side] for side in fight.order) or (_("Spotting"),)
        number, result = fight.round if fight.order else 0, turns.result(scene)
        return Progress(
            number,
            phases,
            fight.turn,
            result,
            turns.outcome(scene, result),
            devastation.track(scene),
        )

    def actors(self, scene: Table) -> list[str]:
        return list(field.actors(scene))

    def awaited(self, scene: Table) -> list[str]:
        return turns.awaited(scene)

    def has_acted(self, scene: Table, actor: str) -> bool:
        return turns.in_turn(scene, actor) and not field.actions_left(scene, actor)

    def on_foot(self, scene: Table, person: str) -> bool:
        return field.on_foot(scene, scene.people[person])

    def status(self, scene: Table, actor: str) -> Text | None:
        if not turns.in_turn(scene, actor):
            return None
        left = ACTIONS_LEFT(count=field.actions_left(scene, actor))
        machine = field.machine_of(scene, actor)
        if machine and field.in_agony(scene, machine):
            chance = round(100 * units.agony_save(scene, actor, machine).odds().chance)
            return _("In agony: acting calls for a save, at {chance} in 100", chance=chance)
        return left

    def moves(self, scene: Table, actor: str, viewer: Viewer) -> list[Move]:
        return [each.move for each in menu.offers(scene, actor, viewer)]

    def default_move(self, scene: Table, actor: str) -> Command:
        return defaults.default_move(scene, actor)

    def resolve(self, scene: Table, command: Command, dice: Dice) -> Result:
        play = Play(scene, dice)
        menu.resolve(play, command)
        return play.scene, play.events

    def spend_action(self, scene: Table, actor: str) -> Table:
        play = Play(scene, ListedDice(()))
        if scene.fight.chooser == actor:
            play.fight(chooser="")
        else:
            menu.spend(play, actor, 1)
        return play.scene

    def skip(self, scene: Table, actor: str) -> Table:
        for _action in range(1 if scene.fight.chooser else field.actions_left(scene, actor)):
            scene = self.spend_action(scene, actor)
        return scene

    def finish(self, scene: Table, dice: Dice) -> Result:
        """The rolls for ammunition, wear and a pilot's radiation. Repairs must start afresh."""
        play = Play(scene, dice)
        for union in scene.fight.unions.values():
            if scene.ships.keys() & set(union.members):
                unions.part(play, union)
        for machine in scene.ships.values():
            if machine.hull.activity in ("field", "resting"):
                upkeep.take_up(play, machine.id, "")
            hull = play.hull(machine.id)
            if hull.activity in machines.PILOTED and not (hull.energy and hull.structure):
                # Its pilot's save is the one for this fight, below.
                play.hull(machine.id, activity="")
        for person in scene.people.values():
            if person.side != PARTY or person.dead:
                continue
            for key in play.stance(person.id).used:
                gear.ammunition_roll(play, person.id, key)
                gear.wear_roll(play, person.id, key)
            if play.stance(person.id).piloted:
                health.expose(play, person.id)
            health.reconcile(play, person.id)
        return play.scene, play.events

    def defending(self, fight: Fight, defence: int) -> Fight:
        return replace(fight, defender=PARTY, devastation=devastation.starting_point(defence))

    def board(self, scene: Table, viewer: Viewer) -> Board:
        return cards.board(scene, viewer)

    def card(self, scene: Table, uid: str, viewer: Viewer) -> Card:
        return cards.card(scene, uid, viewer)

    def deeds(self, scene: Table) -> list[Deed]:
        fight = scene.fight
        start = devastation.starting_point(scene.setting.stores.get("defence", 0))
        uses = (
            (PARTY, _("The party defends a place")),
            (ENEMY, _("The party assaults a place")),
            ("", _("No track")),
        )
        track = (
            Pick("defender", _("The fight"), uses, fight.defender or PARTY),
            Number(
                "devastation",
                _("Devastation"),
                fight.devastation if fight.defender else start,
                -9,
                9,
            ),
        )
        found = [deed(scene, "devastation", _("Devastation"), set_track, fields=track)]
        if not fight.stances:
            bands = tuple((str(number), label) for number, label in enumerate(field.BANDS))
            opening = (
                Pick("opening", _("The sides begin"), bands, str(fight.opening)),
                Number("stretch", _("Moves from far to near"), fight.stretch, 1, 9),
            )
            return [*found, deed(scene, "opening", _("Distance"), set_opening, fields=opening)]
        bodies = tuple((uid, scene.actor(uid).named) for uid in field.bodies(scene))
        placing = (
            Pick("who", _("Put"), bodies),
            Number(
                "moves", _("This many moves"), 1, 0, 9, help=_("0 is adjacent, 1 near, more far.")
            ),
            Pick("beside", _("From"), bodies),
        )
        return (
            [*found, deed(scene, "place", _("Position"), place, fields=placing)]
            if bodies
            else found
        )


def set_track(play: Play, defender: str, devastation: int) -> None:
    fight = play.fight(defender=defender, devastation=devastation)
    play.tell(TRACK_SET(value=signed(fight.devastation)) if fight.defender else TRACK_OFF())


def set_opening(play: Play, opening: str, stretch: int) -> None:
    fight = play.fight(opening=int(opening), stretch=stretch)
    play.tell(OPENING_SET(band=field.BANDS[fight.opening]))


def place(play: Play, who: str, moves: int, beside: str) -> None:
    other = play.stance(beside)
    direction = -1 if field.side_of(play.scene, who) == PARTY else 1
    deck = other.deck if who in play.scene.people else ""
    play.stance(who, place=other.place + direction * moves, deck=deck)
    play.tell(PLACED(who=play.name(who)))
