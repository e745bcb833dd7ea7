"""Random scenes and random legal play, for any ruleset.

A ruleset may add `tests/rules/<folder>/contract.py` with any of:
- `PUBLIC`: the keys of an enemy's figures that its rules show to everyone;
- `scenes()`: scenes, in a fight or not, that lead to what random play seldom reaches;
- `unreachable(ruleset)`: for a defined game, the actions that it lacks the parts for;
- `ROLLED_LATER`: the keys of the moves whose dice fall in a later phase;
- `trial(step)` and `BY_TOTAL`, where its rolls are unusual: see chances.py.
"""

import os
import random
from collections import Counter
from importlib import import_module

import pytest
from msgspec.structs import replace

from rules.core.chart import Place, Route, StarChart
from rules.core.events import Roll
from rules.core.scene import ABOARD, ENEMY, PARTY, Person, Scene, Setting, Vessel
from rules.core.viewer import ALL_SEEING, Viewer
from rules.defined.files import starters
from rules.defined.ruleset import ruleset_of
from rules.dice import SeededDice
from rules.dice.codes import code_of, pips_of
from rules.engine.actions import Command
from rules.engine.fields import DiceCode, Flag, Number, Pick, Words
from rules.registry import RULESETS
from tests.rules.defined.generated import generated

CHART = StarChart(
    (Place("port", "Port"), Place("camp", "Camp", yard=False), Place("moon", "Moon")),
    (Route(("port", "camp"), 20, "km"), Route(("port", "moon"), 2000, "au")),
)


# The five, the starters, and one generated game for each kind of check. A thorough run has more.
GENERATED = range(30 if os.environ.get("STARHOLD_TEST_THOROUGH") else 5)
DEFINED = [*map(ruleset_of, (*starters().values(), *map(generated, GENERATED)))]
EVERY_GAME = RULESETS | {each.id: each for each in DEFINED}


def each_game(wanted=lambda ruleset: True):
    found = {key: each for key, each in EVERY_GAME.items() if wanted(each)}
    return pytest.mark.parametrize("ruleset", found.values(), ids=found)


def has_ships(ruleset):
    return bool(ruleset.catalogue)


def has_ranges(ruleset):
    return ruleset not in DEFINED or bool(ruleset.definition.fights.bands)


def seeds(ruleset, count):
    """The defined games share all their code, so they share the seeds too."""
    if ruleset not in DEFINED:
        return range(count)
    start = DEFINED.index(ruleset) * count
    return range(start, start + max(4, count // 4))


def particular(ruleset, name, default):
    folder = ruleset.package.rpartition(".")[2]
    try:
        return getattr(import_module(f"tests.rules.{folder}.contract"), name, default)
    except ModuleNotFoundError:
        return default


def random_value(field, rng):
    match field:
        case Number():
            return rng.randint(
                max(field.least, field.default - 3), min(field.most, field.default + 3)
            )
        case Pick():
            return rng.choice(field.choices)[0]
        case Flag():
            return rng.random() < 0.5
        case DiceCode():
            # Small pools, whose every fall can be followed.
            return code_of(pips_of(field.least) + rng.randint(0, 4))
        case Words():
            return rng.choice(["One", "One\nTwo"] if field.long else ["Name"])
    return field.default


def random_values(fields, rng):
    return {field.key: random_value(field, rng) for field in fields}


def random_sheet(ruleset, world, rng):
    fields = ruleset.starting_fields(world)
    values = random_values(fields, rng)
    # A guided form may refuse the same pick twice.
    picks = Counter(
        values[each.key] for each in fields if isinstance(each, Pick) and len(each.choices) > 9
    )
    return ruleset.new_sheet(values if max(picks.values(), default=1) == 1 else {}, world)


def random_scene(ruleset, rng, fight=True):
    world = ruleset.world_type() if ruleset.world_type else None
    ships, people = {}, {}
    afoot = ruleset.on_foot.allowed and (rng.random() < 0.5 or not ruleset.catalogue)
    first = ruleset.catalogue and rng.choice(ruleset.catalogue)
    for side in (PARTY, ENEMY) if fight else (PARTY,):
        for number in range(rng.randint(not afoot, 2) if first else 0):
            # Like against like, half the time, or the rules for that would seldom come up.
            blueprint = ruleset.blueprint(rng.choice([first, rng.choice(ruleset.catalogue)]))
            uid = f"{side}ship{number}"
            ships[uid] = Vessel(uid, uid, blueprint, ruleset.commission(blueprint), side)
            posts = [post.key for post in ruleset.posts(blueprint)] if side == PARTY else []
            for post in posts[:1] + rng.sample(posts[1:], min(len(posts[1:]), rng.randint(0, 4))):
                name, sheet = f"crew{len(people)}", random_sheet(ruleset, world, rng)
                place = {"ship": uid, "post": post} if fight else {"berths": {uid: post}}
                people[name] = Person(name, name, sheet, **place)
            assert not posts or posts[-1] == ABOARD
        for number in range(rng.randint(1, 3) if afoot else 0):
            uid = f"{side}walker{number}"
            sheet = (
                random_sheet(ruleset, world, rng)
                if side == PARTY
                else rng.choice(ruleset.on_foot.foes(world)).sheet
            )
            people[uid] = Person(uid, uid, sheet, side)
    options = ruleset.options_type(**random_values(ruleset.option_fields, rng))
    stores = {"food": 3, "fuel": 3, "defence": 1}
    setting = Setting(world, stores=stores, credits=10**6, chart=CHART)
    return Scene(ruleset.combat.fight_type() if fight else None, ships, people, options, setting)


def told(result):
    return result.scene, result.events


def unchecked(rules, scene, command, dice):
    """A move without the menu that would check it, which is most of its cost."""
    rules.resolve(play := rules.play_type(scene, dice), command)
    rules.carry_on(play)
    return play


def player_of(scene):
    everyone = [*scene.ships.values(), *scene.people.values()]
    return Viewer(
        visible=frozenset(each.id for each in everyone if not each.hidden),
        known=frozenset(each.id for each in everyone if each.side == PARTY),
    )


def legal(rules, scene, actor, viewer=ALL_SEEING):
    return [move for move in rules.offers(scene, actor, viewer) if not move.barred]


def random_command(rules, scene, rng):
    actor = rng.choice(rules.awaited(scene))
    if rng.random() < 0.4:
        return rules.default_move(scene, actor)
    move = rng.choice(legal(rules, scene, actor))
    return Command(actor, move.key, rng.choice(move.choices).inputs)


def random_play(ruleset, seed, steps, change=lambda scene: scene):
    """Yields each settled scene, with the events that led to it."""
    rng, dice, rules = random.Random(seed), SeededDice(seed), ruleset.combat
    scene = change(random_scene(ruleset, rng))
    for offer in rules.rulings(scene):
        if not offer.barred and rng.random() < 0.5:
            scene = ruleset.act(scene, offer, random_values(offer.fields, rng), dice).scene
    scene, events = told(rules.settle(scene, dice))
    for _step in range(steps):
        yield scene, events
        if rules.progress(scene).result:
            return
        if rng.random() < 0.04:
            scene, events = told(
                rules.settle(rules.skip(scene, rng.choice(rules.awaited(scene))), dice)
            )
            continue
        scene, events = told(rules.play(scene, random_command(rules, scene, rng), dice))
        # As the app does, which loads the scene afresh for every move.
        living = {uid: each for uid, each in scene.people.items() if not (each.dead and each.ship)}
        scene, more = told(rules.settle(replace(scene, people=living), dice))
        events += more


def rolls_in(events):
    return [step for event in events for step in event.working if isinstance(step, Roll)]
