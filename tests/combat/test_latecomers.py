"""A ship that is sent into a fight with nobody aboard, and those who join her."""

import pytest

from campaigns import characters
from combat import encounters, roster
from rules.registry import RULESETS
from ships import fleet, shipyard
from ships.models import Crew, Ship
from tests.support.table import D20, TINY, Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
EMPTY = "Nobody is aboard Wayfarer"


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_gm_is_warned_of_an_empty_ship_and_a_player_can_join_her(ruleset):
    table = Table([ruleset.id])
    armed = (each for each in ruleset.catalogue if ruleset.outline(ruleset.blueprint(each)).guns)
    design = next(armed).slug
    ship = shipyard.buy(table.by(), design, "Wayfarer", free=True)
    iria = characters.create(table.by("iria"), {ruleset.id: {}}, name="Iria")
    table.combat = roster.prepare(table.by(), "Ambush", ruleset.id, [ship])
    roster.add_enemies(table.by(), table.combat, design, "Raider")
    assert EMPTY in table.text("gm", "combat", table.combat)

    if ruleset.id == TINY:
        # Only people hold the field in this game.
        assert "over at once" in refusal(encounters.begin, table.by(), table.combat)
        guard = characters.create(table.by(), {ruleset.id: {}}, name="Guard")
        roster.add_party(table.by(), table.combat, characters=[guard])
    encounters.begin(table.by(), table.combat)
    helm = next(iter(fleet.posts(table.get(Ship, ship))))
    assert f"{table.url('assign', ship)}?post={helm}" in table.page("iria", "combat", table.combat)
    assert "Take a post" not in table.text("okoro", "combat", table.combat)
    table.post("iria", "assign", ship, character=iria, post=helm)
    assert EMPTY not in table.text("gm", "combat", table.combat)
    for _turn in range(12):
        if iria in table.awaited:
            break
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    assert "Your move" in table.text("iria", "combat", table.combat)
    assert iria in table.awaited


def test_a_latecomer_takes_only_an_empty_post_and_then_moves_like_anyone(table):
    table.fight()
    late = table.character("iria", "Late")
    assert "has that post" in refusal(fleet.assign, table.by("iria"), table.ship, late, "pilot-1")
    fleet.assign(table.by("iria"), table.ship, late, "matrix-1")
    assert table.stage.scene.people[late].post == "matrix-1"
    for post in ("gunner-2", ""):
        assert "Change posts there" in refusal(
            fleet.assign, table.by("iria"), table.ship, late, post
        )


@pytest.mark.parametrize(("ruleset", "design"), [(D20, "helix"), (TINY, "tiny-cutter")])
def test_only_hit_points_keep_someone_to_one_fight(ruleset, design):
    table, ships = Table([ruleset]), []
    for player in ("iria", "okoro"):
        ships.append(ship := shipyard.buy(table.by(), design, f"Ship of {player}", free=True))
        character = characters.create(table.by(player), {ruleset: {}}, name=player)
        fleet.assign(table.by(), ship, character, next(iter(fleet.posts(table.get(Ship, ship)))))
        combat = roster.prepare(table.by(), f"Fight of {player}", ruleset, [ship])
        roster.add_enemies(table.by(), combat, design)
        encounters.begin(table.by(), combat)
    reply = table.post("okoro", "assign", ships[0], character=character, post="aboard")
    assert ("is in another fight" in reply.content.decode()) == (ruleset == TINY)
    assert Crew.standing(table.campaign).count() == (2 if ruleset == TINY else 3)


def test_a_secret_ship_is_not_offered_to_a_latecomer(table):
    table.fight()
    table.character("iria", "Late")
    ghost = shipyard.buy(table.by(), "helix", "Ghost", free=True, secret=True)
    roster.add_party(table.by(), table.combat, [ghost])
    assert "Nobody is aboard Ghost" in table.text("gm", "combat", table.combat)
    assert ghost not in table.whole_fight("iria")


def test_remove_is_not_offered_to_those_whom_a_fight_would_refuse(table):
    table.fight()
    address = table.url("remove_character", table.pilot)
    assert address not in table.page("iria", "character", table.pilot)
    assert address in table.page("gm", "character", table.pilot)
    assert "Not during a fight" in table.client("iria").get(address).content.decode()
    removal = table.client("gm").get(table.url("remove_ship", table.ship))
    assert "is in a fight" in removal.content.decode()
    encounters.end(table.by(), table.combat)
    assert address in table.page("iria", "character", table.pilot)
