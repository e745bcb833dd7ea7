import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)[*+?]\+")


def test_no_pattern_has_a_possessive_group():
    """Debian 12's Python 3.11.2 matches them wrongly. An atomic group does the same, and works."""
    packages = [each.parent for each in ROOT.glob("*/__init__.py") if each.parent.name != "tests"]
    files = [file for package in packages for file in package.rglob("*.py")]
    assert ROOT / "rules/files/weapons.py" in files
    assert not [file for file in files if POSSESSIVE_GROUP.search(file.read_text())]
