from math import sqrt

from msgspec.structs import replace

from rules.core.scene import ENEMY, Person, Setting
from rules.defined.state import Sheet
from rules.forecasts import battle
from rules.games.tiny_d6.mechanics.field import ADJACENT
from rules.registry import RULESETS
from tests.rules.defined.games import duel, game

RUNS = 1200


def test_tiny_d6s_basic_duel_forecasts_as_the_coded_one_does():
    """Two actions, each a 5 or 6 on two dice for one point, between fighters of 4 and 5 points."""
    tiny = RULESETS["tiny-d6"]
    world = tiny.world_type()
    brawler = next(each.sheet for each in tiny.on_foot.foes(world) if each.id == "scavenger")
    people = {
        "ada": Person("ada", "Ada", replace(brawler, hp=4, base_hp=4)),
        "foe": Person("foe", "Foe", replace(brawler, hp=5, base_hp=5), ENEMY),
    }
    fight = tiny.combat.fight_type(opening=ADJACENT)
    scene = replace(
        duel(), fight=fight, people=people, options=tiny.options_type(), setting=Setting(world)
    )
    coded = battle.forecast(tiny, scene, RUNS, 1)

    defined = game(
        # Tiny D6 rolls a tie again, so neither side should gain much by one.
        fights={"order": "side", "initiative": "1d100", "actions": "2"},
        checks=[{"name": "Test", "kind": "count", "dice": "2d6", "face": "5"}],
        moves=[{"name": "Attack", "check": "test", "effects": [{"amount": "1"}]}],
    )
    entered = battle.forecast(defined, duel(Sheet({"health": 4}), Sheet({"health": 5})), RUNS, 1)

    won = coded.share("won")
    assert 0.2 < won < 0.5
    # The 95% margin of a difference between two such forecasts.
    assert abs(entered.share("won") - won) < 1.96 * sqrt(2 * won * (1 - won) / RUNS)
    assert abs(entered.mean_rounds - coded.mean_rounds) < 0.1
