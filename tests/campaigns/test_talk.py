import pytest

from campaigns import characters, founding, talk
from campaigns.models import CheckRequest
from tests.support.table import D20, Table, refusal, text_of

pytestmark = pytest.mark.django_db


def say(table, text, who="iria", **more):
    return table.post(who, "speak", **{"text": text, "visibility": "public"} | more)


@pytest.mark.parametrize(
    "text", ["/roll 2d6", "/R 2d6", "2d6", "D6+D6", "2D", "tiny 2", "3+2d6", "under 9"]
)
@pytest.mark.sqlite_will_do
def test_the_box_rolls_dice_with_or_without_the_command(table, text):
    assert say(table, text, faces="3, 4").status_code == 204
    assert "real dice" in table.text("okoro", "chronicle").partition("iria rolls")[2]


@pytest.mark.parametrize(
    "text", ["42", "d20s are cursed", "3D printer?", "goal!", "/say d6 is cursed"]
)
@pytest.mark.sqlite_will_do
def test_words_that_only_resemble_dice_are_said(table, text):
    assert say(table, text).status_code == 204
    assert f"iria: “{text.removeprefix('/say ')}”" in table.text("okoro", "chronicle")


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("2d6+", {}, "2d6+▸"),
        ("/roll 1001d6", {}, "1,000 dice"),
        ("2+1001d6", {}, "1,000 dice"),
        ("-1d1001", {}, "1,000 sides"),
        ("1+" * 100 + "1d6", {}, "200 characters"),
        ("tiny 2 focs", {}, "▸focs (To say it instead"),
        ("/dance", {}, "/roll, /table and /say"),
        ("x" * 2001, {}, "at most 2000"),
        ("2d6", {"faces": "3"}, "One more face"),
        ("2d6", {"faces": "3 4", "visibility": "blind"}, "blind roll cannot"),
        ("hello", {"faces": "3"}, "need a roll"),
    ],
)
def test_bad_input_is_explained_and_not_logged(table, text, more, message):
    before = table.last
    response = say(table, text, **more)
    assert (response.status_code, table.last) == (422, before)
    assert message in text_of(response.content.decode())


def test_a_line_that_starts_like_dice_is_rolled_or_refused_and_never_said():
    for text in ("1d10x10", "4d6dl1", "1d6r1", "d66", "4D+2+1D", "10x1d6", "2d6vs8", "3D–1"):
        assert talk.read(text).source == text
    for text in ("2d6e", "d20adv", "4dF", "4Dx2", "3D>=5", "2d 6", "2d6>=8", "1d6/2", "3d6s"):
        assert "start with /say" in refusal(talk.read, text)


def test_a_waiting_check_whose_dice_are_no_longer_taken_breaks_no_page(table):
    ask(table, table.members["okoro"].uid, expression="2d6")
    CheckRequest.of(table.campaign).update(expression="2d6>=8")
    assert "is asked to roll" in table.text("okoro", "overview")
    assert "vs 8" in refusal(talk.answer, table.by("okoro"), CheckRequest.objects.get().uid)


def test_real_dice_need_the_gms_leave(table):
    founding.change_settings(table.by(), typed_dice=False)
    assert "not allowed" in refusal(talk.speak, table.by("iria"), "d6", faces="6")


def test_peoples_text_stays_text(table):
    markup = "<img src=x onerror=alert(1)>{who}%(a)s"
    say(table, markup)
    table.character("iria", markup)
    page = table.page("okoro", "crew")
    assert "<img src=x" not in page
    assert text_of(page).count(markup) == 3


def ask(table, *whom, **more):
    form = {
        "whom": whom,
        "check": f"{D20}.agility",
        "modifier": 0,
        "edge": 0,
        "visibility": "public",
    }
    return table.post("gm", "ask", **form | more)


def test_a_check_is_asked_of_chosen_players_with_their_own_chance_and_answered_once(table):
    iria = table.character("iria", "Iria", {"agility": 14})
    table.character("okoro", "Okoro")
    assert ask(table, iria, modifier=-2, reason="The airlock").status_code == 204
    assert "65% Iria is asked to roll Agility · The airlock" in table.text("iria", "fleet")
    assert "is asked to roll" not in table.text("okoro", "fleet")

    request = CheckRequest.objects.get().uid
    talk.answer(table.by("iria", 8), request)
    assert "Iria rolls Agility 8 −2 modifier = 6 ✓ needed 6+" in table.text("okoro", "chronicle")
    assert "no longer wanted" in refusal(talk.answer, table.by("iria"), request)


@pytest.mark.parametrize(
    ("expression", "faces", "shown"),
    [
        ("2d6+3", "3 4", "3 4 +3 modifier = 10"),
        ("5+1d6-2*3", "4", "4 +5 modifier, −6 modifier = 3"),
        ("2D+1-3", "3 4", "3 4 +1 modifier, −3 modifier = 5"),
        ("(1d4+1)*10", "2", "2 → 30"),
        ("goal 11-3", "9", "needed 8 or less (11 −3)"),
        ("under 9+2", "3 4", "needed under 11 (9 +2)"),
    ],
)
@pytest.mark.sqlite_will_do
def test_a_rolls_working_shows_its_modifiers(table, expression, faces, shown):
    say(table, expression, faces=faces)
    assert shown.replace(" ", "") in table.text("okoro", "chronicle").replace(" ", "")


@pytest.mark.parametrize(
    ("ruleset", "check", "shown"),
    [
        ("mini-six", "repair", "−2 modifier ="),
        ("fading-suns", "piloting", " −2)"),
        ("simulacres", "piloting", " −2)"),
    ],
)
def test_the_working_of_a_check_shows_the_gms_modifier(ruleset, check, shown):
    table = Table([ruleset])
    iria = characters.create(table.by("iria"), {ruleset: {}}, name="Iria")
    talk.ask(table.by(), [iria], talk.Ask(f"{ruleset}.{check}", modifier=-2))
    talk.answer(table.by("iria"), CheckRequest.objects.get().uid)
    assert shown in table.text("okoro", "chronicle")


def test_only_so_many_checks_wait_at_once(table, monkeypatch):
    monkeypatch.setattr(talk, "MOST_WAITING", 1)
    iria = table.character("iria", "Iria")
    assert [ask(table, iria).status_code for _time in range(2)] == [204, 422]


def test_someone_with_no_character_can_be_asked_for_dice_only(table):
    okoro = table.members["okoro"].uid
    assert "has no character" in ask(table, okoro).content.decode()
    assert ask(table, okoro, expression="2d6 vs 7").status_code == 204
    assert "58% okoro is asked to roll 2d6 vs 7" in table.text("okoro", "overview")


def test_a_check_does_not_wait_for_the_dead(table):
    iria = table.character("iria", "Iria")
    ask(table, iria)
    characters.edit(table.by(), iria, {}, status="dead")
    assert "is asked to roll" not in table.text("gm", "overview")


@pytest.mark.parametrize(
    ("expression", "faces", "shown"),
    [("2d6", "3 4", "3 4 = 7"), ("3d6>=5", "6 5 1", "6 5 1 → 2"), ("2d6*2", "3 4", "3 4 → 14")],
)
def test_the_log_writes_an_equals_sign_only_for_a_true_sum(table, expression, faces, shown):
    say(table, expression, faces=faces)
    assert shown.replace(" ", "") in table.text("okoro", "chronicle").replace(" ", "")
