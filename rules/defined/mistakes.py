"""What is wrong with a definition, each beside the attribute that is at fault."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import Param, Refusal, Term, Text, _
from rules.defined import checks, moves, stats
from rules.defined import definition as d
from rules.defined.definition import Definition, Formula, Lines, Reference
from rules.defined.figures import EACH, MARGIN, Reader
from rules.defined.game import Game
from rules.dice import formulas, parse, parse_amount
from rules.dice.codes import tidy_code
from rules.engine import fields
from rules.engine.fields import Field, Words
from rules.files import limits
from rules.files.folding import bare
from rules.files.glossary import text_of
from rules.files.lists import counted_names
from rules.registry import RULESETS

ID, KEY = re.compile("[a-z0-9]+(-[a-z0-9]+)*"), re.compile("[a-z][a-z0-9]*(_[a-z0-9]+)*")
LONGEST_ID, LONGEST_KEY, LONGEST_NAME, MOST_ROLLS = 30, 24, 40, 100
# A campaign keeps other things under these ids, and forms send other things under these keys.
TAKEN_IDS = {*RULESETS, "chart", "calendar", "enclave", "yard", "by-post", "new", "import"}
TAKEN_KEYS = {"key", "name", "text", "price", "shape", "carries", "starting", "shown", "plays"}
TAKEN_KEYS |= {"aboard", "new", "id", "csrfmiddlewaretoken", "faces"}
NEEDED = _("This cannot be empty.")

Fault = tuple[str, Text]


class Mistake(Struct, frozen=True):
    # A key of LISTS or SINGLES, the piece, and its attribute. An effect's is “effects-0-amount”.
    part: str
    key: str
    name: str
    attribute: str
    label: Param
    text: Text

    @property
    def placed(self) -> Text:
        title = d.SINGLES.get(self.part) or d.LISTS[self.part].title
        place = (
            title,
            *(_("{what}", what=e) for e in (self.name and Term(self.name), self.label) if e),
        )
        return _("{label}: {value}", label=place, value=self.text)


def parts_of(definition: Definition) -> Iterator[tuple[str, Any]]:
    yield d.GAME, definition
    yield from ((key, getattr(definition, key)) for key in d.SINGLES if key != d.GAME)
    yield from ((key, each) for key in d.LISTS for each in getattr(definition, key))


def within_bounds(game: Game, field: Field, value: Any) -> None:
    """What a form would have checked, for a file."""
    if isinstance(field, Reference):
        if value and value not in game.choices(field.to):
            raise Refusal(_("The game has no “{name}” for this.", name=value[:LONGEST_NAME]))
    elif isinstance(field, Words):
        if isinstance(field, Lines) and len(value) > d.MOST_LINES:
            raise Refusal(_("Give at most {most} lines.", most=d.MOST_LINES))
        longest = formulas.LONGEST if isinstance(field, Formula) else limits.LONGEST_LINE
        for each in value if isinstance(field, Lines) else [value]:
            if (
                not text_of(each, limits.LONGEST_PROSE if field.long else longest)
                and field.required
            ):
                raise Refusal(NEEDED)
    elif isinstance(field, fields.Pick) and value not in dict(field.choices):
        listed = ", ".join(filter(None, dict(field.choices)))
        raise Refusal(
            _("“{value}” is not one of: {choices}.", value=str(value)[:40], choices=listed)
        )
    elif isinstance(field, fields.Number) and type(value) is not int:
        raise Refusal(
            _("Give a number from {least} to {most}.", least=field.least, most=field.most)
        )
    else:
        fields.checked([field], {field.key: value})


def tried(attribute: str, attempt: Any, *values: Any) -> Iterator[Fault]:
    try:
        attempt(*values)
    except Refusal as refusal:
        yield attribute or refusal.field, refusal.reason


def bounds(game: Game, piece: Any, prefix: str = "") -> Iterator[Fault]:
    for field in fields.fields_of(type(piece)):
        yield from tried(prefix + field.key, within_bounds, game, field, getattr(piece, field.key))


def work_out(reader: Reader, formula: str, plain: bool) -> None:
    """On blank sheets. Every name is looked up, even one that an `if` passes over."""
    for name in formulas.names_in(reader.own.vocabulary.read(formula)):
        reader.stat(name)
    amount = reader.value(formula)
    if plain:
        formulas.whole(amount)


def sums(reader: Reader, piece: Any, *keys: str, plain: bool = False) -> Iterator[Fault]:
    for key in (each for each in keys if getattr(piece, each)):
        yield from tried(key, work_out, reader, getattr(piece, key), plain)


def of_stat(game: Game, stat: d.Stat) -> Iterator[Fault]:
    word = bare(stat.name)
    looks_wrong = not stat.name[:1].isalpha() or re.match(rf"(?i){formulas.DICE}(?<!^d)", stat.name)
    if looks_wrong or word in (EACH, MARGIN, *formulas.FUNCTIONS, *formulas.SCOPES):
        yield "name", _("Formulas would read this name as something else. Pick another.")
    if stats.is_worked_out(stat):
        reader = Reader(game.blanks[stat.sheet], trail=(stat,))
        yield from sums(reader, stat, "formula", plain=stat.kind == d.GAUGE)
        yield from [("formula", NEEDED)] if not stat.formula else ()
    elif stat.kind in (d.NUMBER, d.GAUGE, d.BORROWED) and not stat.least <= stat.start <= stat.most:
        yield "start", _("Give a number from {least} to {most}.", least=stat.least, most=stat.most)
    if stat.kind in (d.DICE, d.CODE) and stat.dice:
        yield from tried("dice", tidy_code if stat.kind == d.CODE else parse_amount, stat.dice)
        yield from tried("dice", game.blanks[stat.sheet].full, stat)
    if stat.kind == d.CHOICE and not stat.options:
        yield "options", NEEDED
    if stat.kind == d.BORROWED and not (stat.source and stat.sheet == d.PEOPLE):
        yield "source", _("Say which game this one goes with, and pick a character's figure there.")


def in_a_fight(game: Game, kind: str, stat: d.Stat | None = None) -> Reader:
    blanks, aboard = game.blanks, kind == d.SHIPS
    item = blanks[d.WEAPONS if aboard else d.ITEMS]
    return Reader(blanks[d.PEOPLE], blanks[kind], item, blanks[d.SHIPS] if aboard else None, stat)


def rolling(check: d.Check, reader: Reader) -> list[Fault]:
    read = replace(check, **dict(zip(checks.PARTS, checks.formulas_of(check), strict=True)))
    found = list(sums(reader, read, *checks.PARTS))
    if check.kind == d.OPPOSED and not check.against:
        found.append(("against", NEEDED))
    if found or (found := list(tried("", checks.readied, check, reader))):
        return found
    test = checks.readied(check, reader)
    if test.hit is None and (test.partial, test.critical) != (None, None):
        return [("hit", NEEDED)]
    if test.partial is not None and test.graded.margin(test.partial, test.graded.hit) > 0:
        return [("partial", _("A partial must be easier than a hit."))]
    if list(tried("dice", parse, test.expression)):
        return [("dice", _("A check can only add, subtract and multiply its dice."))]
    return []


def of_check(game: Game, check: d.Check) -> Iterator[Fault]:
    """It may be for people or for ships."""
    for stat in (stat for each, stat in game.checks.values() if each is check):
        on_foot, aboard = (rolling(check, in_a_fight(game, e, stat)) for e in (d.PEOPLE, d.SHIPS))
        if on_foot and aboard:
            yield from aboard if "ship" in game.reaches(*checks.formulas_of(check)) else on_foot
            return


def of_move(game: Game, move: d.Move) -> Iterator[Fault]:
    check, stat = game.checks.get(move.check, (None, None))
    reader = in_a_fight(game, move.by, stat)
    if check and not list(of_check(game, check)):
        yield from (("check", text) for _key, text in rolling(check, reader)[:1])
        if not check.hit and check.kind not in (d.COUNT, d.OPPOSED):
            yield "check", _("A move needs a check that says what a hit is.")
    # What a move needs must not depend on an enemy's hidden figures.
    yield from sums(replace(reader, target=None), move, "cost", "reach", plain=True)
    yield from sums(replace(reader, target=None), move, "only_if")
    own = {d.PEOPLE, move.by, d.WEAPONS if move.by == d.SHIPS else d.ITEMS}
    elsewhere = _("That gauge is on another kind of sheet.")
    if (spent := game.gauge(move.spends)) and spent.sheet not in own:
        yield "spends", elsewhere
    if len(move.effects) > d.MOST_EFFECTS:
        yield "", _("A move has at most {most} effects.", most=d.MOST_EFFECTS)
    for number, effect in enumerate(move.effects[: d.MOST_EFFECTS]):
        at, gauge = f"effects-{number}-", game.gauge(effect.gauge)
        yield from bounds(game, effect, at)
        if effect.does not in moves.DOES:
            yield from [(f"{at}condition", NEEDED)] if not effect.condition else ()
            continue
        found = sums(replace(reader, margin=0), effect, "amount")
        yield from ((at + key, text) for key, text in found)
        yield from [(f"{at}amount", NEEDED)] if not effect.amount else ()
        aimed = effect.to == d.TARGET and move.aim != d.SELF
        if gauge and gauge.sheet not in ({move.by} if aimed else own):
            yield f"{at}gauge", elsewhere
        if not effect.gauge and not game.health(move.by):
            yield f"{at}gauge", _("No gauge is their health yet. Pick one here, or under fights.")


def of_fights(game: Game, fights: d.Fights) -> Iterator[Fault]:
    kind = d.SHIPS if isinstance(fights, d.ShipFights) else d.PEOPLE
    reader = Reader(game.blanks[kind])
    yield from sums(reader, fights, "initiative", "armour")
    more = ("speed", "endurance") if kind == d.SHIPS else ()
    yield from sums(reader, fights, "actions", "out", *more, plain=True)
    if game.gauge(fights.health) and not game.health(kind):
        yield "health", _("That gauge is on another kind of sheet.")
    if fights.out and reader.number(fights.out):
        yield "out", _("A new sheet would be out at once.")
    if len(fights.bands) > d.MOST_BANDS:
        yield "bands", _("Give at most {most} lines.", most=d.MOST_BANDS)


def of_status(game: Game, status: d.Status) -> Iterator[Fault]:
    found = [list(sums(Reader(game.blanks[e]), status, "harm")) for e in (d.PEOPLE, d.SHIPS)]
    yield from found[0] if all(found) else ()


def of_rest(game: Game, rest: d.Rest) -> Iterator[Fault]:
    gauge = game.gauge(rest.gauge)
    kind = d.SHIPS if gauge and gauge.sheet in (d.SHIPS, d.WEAPONS) else d.PEOPLE
    return sums(Reader(game.blanks[kind]), rest, "amount")


def of_entry(game: Game, entry: d.Entry, listed: d.Listed) -> Iterator[Fault]:
    """A value that its field no longer takes is no mistake, since it is kept for that field."""
    for key, value in entry.values.items():
        if not (KEY.fullmatch(key.removesuffix("__stated")) and len(key) <= 2 * LONGEST_KEY):
            yield "", _("The game has no “{name}” for this.", name=key[:LONGEST_NAME])
        elif isinstance(value, str):
            yield from tried(key, text_of, value, limits.LONGEST_PROSE)
        elif abs(value) > formulas.LARGEST:
            yield key, _("This comes to more than {most}.", most=formulas.LARGEST)
    if isinstance(entry, d.Enemy | d.Ship):
        yield from tried("carries", in_stock, game, entry, listed.carries)


def in_stock(game: Game, entry: d.Enemy | d.Ship, stock: str) -> None:
    listed = [pair for line in entry.carries for pair in counted_names(line)]
    known = {bare(each.name) for each in getattr(game.definition, stock)}
    for name in (name for name, _count in listed if bare(name) not in known):
        raise Refusal(_("“{name}” is not among: {list}.", name=name, list=d.LISTS[stock].title))
    if sum(count for _name, count in listed) > d.MOST_CARRIED:
        raise Refusal(_("One sheet lists at most {most} of these.", most=d.MOST_CARRIED))


def of_game(game: Game, definition: Definition) -> Iterator[Fault]:
    if not ID.fullmatch(definition.id) or len(definition.id) > LONGEST_ID:
        yield "", _("An id takes up to {most} small letters, digits and hyphens.", most=LONGEST_ID)
    elif definition.id in TAKEN_IDS:
        yield "", _("Starhold keeps the id “{id}” for itself. Pick another.", id=definition.id)
    if len(game.checks) > MOST_ROLLS:
        yield "", _("A game has at most {most} checks, counting each of a group.", most=MOST_ROLLS)


RULES: dict[str, Any] = {
    d.GAME: of_game,
    "fights": of_fights,
    "ship_fights": of_fights,
    "fields": of_stat,
    "checks": of_check,
    "conditions": of_status,
    "rests": of_rest,
    "moves": of_move,
}


def of_piece(game: Game, part: str, piece: Any, seen: set[tuple[str, ...]]) -> Iterator[Fault]:
    if isinstance(piece, d.Piece):
        key, name = (part, piece.key), (part, getattr(piece, "sheet", ""), bare(piece.name))
        if not KEY.fullmatch(piece.key) or len(piece.key) > LONGEST_KEY:
            yield "", _("A key takes up to {most} small letters, digits and _.", most=LONGEST_KEY)
        elif key in seen or piece.key in TAKEN_KEYS:
            yield "", _("The key “{key}” is taken.", key=piece.key)
        elif name in seen:
            yield "name", _("Another has that name.")
        if len(piece.name) > LONGEST_NAME:
            yield (
                "name",
                _(
                    "This has {length} characters, and {most} fit.",
                    length=len(piece.name),
                    most=LONGEST_NAME,
                ),
            )
        seen |= {key, name}
    if found := list(bounds(game, piece)):
        yield from found
    elif isinstance(piece, d.Entry):
        yield from of_entry(game, piece, d.LISTS[part])
    elif part in RULES:
        yield from RULES[part](game, piece)


def check_size(definition: Definition) -> None:
    for key, listed in d.LISTS.items():
        if len(getattr(definition, key)) > listed.most:
            raise Refusal(
                _("{list}: a game has at most {most}.", list=listed.title, most=listed.most)
            )
    if len(msgspec.json.encode(definition)) > d.MOST_BYTES:
        raise Refusal(_("A game takes at most {most} KB.", most=d.MOST_BYTES // 1000))


def mistakes(definition: Definition) -> list[Mistake]:
    """One that is too large is refused before anything is worked out."""
    check_size(definition)
    game, seen, found = Game(definition), set[tuple[str, ...]](), []
    for part, piece in parts_of(definition):
        faults = dict(reversed(list(of_piece(game, part, piece, seen))))
        key, name = (piece.key, piece.name[:LONGEST_NAME]) if part in d.LISTS else ("", "")
        for attribute, text in reversed(faults.items()):
            shape = d.Effect if "-" in attribute else type(piece)
            labels = {each.key: each.label for each in fields.fields_of(shape)}
            label = labels.get(attribute.rpartition("-")[2], "")
            found.append(Mistake(part, key, name, attribute, label, text))
    return found
