"""Pipe tables. The library's rule drops the cells past the header's last, and cuts a spoiler,
a [[name|label]] or a piece of code in two."""

import re

from markdown_it.rules_block import StateBlock

DASHES = re.compile(r":?-+:?")
PIECE = re.compile(
    r"\\.|`[^`]*+`|\[\[[^\[\]]*+\]\]|(?<!\w)\|\|[^|\s](?>(?:\[\[[^\[\]]*+\]\]|[^|])*)\|\|"
    r"|[^|\\`\[]+|."
)
CONTAINER = re.compile(r">|([-+*]|\d{1,9}[.)])\s")
ALIGNMENTS = {(True, True): "center", (False, True): "right"}


def cells_of(line: str) -> list[str]:
    cells: list[list[str]] = [[]]
    for piece in PIECE.findall(line):
        if piece == "|":
            cells.append([])
        else:
            cells[-1].append(piece.replace("\\|", "|"))
    # The pipes at either end are optional.
    inner = cells[not cells[0] : None if cells[-1] else -1]
    return ["".join(each).strip() for each in inner]


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def row(line: int) -> list[str]:
        if line >= end or state.sCount[line] < state.blkIndent:
            return []
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        return cells_of(text) if "|" in text else []

    dashes = row(start + 1)
    if not (dashes and all(map(DASHES.fullmatch, dashes)) and (cells := row(start))):
        return False
    # Otherwise it is the list or quote that holds the table which begins here.
    if CONTAINER.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    if silent:
        return True
    alignments = [ALIGNMENTS.get((each[0] == ":", each[-1] == ":"), "") for each in dashes]
    state.push("table_open", "table", 1)
    line = start
    while cells:
        state.push("row_open", "tr", 1)
        for column, cell in enumerate(cells):
            state.push("cell_open", "td", 1).info = "".join(alignments[column : column + 1])
            inline = state.push("inline", "", 0)
            inline.content, inline.map, inline.children = cell, [line, line + 1], []
            state.push("cell_close", "td", -1)
        state.push("row_close", "tr", -1)
        cells = row(line := max(line + 1, start + 2))
    state.push("table_close", "table", -1)
    state.line = line
    return True
