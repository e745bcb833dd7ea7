"""The worked examples, with exactly their dice and numbers."""

import pytest

from campaigns import words
from rules.dice import ListedDice
from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.state import Gun
from tests.rules.simulacres.cast import MISS, Game, crew, hulk, pirate, ship, walker
from tests.support.contract import rolls_in


def test_a_test_must_come_in_strictly_under_its_value():
    assert not Check(10).roll(ListedDice([4, 6])).success
    roll = Check(10).roll(ListedDice([4, 5]))
    assert (roll.success, roll.total) == (True, 1)


def test_a_bazookas_ten_points_are_one_on_a_tank():
    game = Game(walker("Ada", combat=12, weapon="bazooka"), ship("Tank", "tank", weapons=()))
    game.until("salvo")
    # Margin 5 + 10 + 6 − 2 absorption = 19, which is 10 on [J].
    game.play("Ada", "fire", 2, 3, 5, 5, target="Tank")
    assert "10 on [J]" in [words.plain(each) for each in game.events[0].texts()]
    assert game.shock("Tank") == 7


def test_a_dive_at_risk_five_puts_the_foes_guns_at_minus_four():
    game = Game(pirate(weapons=()), crew("Lucas", "pilot", piloting=11), ship("Foe", "freighter"))
    game.until("manoeuvres", 1)
    game.play("Lucas", "evade", 2, 3, 3, 4, against="Foe", risk=5)
    test, effect = rolls_in(game.events)
    assert (test.total, [each.value for each in effect.modifiers], effect.total) == (1, [1, 10], 18)
    game.play("Foe", "hold")
    assert "−4 evasion" in words.plain(game.choice("Foe", "fire").detail)


@pytest.mark.parametrize(("move", "value"), [("evade", 8), ("aim", 6)])
def test_a_pilot_of_ten_against_three_ships(move, value):
    game = Game(
        pirate(weapons=(Gun("Gun"),)), crew("Lucas", "pilot", piloting=10), *map(hulk, "ABC")
    )
    game.play("Lucas", move, *MISS, against="A.B.C", risk=0)
    assert words.plain(rolls_in(game.events)[0].needed) == f"needed under {value}"


@pytest.mark.parametrize(("calibre", "total", "points"), [("normal", 10, 4), ("heavy", 14, 5)])
def test_an_automatic_gun_hits_the_pirate(calibre, total, points):
    gun = Gun("Cannon", calibre=calibre, automatic=True, value=11)
    game = Game(pirate(weapons=(), speed=0), ship("Foe", "fighter", weapons=(gun,), speed=0))
    game.until("manoeuvres", 2 if calibre == "normal" else 1).play("Foe", "hold")
    game.play("Pirate", "hold", 2, 3, 5, 4)
    assert [roll.total for roll in rolls_in(game.events)] == [4, total]
    assert game.shock("Pirate") == 12 - points


def test_the_force_at_level_two():
    game = Game(walker("Ada", force=2, piloting=9), fight=False)
    game.do("Ada", "force-breath")
    assert game.gauges("Ada") == [5, 4 + 3, 4 - 1]
    game.do("Ada", "force-piloting")
    game.wait(23)
    assert game.checks("Ada")["piloting"] == "under 11 talent 2"
    game.wait(1)
    assert game.checks("Ada")["piloting"] == "under 9"
    assert game.gauges("Ada")[2] == 2


def test_the_sources_order_of_play():
    game = Game(
        ship("Cruiser", "heavy-cruiser"),
        ship("Fighter 1", "fighter"),
        ship("Fighter 2", "fighter"),
        pirate(),
        crew("Pilot", "pilot", piloting=10, piloting_talent=2, speed=1),
        crew("Ace", "gunner-1", gunnery=11, gunnery_talent=2, speed=2),
        crew("Mate", "gunner-2", gunnery=10, gunnery_talent=1, speed=1),
    )
    for actor, post in (("Pilot", "pilot"), ("Ace", "gunner-1"), ("Fighter 1", "pilot")):
        game.play(actor, "extra-actions", post=post, points=1, pay="breath")
    every_gun = ["Cruiser", "Fighter 1", "Fighter 2", "Ace", "Mate"]
    assert game.timeline() == {
        "4 · Manoeuvres": ["Pilot (Speed)"],
        "3 · Manoeuvres": ["Fighter 1 (Speed)", "Pilot"],
        "3 · Salvo": ["Ace (Speed)"],
        "2 · Manoeuvres": ["Fighter 2", "Fighter 1", "Pilot"],
        "2 · Salvo": every_gun,
        "1 · Manoeuvres": ["Cruiser", "Fighter 2", "Fighter 1", "Pilot"],
        "1 · Salvo": every_gun,
    }
    game.play("Fighter 2", "ready")

    def manoeuvre(*pilots):
        for each in pilots:
            assert game.awaited == [each]
            game.play(each, "hold")

    def salvo(move, **inputs):
        assert game.awaited == ["Ace", "Mate"]
        game.play("Ace", move, *MISS, target="Cruiser", **inputs)
        assert game.play("Mate", move, *MISS * 7, target="Cruiser", **inputs)[:4] == [
            "Mate misses Cruiser" + (", ahead of the salvo" if inputs else ""),
            "Cruiser fires 4 guns at Pirate and misses with all",
            "Fighter 1 fires at Pirate and misses",
            "Fighter 2 fires at Pirate and misses",
        ]
        needed = [words.plain(roll.needed)[13:] for roll in rolls_in(game.events)[1:]]
        assert needed == ["4"] * 4 + ["9"] * 2

    manoeuvre("Pilot", "Fighter 1", "Pilot")
    assert game.awaited == ["Ace"]
    game.play("Ace", "fire", *MISS, target="Cruiser")
    manoeuvre("Fighter 2", "Fighter 1", "Pilot")
    salvo("fire-first", pay="breath")
    manoeuvre("Cruiser", "Fighter 2", "Fighter 1", "Pilot")
    salvo("fire")
    assert game.said[-1] == "Pass 2"
    assert [game.gauges(each)[1] for each in ("Pilot", "Ace", "Mate")] == [3, 2, 3]


@pytest.mark.parametrize(
    ("design", "figures", "guns"),
    [
        ("heavy-cruiser", (24, 6, 1, 11, 1), [(10, True, 10)]),
        ("fighter", (6, 0, 4, 10, 1), [(1, True, 11)]),
        ("pirate-ship", (12, 3, 4, 10, 2), [(1, False, 11), (1, False, 10)]),
    ],
)
def test_the_sources_ships(design, figures, guns):
    built = ship("Ship", design).blueprint
    keys = ("shock", "absorption", "handling", "piloting", "pilot_talent")
    assert tuple(getattr(built, key) for key in keys) == figures
    assert [(gun.count, gun.automatic, gun.value) for gun in built.weapons] == guns
