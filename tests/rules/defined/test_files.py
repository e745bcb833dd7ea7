import pytest

from campaigns import words
from rules.core.text import Refusal
from rules.defined import editing, files
from rules.defined.mistakes import mistakes
from tests.rules.defined.games import HEALTH, definition
from tests.rules.defined.generated import generated
from tests.support.site import ROOT

HEAD = b'format = "starhold-game"\nversion = 1\nid = "ours"\nname = "Ours"\n'
EVERY = [*files.starters().values(), *map(generated, range(10))]


@pytest.mark.parametrize("game", EVERY, ids=lambda each: each.id)
def test_a_game_has_no_mistake_and_comes_back_from_its_file(game):
    assert files.read(files.write(game)) == game
    assert not list(files.strays(game))


def test_the_manuals_example_is_a_game():
    example = (ROOT / "docs/own-games.md").read_text("utf-8").split("```toml\n")[1].split("```")[0]
    assert files.read(example.encode()).moves


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    text = (HEAD.decode() + 'fields = [{ name = "Agilité" }]\n').replace("\n", "\r\n")
    assert files.read(text.encode(encoding)).fields[0].name == "Agilité"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"name = ", "not valid TOML"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b'name = "Ours"', "not a game's file"),
        (HEAD.replace(b"= 1", b"= 2"), "A newer Starhold"),
        (HEAD + b"fields = [{ nmae = 'A' }]", "fields[0]: Object contains unknown field `nmae`"),
        (HEAD + b"fields = [{ name = 'A', kind = 'numbre' }]", "“numbre” is not one of: number,"),
        (HEAD + b'fields = [{ name = "A\\u0000" }]', "null or broken character"),
        (HEAD.replace(b'"ours"', b'"tiny-d6"'), "keeps the id"),
        (HEAD + b"posts = [" + b"{ name = 'A' }," * 9 + b"]", "Posts: a game has at most 8"),
        (HEAD + b"#" * 500_000, "at most 500 KB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, said):
    with pytest.raises(Refusal) as refused:
        files.read(data)
    assert said in words.plain(refused.value.reason)


def worked_out(name, formula):
    return {"name": name, "kind": "formula", "formula": formula}


@pytest.mark.parametrize(
    ("parts", "place", "said"),
    [
        ({"fields": [worked_out("A", "if(1, 1, Agilty)")]}, ("a", "formula"), "“Agilty”"),
        ({"fields": [worked_out("A", "B"), worked_out("B", "A")]}, ("a", "formula"), "A → B → A"),
        ({"fields": [{"name": "B"}, worked_out("A", "1 / B")]}, ("a", "formula"), "by zero"),
        ({"fields": [{"name": "d6"}]}, ("d6", "name"), "something else"),
        ({"fields": [{"name": "Él"}, {"name": "el"}]}, ("el_2", "name"), "Another has"),
        ({"checks": [{"name": "A", "dice": "900d6"}]}, ("a", "dice"), "too large"),
        ({"checks": [{"name": "A", "dice": "2d6 / 2"}]}, ("a", "dice"), "can only add"),
        ({"checks": [{"name": "A", "dice": "2d6", "hit": "1d6"}]}, ("a", "hit"), "without dice"),
        (
            {"checks": [{"name": "A", "dice": "d6", "hit": "3", "partial": "5"}]},
            ("a", "partial"),
            "easier",
        ),
        ({"checks": [{"name": "A", "kind": "count", "dice": "d6+1"}]}, ("a", "dice"), "plain dice"),
        ({"moves": [{"name": "A", "check": "aim"}]}, ("a", "check"), "no “aim”"),
        (
            {"moves": [{"name": "A", "effects": [{"amount": "1"}]}]},
            ("a", "effects-0-gauge"),
            "health",
        ),
        (
            {"fields": [HEALTH], "moves": [{"name": "A", "only_if": "target.Health"}]},
            ("a", "only_if"),
            "nothing here",
        ),
        ({"enemies": [{"name": "A", "carries": ["Gun"]}]}, ("a", "carries"), "“Gun” is not among"),
    ],
)
def test_a_mistake_is_named_beside_its_field(parts, place, said):
    first = mistakes(definition(**parts))[0]
    assert (first.key, first.attribute) == place
    assert said in words.plain(first.text)


@pytest.mark.parametrize("game", EVERY[:5], ids=lambda each: each.id)
def test_whatever_names_a_piece_follows_its_new_name(game):
    for part in ("fields", "items", "weapons"):
        for number, key in enumerate(each.key for each in getattr(game, part)):
            piece = editing.find(game, part, key)
            game = editing.put(game, part, editing.replace(piece, name=f"{part}-n°{number}"))
    assert mistakes(game) == []
