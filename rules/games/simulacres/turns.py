"""A pass: Speed is spent, then each rank from the highest has its manoeuvres and its salvo."""

from typing import Any

from msgspec.structs import replace

from rules.core.display import Progress
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Offer
from rules.engine.combat import CombatRules, Phase
from rules.games.simulacres import state
from rules.games.simulacres.actions import rulings
from rules.games.simulacres.actions.asides import change_post, direct_guns, hold, use_force
from rules.games.simulacres.actions.chase import flee, stand
from rules.games.simulacres.actions.fire import fire, fire_first, label
from rules.games.simulacres.actions.manoeuvres import aim, evade
from rules.games.simulacres.actions.speed import hurry
from rules.games.simulacres.cards.board import board
from rules.games.simulacres.cards.standing import card
from rules.games.simulacres.mechanics import (
    deadlock,
    field,
    harm,
    passes,
    people,
    salvo,
    speed,
    stations,
)
from rules.games.simulacres.mechanics.passes import Seat
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import (
    BREATH,
    CHASE,
    MANOEUVRES,
    PSYCHE,
    SALVO,
    SPENDING,
    Blueprint,
    Fight,
    Hull,
    Options,
    Play,
    Scene,
    Sheet,
    action,
)
from rules.games.simulacres.tactics import choose, default_move

# The same for every pass, since its true number of ranks could give a hidden ship away.
RANKS = (_("Speed"), _("Rank 4+"), _("Rank 3"), _("Rank 2"), _("Rank 1"))
OPENS = phrase("simulacres.pass", "Pass {number}")


def waiting(scene: Scene) -> list[str]:
    """Nobody, while a hired pilot has a move to make."""
    actors = [each.actor for each in passes.due(scene)]
    return actors if all(actors) else []


def hired_pilot(play: Play) -> str | None:
    """The phase goes on if one has had a move."""
    if not (hired := [each for each in passes.due(play.scene) if not each.actor][:1]):
        return None
    move, inputs = choose(play.scene, hired)
    action[move](play, Seat("", hired), **inputs)
    return play.scene.fight.phase


def open_pass(play: Play, number: int) -> None:
    play.fight(round=number, phase=SPENDING, rank=0, ready=(), shots=())
    play.fight(bought={}, acted={}, spent={}, evasions={}, aims={})
    play.tell(OPENS(number=number))


def close_chase(play: Play) -> str | None:
    if not (phase := hired_pilot(play)):
        open_pass(play, 1)
    return phase


def first_rank(play: Play) -> None:
    scene = play.scene
    play.fight(rank=max([stations.actions(scene.fight, each) for each in stations.every(scene)]))


def close_salvo(play: Play) -> str | None:
    salvo.run(play)
    if (rank := play.scene.fight.rank) == 1 or passes.ending(play.scene):
        return None
    play.fight(rank=rank - 1)
    return MANOEUVRES


def to_come(scene: Scene, station: Station) -> list[Offer]:
    """Why it is not a station's turn."""
    rank = stations.next_rank(scene.fight, station)
    if not rank:
        barred = _("No action left in this pass")
    elif rank < scene.fight.rank or not scene.fight.rank:
        barred = _("Not until rank {rank}", rank=rank)
    elif station.arm:
        barred = _("Manoeuvres come before shots")
    else:
        barred = _("Less talented pilots go first")
    if station.arm:
        return [fire.offer(barred=barred, label=label(station, False))]
    return [evade.offer(barred=barred), aim.offer(barred=barred)]


class Passes(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    play_type = Play
    actions = action
    phases = (
        Phase(CHASE, _("Chase"), waiting, close_chase),
        Phase(SPENDING, _("Speed"), waiting, first_rank),
        Phase(MANOEUVRES, _("Manoeuvre"), waiting, hired_pilot),
        Phase(SALVO, _("Fire"), waiting, close_salvo),
    )
    moves = (
        hurry,
        evade,
        aim,
        flee,
        stand,
        fire,
        fire_first,
        hold,
        use_force,
        direct_guns,
        change_post,
    )
    lapsing = tuple(state.MODIFIERS)
    round_begins = OPENS
    passing = hold.key
    points = _("In PV, or in shock points of the target's own scale. Absorption does not count.")
    tactics = _(
        "Everyone buys extra actions with PS, never with EP. Pilots evade or aim at the risk that "
        "pays best, guns take the easiest target and fire first at a damaged one, and a craft "
        "with no guns breaks away."
    )

    seat = staticmethod(passes.seat_of)
    ending = staticmethod(passes.ending)
    default_move = staticmethod(default_move)
    deadlocked = staticmethod(deadlock.holds)
    place = staticmethod(rulings.place)
    rulings = staticmethod(rulings.offers)
    board = staticmethod(board)
    card = staticmethod(card)
    health = staticmethod(harm.health)
    hurt = staticmethod(harm.hurt)
    mend = staticmethod(harm.mend)
    aftermath = staticmethod(salvo.cut_short)

    def take_stock(self, play: Play) -> None:
        if play.scene.fight.round:
            return
        if play.scene.fight.quarry:
            play.fight(round=1, phase=CHASE)
        else:
            open_pass(play, 1)

    def next_round(self, play: Any) -> None:
        """A chase is fought once, and so a pass does not begin at the first phase."""
        open_pass(play, play.scene.fight.round + 1)

    def moment(self, scene: Scene) -> tuple[int, int]:
        """Phases repeat within a pass, so a condition lasts until the same rank of a later one."""
        number, phase = super().moment(scene)
        rank = scene.fight.rank
        return number, phase + 2 * (stations.ABOVE_EVERY_RANK - rank) if rank else phase

    def progress(self, scene: Scene) -> Progress:
        fight = scene.fight
        labels = (self.phases[0].label, *RANKS) if fight.quarry and fight.round == 1 else RANKS
        ranks_left = min(fight.rank, len(RANKS) - 1) or len(RANKS)
        place = 0 if fight.phase == CHASE else len(labels) - ranks_left
        return replace(super().progress(scene), phases=labels, phase=place)

    def actors(self, scene: Scene) -> list[str]:
        fighting = {body.id for body in field.bodies(scene)}
        crew = [e.id for e in scene.people.values() if e.ship in fighting and people.able(e)]
        deciding = [each.actor for each in stations.every(scene) if each.actor]
        return list(dict.fromkeys(crew + deciding))

    def has_acted(self, scene: Scene, actor: str) -> bool:
        own = stations.worked(scene, actor)
        return bool(own) and not any(stations.next_rank(scene.fight, each) for each in own)

    def offers(self, scene: Scene, actor: str, viewer: Viewer) -> list[Offer]:
        found, own = super().offers(scene, actor, viewer), stations.worked(scene, actor)
        return to_come(scene, own[0]) + found if own and not self.seat(scene, actor).due else found

    def status(self, scene: Scene, actor: str) -> Text | None:
        own = stations.worked(scene, actor)
        if not own or not own[0].person or not own[0].speed:
            return None
        sheet = scene.people[actor].sheet
        return _(
            "Speed {speed} · {breath} PS · {psyche} EP",
            speed=speed.unspent(scene, own[0]),
            breath=people.left(sheet, BREATH),
            psyche=people.left(sheet, PSYCHE),
        )

    def spend(self, play: Play, actor: str) -> None:
        """Out of turn, it is their next action that goes."""
        if play.scene.fight.phase == CHASE:
            self.forgo(play, actor)
        else:
            due = self.seat(play.scene, actor).due
            stations.use(play, *(due or stations.worked(play.scene, actor)))

    def forgo(self, play: Play, actor: str) -> None:
        stations.finish(play, *self.seat(play.scene, actor).due)
