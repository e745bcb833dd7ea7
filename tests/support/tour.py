"""A seeded tour of a game, which makes for whichever action it has taken least."""

import random
from collections import Counter, defaultdict
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.scene import PARTY
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import SeededDice
from rules.engine.actions import SHARED, Choice, Command, Offer
from rules.engine.pages import PLACES, offers_in, open_to
from tests.support.contract import legal, particular, player_of, random_scene, random_values, seeds
from tests.support.soundness import check_sound

FIGHTS, MOVES, PRESSES = 20, 40, 25
# Until an action has been taken this often, it is taken wherever it is offered.
ENOUGH = 3


class Step(Struct, frozen=True):
    """One choice of one offer, as it stood. A button has no actor."""

    ruleset: Any
    scene: Any
    offer: Offer
    choice: Choice
    actor: str = ""

    @property
    def command(self):
        return Command(self.actor, self.offer.key, self.choice.inputs)

    def take(self, dice, values):
        """As the apps do it."""
        if self.actor:
            return self.ruleset.combat.play(self.scene, self.command, dice)
        if self.scene.fight:
            return self.ruleset.combat.rule(self.scene, self.offer, values, dice)
        return self.ruleset.act(self.scene, self.offer, values, dice)

    def resolve(self, dice):
        """The action alone, with its form as it opens and nothing that follows from it."""
        if not self.actor:
            return self.ruleset.act(self.scene, self.offer, {}, dice)
        rules = self.ruleset.combat
        rules.resolve(play := rules.play_type(self.scene, dice), self.command)
        return play


def ashore(scene):
    crew = [each for each in scene.people.values() if each.side == PARTY]
    people = {
        each.id: replace(each, ship="", post="", berths={each.ship: each.post} if each.ship else {})
        for each in crew
    }
    return replace(scene, fight=None, people=people)


class Tour:
    def __init__(self, ruleset):
        self.ruleset, self.rules = ruleset, ruleset.combat
        # By the key of an action: how often it was taken, and the steps on which it showed odds.
        self.taken, self.shown = Counter(), defaultdict(list)

    @property
    def missed(self):
        spared = particular(self.ruleset, "unreachable", lambda ruleset: set())(self.ruleset)
        return (self.rules.actions.keys() | SHARED.keys()) - self.taken.keys() - spared

    def visit(self, scene, seed):
        self.rng, self.dice = random.Random(seed), SeededDice(seed)
        self.lately = Counter()
        if scene.fight:
            scene = ashore(self.fight(scene))
        self.live(scene)

    def steps(self, scene, offers, actor=""):
        return [
            Step(self.ruleset, scene, each, self.rng.choice(each.choices), actor)
            for each in offers
            if not each.barred
        ]

    def take(self, step):
        """The scene afterwards. Only a form may be refused, and that does not count as taken."""
        try:
            result = step.take(self.dice, random_values(step.offer.fields, self.rng))
        except Refusal:
            if not step.offer.fields:
                raise
            return step.scene
        check_sound(self.ruleset, result.scene, result.events)
        assert step.offer.takes_time or not result.hours, step.offer.key
        self.taken[step.offer.action] += 1
        return result.scene

    def look_at(self, steps):
        for step in steps:
            priced = [each for each in step.offer.choices if each.odds]
            for choice in self.rng.sample(priced, min(2, len(priced))):
                self.shown[step.offer.action].append(replace(step, choice=choice))
            if self.taken[step.offer.action] < ENOUGH:
                self.take(step)

    def take_rarest(self, steps):
        self.rng.shuffle(steps)
        step = min(steps, key=lambda s: (self.lately[s.offer.action], self.taken[s.offer.action]))
        self.lately[step.offer.action] += 1
        return self.take(step)

    def fight(self, scene):
        rules = self.rules
        self.look_at(self.steps(scene, rules.rulings(scene)))
        scene = rules.settle(scene, self.dice).scene
        for _move in range(MOVES):
            if not (awaited := rules.awaited(scene)):
                break
            moves = [
                step
                for actor in awaited
                for step in self.steps(scene, legal(rules, scene, actor), actor)
            ]
            rulings = self.steps(scene, rules.rulings(scene))
            self.look_at(moves + rulings)
            if (luck := self.rng.random()) < 0.4:
                scene = rules.play(scene, rules.default_move(scene, awaited[0]), self.dice).scene
            else:
                scene = self.take_rarest(moves + rulings if luck > 0.9 else moves)
        return rules.finish(scene, self.dice).scene

    def live(self, scene):
        for press in range(PRESSES):
            viewer = player_of(scene) if press % 3 == 1 else ALL_SEEING
            pages = (
                open_to(self.ruleset.page(scene, subject, viewer), viewer)
                for subject in (*PLACES, *scene.ships, *list(scene.people)[:4])
            )
            if buttons := [step for page in pages for step in self.steps(scene, offers_in(page))]:
                self.look_at(buttons)
                scene = self.take_rarest(buttons)


def built_scenes(ruleset):
    return list(particular(ruleset, "scenes", tuple)())


@cache
def tour_of(ruleset):
    tour = Tour(ruleset)
    for seed, scene in enumerate(built_scenes(ruleset) * 2):
        tour.visit(scene, seed)
    # A defined game has few seeds, in which no ship may come home damaged.
    least = seeds(ruleset, FIGHTS)
    for seed in range(least.start, least.start + FIGHTS):
        if seed in least or tour.missed:
            tour.visit(random_scene(ruleset, random.Random(seed)), seed)
    return tour
