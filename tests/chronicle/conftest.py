import pytest

from chronicle import parts


@pytest.fixture
def table(table):
    table.iria, table.okoro = table.character("iria", "Iria"), table.character("okoro", "Okoro")
    table.scene = parts.begin(table.by(), "scene", title="The dock")
    return table
