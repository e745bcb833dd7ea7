"""Cloning encounters, ending them, and the spoils."""

import pytest

from campaigns import founding
from campaigns.models import Character, LedgerLine
from combat import cloning, encounters, roster, spoils
from combat.models import Combat, Combatant
from rules.registry import RULESETS
from ships import fleet, shipyard
from ships.models import Ship
from tests.combat.test_contract import a_fight
from tests.support.forms import filled
from tests.support.table import D20, TINY, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def test_a_clone_of_a_fought_encounter_has_fresh_secret_enemies(table):
    table.fight(enemies=2)
    full = table.hull(table.enemy).structure
    fleet.override(table.by(), table.enemy, {"structure": 1}, {})
    encounters.end(table.by(), table.combat)
    table.combat = cloning.clone(table.by(), table.combat, "Second wave")
    ships = table.stage.scene.ships.values()
    assert [(each.name, each.hull.structure) for each in ships if each.side == "enemy"] == [
        ("Raider 1", full),
        ("Raider 2", full),
    ]
    assert table.ship in table.stage.ships
    assert "Second wave" not in table.page("iria", "combats") + table.page("iria", "chronicle")


@pytest.mark.parametrize(
    ("ending", "words", "outcome"),
    [
        ("enemy-surrenders", "The enemy surrenders", "won"),
        ("party-escapes", "The party escapes", "escaped"),
        ("truce", "The sides agree a truce", "drawn"),
    ],
)
def test_a_fight_ends_in_surrender_escape_or_truce(table, ending, words, outcome):
    table.post("gm", "end_combat", table.fight(), ending=ending)
    assert words in table.text("iria", "combat", table.combat)
    assert table.stage.combat.outcome == outcome


def test_one_screen_awards_credits_experience_cargo_and_a_ship_and_one_undo_takes_all_back(table):
    founding.change_settings(table.by(), rulesets=[D20, TINY])
    table.fight()
    assert "not over" in refusal(spoils.award, table.by(), table.combat, 5)
    encounters.end(table.by(), table.combat, "enemy-surrenders")
    form = filled(table.page("gm", "spoils", table.combat))
    given = {
        "credits": 900,
        "experience": 2,
        "cargo": "Ore",
        "quantity": 4,
        "captured": table.enemy,
    }
    table.post("gm", "spoils", table.combat, **form | given)
    assert table.credits == sum(LedgerLine.objects.values_list("amount", flat=True)) == 60_900
    assert table.get(Character, table.gunner).state[TINY]["xp"] == 2
    assert "Ore × 4" in table.text("iria", "ship", table.ship)
    assert "Raider" in table.text("iria", "fleet")
    table.undo()
    assert (table.credits, table.get(Ship, table.enemy).party) == (60_000, False)


def lineup(table):
    return sorted((each.name, each.secret, each.design) for each in table.stage.ships.values())


def test_a_clone_is_the_encounter_as_it_was_prepared(table):
    ship, late = table.crewed_ship(), shipyard.buy(table.by(), "tethys", "Late", free=True)
    table.combat = roster.prepare(table.by(), "Ambush", D20, [ship])
    for name in ("Bait", "Coward", "Cut", "Lurker"):
        roster.add_enemies(table.by(), table.combat, "corvette", name, secret=name == "Lurker")
    named = {each.name: uid for uid, each in table.stage.ships.items()}
    roster.take_out(table.by(), table.combat, named["Cut"])
    prepared = lineup(table)

    encounters.begin(table.by(), table.combat)
    fleet.edit(table.by(), named["Lurker"], secret=False)
    fleet.override(table.by(), named["Bait"], {}, {"armour": 0})
    roster.add_enemies(table.by(), table.combat, "corvette", "Reinforcement")
    roster.add_party(table.by(), table.combat, [late])
    for leaver in (named["Coward"], ship):
        roster.take_out(table.by(), table.combat, leaver)
    encounters.end(table.by(), table.combat)
    spoils.award(table.by(), table.combat, captured=[named["Bait"]])
    fleet.edit(table.by(), named["Bait"], name="Prize")
    table.combat = cloning.clone(table.by(), table.combat, "Again")
    assert lineup(table) == prepared


def test_a_fight_that_began_before_lineups_were_kept_is_still_cloned(table):
    table.fight()
    state = table.get(Ship, table.enemy).state
    Combat.objects.update(lineup=None)
    Combatant.objects.filter(side="enemy").update(prepared=state)
    fleet.override(table.by(), table.enemy, {"structure": 1}, {})
    encounters.end(table.by(), table.combat)
    table.combat = cloning.clone(table.by(), table.combat, "Again")
    assert [each.state for each in table.stage.ships.values() if not each.party] == [state]


def test_spoils_are_awarded_once_and_an_undo_offers_them_again(table):
    encounters.end(table.by(), table.fight())
    spoils.award(table.by(), table.combat, 900)
    page = table.text("gm", "combat", table.combat)
    assert ("Award the spoils" in page, "spoils have been awarded" in page) == (False, True)
    assert "awarded" in refusal(spoils.award, table.by(), table.combat, 900)
    table.undo()
    assert "Award the spoils" in table.text("gm", "combat", table.combat)
    spoils.award(table.by(), table.combat, 500)
    assert table.credits == 60_500


def on_offer(table):
    """In the dialog and on the cards alike."""
    dialog, page = (table.page("gm", name, table.combat) for name in ("spoils", "combat"))
    enemies = {uid: each.name for uid, each in table.stage.ships.items() if not each.party}
    found = {name for uid, name in enemies.items() if f'value="{uid}"' in dialog}
    assert found == {name for uid, name in enemies.items() if table.url("capture", uid) in page}
    return found


FLOWN = {
    "starships-d20": lambda uid: {"bearings": {uid: {"fled": True}}},
    "fading-suns": lambda uid: {"bearings": {uid: {"fled": True}}},
    "mini-six": lambda uid: {"places": {uid: {"left": "escaped"}}},
    "simulacres": lambda uid: {"round": 1, "fled": [uid]},
    "tiny-d6": lambda uid: {"stances": {uid: {"fled": True}}},
}


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_ship_that_got_away_is_no_prize(ruleset):
    table = a_fight(ruleset)
    encounters.end(table.by(), table.combat, "enemy-surrenders")
    assert on_offer(table) == {"Raider", "Lurker"}
    ours, raider, _lurker = table.stage.ships
    state = FLOWN[ruleset.id](raider)
    if ruleset.id == "fading-suns":
        state["bearings"][ours] = {"ranges": {raider: 3}}
    Combat.objects.update(state=state)
    assert on_offer(table) == {"Lurker"}
    assert "not there for the taking" in refusal(
        spoils.award, table.by(), table.combat, captured=[raider]
    )


@pytest.mark.parametrize(
    ("ending", "prizes"),
    [
        ("enemy-surrenders", {"Raider 1", "Raider 2"}),
        ("enemy-escapes", {"Raider 1"}),
        ("party-escapes", set()),
        ("party-surrenders", set()),
    ],
)
def test_the_ending_says_what_is_left_to_take(table, ending, prizes):
    table.fight(enemies=2)
    fleet.override(table.by(), table.enemy, {"structure": 0}, {})
    encounters.end(table.by(), table.combat, ending)
    assert on_offer(table) == prizes


def test_cargo_does_not_go_to_a_wreck(table):
    table.fight()
    spare = shipyard.buy(table.by(), "tethys", "Spare", free=True)
    roster.add_party(table.by(), table.combat, [spare])
    fleet.override(table.by("gm", 10, 1, 1, 1, 1, 1), table.ship, {"structure": 0}, {})
    encounters.end(table.by(), table.combat)
    assert filled(table.page("gm", "spoils", table.combat))["hold"] == spare
    assert refusal(spoils.award, table.by(), table.combat, cargo="Ore", hold=table.ship)
