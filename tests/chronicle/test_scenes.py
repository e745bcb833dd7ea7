import pytest

from campaigns.prose import bbcode, document, markdown
from chronicle import panels, parts, posts
from chronicle.models import Post
from tests.support import world
from tests.support.table import refusal, text_of

pytestmark = pytest.mark.django_db


def write(table, text, *faces, **details):
    return posts.write(table.by("iria", *faces), table.scene, text, table.iria, **details)


def read(table, who="okoro"):
    return table.text(who, "scene", table.scene)


def test_an_inline_roll_survives_editing_and_deleting(table):
    uid = write(table, "I jump [[2d6+1 vs 8]], not `[[d20]]`.", 1, 2)
    assert "2d6+1 vs 8 = 4 ✗" in read(table)
    assert "cannot add or change a roll" in refusal(
        posts.edit, table.by("iria"), uid, "I jump [[3d6]]"
    )
    for text in ("I never tried.", ""):
        posts.edit(table.by("iria"), uid, text)
        assert "2d6+1 vs 8 12 +1 modifier = 4 ✗ needed 8+" in read(table)
    assert "This post was deleted" in read(table)


@pytest.mark.parametrize(
    "edited",
    [
        "Dodge [[1d100]], luck [[d6]]",
        "Luck [[d6]], aim [[1d100]], dodge [[1d100]]",
        "Aim `[[1d100]]`, dodge [[1d100]]",
    ],
)
@pytest.mark.sqlite_will_do
def test_no_edit_moves_a_result_to_another_roll(table, edited):
    uid = write(table, "Aim [[1d100]], dodge [[1d100]], luck [[d6]]", 97, 3, 5)
    assert "all of them or none" in refusal(posts.edit, table.by("iria"), uid, edited)
    posts.edit(table.by("iria"), uid, "I aim [[1d100]] and dodge [[1d100]]")
    assert "I aim 1d100 = 97 and dodge 1d100 = 3" in read(table)


def test_a_stored_post_that_lost_one_of_two_like_rolls_guesses_at_neither(table):
    write(table, "Aim [[1d100]], dodge [[1d100]]", 97, 3)
    Post.objects.update(text="Dodge [[1d100]]")
    assert "Dodge 1d100 1d100 97 1d100 3" in read(table)


def test_a_copy_puts_a_result_on_its_roll_and_not_on_code_that_looks_like_it():
    copied = markdown.write(document.read("Type `[[d6]]`, so: [[d6]]", (("d6", "4"),)))
    assert copied == "Type `[[d6]]`, so: **d6 = 4**"


def test_once_a_scene_is_over_only_the_gm_changes_its_posts(table):
    uid = write(table, "I promise.")
    parts.change(table.by(), table.scene, closed=True)
    assert table.url("edit_post", uid) not in table.page("iria", "scene", table.scene)
    assert "This scene is over" in table.post("iria", "edit_post", uid, text="I never did.").text
    assert table.post("iria", "delete_post", uid).status_code == 409
    assert "I promise." in read(table)
    assert table.post("gm", "edit_post", uid, text="I swear.").status_code == 204
    parts.change(table.by(), table.scene, closed=False)
    assert table.post("iria", "edit_post", uid, text="I vow.").status_code == 204


@pytest.mark.parametrize("who", ["gm", "iria"])
def test_a_scene_for_its_cast_alone_is_not_copied_out(table, who):
    write(table, "The code is 4417.")
    parts.change(table.by(), table.scene, cast=[table.iria], private=True)
    address = table.url("copy_out", table.scene)
    assert address not in table.page(who, "scene", table.scene)
    answer = table.client(who).get(address)
    assert (answer.status_code, "4417" in answer.text) == (409, False)
    parts.change(table.by(), table.scene, private=False)
    assert "4417" in table.page(who, "copy_out", table.scene)


def test_a_bad_roll_is_named_and_nothing_is_posted(table):
    assert "In the roll 2d6+" in refusal(write, table, "[[2d6+]]")
    assert not Post.objects.exists()


def test_what_people_write_stays_text(table):
    write(
        table,
        "<script>x</script> [a](javascript:x) ![b](http://example.org/b.png) **bold** [url=x]",
    )
    thread = table.panels("okoro", "scene", table.scene)["thread"]
    assert "<strong>bold</strong>" in thread
    written = thread[thread.index('class="markdown"') :]
    assert not any(each in written for each in ("<script", "<img", 'href="javascript'))
    copied = text_of(table.page("okoro", "copy_out", table.scene))
    assert "[b]bold[/b]" in copied
    assert "[url=x]" not in copied
    as_markdown = markdown.write(document.read(Post.objects.get().text))
    assert as_markdown.startswith(r"\<script\>x\</script\>")
    assert "![b]" not in as_markdown


def test_markdown_becomes_bbcode():
    text = "> *Hush* [[d6]]\n\n- one\n- [two](https://example.org/a)"
    assert bbcode.write(document.read(text, (("d6", "4"),))) == (
        "[quote][i]Hush[/i] [b]d6 = 4[/b][/quote]\n\n"
        "[list]\n[*]one\n[*][url=https://example.org/a]two[/url]\n[/list]"
    )


def test_a_whisper_reaches_its_listeners_and_the_gm(table):
    write(table, "Psst [[d6]]", whisper=[table.members["gm"].uid])
    assert ["Psst" in read(table, who) for who in ("iria", "gm", "okoro")] == [True, True, False]
    assert "whispers" not in table.text("okoro", "chronicle")
    assert "Psst" not in table.text("gm", "copy_out", table.scene)


def test_a_link_to_a_recent_post_leads_to_its_replies_too(table, monkeypatch):
    monkeypatch.setattr(panels, "PAGE", 2)
    links = [table.get(Post, write(table, f"Line {n}")).get_absolute_url() for n in range(3)]
    old, recent = (text_of(table.client("okoro").get(each, follow=True).text) for each in links[:2])
    assert ("Line 0" in old, "Line 2" in old, "Your post" in old) == (True, False, False)
    assert all(words in recent for words in ("Line 1", "Line 2", "Your post"))


def test_a_scene_that_is_over_says_so_to_all_but_the_gm(table):
    parts.change(table.by(), table.scene, closed=True)
    assert ["This scene is over." in read(table, who) for who in ("iria", "gm")] == [True, False]


def test_a_split_party_has_scenes_of_its_own(table):
    apart = parts.begin(table.by(), "scene", title="The vault", cast=[table.okoro], private=True)
    assert table.client("iria").get(table.url("scene", apart)).status_code == 404
    assert "vault" not in table.page("iria", "chronicle")
    parts.change(table.by(), apart, private=False)
    assert "cannot speak as them" in refusal(posts.write, table.by("iria"), apart, "Hi", table.iria)
    posts.write(table.by("iria"), apart, "Good luck", posts.OUT_OF_CHARACTER)


def test_a_post_too_long_or_a_flood_is_refused_with_the_text_kept(table):
    def send(text):
        return table.client("iria").post(
            table.url("write_post", table.scene), {"text": text, "voice": table.iria}
        )

    long = "word " * 10_000 + "end"
    assert (send(long).status_code, long in send(long).text) == (422, True)
    replies = [send(f"Post {number}") for number in range(11)]
    assert [each.status_code for each in replies] == [302] * 10 + [422]
    assert "Post 10" in replies[-1].text


def test_an_entry_is_secret_until_shown_and_its_secret_passage_stays_so(table):
    uid = world.write(table, "Venn", "Kind\n\n%%A spy%%", kind="person")
    assert "Venn" not in table.page("iria", "chronicle") + table.page("iria", "world")
    table.post("gm", "show_article", uid, audience="all")
    assert "Venn Kind" in table.text("iria", "article", uid)
    assert "spy" not in table.page("iria", "article", uid)


@pytest.mark.parametrize(
    ("written", "typed"), [("Cañón", "canon"), ("Éclaireur", "eclaireur"), ("Cœur", "coeur")]
)
def test_search_finds_posts_people_entries_and_the_log_without_accents(table, written, typed):
    write(table, f"# Behold\nthe *{written}*")
    table.character("gm", f"Old {written}")
    world.write(table, "Lore", f"Of the {written}", to="all")
    found = text_of(table.client("okoro").get(table.url("search"), {"q": typed}).text)
    for words in (
        f"Behold the {written}",
        f"Crew and ships Old {written}",
        f"Of the {written}",
        f"gm creates Old {written}",
    ):
        assert words in found


def test_a_fight_copies_out_as_the_players_saw_it(table):
    table.fight()
    table.post("gm", "speak", text="Hidden words", visibility="gm", topic=table.combat)
    copied = table.client("gm").get(table.url("copy_out", table.combat), {"as": "markdown"}).text
    assert "scans the field in time · 🎲 20" in copied
    assert "Hidden words" not in copied
