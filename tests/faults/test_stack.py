"""Short runs of the bench's faults, against real processes."""

import pytest

from bench import faults, strains


@pytest.mark.parametrize(
    "database", [pytest.param("sqlite", marks=pytest.mark.thorough), "postgresql"]
)
def test_kills_and_restarts_lose_and_double_nothing(database):
    found = faults.run(database, quick=True)
    assert found["acknowledged"] >= 3 * found["faults"] > 0
    assert (found["lost"], found["doubled"], found["unsound"]) == ([], [], [])


@pytest.mark.thorough
def test_a_full_disk_a_deaf_reader_and_a_crowd_coming_back():
    found = strains.breakdowns(quick=True)
    assert found["on_a_full_disk"] >= 500
    assert (found["lost"], found["doubled"], found["unsound"]) == ([], [], [])
