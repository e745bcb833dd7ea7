import pytest

from game_sessions import evenings
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    table = TinyTable()
    table.session = evenings.plan(table.by())
    return table
