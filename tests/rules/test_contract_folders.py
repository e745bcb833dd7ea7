"""Every game's folder has the same few names, so that knowing one is knowing them all."""

from importlib.resources import files

import pytest

from rules.registry import RULESETS

CODE = {"ruleset", "state", "turns", "tactics", "cards", "actions", "downtime", "mechanics"}
OPTIONAL = {"reading"}


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_game_has_the_usual_names_and_no_others(ruleset):
    folder = files(ruleset.package)
    held = [each.name for each in folder.iterdir() if not each.name.startswith(".")]
    names = [each.removesuffix(".py") for each in held if each != "__pycache__"]
    code = CODE | (OPTIONAL & set(names))
    assert sorted(names) == sorted({"__init__", "content", *code})
    for name in code:
        assert (folder / f"{name}.py").is_file() or (folder / name / "__init__.py").is_file(), name
    assert {each.suffix for each in (folder / "content").glob("[!.]*")} == {".toml"}
