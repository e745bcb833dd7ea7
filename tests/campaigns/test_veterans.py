import pytest

from campaigns import worlds
from campaigns.models import Character
from rules.core.events import Roll
from rules.registry import RULESETS
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    return TinyTable()


def send(table, form=None, carried="", ruleset=TINY, **sheet):
    form = form or filled(table.page("gm", "enter_veteran")) | {"name": "Vera", "carried": carried}
    return table.post(
        "gm", "enter_veteran", **form | {f"{ruleset}-{k}": v for k, v in sheet.items()}
    )


def vera(table):
    return table.sheet(Character.objects.get(name="Vera").uid)


def names(held):
    return [each.name for each in held.values()]


def library(table):
    table.campaign.refresh_from_db()
    return worlds.world_of(table.campaign, RULESETS[TINY])


def test_a_veteran_is_as_described_and_nothing_is_rolled_then_or_later(table):
    lists = {
        "traits": "Lookout\nhotshot\nStubborn\nLight armour training",
        "mastered": "Rifle\nCuchillo",
        "mutations": "Tremor\nThird eyelid",
        "wounds": "Grave wound\nBad knee",
    }
    figures = {"base_hp": 9, "lost": 2, "xp": 5, "money": 320, "radiation": 2}
    assert send(table, carried="Rifle\nPadded suit\n2 x Stimulant", **lists, **figures).headers[
        "HX-Redirect"
    ]
    sheet = vera(table)
    # The grave wound takes 1 from the maximum.
    assert (sheet.hp, sheet.xp, sheet.money, sheet.radiation) == (6, 5, 320, 2)
    assert (len(sheet.traits), sheet.mastered) == (4, ("rifle", "knife"))
    assert set(sheet.groups) == {"heavy-gun", "light-melee"}
    assert [(each.item.name, each.worn) for each in sheet.gear.values()][1:] == [
        ("Padded suit", True),
        *[("Stimulant", False)] * 2,
    ]
    table.do("gm", "table", "award", points=1)
    assert names(vera(table).mutations) == ["Tremor", "Third eyelid"]
    assert not any(isinstance(step, Roll) for each in table.last.events for step in each.working)


def test_what_the_library_lacks_is_asked_about_made_once_and_undone_with_them(table):
    asked = send(table, carried="Arc whip\nLocket", traits="Iron gut", mastered="arc whip")
    assert "lacks: Iron gut, arc whip, Locket" in asked.text
    assert not Character.objects.filter(name="Vera").exists()
    form = filled(asked.text)
    whip, locket = (key.removesuffix("kind") for key in form if key.endswith("-kind"))
    assert "neither a weapon nor a tool" in send(table, form).text
    assert not library(table).items
    assert (
        send(table, form | {f"{whip}kind": "light-melee", f"{locket}plain": "on"}).status_code
        == 200
    )
    assert (names(library(table).items), names(library(table).traits)) == (
        ["arc whip"],
        ["Iron gut"],
    )
    assert vera(table).mastered == (vera(table).gear["1"].item.id,)
    assert names(Character.objects.get(name="Vera").inventory) == ["Locket"]
    table.undo()
    assert (library(table).items, library(table).traits) == ({}, {})


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"lost": 7}, "more than the full figure, 6"),
        ({"radiation": 6}, "Say how long is left"),
        ({"doom": 6}, "no countdown runs"),
        ({"traits": "41 x Lookout"}, "at most 40"),
        ({"traits": "x" * 81}, "over 80 characters"),
        ({"traits": "?!"}, "The library has no"),
        ({"traits": "\n".join(f"Knack {n}" for n in range(21))}, "over 20 new things"),
    ],
)
def test_what_cannot_be_is_refused_and_what_was_typed_stays(table, sheet, said):
    answer = send(table, carried="Knife", **sheet)
    assert (answer.status_code, said in answer.text) == (422, True)
    assert filled(answer.text)["carried"].strip() == "Knife"


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", sorted(RULESETS.keys() - {TINY}))
def test_in_other_games_it_is_their_figures_and_lines(ruleset):
    table = Table([ruleset])
    given = {"agility": 17} if ruleset == D20 else {}
    assert send(table, carried="Rope x3", ruleset=ruleset, **given).headers["HX-Redirect"]
    made = Character.objects.get()
    assert made.state[ruleset].items() >= given.items()
    assert "Rope × 3" in table.text("gm", "character", made.uid)
