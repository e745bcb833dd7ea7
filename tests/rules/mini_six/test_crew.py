"""Initiative, posts, smart vehicles, the sheet and the default move."""

import random
from collections import Counter

from msgspec.structs import replace

from campaigns import words
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice, SeededDice
from rules.engine.actions import Command
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.fight import DODGING, MEDIUM, POINT_BLANK, Fight
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.sheet import Sheet
from tests.rules.mini_six.support import (
    RULES,
    choice,
    fight,
    fire,
    person,
    play,
    vehicle,
    wait,
    working,
)
from tests.support.contract import legal


def attack_of(scene, actor, key="fire-1"):
    detail = map(words.plain, choice(scene, actor, key, plan="once").detail)
    return next(each for each in detail if each.startswith("Attack"))


def test_pilots_roll_agility_for_initiative_and_a_fight_starts_at_medium_range():
    scene = fight("car", "car", person(agility="2D")).with_fight(Fight())

    def opened(*faces):
        return RULES.settle(scene, ListedDice(faces)).scene

    assert RULES.awaited(opened(5, 5, 3, 3, 3)) == ["ann"]
    assert RULES.awaited(opened(4, 4, 3, 3, 3)) == ["theirs"]
    assert [RULES.awaited(opened(4, 5, 3, 3, 3, lot)) for lot in (1, 2)] == [["theirs"], ["ann"]]
    assert RULES.board(opened(5, 5, 3, 3, 3), ALL_SEEING).lanes[0].at == MEDIUM


def test_a_vehicle_is_handled_with_its_own_skill_and_a_turret_with_gunnery():
    sheet = {"mecha": "3D", "gunnery": "2D", "wounds": "wounded"}
    assert attack_of(fight("mecha", "mecha", person(**sheet)), "ann") == (
        "Attack 6D (Mecha 6D · Wounds −1D · Manoeuvrability +1D)"
    )
    gunner = person(post="gunner-1", **sheet)
    assert attack_of(fight("tank", "tank", gunner), "ann") == "Attack 4D (Gunnery 5D · Wounds −1D)"


def test_the_unnamed_crew_works_empty_posts_while_there_are_hands():
    assert attack_of(fight("star-yacht", "mecha", person(gunnery="5D")), "ann") == "Attack 4D"
    full = fight("star-yacht", "mecha", person(), person("bo", "aboard"))
    assert "fire-1" not in [each.key for each in legal(RULES, full, "ann")]
    scene = play(full, "bo", "take-post", post="gunner-1")[0]
    assert RULES.awaited(scene) == ["ann"]
    assert RULES.awaited(wait(scene, 2)) == ["ann", "bo"]


def test_missing_crew_and_the_gms_dice_change_every_roll():
    ours = vehicle("ours", "galleon", Hull(missing=1, modifier=3))
    assert attack_of(fight(ours, "galleon"), "ours") == (
        "Attack 6D (Crew 4D · Short-handed −1D · From the GM +3D)"
    )


def test_a_smart_vehicle_carries_on_when_its_pilot_is_down_or_away():
    alone = "Attack 5D+2 (Autopilot 2D · Manoeuvrability +3D+2)"
    for pilot in (person(wounds="incapacitated"), person(post="aboard")):
        scene = fight("star-fighter", "mecha", pilot)
        assert (RULES.awaited(scene), attack_of(scene, "ours")) == (["ours"], alone)
    dead = replace(fight("star-fighter", "mecha", person()), people={})
    empty = fight(vehicle("ours", "star-fighter", Hull(missing=1)), "mecha")
    assert attack_of(dead, "ours") == attack_of(empty, "ours") == alone


def test_any_other_drifts_undefended_until_someone_takes_the_helm():
    crew = person(wounds="incapacitated"), person("bo", "aboard")
    scene = fight("car", "tank", *crew, stance=DODGING)
    assert [each.key for each in legal(RULES, scene, "bo")] == ["end-turn", "take-post"]
    drifting = play(scene, "bo", "end-turn")[0]
    assert "no dodge: 10" in working(fire(drifting, *[1] * 4, actor="theirs", target="ours")[1])
    taken = play(scene, "bo", "take-post", post="pilot")[0]
    assert [each.post for each in taken.people.values()] == ["aboard", "pilot"]


def test_the_sheet_adds_a_skill_to_its_attribute():
    sheet = Sheet(wit="2D+2", repair="1D+2", wounds="wounded")

    def expression(*args):
        return next(c.expression for c in RULESET.sheet_checks(sheet, *args) if c.key == "repair")

    assert [expression(), expression(-2, 1), expression(0, -1)] == ["3D+1", "4D+1-2", "2D+1"]


def test_by_default_the_armed_close_in_the_unarmed_run_and_nobody_rams():
    assert RULES.default_move(fight("mecha", "car"), "ours").move == "close"
    assert RULES.default_move(fight("car", "mecha"), "ours").move == "flee"
    scene = fight("car", "car", band=POINT_BLANK)
    pursuit = scene.with_fight(replace(scene.fight, quarry="enemy"))
    assert RULES.default_move(pursuit, "ours").move == "dodging"


def duels(runs, enemy):
    start = fight("star-fighter", "star-fighter", person()).with_fight(Fight())
    dice, outcomes = SeededDice(1), Counter()
    for _run in range(runs):
        scene = RULES.settle(start, dice).scene
        while (awaited := RULES.awaited(scene)) and scene.fight.round < 30:
            choose = enemy if awaited[0] == "theirs" else RULES.default_move
            RULES.resolve(made := RULES.play_type(scene, dice), choose(scene, awaited[0]))
            scene = RULES.settle(made.scene, dice).scene
        outcomes[RULES.progress(scene).outcome] += 1
    return outcomes["won"] / (outcomes["won"] + outcomes["lost"] + outcomes["escaped"])


def test_a_mirror_fight_is_even_and_the_default_beats_random_play():
    rng = random.Random(1)

    def at_random(scene, actor):
        move = rng.choice(legal(RULES, scene, actor))
        return Command(actor, move.key, rng.choice(move.choices).inputs)

    assert 0.43 < duels(400, RULES.default_move) < 0.57
    assert duels(150, at_random) >= 0.75
