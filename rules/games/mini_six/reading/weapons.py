"""Weapons as the French book prints them: “16 canons 4D chacun Portée : 10/30/50”."""

import re

from rules.core.text import Refusal, _
from rules.files.folding import bare, fold
from rules.files.lexicon import Cells, longer
from rules.files.limits import MOST_WEAPONS
from rules.files.problems import quoted
from rules.games.mini_six.state.blueprint import MELEE

BANDS = ("short", "medium", "long")
AMOUNT = r"[0-9]{1,6}(?:[.,][0-9]{1,3})?"
MEASURED = rf"{AMOUNT} ?k?m\b"
DISTANCE = rf"{AMOUNT}(?: ?k?m\b)?"
THREE = rf"(?:{DISTANCE} ?/ ?{DISTANCE} ?/ ?{DISTANCE}|{MEASURED} {MEASURED} {MEASURED})"
RANGE = r"(?:port[ée]e|range|alcance) ?:? ?"
CODE = r"[0-9]{1,4}D(?: ?\+ ?[0-9]{1,4})?(?!\w)"
TOKEN = re.compile(
    r"(?P<limit>(?:peu(?:t|vent) tirer|seulement) [0-9]{1,3} ?%[^.\n]*)"
    rf"|(?P<damage>{CODE})"
    rf"|(?P<range>(?:{RANGE})?{THREE}|\((?:{RANGE})?{THREE}\)|{RANGE}{DISTANCE}(?![0-9/]| ?/))"
    r"|\((?P<note>[^()]{0,80})\)|[x×](?P<count>[0-9]{1,6})\b"
    r"|(?P<stop>[,;\n])|(?P<filler>chacune?\b|[:.])|(?P<word>[^\s,;:()]+)|(?P<stray>\S)",
    re.IGNORECASE,
)
REACH_OR_LIMIT = re.compile(rf"{RANGE}[0-9]|{THREE}|(?:peu(?:t|vent) tirer|seulement) [0-9]", re.I)
PRINTED = re.compile(
    rf"\A[0-9]+ (?![x×] )|\([0-9]+\)|\({THREE}\)|\([ée]chelle [a-z]|"
    rf"(?:{CODE}|\)) :? ?(?:port[ée]e|range|alcance|chacun|peut tirer|[0-9]+(?![0-9x×]))",
    re.IGNORECASE,
)
# A number before one of these is its ammunition, and before any other name a count of guns.
EXPENDED = re.compile(r"torp|missile|misil|roquette|rocket|bomb|ogive|tete|warhead|mine\b|mines\b")
NAMED_SCALES = {"standard": "0D", "personnage": "0D", "fighter": "4D", "chasseur": "4D"}


def read_if_printed(text: str) -> list[Cells] | None:
    return read(text) if '"' not in text and PRINTED.search(text) else None


def read(text: str) -> list[Cells]:
    found: list[Cells] = []
    naming, closed, first = False, True, 0
    for token in TOKEN.finditer(text):
        kind = token.lastgroup or ""
        piece = token[kind]
        if kind == "word" and naming:
            found[-1]["name"] = longer(found[-1]["name"], piece)
        elif kind == "word" and (closed or "damage" in found[-1]):
            first = len(found) if closed else first
            found.append({"name": piece})
        elif kind == "limit":
            for weapon in found:
                weapon.update(limits_of(piece))
        elif kind not in ("stop", "filler"):
            figures = figures_of(kind, piece)
            if not found or not figures or figures.keys() & found[-1].keys():
                raise Refusal(_("“{value}” belongs to no weapon.", value=quoted(token[0])))
            found[-1].update(figures)
            # One range at the end of an unbroken list is that of every gun in it.
            for weapon in found[first:] if kind == "range" else ():
                if not weapon.keys() & {"long", "mount"}:
                    weapon.update(figures)
        naming, closed = kind == "word", kind == "stop"
        if len(found) > MOST_WEAPONS:
            break
    return [numbered(each) for each in found]


def limits_of(text: str) -> Cells:
    """It holds for every weapon listed before it."""
    limits: Cells = {"share": re.findall("[0-9]+", text)[0]}
    if every := re.search(r"tou[st] les ([0-9]+) (?:tours|rounds)", text, re.I):
        limits["every"] = every[1]
    return limits


def figures_of(kind: str, piece: str) -> Cells:
    if kind in ("damage", "count"):
        return {kind: piece}
    if kind == "range":
        found = [re.sub(r" ?(k?m)", r" \1", each) for each in re.findall(DISTANCE, piece.lower())]
        # A single figure is the farthest that it reaches.
        return dict(zip(BANDS[-len(found) :], found, strict=True))
    if kind != "note":
        return {}
    if piece.strip().isdigit():
        return {"ammunition": piece}
    if bare(piece) in ("cac", "corpsacorps", "melee"):
        return {"mount": MELEE}
    if scale := re.match(r"(?:echelle|scale) :? ?(\S+)", fold(piece)):
        return {"scale": NAMED_SCALES.get(scale[1], scale[1])}
    return {}


def numbered(weapon: Cells) -> Cells:
    """Takes the 16 out of “16 canons”."""
    number, _space, name = str(weapon["name"]).partition(" ")
    if not number.isdigit() or not name or name.lower().startswith(("mm ", "cm ")):
        return weapon
    key = "ammunition" if EXPENDED.match(fold(name)) else "count"
    if key in weapon:
        raise Refusal(_("“{value}” is one figure too many for this weapon.", value=quoted(number)))
    return weapon | {"name": name, key: number}
