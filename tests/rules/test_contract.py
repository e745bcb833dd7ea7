"""What every ruleset promises of random play, of secrets and of its own description.

The files beside it cover actions and endings, and tests/combat/test_contract.py the database.
"""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, PARTY, Person, Vessel
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice, SeededDice, parse
from rules.engine.actions import Command
from rules.engine.fields import DiceCode, Number
from rules.engine.pages import PLACES, offers_in
from tests.support.contract import (
    DEFINED,
    each_game,
    has_ships,
    legal,
    particular,
    player_of,
    random_play,
    random_scene,
    random_values,
    seeds,
    told,
)
from tests.support.soundness import check_sound


@each_game()
def test_random_play_never_crashes_stalls_or_breaks_a_bound(ruleset):
    rules = ruleset.combat
    for seed in seeds(ruleset, 30):
        moments = Counter()
        for scene, events in random_play(ruleset, seed, 120):
            check_sound(ruleset, scene, events)
            assert told(rules.settle(scene, ListedDice([]))) == (scene, [])
            progress = rules.progress(scene)
            moments[progress.moment] += 1
            assert progress.result or rules.awaited(scene)
            assert bool(progress.result) == bool(progress.outcome)
            assert set(rules.awaited(scene)) <= set(rules.actors(scene))
            for actor in rules.awaited(scene)[:2]:
                moves = legal(rules, scene, actor)
                assert moves
                assert all(move.choices for move in moves)
        assert max(moments.values()) < 80, "One phase took most of the fight."
        check_sound(ruleset, *told(rules.finish(scene, SeededDice(seed))))


@each_game()
def test_an_illegal_move_is_refused_with_its_rule_and_rolls_nothing(ruleset):
    rules, barred = ruleset.combat, 0
    for seed in seeds(ruleset, 6):
        for scene, _events in random_play(ruleset, seed, 25):
            for actor in rules.actors(scene)[:3]:
                moves = rules.offers(scene, actor, ALL_SEEING)
                attempts = [(Command(actor, "dance"), None)]
                attempts += [
                    (Command(actor, move.key), move.barred) for move in moves if move.barred
                ][:2]
                attempts += [
                    (Command(actor, move.key, {"no": "such"}), move.barred) for move in moves[:1]
                ]
                for command, reason in attempts:
                    with pytest.raises(Refusal) as refused:
                        rules.play(scene, command, ListedDice([]))
                    assert reason in (None, refused.value.reason)
                    barred += bool(reason)
    assert barred


def as_a_player(ruleset, scene, viewer):
    rules = ruleset.combat
    own = [uid for uid in rules.actors(scene) if scene.actor(uid).side == PARTY]
    return (
        [(rules.offers(scene, actor, viewer), rules.status(scene, actor)) for actor in own],
        [rules.card(scene, uid, viewer) for uid in rules.bodies(scene) if viewer.sees(uid)],
        [rules.board(scene, viewer, eye) for eye in ("", *own[:2])],
        rules.progress(scene),
    )


@each_game()
def test_a_players_view_does_not_depend_on_an_enemys_hidden_figures(ruleset):
    public, changed = particular(ruleset, "PUBLIC", ()), 0

    def nudged(figures, fields, least):
        # A blueprint holds a dice code as its pips.
        numbers = [
            each.key
            for each in fields
            if isinstance(each, Number | DiceCode) and each.key not in public
        ]
        if ruleset in DEFINED:
            held = getattr(figures, "values", {})
            more = {e.key: held.get(e.key, e.default) + 2 for e in fields if isinstance(e, Number)}
            return replace(figures, values=held | more) if hasattr(figures, "values") else figures
        return replace(
            figures,
            **{
                key: getattr(figures, key) + 2
                for key in numbers
                if getattr(figures, key, 0) >= least
            },
        )

    for seed in seeds(ruleset, 12):
        for scene, _events in random_play(ruleset, seed, 20):
            ships = {
                uid: replace(
                    each,
                    hull=nudged(each.hull, ruleset.hull_fields, 1),
                    blueprint=nudged(each.blueprint, ruleset.refit_fields, 1),
                )
                for uid, each in scene.ships.items()
                if each.side == ENEMY
            }
            people = {
                uid: replace(each, sheet=nudged(each.sheet, ruleset.starting_fields(None), 1))
                for uid, each in scene.people.items()
                if each.side == ENEMY and ruleset in DEFINED
            }
            other = replace(scene, ships=scene.ships | ships, people=scene.people | people)
            viewer, rules = player_of(scene), ruleset.combat
            if rules.actors(other) != rules.actors(scene):
                # More health has stood one of them up again, which is plain to see.
                continue
            assert as_a_player(ruleset, other, viewer) == as_a_player(ruleset, scene, viewer)
            changed += other != scene
    assert changed


@each_game()
def test_a_hidden_enemy_is_in_nothing_that_a_player_gets(ruleset):
    def with_a_lurker(scene):
        if not ruleset.catalogue:
            lurker = Person(
                "lurker", "lurker", ruleset.on_foot.foes(None)[0].sheet, ENEMY, hidden=True
            )
            return scene.with_person(lurker)
        blueprint = ruleset.blueprint(ruleset.catalogue[0])
        lurker = Vessel(
            "lurker", "lurker", blueprint, ruleset.commission(blueprint), ENEMY, hidden=True
        )
        return replace(scene, ships=scene.ships | {"lurker": lurker})

    for seed in seeds(ruleset, 12):
        for scene, events in random_play(ruleset, seed, 40, with_a_lurker):
            viewer = player_of(scene)
            assert "lurker" not in repr(as_a_player(ruleset, scene, viewer))
            for event in filter(viewer.witnesses, events):
                assert not any("lurker" in words.plain(text, viewer) for text in event.texts())


@each_game()
def test_random_life_between_fights_never_crashes_or_breaks_a_bound(ruleset):
    for seed in seeds(ruleset, 8):
        rng, dice = random.Random(seed), SeededDice(seed)
        scene = random_scene(ruleset, rng, fight=False)
        for _step in range(120):
            subject = rng.choice([*PLACES, *scene.people, *scene.ships, *scene.ships])
            viewer = rng.choice([ALL_SEEING, player_of(scene)])
            deeds = list(offers_in(ruleset.page(scene, subject, viewer)))
            assert len({each.key for each in deeds}) == len(deeds)
            assert all(re.fullmatch(r"[-\w]+", each.key, re.ASCII) for each in deeds)
            if open_deeds := [each for each in deeds if not each.barred]:
                deed = rng.choice(open_deeds)
                with suppress(Refusal):
                    done = ruleset.act(scene, deed, random_values(deed.fields, rng), dice)
                    assert deed.takes_time or not done.hours
                    scene = done.scene
                    check_sound(ruleset, scene, done.events)
            if rng.random() < 0.15:
                hours = rng.choice([1, 3, 30])
                scene, events = told(ruleset.pass_time(scene, hours))
                scene = replace(
                    scene, setting=replace(scene.setting, hour=scene.setting.hour + hours)
                )
                check_sound(ruleset, scene, events)


@each_game(has_ships)
def test_a_player_is_offered_the_wait_for_a_repair_and_it_is_marked_as_taking_time(ruleset):
    """Only a marked deed becomes a request to the GM, whose clock it is."""
    waits = 0
    for seed in seeds(ruleset, 12):
        rng, dice = random.Random(seed), SeededDice(seed)
        *_earlier, (scene, _events) = random_play(ruleset, seed, 80)
        crew = [each for each in scene.people.values() if each.side == PARTY]
        scene = replace(
            ruleset.combat.finish(scene, dice).scene,
            fight=None,
            people={e.id: replace(e, ship="", post="", berths={e.ship: e.post}) for e in crew},
        )
        viewer = player_of(scene)
        for ship in [uid for uid, each in scene.ships.items() if each.side == PARTY] * 15:
            offered = offers_in(ruleset.page(scene, ship, viewer))
            if not (deeds := [each for each in offered if not each.barred]):
                continue
            deed = rng.choice(deeds)
            with suppress(Refusal):
                done = ruleset.act(scene, deed, random_values(deed.fields, rng), dice)
                scene = done.scene
                if done.hours:
                    assert deed.takes_time, deed.key
                    assert viewer.is_in(deed.by), deed.key
                    scene = ruleset.pass_time(scene, done.hours).scene
                    later = offers_in(ruleset.page(scene, ship, viewer))
                    assert "wait" not in [each.key for each in later], "The wait was too short."
                    waits += 1
    assert waits


@each_game()
def test_what_it_describes_matches_what_it_stores(ruleset):
    world = ruleset.world_type() if ruleset.world_type else None
    for fields, struct in (
        (ruleset.option_fields, ruleset.options_type()),
        (ruleset.sheet_fields, ruleset.sheet_type()),
    ):
        assert {each.key: each.default for each in fields} == {
            each.key: getattr(struct, each.key) for each in fields
        }
    assert all(each.help for each in ruleset.option_fields), "Each house rule is explained."
    assert all(
        parse(each.expression).check for each in ruleset.sheet_checks(ruleset.new_sheet({}, world))
    )
    for design in ruleset.catalogue:
        assert design.ruleset == ruleset.id
        assert design.stats.keys() == {each.key for each in ruleset.design_fields}
        assert all(
            each.keys() == {field.key for field in ruleset.weapon_fields} for each in design.weapons
        )
        blueprint = ruleset.blueprint(design)
        ship = Vessel("ship", "Ship", blueprint, ruleset.commission(blueprint))
        assert ruleset.overridden(ship) == ship.hull
        assert not ruleset.unfit(ship)
        assert not ruleset.lost(ship)
        assert ruleset.harm(ship) == 0
        assert 1 <= ruleset.outline(blueprint).size <= 5
