"""Stat blocks in the French form: “Name : $$ : Scale +2D”, a line of prose, then figures."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from rules.core.text import Refusal, _
from rules.files.folding import bare
from rules.files.glossary import NONE, index, text_of
from rules.files.lexicon import Block, Cells, Lines, line_at, words_of
from rules.files.limits import LONGEST_CELL
from rules.files.problems import Problem, quoted
from rules.games.mini_six.reading import weapons
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.blueprint import GENRES

LONGEST_OPENING = 300
OPENING = re.compile(
    r"(?:^|[:,;]) ?(?:(\$+) ?[:,;] ?)?(?:scale|[ée]chelle) ?:? ?(\+? ?[0-9][^,;:]{0,9})$", re.I
)
LABEL = re.compile(r"(?:^|[,; ])([^\W\d_]{3,16}) ?:")
HAS_DICE = re.compile(weapons.CODE, re.I)
STRAY = re.compile(r"MNV ?: ?[0-9]", re.I)
WORDS = words_of(RULESET.package)
KEYS = index(
    {key: f"{key}, {listed}" for key, listed in WORDS.headers.items()} | {"weapons": "arme, armes"}
)
HEADINGS = index({key: WORDS.choices[key] for key in GENRES})
NEEDED = {"structure": "Structure", "manoeuvrability": "MNV", "speed": "Vitesse"}
UNSTATED_SPEED = "1D"
KNOWN_WEAPONS = {
    bare(str(each["name"])): each for design in RULESET.catalogue for each in design.weapons
}


def read(lines: Lines) -> Iterator[Block]:
    openings = {
        at: found
        for at, (_number, line) in enumerate(lines)
        if len(line) < LONGEST_OPENING and (found := OPENING.search(line))
    }
    genre, since = "", 0
    for number, line in lines[: min(openings, default=None)]:
        if STRAY.search(line):
            cause = _("These figures have no line such as “Moto : $ : Scale +2D” above them.")
            yield Block(number, problems=[Problem(line_at(number), cause)])
    for start, end in pairwise([*openings, len(lines)]):
        # A heading holds for every block below it.
        if start > since and bare(lines[start - 1][1]) in HEADINGS:
            genre = HEADINGS[bare(lines[start - 1][1])]
        since, (number, line), found = start, lines[start], openings[start]
        block = Block(number)
        stated = {
            "name": (line[: found.start()].strip(), "Nom"),
            "price_class": (found[1], "$"),
            "scale": (found[2], "Scale"),
            "genre": (genre, "Genre"),
        }
        for key, (value, label) in stated.items():
            if value:
                block.state(key, value, number, label)
        fill(block, lines[start + 1 : end])
        yield block


def labelled_parts(line: str) -> list[tuple[str, str, str]]:
    """Each key, label and value. The weapons run to the end of the line."""
    labels: list[tuple[str, re.Match[str]]] = []
    for found in islice(LABEL.finditer(line), len(WORDS.headers)):
        key = KEYS.get(bare(found[1]), "")
        if key or (labels and found[0][0] in ",;") or line[found.start() - 1] in ",;":
            labels.append((key, found))
        if key == "weapons":
            break
    if not labels or not labels[0][0] or line[: labels[0][1].start()].strip(" ,;"):
        return []
    ends = [found.start() for _key, found in labels[1:]] + [len(line)]
    return [
        (key, found[1], line[found.end() : end].strip(" ,;"))
        for (key, found), end in zip(labels, ends, strict=True)
    ]


def fill(block: Block, lines: Lines) -> None:
    prose, armament, skipped, last = [], [], [], None
    for number, line in lines:
        if parts := labelled_parts(line):
            for last, label, value in parts:
                if not last:
                    cause = _(
                        "“{label}” is no figure of a vehicle, so it is left out.", label=label
                    )
                    block.warn(line_at(number), cause)
                    continue
                block.state(last, value, number, label)
                if block.problems:
                    return
                armament += [value] * (last == "weapons")
        elif last is None:
            prose.append((number, line.lstrip(", ")))
        elif last == "weapons" and (HAS_DICE.search(line) or weapons.REACH_OR_LIMIT.search(line)):
            armament.append(line)
        else:
            last = ""
            skipped += [(number, line)] * (bare(line) not in HEADINGS)
    if prose:
        block.state(
            "description", "\n".join([each for _n, each in prose]), prose[0][0], "Description"
        )
    if skipped:
        number, line = skipped[0]
        cause = _("The text from “{start}” on is no figure, so it is left out.", start=quoted(line))
        block.warn(line_at(number), cause)
    if block.cells.get("speed") in ("x", "X"):
        block.cells["speed"] = UNSTATED_SPEED
        cause = _("No speed is given, so it is {code}.", code=UNSTATED_SPEED)
        block.warn(block.at("speed"), cause)
    block.require(NEEDED)
    arm(block, "\n".join(armament))


def arm(block: Block, text: str) -> None:
    try:
        found = [] if bare(text) in NONE else weapons.read(text_of(text, LONGEST_CELL))
    except Refusal as refusal:
        block.problems.append(Problem(block.at("weapons"), refusal.reason))
        return
    block.cells["weapons"] = [looked_up(block, each) for each in found]


def looked_up(block: Block, weapon: Cells) -> Cells:
    """The book refers to its list of equipment for some weapons, and gives them no figures."""
    known = KNOWN_WEAPONS.get(bare(name := str(weapon["name"])))
    if "damage" in weapon or not known:
        return weapon
    cause = _("“{weapon}” has no figures here, so it takes the catalogue's.", weapon=quoted(name))
    block.warn(block.at("weapons"), cause)
    return {key: known[key] for key in ("damage", *weapons.BANDS)} | weapon
