import io

import pytest
from PIL import Image

from tests.support.vaults import bring, entry, take
from world import maps

pytestmark = pytest.mark.django_db


def sector(corner):
    picture = Image.new("RGB", (2100, 1100), "navy")
    picture.paste(corner, (2048, 1024, 2100, 1100))
    picture.save(file := io.BytesIO(), "PNG")
    return {"Sector.md": "---\nstarhold: a\nmap: '[[big.png]]'\n---\n", "big.png": file.getvalue()}


def corner_of(table):
    [data] = (data for name, data in take(table).items() if name.startswith("Pictures/"))
    picture = Image.open(io.BytesIO(data))
    assert picture.size == (2100, 1100)
    return [round(each / 255) for each in picture.getpixel((2080, 1080))]


@pytest.mark.sqlite_will_do
@pytest.mark.thorough
def test_a_large_map_keeps_its_detail_on_the_way_in_and_out(table):
    bring(table, sector("red"))
    # Three squares by two, two at half the size, and one.
    assert len(entry(table, "Sector").squares.pictures) == 9
    assert corner_of(table) == [1, 0, 0]
    bring(table, sector("lime"))
    assert corner_of(table) == [0, 1, 0]
    table.undo()
    assert corner_of(table) == [1, 0, 0]
    bring(table, sector("lime"))
    assert corner_of(table) == [0, 1, 0]
    maps.change(table.by(), entry(table, "Sector").uid, None)
    assert [*take(table)] == [".obsidian/app.json", "Notes/Sector.md"]
