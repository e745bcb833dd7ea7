import pytest

from tests.support.walk import THOROUGH, through_the_demo

pytestmark = pytest.mark.django_db

STEPS = 600 if THOROUGH else 120


@pytest.mark.parametrize("seed", range(12 if THOROUGH else 1))
@pytest.mark.sqlite_will_do
def test_no_offered_button_breaks_leaks_or_resists_undo(seed, monkeypatch):
    walk = through_the_demo(seed, monkeypatch)
    for _step in walk.stages(STEPS):
        walk.step()
    assert walk.done["changed"] > STEPS // 3
    assert walk.done["undone"] > STEPS // 8
    assert walk.done["in the world"]
