"""Goals, the victory chart, and the chances of one roll against another."""

from functools import lru_cache
from typing import TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.events import Die, Note, Roll
from rules.core.text import Phrase, Text, counted, phrase, signed
from rules.dice import ListedDice, Odds
from rules.dice.under import GoalRoll
from rules.games.fading_suns.mechanics import codes
from rules.games.fading_suns.mechanics.crews import Crew
from rules.games.fading_suns.state import Play, Ship, Weapon

Parts: TypeAlias = tuple[tuple[Phrase, int], ...]

ACTION_PENALTY = (0, 0, -4, -6)
# The game has no advantage, so one is worth this much on the goal.
EDGE = 2

ATTACK = phrase("suns.goal.attack", "Attack goal {goal} ({parts})")
EVASION = phrase("suns.goal.evasion", "Evasion goal {goal} ({parts})")
CHASE = phrase("suns.goal.chase", "Chase goal {goal} ({parts})")
SAME_GOAL = phrase("suns.goal.same", "goal {goal}")
DEXTERITY = phrase("suns.part.dexterity", "Dexterity {value}")
PILOTING = phrase("suns.part.piloting", "piloting {value}")
GUNNERY = phrase("suns.part.gunnery", "gunnery {value}")
SPEED = phrase("suns.part.speed", "speed {value}")
MANOEUVRABILITY = phrase("suns.part.manoeuvrability", "manoeuvrability {value}")
FIRE_CONTROL = phrase("suns.part.fire_control", "fire control {value}")
ACTIONS = counted("suns.part.actions", "{count} action {amount}", "{count} actions {amount}")
SHORT_HANDED = phrase("suns.part.short_handed", "{amount} short-handed")
FROM_THE_GM = phrase("suns.part.gm", "{amount} from the GM")
EDGE_PART = phrase("suns.part.edge", "{amount} for the circumstances")
POINTS = counted("suns.chart.points", "{count} victory point", "{count} victory points")
EFFECT = counted("suns.chart.effect", "{count} effect die", "{count} effect dice")
CHART = phrase("suns.chart", "chart {row}: {gives}")
BEYOND = phrase("suns.chart.beyond", "{amount} for a goal over 20")
DOUBLED = phrase("suns.chart.doubled", "doubled")
ROWS = ("1–2", "3–5", "6–8", "9–11", "12–14", "15–17", "18")


class Goal(Struct, frozen=True):
    value: int
    working: Text
    # Only an attack has a use for effect dice.
    strikes: bool
    sways: Sways = ()

    def swayed(self, sways: Sways) -> "Goal":
        if not sways:
            return self
        value = self.value + modifier_of(sways) + EDGE * edge_of(sways)
        parts = (*cast(tuple[Text, ...], self.working.params["parts"]), *circumstances(sways))
        working = replace(self.working, params={"goal": value, "parts": parts})
        return Goal(value, working, self.strikes, sways)

    def roll(self, play: Play, by: str = "") -> Roll:
        if self.sways:
            play.use_up(self.sways)
        return charted(self.value, self.strikes, play.dice.roll(1, 20, by)[0])

    def odds(self) -> Odds:
        return GoalRoll(self.value).odds()

    def note(self, ship: Ship, again: bool = False) -> Note:
        """A volley spells its goal out once."""
        return Note(SAME_GOAL(goal=self.value) if again else self.working, ship.id)


def circumstances(sways: Sways) -> tuple[Text, ...]:
    worth = [EDGE_PART(amount=signed(EDGE * edge))] if (edge := edge_of(sways)) else []
    return *(each.why for each in sways), *worth


def effect_dice(roll: Roll) -> int:
    """As many as the victory points, but for the chart's first row, which has one fewer."""
    first_row = roll.success and roll.dice[0].face <= 2
    return roll.total - (1 + roll.critical if first_row else 0)


@lru_cache(maxsize=4096)
def charted(goal: int, strikes: bool, die: Die) -> Roll:
    """The die read off the chart. It leaves out the goal, which may be secret."""
    roll = GoalRoll(goal).roll(ListedDice([die.face], die.typed))
    if not roll.success:
        return replace(roll, needed=None)
    gives = [POINTS(count=roll.total), *[EFFECT(count=effect_dice(roll))] * strikes]
    if goal > 20:
        gives.append(BEYOND(amount=signed((goal - 18) // 3)))
    if roll.critical:
        gives.append(DOUBLED())
    return replace(roll, needed=CHART(row=ROWS[die.face // 3], gives=tuple(gives)))


@lru_cache(maxsize=4096)
def summed(kind: Phrase, parts: Parts, actions: int, shifts: Parts) -> Goal:
    penalty = ACTION_PENALTY[actions]
    value = sum(amount for _name, amount in parts + shifts) + penalty
    texts = [name(value=amount) for name, amount in parts]
    if penalty:
        texts.append(ACTIONS(count=actions, amount=signed(penalty)))
    texts += [name(amount=signed(amount)) for name, amount in shifts if amount]
    return Goal(value, kind(goal=value, parts=tuple(texts)), kind == ATTACK)


def aboard(crew: Crew) -> Parts:
    """What shifts every goal on the ship."""
    return (SHORT_HANDED, crew.short_handed), (FROM_THE_GM, crew.ship.hull.modifier)


def attack(crew: Crew, weapon: Weapon, actions: int) -> Goal:
    skills, control = crew.skills, codes.fire_control(crew.ship, weapon)
    parts = ((DEXTERITY, skills.dexterity), (GUNNERY, skills.gunnery), (FIRE_CONTROL, control))
    return summed(ATTACK, parts, actions, aboard(crew))


def evasion(crew: Crew, actions: int) -> Goal:
    skills, code = crew.skills, codes.sunk(crew.ship, crew.ship.blueprint.manoeuvrability)
    parts = ((DEXTERITY, skills.dexterity), (PILOTING, skills.piloting), (MANOEUVRABILITY, code))
    return summed(EVASION, parts, actions, aboard(crew))


def chase(crew: Crew) -> Goal:
    """The range roll is free, so no number of actions lowers it."""
    speed = codes.sunk(crew.ship, crew.ship.blueprint.speed)
    return summed(CHASE, ((SPEED, speed), (PILOTING, crew.skills.piloting)), 0, aboard(crew))


@lru_cache(maxsize=256)
def outcomes(goal: int) -> tuple[Roll, ...]:
    return tuple(GoalRoll(goal).roll(ListedDice([face])) for face in range(1, 21))


@lru_cache(maxsize=1024)
def chance_to_beat(goal: int, other: int) -> float:
    return sum(a.total > b.total for a in outcomes(goal) for b in outcomes(other)) / 400


def contest_odds(own: Goal, other: Goal, known: bool) -> Odds:
    """Of scoring more victory points, or of scoring any while the other goal is secret."""
    if known:
        return Odds(chance_to_beat(own.value, other.value))
    return replace(own.odds(), partial=True)
