import re

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import characters, founding, membership
from campaigns.models import Entry
from combat import encounters, moves, roster, rulings
from combat.models import Attempt, PendingRoll
from ships import fleet
from ships.models import Design
from tests.support.forms import filled
from tests.support.table import D20, refusal, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def fight(table):
    table.fight()
    return table


def test_a_player_sees_chances_reasons_and_who_is_awaited(fight):
    assert "70% Offensive manoeuvre Needs 7+" in fight.text("iria", "combat", fight.combat)
    waiting = fight.text("okoro", "combat", fight.combat)
    assert "Waiting for Iria of Wayfarer" in waiting
    assert "Open fire Not until the gunners' phase" in waiting


def test_only_their_player_or_the_gm_acts_for_someone(fight):
    with pytest.raises(PermissionDenied):
        fight.play("okoro", fight.pilot, "pass")
    fight.play("gm", fight.pilot, "pass")
    assert set(fight.awaited) == {fight.pilot, fight.gunner}


def test_a_move_for_a_passed_turn_is_refused_but_a_teammates_move_is_no_conflict(fight):
    pilots = fight.stage.combat.turn
    fight.to_the_gunners()
    gunners = fight.stage.combat.turn
    fight.play("iria", fight.pilot, "pass")
    assert "turn has passed" in refusal(
        moves.play, fight.by("okoro"), fight.combat, pilots, fight.shot()
    )
    moves.play(fight.by("okoro", 15, 4), fight.combat, gunners, fight.shot())
    assert fight.hull(fight.enemy).structure == 7


@pytest.mark.parametrize("how", ["benched", "dead", "removed", "deleted", "ashore"])
@pytest.mark.sqlite_will_do
def test_nothing_waits_for_someone_who_is_gone(fight, how):
    if how == "removed":
        membership.remove(fight.by(), fight.members["iria"].uid, True)
    elif how == "deleted":
        characters.remove(fight.by(), fight.pilot)
    elif how == "ashore":
        fleet.assign(fight.by(), fight.ship, fight.pilot, "")
    else:
        characters.edit(fight.by(), fight.pilot, {}, status=how)
    assert fight.awaited == [fight.gunner]
    if how != "removed":
        fight.undo()
        assert fight.awaited == [fight.pilot]


def test_the_gm_moves_on_and_plays_the_enemy_phase_in_one_step(table):
    table.fight(enemies=3)
    for _phase in range(2):
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    moves.play_defaults(table.by("gm", 2, 6, 19, 2, 5), table.combat, table.stage.combat.turn)
    assert (table.hull(table.ship).structure, table.stage.scene.fight.round) == (48 - 3 - 2, 2)
    assert table.awaited == [table.pilot]


def test_damage_and_fuel_stay_and_shields_recover(fight):
    damage = {"structure": 30, "shields": 1, "shields_up": True, "fuel": "d4", "modifier": 3}
    fleet.override(fight.by(), fight.ship, damage, {})
    encounters.end(fight.by(), fight.combat)
    hull = fight.hull(fight.ship)
    assert (hull.structure, hull.fuel, hull.shields, hull.shields_up, hull.modifier) == (
        30,
        "d4",
        48,
        False,
        0,
    )
    assert "Structure 30/48" in fight.text("iria", "fleet")


def test_an_override_to_zero_destroys_and_a_wreck_cannot_fight(fight):
    fleet.override(fight.by("gm", 19, 4), fight.ship, {"structure": 0}, {})
    assert "The party is beaten" in fight.text("iria", "combat", fight.combat)
    assert "Repairs take 4 days and 6,000 credits" in fight.text("iria", "fleet")
    again = roster.prepare(fight.by(), "Again", "starships-d20", [fight.ship])
    roster.add_enemies(fight.by(), again, "tethys", "Spy")
    assert "no structure left" in refusal(encounters.begin, fight.by(), again)


def test_combatants_come_and_go(fight):
    roster.add_enemies(fight.by(), fight.combat, "tethys", "Raider", 2)
    assert [ship.name for ship in fight.stage.ships.values()][1:] == [
        "Raider",
        "Raider 2",
        "Raider 3",
    ]
    for ship in list(fight.stage.ships)[1:]:
        assert fight.stage.combat.running
        roster.take_out(fight.by(), fight.combat, ship)
    assert "holds the field" in fight.text("iria", "combats")


@pytest.mark.sqlite_will_do
def test_two_fights_run_and_undo_apart(table):
    first, first_pilot = table.fight("Wayfarer"), table.pilot
    table.to_the_gunners()
    passed = table.last
    table.fight("Magpie")
    table.to_the_gunners()
    table.undo(passed)
    assert table.stage.scene.fight.phase == "gunners"
    table.combat = first
    assert table.awaited == [first_pilot]
    assert "Magpie" not in table.panels("iria", "combat", first)["log"]


@pytest.mark.parametrize(
    ("verdict", "phase"), [("works", "gunners"), ("fails", "gunners"), ("refused", "pilots")]
)
def test_something_else_goes_to_the_gm(fight, verdict, phase):
    fight.post("iria", "something_else", fight.combat, fight.pilot, text="Vent the cargo")
    assert "Vent the cargo Judge" in fight.text("gm", "combat", fight.combat)
    fight.post(
        "gm", "judge", fight.combat, Attempt.objects.get().uid, verdict=verdict, reply="So be it"
    )
    assert fight.stage.scene.fight.phase == phase
    assert "So be it" in fight.text("okoro", "combat", fight.combat)


def with_real_dice(fight):
    fight.to_the_gunners()
    turn = fight.stage.combat.turn
    moves.play(fight.by("okoro"), fight.combat, turn, fight.shot(), own_dice=True)
    return lambda faces: moves.give_faces(
        fight.by("okoro"), fight.combat, turn, fight.gunner, faces
    )


@pytest.mark.sqlite_will_do
def test_real_dice_are_asked_for_as_the_move_needs_them(fight):
    type_in = with_real_dice(fight)
    assert "Roll 1d20" in fight.text("okoro", "combat", fight.combat)
    assert "cannot show 21" in refusal(type_in, "21")
    type_in("15")
    assert "Roll 1d4" in fight.text("okoro", "combat", fight.combat)
    assert "waits for its dice" in refusal(fight.play, "okoro", fight.gunner, "pass")
    type_in("4")
    assert fight.hull(fight.enemy).structure == 7
    told = text_of(fight.panels("iria", "combat", fight.combat)["log"])
    folded, working = told.split("working")[:2]
    assert (folded.count("real dice"), working.count("real dice")) == (1, 2)


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_giving_up_real_dice_is_logged_with_the_faces(fight, by_the_gm):
    with_real_dice(fight)("15")
    if by_the_gm:
        encounters.move_on(fight.by(), fight.combat, fight.stage.combat.turn)
    else:
        moves.give_up(fight.by("okoro"), fight.combat, fight.stage.combat.turn, fight.gunner)
    assert not PendingRoll.objects.exists()
    assert "with the move unfinished 15 real dice" in fight.text("iria", "combat", fight.combat)


def test_real_dice_in_a_fight_need_the_gms_leave(fight):
    founding.change_settings(fight.by(), typed_dice=False)
    assert "not allowed" in refusal(with_real_dice, fight)


def test_an_undo_logs_the_real_dice_that_it_sweeps_away(fight):
    type_in = with_real_dice(fight)
    passed = fight.last
    type_in("19")
    fight.undo(Entry.objects.get(number=passed.number - 1))
    assert "with the move unfinished 19 real dice" in fight.text("iria", "combat", fight.combat)


def test_a_move_withdraws_an_idea_and_leaves_no_action_for_another(fight):
    fight.to_the_gunners()
    rulings.attempt(fight.by("okoro"), fight.combat, fight.gunner, "Vent the cargo")
    fight.play("okoro", fight.gunner, "pass")
    assert Attempt.objects.get().archived
    assert "Already acted" in refusal(
        rulings.attempt, fight.by("okoro"), fight.combat, fight.gunner, "More"
    )


def test_an_override_is_in_the_fights_own_log(fight):
    fleet.override(fight.by(), fight.ship, {"structure": 7}, {})
    log = fight.panels("iria", "combat", fight.combat)["log"]
    assert "sets Structure for <b>Wayfarer</b>: 48 → 7" in log


def test_a_player_on_another_page_is_called_to_a_live_fight_that_waits_for_them(table):
    def called(who):
        return "Ambush of Wayfarer" in table.panels(who, "crew")["summons"]

    table.fight()
    assert [called(who) for who in ("iria", "okoro", "gm")] == [True, False, False]
    table.to_the_gunners()
    assert called("okoro")
    assert "Ambush" not in table.panels("okoro", "combat", table.combat)["summons"]


@pytest.mark.sqlite_will_do
def test_the_bright_button_is_the_default_move_and_never_a_jump(table):
    table.fight()
    for _move in range(8):
        stage = table.stage
        command = stage.rules.default_move(stage.scene, table.awaited[0])
        panel = table.panels("gm", "combat", table.combat, actor=command.actor)["moves"]
        forms = re.findall(r'<form id="move-([^"]+)"([^>]*)>', panel)
        shown = [name for name, attributes in forms if "hidden" not in attributes]
        assert shown == [f"{command.actor}-{command.move}"]
        assert "jump" not in command.move
        moves.play(table.by(), table.combat, stage.combat.turn, command)


def test_the_enemy_offered_first_is_armed(table):
    combat = roster.prepare(table.by(), "Ambush", D20, [])
    chosen = filled(table.client("gm").get(table.url("add_enemies", combat)))["design"]
    assert Design.objects.get(slug=chosen).weapons
