"""Stat blocks in the Spanish form: a name, “Nivel 6, Tamaño 1”, labelled lines, then prose."""

import re
from collections.abc import Iterator

from rules.core.text import _
from rules.files.folding import bare, fold
from rules.files.glossary import index
from rules.files.lexicon import Block, Lines, labelled, line_at
from rules.files.problems import Problem, quoted
from rules.games.starships_d20.reading.words import ABILITIES, HEADERS
from rules.games.starships_d20.state.design import CLOAK, FUEL_CLOAK

OPENING = re.compile(r"nivel:? ?[^\s,;]{1,9} ?[,;.]? ?tama[ñn]o:? ?\S{1,9}$", re.I)
FIGURE = re.compile(r"([^\W\d_]+):? ?([^\s,;]*[^\s,;.])?")
# An entry among the weapons that only points at an ability.
SEE_BELOW = re.compile(r"\(ver descripci[oó]n\)\.?$", re.I)
LISTS = "figures"
LABELS = index(
    {
        "price": "precio, coste",
        "weapons": "armamento, armamentos, armas, arma",
        "posts": HEADERS["posts"],
        LISTS: "atributos, recursos",
    }
)
NEEDED = {
    "level": "Nivel",
    "size": "Tamaño",
    "piloting": "Pilotaje",
    "matrix": "Matriz",
    "gunnery": "Artillería",
    "structure": "Estructura",
    "shields": "Escudos",
    "armour": "Blindaje",
    "fuel": "Combustible",
}
FIGURES = index({key: HEADERS[key] for key in NEEDED})
KNOWN_ABILITIES = index(ABILITIES)
LONGEST_LABEL, MOST_NAME_WORDS = 40, 8


def read(lines: Lines) -> Iterator[Block]:
    starts = [at for at, (_number, line) in enumerate(lines) if OPENING.match(line)]
    for number, line in lines[: starts[0] if starts else None]:
        if line[:9].lower() == "atributos" and "pilotaje" in line.lower():
            cause = _("These figures have no line such as “Nivel 6, Tamaño 1” above them.")
            yield Block(number, problems=[Problem(line_at(number), cause)])
    tops = [at - is_name(lines, at - 1) for at in starts]
    for top, start, end in zip(tops, starts, [*tops[1:], len(lines)], strict=False):
        block = Block(lines[top][0])
        if top < start:
            name = re.sub(r"(?i)^nombre ?:", "", lines[top][1])
            block.state("name", name, block.line, "Nombre")
        state_figures(block, *lines[start])
        fill(block, lines[start + 1 : end])
        yield block


def label_of(line: str) -> tuple[str, str]:
    label, colon, rest = line.partition(":")
    return (label.strip(), rest.strip()) if colon and len(label) <= LONGEST_LABEL else ("", line)


def is_name(lines: Lines, at: int) -> bool:
    """The line above a block may instead be the end of the block before."""
    if at < 0:
        return False
    number, line = lines[at]
    if bare(label_of(line)[0]) in LABELS or OPENING.match(line):
        return False
    words = line.count(" ") + 1
    if not line.endswith((".", "!", "?", ":", "…")):
        return words <= MOST_NAME_WORDS
    # A short line that ends like a sentence is a name if it opens the paragraph.
    opens = at == 0 or (lines[at - 1][0] < number - 1 and lines[at + 1][0] == number + 1)
    return opens and words <= MOST_NAME_WORDS // 2


def state_figures(block: Block, number: int, text: str) -> None:
    if stray := FIGURE.sub("", text).strip(" ,;."):
        cause = _("“{value}” belongs to no figure.", value=quoted(stray.strip(" ,;.")))
        block.problems.append(Problem(line_at(number), cause))
        return
    for found in FIGURE.finditer(text):
        if key := FIGURES.get(bare(found[1])):
            block.state(key, found[2] or "", number, found[1])
        else:
            cause = _("A ship has no figure of this name.")
            block.problems.append(Problem(labelled(number, quoted(found[1])), cause))
        if block.problems:
            return


def fill(block: Block, lines: Lines) -> None:
    prose: list[tuple[int, str]] = []
    key = ""
    for number, line in lines:
        label, rest = label_of(line)
        if bare(label) not in LABELS:
            prose.append((number, line))
            continue
        if key == "weapons":
            # What lies between the weapons and the next label is their line, wrapped.
            wrapped = [each for at, each in prose if at > block.origins[key][0]]
            block.cells[key] = " ".join([str(block.cells[key]), *wrapped])
            del prose[len(prose) - len(wrapped) :]
        if (key := LABELS[bare(label)]) == LISTS:
            state_figures(block, number, rest)
        else:
            block.state(key, rest.rstrip("."), number, label)
        if block.problems:
            return
    weapons = str(block.cells.get("weapons", "")).split(",")
    block.cells["weapons"] = ",".join([each for each in weapons if not is_pointer(each)])
    describe(block, prose)
    if not block.problems:
        block.require(NEEDED)
    if not block.cells.get("price"):
        cause = _("This block gives no price, so a new design costs nothing.")
        block.warn(line_at(block.line), cause)


def is_pointer(weapon: str) -> bool:
    found = SEE_BELOW.search(weapon)
    return bool(found and bare(weapon[: found.start()]) in KNOWN_ABILITIES)


def describe(block: Block, prose: Lines) -> None:
    """Prose is the description, up to the first “Ability: what it does”."""
    paragraphs: list[tuple[int, str, list[str]]] = [(prose[0][0], "", [])] if prose else []
    for number, line in prose:
        label = label_of(line)[0]
        if label and (bare(label) in KNOWN_ABILITIES or label.count(" ") < 4):
            paragraphs.append((number, label, []))
        paragraphs[-1][2].append(line)
    others = []
    for number, label, parts in paragraphs:
        text, ability = "\n".join(parts), KNOWN_ABILITIES.get(bare(label))
        if ability and "ability" not in block.cells:
            # Both cloaks have one name. The second is the one that burns fuel.
            burns = ability == CLOAK and "combustible" in fold(text)
            block.state("ability", FUEL_CLOAK if burns else ability, number, label)
        elif label:
            others.append((number, label, text))
        elif text:
            block.state("description", text, number, "Descripción")
    if others:
        number, label, _text = others[0]
        block.state("ability_text", "\n".join([each[2] for each in others]), number, quoted(label))
