"""Stock enemies are stored in English, and each reader gets their own word for them."""

import pytest

from accounts.models import User
from campaigns.jobs import background
from combat import encounters, roster
from forecasts import runs
from rules.registry import RULESETS
from tests.combat.test_contract import a_fight
from tests.support.forms import filled
from tests.support.table import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def speaks(language, *names):
    User.objects.filter(username__in=names).update(language=language)


def enemies(table):
    stage = table.stage
    return [e.name for e in (*stage.ships.values(), *stage.characters.values()) if not e.party]


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_ship_is_a_raider_unless_named_whatever_the_gms_language(ruleset):
    table = a_fight(ruleset)
    table.combat = roster.prepare(table.by(), "Next", ruleset.id)
    speaks("es", "gm")
    form = filled(table.page("gm", "add_enemies", table.combat))
    form["design"] = ruleset.catalogue[0].slug
    table.post("gm", "add_enemies", table.combat, **form)
    table.post("gm", "add_enemies", table.combat, **form | {"key": "next", "name": "Saqueador"})
    assert enemies(table) == ["Raider", "Raider 2"]


def test_a_foe_on_foot_is_stored_in_english():
    table = a_fight(RULESETS["tiny-d6"])
    speaks("fr", "gm")
    table.post("gm", "add_enemies", table.combat, design="foe:scavenger", count=2)
    assert enemies(table)[-2:] == ["Scavenger 1", "Scavenger 2"]
    assert "Scavenger" not in table.whole_fight("gm")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_page_of_a_fight_shows_a_stock_name_in_english(ruleset, monkeypatch):
    monkeypatch.setattr(runs, "FIGHTS", 20)
    table = a_fight(ruleset)
    speaks("es", "gm", "iria")
    forecast = table.post("gm", "forecast_fight", table.combat)["HX-Redirect"]
    background.work()
    pages = [table.client("gm").get(forecast).text]
    for _phase in range(5):
        pages += [table.whole_fight(who) for who in ("gm", "iria")]
        pages += [table.page("gm", "combats"), table.page("gm", "combat_display", table.combat)]
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    pages.append(table.page("iria", "plan_move", table.combat, next(iter(table.stage.characters))))
    encounters.end(table.by(), table.combat, "enemy-surrenders")
    pages.append(table.page("gm", "spoils", table.combat))
    assert [text_of(each) for each in pages if "Raider" in each] == []
    assert "Saqueador" in pages[2]
    assert "Raider" in table.page("okoro", "combat", table.combat)
