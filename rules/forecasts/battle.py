"""How a fight is likely to go, found by playing it many times with the rules that tables use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.display import Outcome
from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY, AnyScene, Person, Scene, Setting, Vessel
from rules.dice import Dice, SeededDice
from rules.engine.capabilities import Foe
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from rules.forecasts.figures import Progress

# A fight still going after so many rounds is one that nobody can win.
MOST_ROUNDS = 100
# The moves between two looks at whether it is going anywhere.
STRIDE = 32
MOST_ADDED = 12
ENDINGS: tuple[Outcome, ...] = ("won", "escaped", "drawn", "lost")


def going_nowhere(ruleset: AnyRuleset, scene: AnyScene, first: int) -> bool:
    rules = ruleset.combat
    return rules.progress(scene).round >= first + MOST_ROUNDS or rules.deadlocked(scene)


def play_out(
    ruleset: AnyRuleset, scene: AnyScene, dice: Dice, log: list[Event] | None = None
) -> tuple[AnyScene, Outcome, int]:
    """The last scene, how it ended for the party, and the rounds that it took from here."""
    rules = ruleset.combat
    actor = rules.carry_on(play := rules.play_type(scene, dice))
    first = max(1, rules.progress(play.scene).round)
    deadlocked = actor and rules.deadlocked(play.scene)
    for moves in count(1):
        if not actor or (not moves % STRIDE and going_nowhere(ruleset, play.scene, first)):
            break
        if log is None:
            # Scenes that nobody will read would keep the garbage collector busy.
            play.events.clear()
            play.trail.clear()
        rules.resolve(play, rules.default_move(play.scene, actor))
        actor = rules.carry_on(play)
    if log is not None:
        log += play.events
    scene = play.scene
    progress = rules.progress(scene)
    # Someone who could not have been harmed has not been beaten by leaving.
    ending = "drawn" if deadlocked else progress.outcome or "drawn"
    return scene, ending, min(MOST_ROUNDS, max(1, progress.round - first + 1))


class Risk(Struct):
    name: str
    # Each is summed over the runs.
    harm: float = 0
    out: int = 0
    gone: int = 0


class Tally(Struct):
    runs: int = 0
    endings: dict[str, int] = {}
    # How many fights took 1 round, 2 rounds, and so on.
    lengths: list[int] = []
    # The repairs that the fight adds, summed over the runs.
    bill: int = 0
    risks: dict[str, Risk] = {}

    def share(self, ending: str) -> float:
        return self.endings.get(ending, 0) / self.runs

    @property
    def rounds(self) -> Counter[int]:
        return Counter(dict(enumerate(self.lengths, 1)))

    @property
    def mean_rounds(self) -> float:
        return sum(length * fights for length, fights in self.rounds.items()) / self.runs

    def add(
        self, ruleset: AnyRuleset, start: AnyScene, end: AnyScene, ending: str, rounds: int
    ) -> None:
        self.runs += 1
        self.endings[ending] = self.endings.get(ending, 0) + 1
        self.lengths += [0] * (rounds - len(self.lengths))
        self.lengths[rounds - 1] += 1
        for uid, ship in start.ships.items():
            if ship.side == PARTY:
                after = end.ships[uid]
                gone = ruleset.past_repair(after)
                self.note(ship, ruleset.harm(ship), ruleset.harm(after), gone)
                bills = (ruleset.repair_bill(each, start.options) for each in (after, ship))
                self.bill += max(0, next(bills) - next(bills))
        for uid, person in start.people.items():
            if person.side == PARTY and not person.ship:
                last = end.people[uid]
                self.note(
                    person,
                    ruleset.on_foot.harm(person.sheet),
                    ruleset.on_foot.harm(last.sheet),
                    last.dead,
                )

    def note(self, who: Vessel[Any, Any] | Person[Any], was: float, now: float, gone: bool) -> None:
        risk = self.risks.setdefault(who.id, Risk(who.name))
        risk.harm += max(0, now - was)
        risk.out += now >= 1 or gone
        risk.gone += gone


def forecast(
    ruleset: AnyRuleset, scene: AnyScene, runs: int, seed: int, progress: Progress | None = None
) -> Tally:
    tally, dice = Tally(), SeededDice(seed)
    for run in range(runs):
        end, ending, rounds = play_out(ruleset, scene, dice)
        # Finishing parts combined units, whose damage is until then on none of their hulls.
        tally.add(ruleset, scene, ruleset.combat.finish(end, dice).scene, ending, rounds)
        if progress:
            progress((run + 1) / runs, lambda: tally)
    return tally


def in_the_open(scene: AnyScene) -> AnyScene:
    """Nobody can attack what is hidden, so a forecast has everyone show themselves."""
    return replace(
        scene,
        ships={uid: replace(each, hidden=False) for uid, each in scene.ships.items()},
        people={uid: replace(each, hidden=False) for uid, each in scene.people.items()},
    )


def reinforced(
    ruleset: AnyRuleset, scene: AnyScene, enemies: Iterable[Design | Foe[Any]]
) -> AnyScene:
    ships, people = dict(scene.ships), dict(scene.people)
    for number, enemy in enumerate(enemies, 1):
        uid, name = f"added{number}", f"{enemy.name} {number}"
        if isinstance(enemy, Foe):
            people[uid] = Person(uid, name, enemy.sheet, ENEMY)
        else:
            blueprint = ruleset.blueprint(enemy)
            ships[uid] = Vessel(uid, name, blueprint, ruleset.commission(blueprint), ENEMY)
    return replace(scene, ships=ships, people=people)


def standard(
    ruleset: AnyRuleset, party: Sequence[Design], enemies: Sequence[Design], options: Any = None
) -> AnyScene:
    """New ships with standard crews, under the usual house rules unless others are given."""
    ships, people = {}, {}
    for number, design in enumerate(party, 1):
        uid, blueprint = f"party{number}", ruleset.blueprint(design)
        ships[uid] = Vessel(
            uid, f"{design.name} {number}", blueprint, ruleset.commission(blueprint)
        )
        for seat, (post, sheet) in enumerate(ruleset.standard_crew(blueprint).items(), 1):
            hand = f"{uid}crew{seat}"
            people[hand] = Person(hand, hand, sheet, ship=uid, post=post)
    setting = Setting(ruleset.world_type() if ruleset.world_type else None)
    options = options or ruleset.options_type()
    scene = Scene(ruleset.combat.fight_type(), ships, people, options, setting)
    return reinforced(ruleset, scene, enemies)


class Balance(Struct):
    """The party's chance of winning against each number of an added enemy."""

    runs: int
    wanted: float
    chances: list[tuple[int, float]] = []

    @property
    def best(self) -> tuple[int, float]:
        return min(self.chances, key=lambda pair: abs(pair[1] - self.wanted))


def balance(
    ruleset: AnyRuleset,
    scene: AnyScene,
    enemy: Design | Foe[Any],
    wanted: float,
    runs: int,
    seed: int,
    progress: Progress,
) -> Balance:
    """It adds one at a time until the fight is harder than was asked."""
    found = Balance(runs, wanted)
    opposed = any(scene.actor(uid).side == ENEMY for uid in (*scene.ships, *scene.people))
    for added in range(0 if opposed else 1, MOST_ADDED + 1):

        def report(share: float, _early: Any, added: int = added) -> None:
            progress(1 - 0.7 ** (added + share), lambda: found)

        tally = forecast(ruleset, reinforced(ruleset, scene, [enemy] * added), runs, seed, report)
        found.chances.append((added, tally.share("won")))
        if tally.share("won") < wanted:
            break
    return found
