"""A line of the log says what an edit did, to those who may know."""

import pytest

from campaigns import characters, founding, words
from campaigns.log import lines
from campaigns.models import Campaign
from campaigns.secrecy import secrets_of
from chronicle import parts
from combat import encounters, roster
from rules.core.events import GM
from rules.core.text import Name, Text
from ships import fleet
from tests.support.table import D20, TINY
from tests.support.tiny import TinyTable
from tests.support.world import write
from world import articles, maps, ties
from world.models import Pin, Tie

pytestmark = pytest.mark.django_db


def read(table, who="okoro"):
    """The latest entry."""
    viewer = secrets_of(Campaign.objects.get()).viewer(table.members[who])
    line = lines.line(table.last, viewer)
    return [lines.plain(each) for each in line.sentences] if line else []


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"name": "Wraith"}, "gm renames Ghost to Wraith"),
        ({"status": "benched"}, "gm benches Ghost"),
        ({"status": "dead"}, "gm marks Ghost as dead"),
        ({"ready_made": True}, "gm offers Ghost for a player to claim"),
        ({"biography": "Born late."}, "gm writes in the biography of Ghost"),
    ],
)
def test_one_plain_thing_is_one_sentence(table, changed, said):
    characters.edit(table.by(), table.character("gm", "Ghost"), {}, **changed)
    assert read(table) == [said]


def test_one_figure_is_in_the_sentence_and_several_are_notes(table):
    ghost = table.character("gm", "Ghost", {"agility": 10, "intuition": 10})
    characters.edit(table.by(), ghost, {D20: {"agility": 12}}, player=table.members["iria"])
    assert read(table) == ["gm hands Ghost to iria", "gm sets Agility for Ghost: 10 → 12"]
    characters.edit(table.by(), ghost, {D20: {"agility": 9, "intuition": 9}}, name="Ghost")
    assert read(table) == ["gm edits Ghost · Agility: 12 → 9 · Intuition: 10 → 9"]


def test_a_reveal_keeps_the_secret_name_and_nobody_hears_of_a_hiding(table):
    ghost = table.character("gm", "The mole", secret=True)
    characters.edit(table.by(), ghost, {}, secret=False, name="Ghost")
    assert read(table) == ["gm reveals Ghost"]
    assert read(table, "gm") == ["gm reveals Ghost", "gm renames The mole to Ghost"]
    characters.edit(table.by(), ghost, {}, secret=True)
    assert (read(table), read(table, "gm")) == ([], ["gm hides Ghost"])
    table.undo()
    assert read(table) == []


def test_an_enemys_figures_are_shown_openly_and_hidden_quietly(table):
    table.fight()
    fleet.edit(table.by(), table.enemy, figures_shown=True)
    assert read(table) == ["gm shows the figures of Raider"]
    fleet.edit(table.by(), table.enemy, figures_shown=False)
    assert (read(table), read(table, "gm")) == ([], ["gm hides the figures of Raider"])
    fleet.override(table.by(), table.enemy, {"structure": 3}, {})
    assert (read(table), read(table, "gm")) == ([], ["gm sets Structure for Raider: 10 → 3"])


def test_editing_the_hidden_figures_of_a_foe_tells_the_players_nothing():
    table = TinyTable()
    combat = roster.prepare(table.by(), "Scrap", TINY, characters=[table.ada])
    roster.add_enemies(table.by(), combat, "foe:raider")
    table.combat = combat
    encounters.begin(table.by("gm", 6, 1), combat)
    characters.edit(table.by(), table.enemies[0], {TINY: {"base_hp": 9}})
    assert (read(table), len(read(table, "gm"))) == ([], 1)


def test_settings_are_named(table):
    founding.change_settings(table.by(), name="Drift", rulesets=[TINY], typed_dice=True)
    assert read(table) == [
        "gm renames the campaign to Drift",
        "gm turns off Starships d20",
        "gm turns on Tiny D6",
    ]


def test_a_private_scenes_title_does_not_come_out_with_it(table):
    scene = parts.begin(table.by(), "scene", title="The betrayal", private=True)
    parts.change(table.by(), scene, private=False, title="Dinner")
    assert [("reveals" in each, "betrayal" in each) for each in read(table)] == [(True, False)]


def test_what_is_done_to_an_entry_its_ties_and_its_pins_is_told_to_the_gm_alone(table):
    port, reyes = write(table, "Port", to="all"), write(table, "Reyes", to="all")
    steps = {
        "gm ties Reyes to Port": lambda: ties.tie(table.by(), reyes, target=port, audience=""),
        "gm hides the tie between Reyes and Port": lambda: ties.tie(
            table.by(), reyes, Tie.objects.get().uid, audience=GM
        ),
        "gm pins Reyes on the map of Port": lambda: maps.pin(
            table.by(), port, target=reyes, x=1, y=1
        ),
        "gm moves Reyes on the map of Port": lambda: maps.pin(
            table.by(), port, Pin.objects.get().uid, x=2, y=2
        ),
        "gm renames Port to Haven": lambda: articles.write(table.by(), port, title="Haven"),
        "gm hides Reyes": lambda: articles.write(table.by(), reyes, audience=GM),
    }
    for said, step in steps.items():
        step()
        assert (read(table, "gm"), read(table)) == ([said], [])


def test_older_lines_still_read():
    old = Text("sheet.pictured", {"who": Name("gm"), "sheet": Name("Ghost")})
    assert words.plain((old, Text("character.benched", {}))) == (
        "gm changes the picture of Ghost · on the bench"
    )
