"""Every ruleset through the real write path and pages."""

import random

import pytest
from django.apps import apps

from campaigns import characters
from campaigns.models import Tracked
from combat import encounters, moves, roster
from rules.registry import RULESETS
from ships import fleet, shipyard
from ships.models import Ship
from tests.support.contract import each_game, random_command
from tests.support.table import Table

pytestmark = [
    pytest.mark.sqlite_will_do,
    pytest.mark.django_db,
    each_game(lambda each: each.id in (*RULESETS, "long-haul")),
]


def everything(table):
    """Turn counters and the log's number only ever advance."""
    return {
        model: [
            {
                name: value
                for name, value in row.items()
                if name not in ("turn", "revision", "stamp")
            }
            for row in model.standing(table.campaign).values()
        ]
        for model in apps.get_models()
        if issubclass(model, Tracked)
    }


def a_fight(ruleset):
    table = Table([ruleset.id])
    design = max(
        ruleset.catalogue[:4], key=lambda each: len(ruleset.posts(ruleset.blueprint(each)))
    )
    ship = shipyard.buy(table.by(), design.slug, "Wayfarer", free=True)
    for player, post in zip(("iria", "okoro"), fleet.posts(table.get(Ship, ship)), strict=False):
        character = characters.create(table.by(player), {ruleset.id: {}}, name=player.title())
        fleet.assign(table.by(player), ship, character, post)
    table.combat = roster.prepare(table.by(), "Ambush", ruleset.id, [ship])
    roster.add_enemies(table.by(), table.combat, design.slug, "Raider")
    roster.add_enemies(table.by(), table.combat, design.slug, "Lurker", secret=True)
    encounters.begin(table.by(), table.combat)
    return table


def test_a_move_and_its_undo_restore_everything_and_no_page_holds_a_secret(ruleset):
    table, rng = a_fight(ruleset), random.Random(1)
    for step in range(16):
        stage = table.stage
        if not stage.combat.running:
            break
        command, before = random_command(stage.rules, stage.scene, rng), everything(table)
        moves.play(table.by(), table.combat, stage.combat.turn, command)
        assert everything(table) != before
        if step % 4 == 3:
            assert "Lurker" in table.cards("gm")
            assert "Lurker" not in table.whole_fight("iria")
        table.undo()
        assert everything(table) == before
        moves.play(table.by(), table.combat, table.stage.combat.turn, command)
    assert step >= 3


def test_a_campaign_with_one_ruleset_names_no_other(ruleset):
    table = a_fight(ruleset)
    ship, character = next(iter(table.stage.ships)), next(iter(table.stage.characters))
    pages = [
        (name,)
        for name in (
            "overview",
            "crew",
            "fleet",
            "shipyard",
            "library",
            "new_character",
            "ask",
            "prepare",
            "rules",
        )
    ]
    pages += [
        ("ship", ship),
        ("character", character),
        ("override", ship),
        ("add_enemies", table.combat),
    ]
    text = " ".join(table.text("gm", *page) for page in pages)
    assert ruleset.name in text
    assert [
        each.name for each in RULESETS.values() if each is not ruleset and each.name in text
    ] == []
