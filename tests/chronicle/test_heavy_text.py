"""No text makes a page slow or vast, whether it is typed now or was stored earlier."""

import re

import pytest
from django.db import connection

from campaigns.prose import dialect, page
from chronicle import forum, posts
from chronicle.models import Post
from tests.support import world
from tests.support.table import refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

INTRICATE = {
    "deep quotes": ">" * 20 + "a\n" * 24_900,
    "fewer lines of them": ">" * 20 + "a\n" * 4000,
    "quotes that start again": "> # a\nb\n" * 1000,
    "stars": "*" * 50_000,
    "mail addresses": "a@b.cd " * 3000,
    "links in capitals": "WWW.A.ORG " * 3000,
    "links left open": ("[a](" + "x" * 1500) * 33,
}
DEFINED = "[a]: http://example.org/" + "x" * 24_000 + "\n\n" + "[a] " * 2000


def write(table, text):
    return posts.write(table.by("iria"), table.scene, text, table.iria)


def stored(table, text):
    """As an earlier release or an import left it."""
    Post.objects.filter(uid=write(table, "Soon")).update(text=text)


@pytest.mark.parametrize("text", INTRICATE.values(), ids=INTRICATE)
def test_intricate_markdown_is_refused_and_if_stored_is_shown_as_typed(table, text):
    assert "too much formatting" in refusal(write, table, text)
    assert "too much formatting" in refusal(posts.edit, table.by("iria"), write(table, "Hi"), text)
    assert "too much formatting" in table.post("gm", "new_article", title="A", text=text).text
    stored(table, text)
    assert text_of(text) in table.text("okoro", "scene", table.scene)
    assert "<blockquote" not in table.page("okoro", "scene", table.scene)


def test_the_longest_post_can_be_well_formatted(table):
    passage = (
        "## The hold\n\n> > *Careful,* she says.\n> He **does not** listen.\n\n"
        "- A [crate](https://example.org/crate), marked in a hand that nobody aboard can read\n"
        "- A coil of rope\n\nThe lamps gutter, and the long dark of the hold closes in again.\n\n"
    )
    count = posts.MOST_CHARACTERS // len(passage)
    write(table, passage * count)
    assert table.page("okoro", "scene", table.scene).count("<strong>does not") == count


@pytest.mark.django_db(transaction=True)
def test_a_post_is_parsed_before_the_campaign_is_locked(table, monkeypatch):
    locked, parse = [], dialect.markdown.parse
    monkeypatch.setattr(
        dialect.markdown,
        "parse",
        lambda *args: locked.append(connection.in_atomic_block) or parse(*args),
    )
    posts.edit(table.by("iria"), write(table, "[[d6]]"), "So: [[d6]]")
    assert locked == [False] * 3


def test_a_link_definition_is_shown_as_typed_and_multiplies_nothing(table):
    write(table, "[OOC]: brb")
    stored(table, DEFINED)
    assert len(table.page("okoro", "scene", table.scene)) < 2 * len(DEFINED)
    assert len(table.page("okoro", "copy_out", table.scene)) < 2 * len(DEFINED)
    assert "[OOC]: brb" in table.text("okoro", "scene", table.scene)


def test_what_is_remembered_of_drawn_text_is_bounded_in_bytes():
    texts = [f"{number} " + "word " * 10_000 for number in range(200)]
    first = [page.in_language(each, (), "en") for each in texts]
    # Each holds 50,000 characters twice over, so some 165 fit in 16 MB.
    kept = [page.in_language(texts[n], (), "en") is first[n] for n in (199, 40, 30)]
    assert kept == [True, True, False]


def test_heavy_posts_come_fewer_to_a_page_and_to_a_copy_and_none_is_skipped(table, monkeypatch):
    monkeypatch.setattr(forum, "PART_WEIGHT", 20_000)
    for number in range(5):
        stored(table, f"Mark{number} " + "a\n" * 8000)
    for start, link, order in (
        ("scene", r'href="(\?until=\w+)"', ["34", "12", "0"]),
        ("copy_out", r'href="(\?as=bbcode)&amp;(from=\w+)">Next', ["01", "23", "4"]),
    ):
        found, queries = [], [""]
        for query in queries:
            shown = table.client("okoro").get(table.url(start, table.scene) + query).text
            found.append("".join(re.findall(r"Mark(\d)", shown)))
            queries += ["&".join(each.groups()) for each in re.finditer(link, shown)]
        assert found == order


def test_a_post_rolls_a_thousand_dice_at_most(table):
    assert "at most 1,000 dice" in refusal(write, table, "[[600d6]] [[401d6]]")
    write(table, "[[600d6]] [[400d6]]")


def test_an_entry_with_stored_intricate_text_can_still_be_read_and_found(table):
    text = INTRICATE["deep quotes"] + "beacon"
    uid = world.write(table, "Lore", text, to="all")
    assert "beacon" in table.page("iria", "article", uid)
    assert "Lore" in table.client("iria").get(table.url("search"), {"q": "beacon"}).text


def test_a_stored_post_that_is_now_too_heavy_keeps_its_results_and_its_labels(table):
    write(table, "[[d1+4]]")
    Post.objects.update(text="I hit [[d1+4]] for [[The Mole|a friend]]. " + "http://a.bc " * 3000)
    for name in ("scene", "copy_out"):
        assert "I hit d1+4 = 5 for a friend." in table.text("okoro", name, table.scene)
