"""A Discord channel holds what every player can read, as it now stands."""

import pytest

from campaigns import characters, talk
from campaigns.log import unsaying
from chronicle import parts, posts
from notices import copies, watching
from tests.support import discord

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SLIP = "the butler did it"
LONG = "\n\n".join(f"Paragraph {number}. {'Rain falls. ' * 40}".strip() for number in range(10))


@pytest.fixture
def scene(table, channel):
    return parts.begin(table.by(), "scene", title="The dock")


def narrate(table, scene, text, *faces):
    return posts.write(table.by("gm", *faces), scene, text, "narrator")


def held(channel):
    return "\n".join(channel.holds)


def test_a_post_keeps_its_form_and_shows_its_rolls(table, channel, scene, deliver, settings):
    settings.PUBLIC_URL = "https://games.example.org"
    narrate(table, scene, "*Rain* on [the ship](/c/a_b/). [[2d6+1]]", 3, 4)
    deliver()
    heading, text, *_working = channel.holds[-1].splitlines()
    assert heading == "**The dock** · **The GM**"
    assert text.startswith("*Rain* on [the ship](https://games.example.org/c/a_b/).")
    assert ("[[" in text, "8" in text) == (False, True)


def test_what_is_long_is_split_and_nothing_is_lost(table, channel, scene, deliver):
    narrate(table, scene, LONG)
    talk.speak(table.by("iria"), "🎲" * 2000)
    deliver()
    counts = {"Rain falls.": 400, "Paragraph": 10, "🎲": 2000}
    assert {each: held(channel).count(each) for each in counts} == counts
    assert held(channel).index("Paragraph 0") < held(channel).index("Paragraph 9")


def test_chat_keeps_its_form_and_nobody_is_pinged_even_by_an_edit(table, channel, scene, deliver):
    talk.speak(table.by("iria"), "@everyone **look** ||behind you||")
    talk.speak(table.by("iria"), "Only for the GM", "gm")
    post = narrate(table, scene, "Rain.")
    deliver()
    posts.edit(table.by(), post, "@here")
    deliver()
    assert "@\u200beveryone **look** ||behind you||" in channel.said
    assert "Only for" not in channel.said
    assert [each.body["allowed_mentions"] for each in channel.requests] == [{"parse": []}] * 3


def test_an_edit_and_its_undo_change_the_message_where_it_is(table, channel, scene, deliver):
    post = narrate(table, scene, "Rain")
    talk.speak(table.by("iria"), "Wet")
    deliver()
    before = list(channel.holds)
    posts.edit(table.by(), post, "Snow")
    deliver()
    assert channel.holds == [each.replace("Rain", "Snow") for each in before]
    table.undo()
    deliver()
    assert channel.holds[:3] == before


def test_a_post_that_grows_and_shrinks_gains_and_loses_messages(table, channel, scene, deliver):
    post = narrate(table, scene, "Rain")
    deliver()
    before = list(channel.holds)
    posts.edit(table.by(), post, LONG)
    deliver()
    assert held(channel).count("Rain falls.") == 400
    posts.edit(table.by(), post, "Rain")
    deliver()
    assert channel.holds == before


WITHDRAWALS = {
    "deleted": lambda table, scene, post: posts.edit(table.by(), post, ""),
    "undone": lambda table, scene, post: table.undo(),
    "made private": lambda table, scene, post: parts.change(table.by(), scene, private=True),
    "scene removed": lambda table, scene, post: parts.remove(table.by(), scene),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
@pytest.mark.parametrize("when", ["waiting", "sent"])
def test_a_withdrawn_post_is_removed_or_never_sent(table, channel, scene, deliver, how, when):
    post = narrate(table, scene, f"{LONG} {SLIP} [[d6]]")
    if when == "sent":
        deliver()
        assert SLIP in held(channel)
    else:
        table.campaign.refresh_from_db()
        watching.look(table.campaign)
    WITHDRAWALS[how](table, scene, post)
    deliver()
    read = held(channel) if when == "sent" else channel.said
    assert (SLIP in read, "Rain" in read) == (False, False)
    assert ("The dock" in read) == (how != "made private")


def test_a_post_comes_back_with_the_undo_of_its_deletion(table, channel, scene, deliver):
    post = narrate(table, scene, SLIP)
    deliver()
    posts.edit(table.by(), post, "")
    deliver()
    table.undo()
    deliver()
    assert held(channel).count(SLIP) == 1


@pytest.mark.parametrize("how", ["taken back", "undone"])
def test_a_line_leaves_a_message_and_its_neighbours_stay(table, channel, deliver, how):
    talk.speak(table.by("okoro"), "One")
    talk.speak(table.by("iria"), SLIP)
    slip = table.last
    talk.speak(table.by("okoro"), "Two")
    deliver()
    if how == "undone":
        table.undo(slip)
    else:
        unsaying.take_back(table.by("iria"), slip.uid)
    deliver()
    assert channel.holds[0] == "okoro: “One”\nokoro: “Two”"
    assert SLIP not in held(channel)


def test_someone_who_is_made_secret_leaves_lines_and_posts(table, channel, scene, deliver):
    spy = table.character("iria", "Vesper")
    posts.write(table.by("iria"), scene, "Hello", spy)
    deliver()
    assert held(channel).count("Vesper") == 2
    characters.edit(table.by(), spy, {}, secret=True)
    deliver()
    assert ("Vesper" in held(channel), "Hello" in held(channel)) == (False, True)


def test_an_edit_made_while_its_post_is_on_the_way_is_not_missed(
    table, channel, scene, deliver, monkeypatch
):
    post, worded, readings = narrate(table, scene, "Rain"), copies.messages, []

    def edited_meanwhile(copy):
        found = worded(copy)
        if copy.sent and copy.post and not readings:
            readings.append(posts.edit(table.by(), post, "Snow"))
            table.campaign.refresh_from_db()
            watching.look(table.campaign)
        return found

    monkeypatch.setattr(copies, "messages", edited_meanwhile)
    deliver()
    assert channel.holds[-1].endswith("Snow")


def test_a_message_that_a_moderator_deleted_stays_deleted(table, channel, scene, deliver):
    post = narrate(table, scene, "Rain")
    deliver()
    channel.messages.popitem()
    for text in ("Snow", "Hail", ""):
        posts.edit(table.by(), post, text)
        deliver()
    talk.speak(table.by("iria"), "Still here")
    deliver()
    assert channel.holds == ["The dock begins", "iria: “Still here”"]


def test_a_message_is_followed_in_the_channel_that_it_went_to(
    table, channel, scene, deliver, settings
):
    post = narrate(table, scene, SLIP)
    deliver()
    with discord.channel(settings) as another:
        table.post("gm", "webhook", address=another.address, language="fr")
        posts.edit(table.by(), post, "")
        narrate(table, scene, "Pluie")
        deliver()
    assert (channel.holds, len(another.holds)) == (["The dock begins"], 1)
    assert "The GM" not in another.said
