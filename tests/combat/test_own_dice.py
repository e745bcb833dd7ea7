"""The GM rolls for those whom they play, and a player is never asked to."""

import pytest

from campaigns import characters
from combat import encounters, moves, roster
from combat.models import PendingRoll
from rules.engine.actions import Command
from ships import fleet, shipyard
from tests.campaigns.test_real_dice import asked, send, typed
from tests.support.table import Table

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SUNS, SIMULACRES = "fading-suns", "simulacres"


def manned(table, ruleset, design, post):
    ship = shipyard.buy(table.by(), design, "Psalm", free=True)
    ada = characters.create(table.by("iria"), {ruleset: {}}, name="Ada")
    fleet.assign(table.by("iria"), ship, ada, post)
    return ship, ada


def test_the_dodge_and_armour_of_a_target_with_no_sheet_are_the_gms_to_roll():
    table = Table([SUNS])
    ship, _ada = manned(table, SUNS, "suns-fighter", "gunner-1")

    def strafe(who, *faces):
        shot = {"target": "A sentry", "shots": 1, "range": 0, "armour": 2, "dodge": 1}
        where = SUNS, ship, "strafe-gunner-1-0"
        return send(table, who, "action", *where, faces=faces, key=who, **shot)

    wounds = " ".join("1" * 11)
    assert "gm Roll 1d20" in asked(strafe("gm", "6"))
    assert "gm Roll 2d6" in asked(strafe("gm", "6", "19", wounds))
    assert "Ada Roll" in asked(strafe("iria", "6"))


def test_the_gm_rolls_for_a_stock_gunner():
    table = Table([SIMULACRES])
    ship, _ada = manned(table, SIMULACRES, "simulacres-fighter", "pilot")
    table.combat = roster.prepare(table.by(), "Toll", SIMULACRES, [ship])
    roster.add_enemies(table.by(), table.combat, "simulacres-freighter")
    encounters.begin(table.by(), table.combat)
    while (phase := table.stage.scene.fight.phase) != "salvo":
        table.play("gm", table.awaited[0], "ready" if phase == "speed" else "hold")
    (foe,), turn = table.awaited, table.stage.combat.turn
    shot = Command(foe, "fire", {"guns": "all", "target": ship})
    moves.play(table.by(), table.combat, turn, shot, own_dice=True)
    assert PendingRoll.objects.get().count == 2
    moves.give_faces(table.by(), table.combat, turn, foe, "6 5")
    assert typed(table) == [6, 5]
