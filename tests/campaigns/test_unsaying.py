"""Words that were taken back, and the reason for a secret rewind."""

import pytest

from campaigns import characters, talk
from campaigns.log import undo
from campaigns.log.chain import chain

pytestmark = pytest.mark.django_db
SLIP = "the butler did it"


def readable(table):
    pages = [table.page(who, "chronicle") for who in ("gm", "iria", "okoro")]
    found = table.client("gm").get(table.url("search"), {"q": "butler"}).content.decode()
    return any(SLIP in page for page in (*pages, found))


@pytest.mark.parametrize("visibility", ["public", "gm"])
@pytest.mark.parametrize(
    ("who", "how"), [("iria", "take_back"), ("gm", "take_back"), ("gm", "undo")]
)
def test_a_line_taken_back_can_be_read_by_nobody(table, who, how, visibility):
    talk.speak(table.by("iria"), SLIP, visibility)
    line = table.last.uid
    assert readable(table)
    assert table.post(who, how, line).status_code == 204
    assert not readable(table)
    assert "iria: a line taken back" in table.text("iria", "chronicle")
    assert SLIP not in table.client("iria").get(table.url("take_back", line)).content.decode()
    assert table.post(who, how, line).status_code == 422


def test_only_its_author_takes_a_line_back_and_nobody_a_roll(table):
    talk.speak(table.by("iria"), SLIP)
    assert ["Take back" in table.text(who, "chronicle") for who in ("iria", "okoro")] == [
        True,
        False,
    ]
    assert table.post("okoro", "take_back", table.last.uid).status_code == 404
    talk.speak(table.by("okoro"), "1d20")
    assert "Take back" not in table.text("okoro", "chronicle")
    assert table.post("okoro", "take_back", table.last.uid).status_code == 422


@pytest.mark.parametrize("secret", [True, False])
def test_a_rewinds_reason_is_as_secret_as_the_entry_where_it_began(table, secret):
    spy = table.character("gm", "Spy", secret=secret)
    made = table.last
    characters.edit(table.by(), spy, {}, secret=False, name="Friend")
    public = table.character("iria", "Vey")
    # One entry about both, so that a public line is among those rewound.
    table.post("gm", "hand_on", spy, heir=public)
    characters.edit(table.by(), spy, {}, name="Old friend")
    undo.undo(table.by(), made.uid, [each.uid for each in chain(made)], "he was the traitor")
    assert "traitor" in table.text("gm", "chronicle")
    assert ("traitor" in table.text("iria", "chronicle")) is not secret
