"""The effects table, and every chance against icepool."""

import icepool
import pytest
from icepool import d6

from campaigns import words
from rules.dice import ListedDice
from rules.games.simulacres.mechanics import checks
from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.mechanics.effects import effect
from tests.rules.simulacres.cast import Game, crew, hulk, pirate

BANDS = [(-5, 2), (3, 3), (4, 6), (7, 9), (10, 11), (12, 14), (15, 18), (19, 22), (23, 26)]
BANDS += [(27, 30), (31, 34)]
TABLE = {
    "A": [0, 0, 0, 0, 1, 1, 1, 2, 3, 4, 5],
    "D": [0, 1, 1, 1, 2, 3, 4, 5, 6, 8, 10],
    "H": [0, 1, 2, 3, 4, 5, 6, 8, 9, 12, 15],
    "I": [0, 1, 2, 4, 4, 5, 6, 8, 10, 14, 18],
    "J": [0, 1, 3, 4, 5, 6, 8, 10, 12, 16, 20],
}
FAILS = -1


def margin(value, talent=0, automatic=False):
    def read(pair):
        if pair == 12 or (pair >= value and pair != 2):
            return FAILS
        critical = pair <= 2 + talent and not automatic
        return max(value - pair, 0) + ((1 + talent) @ d6 if critical else 0)

    return (2 @ d6).map(read)


def chance(die):
    return pytest.approx(float(die.probability(True)))


@pytest.mark.parametrize("column", TABLE)
def test_the_table(column):
    for (low, high), points in zip(BANDS, TABLE[column], strict=True):
        assert {effect(column, total) for total in range(low, high + 1)} == {points}


@pytest.mark.parametrize("check", [(0, 0), (4, 3), (7, 1), (11, 2), (15, 3), (11, 0, True)])
def test_margins(check):
    expected = {
        outcome: pytest.approx(float(die.probability(outcome)))
        for die in [margin(*check)]
        for outcome in die.outcomes()
        if outcome != FAILS
    }
    assert checks.margins(Check(*check)) == expected


def test_an_automatic_gun_has_no_criticals_but_doubles_still_decide():
    hit, miss = Check(1, automatic=True), Check(20, automatic=True)
    hit, miss = hit.roll(ListedDice([1, 1])), miss.roll(ListedDice([6, 6]))
    assert (hit.success, hit.critical, hit.total) == (True, False, 0)
    assert (miss.success, miss.fumble) == (False, False)


def usual(margins, added, column):
    hits = margins.reroll([FAILS], depth="inf") + 2 @ d6 + added
    return round(hits.map(lambda total: effect(column, total)).mean())


def test_the_risk_control_moves_the_chance_and_the_effect():
    pilot = crew("Ada", "pilot", piloting=11, piloting_talent=1)
    game = Game(pirate(), pilot, hulk("A"), hulk("B"))
    assert [each.slider for each in game.moves("Ada")["evade"].controls] == [False, True]
    for move, crowd, sign in (("evade", 1, "−"), ("aim", 2, "+")):
        for risk in range(7):
            choice = game.choice("Ada", move, against="A.B", risk=risk)
            margins = margin(11 - crowd - risk, 1)
            assert choice.odds.chance == chance(margins != FAILS)
            assert f"about {sign}{usual(margins, 2 * risk, 'D')} " in words.plain(choice.detail)


def test_a_shots_chance_and_damage_leave_out_only_what_is_hidden():
    cast = crew("Ada", "pilot"), crew("Bo", "gunner-1", gunnery=11, gunnery_talent=2)
    game = Game(pirate(), *cast, hulk(absorption=6)).until("salvo")
    shown, veiled = game.choice("Bo", "fire"), game.choice("Bo", "fire", game.player)
    assert shown.odds == veiled.odds
    assert shown.odds.chance == chance(margin(9, 2) != FAILS)
    assert words.plain(shown.detail[0]) == f"About {usual(margin(9, 2), -6, 'H')} PCS a hit"
    before = f"About {usual(margin(9, 2), 0, 'H')} PCS a hit, before any absorption"
    assert words.plain(veiled.detail[0]) == before


def test_the_chance_of_a_chase():
    pilot = crew("Ada", "pilot", piloting=9, piloting_talent=2)
    foe = hulk(piloting=11, pilot_talent=1)
    game = Game(pirate(), pilot, foe, quarry="party", chase_modifier=-1)
    # Handling 4 against 2, and the GM's −1.
    own = margin(9 + 2 - 1, 2)
    wins = icepool.map(lambda ours, theirs: ours > theirs, own, margin(11, 1))
    assert game.choice("Ada", "flee").odds.chance == chance(wins)
    veiled = game.choice("Ada", "flee", game.player).odds
    assert (veiled.chance, veiled.partial) == (chance(own != FAILS), True)
