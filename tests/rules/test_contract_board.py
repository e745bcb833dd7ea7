"""What every ruleset promises of its board, of edges and of rulings."""

import random
from itertools import islice

import pytest
from msgspec.structs import replace

from rules.core.conditions import CLAIMED, ORIGINS, Condition
from rules.core.scene import PARTY
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import SeededDice
from rules.engine.actions import Command
from rules.engine.rulings import Effect, impose
from tests.support.contract import (
    each_game,
    has_ranges,
    legal,
    particular,
    player_of,
    random_play,
)
from tests.support.soundness import check_sound


def under_way(ruleset, seeds=8, steps=24, every=3):
    for seed in range(seeds):
        for scene, _events in islice(random_play(ruleset, seed, steps), 0, None, every):
            if not ruleset.combat.progress(scene).result:
                yield scene


def opened(rules, scene, seed=0):
    return rules.play_type(scene, SeededDice(seed))


@each_game()
def test_every_target_has_a_token_and_a_band_leads_to_a_move_that_exists(ruleset):
    rules, targets, ways = ruleset.combat, 0, 0
    for scene in under_way(ruleset):
        for eye in rules.awaited(scene)[:3]:
            board = rules.board(scene, ALL_SEEING, eye)
            placed = [each.id for each in board.tokens]
            assert len(set(placed)) == len(placed)
            assert set(placed) <= set(rules.bodies(scene))
            moves = {each.key: each for each in legal(rules, scene, eye)}
            aimed = {e.inputs.get(move.aim) for move in moves.values() for e in move.choices}
            assert aimed & set(rules.bodies(scene)) <= set(placed)
            targets += bool(aimed & set(placed))
            for band in (each for each in board.bands if each.move in moves):
                choices = moves[band.move].choices
                assert any(band.inputs.items() <= each.inputs.items() for each in choices)
                ways += 1
    assert targets
    assert ways or not has_ranges(ruleset)


@each_game(has_ranges)
def test_a_token_that_the_gm_drops_on_a_band_leaves_the_fight_sound(ruleset):
    rules, rng, moved = ruleset.combat, random.Random(1), 0
    for scene in under_way(ruleset):
        board = rules.board(scene, ALL_SEEING, rules.awaited(scene)[0])
        token = rng.choice(board.tokens)
        for band in (each for each in board.bands if each.key and token not in each.tokens):
            try:
                rules.place(play := opened(rules, scene), token.id, band.key)
            except Refusal:
                continue
            assert play.events
            rules.carry_on(play)
            check_sound(ruleset, play.scene, play.events)
            moved += play.scene != scene
    assert moved


@each_game()
def test_an_attack_tells_the_board_who_shot_at_whom_and_whether_it_hit(ruleset):
    shots = set()
    for seed in range(10):
        for scene, events in random_play(ruleset, seed, 50):
            for shot in filter(None, (each.shot for each in events)):
                assert {shot.by, shot.at} <= {*scene.ships, *scene.people}
                shots.add((scene.actor(shot.by).side == PARTY, shot.hit))
    assert len(shots) == 4


def with_edge(rules, scene, actor, edge):
    held = scene.actor(actor).conditions | {CLAIMED: replace(edge, once=True)}
    (play := opened(rules, scene)).set_conditions(actor, held)
    return play.scene


@each_game()
def test_an_edge_moves_the_odds_is_named_in_the_log_and_lasts_one_roll(ruleset):
    """`ROLLED_LATER` holds the moves whose dice fall in a later phase."""
    rules, later = ruleset.combat, particular(ruleset, "ROLLED_LATER", ())
    edges = [Condition(edge=1), Condition(edge=-1)]
    edges += [Condition(modifier=3), Condition(modifier=-3)] * ruleset.takes_modifiers
    swayed = set()
    for scene in under_way(ruleset, seeds=5):
        actor = rules.awaited(scene)[0]
        plain = {
            (move.key, *choice.inputs.items()): choice.odds
            for move in legal(rules, scene, actor)
            for choice in move.choices
        }
        for edge in edges:
            edged = with_edge(rules, scene, actor, edge)
            for move in legal(rules, edged, actor):
                choice = move.choices[0]
                before = plain.get((move.key, *choice.inputs.items()))
                if not before or choice.odds.chance == pytest.approx(before.chance):
                    continue
                # An enemy's attack may be shown as the party's chance to evade it.
                if scene.actor(actor).side == PARTY:
                    assert (choice.odds.chance > before.chance) == (edge.edge + edge.modifier > 0)
                swayed.add((edge, scene.actor(actor).side == PARTY))
                if move.key not in later:
                    command = Command(actor, move.key, choice.inputs)
                    rules.resolve(play := opened(rules, edged), command)
                    assert CLAIMED not in play.scene.actor(actor).conditions, move.key
                    said = (p for e in play.events for text in e.texts() for p in text.walk())
                    assert ORIGINS[CLAIMED] in said, move.key
    assert swayed == {(edge, party) for edge in edges for party in (True, False)}


@each_game()
def test_an_edge_outlasts_a_move_that_rolls_nothing(ruleset):
    rules, kept = ruleset.combat, 0
    for scene in under_way(ruleset, seeds=4):
        actor = rules.awaited(scene)[0]
        edged = with_edge(rules, scene, actor, Condition(edge=1))
        for move in legal(rules, edged, actor):
            command = Command(actor, move.key, move.choices[0].inputs)
            rules.resolve(play := opened(rules, edged), command)
            if not any(each.working for each in play.events):
                assert play.scene.actor(actor).conditions, move.key
                kept += 1
    assert kept


@each_game()
def test_a_ruling_hurts_and_mends_within_the_rules_bounds(ruleset):
    rules, rng, hurt, mended = ruleset.combat, random.Random(2), 0, 0
    for scene in under_way(ruleset):
        body, play = rng.choice(rules.bodies(scene)), opened(rules, scene)
        health = [rules.health(scene, body)]
        for effect in ({"damage": rng.choice(["1", "2d6", "500"])}, {"healing": "999"}):
            impose(rules, play, Effect((body,), **effect), "gm")
            health.append(rules.health(play.scene, body))
        rules.carry_on(play)
        check_sound(ruleset, play.scene, play.events)
        assert rules.progress(play.scene).result or rules.awaited(play.scene)
        if None not in health:
            assert health[0] >= health[1] <= health[2]
            hurt, mended = hurt + (health[0] > health[1]), mended + (health[1] < health[2])
    assert hurt > 10
    assert mended > 5


@each_game()
def test_a_ruling_on_an_enemy_tells_the_players_none_of_its_figures(ruleset):
    rules, told = ruleset.combat, 0
    for scene in under_way(ruleset, seeds=4, steps=1):
        viewer = player_of(scene)
        for body in (e for e in rules.bodies(scene) if scene.actor(e).side != PARTY):
            impose(rules, play := opened(rules, scene), Effect((body,), "1", "1"), "gm")
            for event in filter(viewer.witnesses, play.events):
                seen = [each for each in event.working if viewer.is_in(each.audience)]
                assert not any(
                    "before" in getattr(each, "text", event.text).params for each in seen
                )
                told += 1
    assert told


@each_game()
def test_a_condition_of_one_round_wears_off_when_its_phase_comes_round_again(ruleset):
    rules, ended = ruleset.combat, 0
    for scene in under_way(ruleset, seeds=6, steps=1):
        body, (number, phase) = rules.bodies(scene)[0], rules.moment(scene)
        effect = Effect((body,), condition=Condition("Dazzled"), rounds=1)
        impose(rules, play := opened(rules, scene), effect, "gm")
        scene = play.scene
        while rules.moment(scene) < (number + 1, phase) and (awaited := rules.awaited(scene)):
            assert scene.actor(body).conditions
            scene = rules.settle(rules.skip(scene, awaited[0]), SeededDice(0)).scene
        if rules.awaited(scene):
            assert not scene.actor(body).conditions
            ended += 1
    assert ended
