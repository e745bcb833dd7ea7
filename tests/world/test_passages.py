"""Secret passages, and two people at one text."""

import random

import pytest

from tests.support.table import refusal, text_of
from tests.support.world import change, draft, edit, editor, write
from world import articles, differences, passages
from world.models import Article
from world.passages import Passage

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

TEXT = "She commands. %%@iria: She owes you.%% She drinks.\n\n%%She sold the relay.%%\n\nThe end."


def test_each_reader_gets_their_own_passages_and_no_gap_where_the_others_are(table):
    uid = write(table, "Reyes", TEXT, to="all", open_to_edit=True)
    assert draft(table, uid) == TEXT
    assert draft(table, uid, "okoro") == "She commands. She drinks.\n\nThe end."
    assert draft(table, uid, "iria") == "She commands. %%She owes you.%% She drinks.\n\nThe end."
    for who, owes, sold in (("gm", True, True), ("iria", True, False), ("okoro", False, False)):
        page = table.page(who, "article", uid)
        assert ("owes you" in page, "sold the relay" in page) == (owes, sold)


@pytest.mark.parametrize(
    ("typed", "open_words"),
    [
        ("Open %%never closed\n\nstill hidden", "Open"),
        ("%%first%%\n\nOpen", "Open"),
        ("At 50%%%hidden%%", "At 50%"),
        ("A%%b%%%%c%%D", "AD"),
        ("`%%in code%%` too", "`` too"),
    ],
)
def test_marks_err_on_the_side_of_secrecy(typed, open_words):
    assert "".join(each.text for each in passages.read(typed) if not each.audience) == open_words


def test_a_passage_for_nobody_here_is_refused(table):
    assert "@irai" in refusal(write, table, "Reyes", "%%@irai: hello%%")


def test_a_players_edit_keeps_what_they_cannot_see_in_its_place(table):
    uid = write(table, "Reyes", TEXT, to="all", open_to_edit=True)
    edit(table, uid, "She commands.", "Captain. She leads.", by="okoro")
    edit(table, uid, "owes you", "owes me", by="iria")
    assert draft(table, uid) == TEXT.replace("She commands.", "Captain. She leads.").replace(
        "owes you", "owes me"
    )


def test_nothing_that_a_player_types_shows_or_loses_a_secret(table):
    rng, player = random.Random(1), table.members["okoro"]
    pieces = ["%%", "%", "@iria:", " ", "\n", "\n\n", "word", "\\", "[[", "]]"]
    for _case in range(400):
        body = passages.read(" ".join(f"open{n} %%secret{n}%%" for n in range(3)))
        text = passages.written(shown := passages.seen_by(player, body))
        for _edit in range(rng.randint(1, 4)):
            start = rng.randint(0, len(text))
            text = text[:start] + rng.choice(pieces) + text[start + rng.randint(0, 8) :]
        typed = [*passages.as_before(passages.read(text), shown, player)]
        after = passages.woven(body, typed, player)
        assert [each for each in after if each.audience == "gm"] == [e for e in body if e.audience]
        assert passages.seen_by(player, after) == passages.tidied(typed)


def test_stored_percent_signs_come_back_through_the_editor_as_secret_as_they_were():
    body = [Passage("100%% sure"), Passage(" @all: 5%% off, or 9%", "gm"), Passage("% more")]
    again = passages.read(passages.written(body), [])
    assert "off" not in "".join(each.text for each in again if not each.audience)
    assert "more" in again[-1].text


def test_two_who_edit_different_lines_both_keep_their_work(table):
    uid = write(table, "Dock", "One.\n\nTwo.\n\nThree.", to="all", open_to_edit=True)
    form = editor(table, "iria", uid)
    edit(table, uid, "One.", "One, says the GM. %%Really.%%")
    change(table, uid, title="Dock Nine")
    reply = table.post("iria", "edit_article", uid, **form | {"text": form["text"] + " And four."})
    assert reply.status_code == 200
    assert draft(table, uid) == "One, says the GM. %%Really.%%\n\nTwo.\n\nThree. And four."
    assert table.get(Article, uid).title == "Dock Nine"


def test_two_who_edit_one_line_get_both_versions_back_and_the_next_save_stands(table):
    uid = write(table, "Dock", "One.\n\nTwo.", to="all", open_to_edit=True)
    form = editor(table, "iria", uid) | {"text": "Uno.\n\nTwo."}
    edit(table, uid, "One.", "Un.")
    reply = table.post("iria", "edit_article", uid, **form)
    assert reply.status_code == 422
    assert "Their version** Un. **⚠ Your version** Uno. Two." in text_of(reply.text)
    assert draft(table, uid) == "Un.\n\nTwo."
    table.post("iria", "edit_article", uid, **form | {"text": "Un, uno.", "base": "Un.\n\nTwo."})
    assert draft(table, uid) == "Un, uno."


def test_a_passage_that_one_reveals_while_another_adds_to_it_is_not_merged_unseen(table):
    base = "%%\nShe spies.\n\nFor the Court.\n\nSince May.\n%%"
    uid = write(table, "Reyes", base, to="all")
    edit(table, uid, base, base.strip("%\n"))
    mine = base.replace("the Court", "the Court, and killed Venn")
    assert "meanwhile" in refusal(articles.write, table.by(), uid, mine, base)


def test_a_merge_never_loses_a_line_that_either_added():
    rng = random.Random(2)
    for _case in range(300):
        base = [f"line {n}" for n in range(rng.randint(0, 5))]
        sides = [list(base), list(base)]
        for name, lines in zip(("theirs", "mine"), sides, strict=True):
            for n in range(rng.randint(0, 3)):
                at = rng.randint(0, len(lines))
                lines[at : at + rng.randint(0, 2)] = [f"{name} {n}"]
        merged, _agreed = differences.merged(*map("\n".join, (base, *sides)), ("A", "B"))
        assert {*sides[0], *sides[1]} - {*base} <= {*merged.split("\n")}


def test_the_gm_reveals_one_part_to_one_player_and_can_undo_it(table):
    uid = write(table, "Reyes", "Open.\n\n%%First.%%\n\n%%Second.%%", to="all")
    address = table.page("gm", "article", uid).split("/passages/")[1].split("/")[0]
    table.post("gm", "reveal_passage", uid, address, audience=table.members["okoro"].uid)
    assert [draft(table, uid, who) for who in ("okoro", "iria")] == ["Open.\n\n%%First.%%", "Open."]
    assert ["reveals more" in table.text(w, "chronicle") for w in ("okoro", "iria")] == [
        True,
        False,
    ]
    table.undo()
    assert draft(table, uid, "okoro") == "Open."


def test_history_shows_a_player_only_what_changed_before_their_eyes(table):
    uid = write(table, "The Traitor", "A spy.", open_to_edit=True)
    edit(table, uid, "A spy.", "A captain.")
    change(table, uid, title="Reyes")
    change(table, uid, audience="")
    edit(table, uid, "captain.", "captain. %%Still a spy.%%")
    edit(table, uid, "A captain", "An admiral", by="iria")
    theirs = table.text("iria", "article_history", uid)
    assert ("spy" in theirs, "Traitor" in theirs, theirs.count("Go back")) == (False, False, 1)
    assert table.text("gm", "article_history", uid).count("Go back") == 4
    table.post("iria", "revert_article", uid, table.last.uid)
    assert draft(table, uid) == "A captain. %%Still a spy.%%"
