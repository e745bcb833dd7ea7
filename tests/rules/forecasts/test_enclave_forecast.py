from collections import Counter

import pytest

from rules.enclave.state import Scores, Settlement
from rules.enclave.unattended import Conditions
from rules.forecasts import enclave
from rules.forecasts.figures import margin, quantile


def test_an_untended_enclave_falls_as_often_as_exact_counting_says():
    outlook = enclave.forecast(Settlement(), Conditions(quiet=True), 10, 40_000, 1)
    exact = {1: 0, 2: 0.048, 3: 0.135, 5: 0.355, 10: 0.761}
    assert {n: outlook.fallen[n - 1] for n in exact} == pytest.approx(exact, abs=0.01)
    assert outlook.fans["population"][0] == [3] * 5
    assert set(outlook.causes) == {"food", "madness"}


def test_the_seed_decides_the_result():
    given = Conditions(players=2, side_events=True)
    first, again, other = (enclave.forecast(Settlement(), given, 6, 30, n) for n in (1, 1, 2))
    assert first == again != other


def test_food_and_tending_both_help():
    fed = Settlement(Scores(population=4, food=10, madness=0), food_yield=5)
    alone, with_food, tended = (
        enclave.forecast(start, given, 10, 100, 1).fallen[-1]
        for start, given in (
            (Settlement(), Conditions()),
            (fed, Conditions()),
            (Settlement(), Conditions(players=3, side_events=True)),
        )
    )
    assert max(with_food, tended) < alone - 0.15


@pytest.mark.parametrize(
    ("share", "runs", "low", "high"),
    [(0.5, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (1, 10, 0.7225, 1), (0.1, 10, 0.0179, 0.4042)],
)
def test_the_margin_is_half_of_wilsons_interval(share, runs, low, high):
    assert margin(share, runs) == pytest.approx((high - low) / 2, abs=1e-4)


def test_quantiles():
    counts = Counter({0: 2, 3: 5, 9: 3})
    assert [quantile(counts, share) for share in (0.1, 0.25, 0.5, 0.75)] == [0, 3, 3, 9]
