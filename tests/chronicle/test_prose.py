"""The dialect at the table: in posts, old and new, in chat, on sheets and in search."""

import pytest

from campaigns import characters, sheets, talk
from campaigns.log import unsaying
from chronicle import forum, posts
from chronicle.models import InlineRoll, Post
from combat import encounters, moves
from rules.core.events import Die, Roll
from rules.core.viewer import ALL_SEEING
from rules.engine.actions import Command
from ships import fleet
from tests.support import world
from tests.support.table import refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

DEEP = "".join(f"{'  ' * level}- a\n" for level in range(10))


def write(table, text, *faces):
    return posts.write(table.by("iria", *faces), table.scene, text, table.iria)


def test_a_post_rolls_its_dice_and_names_its_people_on_the_page_and_on_discord(table):
    text = "\tI meet [[Captain Vey]] [[1d20+2[agility]]] [here](/c/x/)"
    post = table.get(Post, write(table, text, 7))
    assert "I meet Captain Vey 1d20+2[agility] = 9" in table.text("okoro", "scene", table.scene)
    assert forum.for_discord(post, ALL_SEEING, "https://example.org") == [
        "**The dock** · **Iria**\n"
        "I meet Captain Vey **1d20+2\\[agility\\] = 9** [here](https://example.org/c/x/)\n\n"
        "1d20+2\\[agility\\] · 🎲 7 +2 modifier = 9"
    ]
    assert "[url=http://testserver/c/x/]" in table.page("okoro", "copy_out", table.scene)


@pytest.mark.parametrize(
    ("text", "source", "shown"),
    [
        ("\tAim [[d6]]\n\nDodge [[d6]]", "d6", "Aim d6 Dodge d6 = 5"),
        ("\tAim [[d6]]\nDodge [[d6]]", "d6", "Aim d6 Dodge d6 = 5"),
        ("Aim\n\t[[d6]]\n\n\t- Dodge [[d6]]", "d6", "Aim d6 = 5 Dodge d6 d6"),
        (f"Aim [[d6]]\n\n{DEEP}\nDodge [[d6]]", "d6", "Aim d6 = 5 a a a a a a a a a a Dodge d6 d6"),
        ("Pay [[2+3]]", "2+3", "Pay 2+3 = 5"),
    ],
    ids=range(5),
)
def test_an_old_post_has_its_result_where_it_was_rolled_and_can_be_edited(
    table, text, source, shown
):
    uid = write(table, "Soon")
    Post.objects.update(text=text, rolls=[InlineRoll(source, Roll((Die(6, 5),), 5))])
    assert shown in table.text("okoro", "scene", table.scene)
    posts.edit(table.by("iria"), uid, f"So.\n\n{text}")
    assert f"So. {shown}" in table.text("okoro", "scene", table.scene)
    assert "cannot add" in refusal(posts.edit, table.by("iria"), uid, f"{text}\n\n\t[[d6]]")


def test_chat_rolls_what_is_in_brackets_and_the_roll_outlasts_the_words(table):
    talk.speak(table.by("iria"), "I *shoot* [[Vey]] [[1d20+3]], [[d10]]", faces="14 0")
    assert "shoot Vey 1d20+3 = 17 , d10 = 10" in table.text("okoro", "chronicle")
    unsaying.take_back(table.by("iria"), table.last.uid)
    assert "a line taken back 1d20+3 14 +3 modifier = 17" in table.text("okoro", "chronicle")
    assert "In the roll 2d6+" in refusal(talk.speak, table.by("iria"), "So [[2d6+]]")
    assert "uses 2 faces" in refusal(talk.speak, table.by(), "[[d6]] [[d6]]", faces="1 2 3")


def test_a_blind_roll_in_chat_shows_its_result_to_the_gm_alone(table):
    talk.speak(table.by("iria", 977), "I listen [[d1000]]", "blind")
    texts = [table.text(who, "chronicle") for who in ("gm", "iria", "okoro")]
    assert [("I listen" in each, "977" in each) for each in texts] == [(1, 1), (1, 0), (0, 0)]


def test_a_roll_in_a_post_asks_for_real_dice(table):
    def send(faces):
        address, headers = table.url("write_post", table.scene), {"Starhold-Faces": faces}
        data = {"text": "Luck [[d100]]", "voice": table.iria}
        return table.client("iria").post(address, data, headers=headers | {"HX-Request": "true"})

    assert [send(each).status_code for each in ("on", "faces=00")] == [428, 204]
    assert "Luck d100 = 100" in table.text("okoro", "scene", table.scene)


def test_a_sheet_has_the_same_dialect_and_no_excerpt_shows_a_spoiler(table):
    text = f"**Beacon** ||{'far away ' * 30}the beacon of the spy|| end"
    write(table, text)
    characters.edit(table.by("iria"), table.iria, {}, biography=text)
    sheets.write_notes(table.by("iria"), table.iria, text, "")
    sheet = table.page("iria", "character", table.iria)
    assert (sheet.count("<strong>Beacon"), "||far" in sheet) == (2, False)
    world.write(table, "Lore", f"Odd ||\n\n%%{text}%%")
    for typed in ("beacon", "spy"):
        results = table.client("gm").get(table.url("search"), {"q": typed}).text
        found = text_of(results.partition("<h1>")[2])
        assert (found.count("Beacon ▒▒▒ end"), "the spy" in found) == (4, False)


def test_a_spoiler_in_a_fights_chat_is_one_in_its_copy(table):
    talk.speak(table.by("iria"), "It is ||Vey||", topic=table.fight())
    assert "It is [spoiler]Vey[/spoiler]" in table.page("okoro", "copy_out", table.combat)


def test_a_narrations_spoiler_stays_one_when_an_undo_quotes_it(table):
    combat = table.fight()
    command, turn = Command(table.pilot, "pass", {}), table.stage.combat.turn
    moves.play(table.by("iria"), combat, turn, command, narration="I wait for ||Vey||")
    table.undo()
    log = table.page("okoro", "chronicle")
    assert (log.count('class="spoiler"'), "||Vey" in log) == (2, False)


def test_a_narration_rolls_as_chat_does(table):
    address = table.url("play", table.fight(), table.pilot)

    def send(narration, faces):
        data = {"turn": table.stage.combat.turn, "move": "pass", "narration": narration}
        headers = {"HX-Request": "true", "Starhold-Faces": faces}
        return table.client("iria").post(address, data, headers=headers)

    assert "In the roll 2d6+" in send("I pray [[2d6+]]", "on").text
    assert send("I pray [[d100+1]]", "on").status_code == 428
    assert table.awaited == [table.pilot]
    assert send("I pray [[d100+1]]", "faces=76").status_code == 204
    assert "I pray d100+1 = 77" in table.text("okoro", "combat", table.combat)


def test_a_hidden_enemys_narration_hides_its_roll_too(table):
    combat = table.fight()
    while table.enemy not in table.awaited:
        encounters.move_on(table.by(), combat, table.stage.combat.turn)
    moves.play_defaults(table.by(), combat, table.stage.combat.turn, "Luck [[d1+976]]")
    assert "Luck d1+976 = 977" in table.text("okoro", "combat", combat)
    fleet.edit(table.by(), table.enemy, secret=True)
    assert "977" not in table.text("okoro", "combat", combat)


def test_no_forum_is_given_a_spoiler_that_it_would_show(table):
    write(table, "It is ||the spy||.")
    for forum_kind, copied in {
        "markdown": "It is ▒▒▒.",
        "discourse": "It is [spoiler]the spy[/spoiler].",
        "reddit": "It is >!the spy!<.",
    }.items():
        page = table.client("okoro").get(table.url("copy_out", table.scene), {"as": forum_kind})
        assert copied in text_of(page.text)
        assert f'href="?as={forum_kind}" aria-current' in page.text
