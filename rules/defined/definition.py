"""A game as data. docs/own-games.md describes it, and its attributes are the editor's forms."""

from typing import Annotated, TypeAlias

from msgspec import Struct

from rules.core.text import Text, _
from rules.dice.formulas import LARGEST
from rules.engine.fields import Value, Words, edited
from rules.engine.looks import DRAWN_AS
from rules.files.limits import MOST_CREDITS

FORMAT, VERSION = "starhold-game", 1

# The sheets. A field for EVERYONE, CHARACTERS or ENEMIES is one of the PEOPLE's.
PEOPLE, SHIPS, ITEMS, WEAPONS = "people", "ships", "items", "weapons"
EVERYONE, CHARACTERS, ENEMIES = "everyone", "characters", "enemies"
NUMBER, GAUGE, FORMULA, DICE, CODE = "number", "gauge", "formula", "dice", "code"
CHOICE, TEXT, LIST, BORROWED = "choice", "text", "list", "borrowed"
TARGET, UNDER, COUNT, HIGHEST, OPPOSED = "target", "under", "count", "highest", "opposed"
HARM, RESTORE, IMPOSE, LIFT = "harm", "restore", "impose", "lift"
ENEMY, ALLY, SELF = "enemy", "ally", "self"
ROUNDS, ROLL, FIGHT, LIFTED = "rounds", "roll", "fight", "lifted"


class Formula(Words, frozen=True):
    """Arithmetic that may name fields."""


class Lines(Words, frozen=True):
    """A list of short texts, which is typed one to a line."""


class Reference(Words, frozen=True):
    """The key of another piece of the definition."""

    # Which of `Game.choices`.
    to: str = ""
    # What leaving it empty means. With none, it is needed.
    empty: Text | None = None


def reckoned(label: Text, help: Text | None = None, required: bool = False) -> edited:
    return edited(label, Formula, help=help, required=required)


def reference(label: Text, to: str, empty: Text | None, help: Text | None = None) -> edited:
    return edited(label, Reference, to=to, empty=empty, help=help)


def pick(label: Text, choices: dict[str, Text], help: Text | None = None) -> edited:
    return edited(label, choices=tuple(choices.items()), help=help)


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Piece(Part, frozen=True, kw_only=True):
    # Sheets keep values under it, so it outlasts a change of name.
    key: str = ""
    name: Annotated[str, edited(_("Name"), required=True)] = ""


Remark: TypeAlias = Annotated[str, edited(_("Description"), long=True)]
SHEETS = {
    EVERYONE: _("Characters and enemies"),
    CHARACTERS: _("Characters only"),
    ENEMIES: _("Enemies only"),
    ITEMS: _("Items"),
    SHIPS: _("Ships"),
    WEAPONS: _("Ships' weapons"),
}
KINDS = {
    NUMBER: _("A number"),
    GAUGE: _("A gauge, such as health"),
    FORMULA: _("Worked out by a formula"),
    DICE: _("Dice, such as 2d6+1"),
    CODE: _("A dice code, such as 3D+2"),
    CHOICE: _("A choice"),
    TEXT: _("Text"),
    LIST: _("A list"),
    BORROWED: _("Taken from the other game's sheet"),
}


class Stat(Piece, frozen=True, kw_only=True):
    """A field of a sheet."""

    on: Annotated[str, pick(_("It goes on"), SHEETS)] = EVERYONE
    kind: Annotated[str, pick(_("It holds"), KINDS)] = NUMBER
    source: Annotated[str, reference(_("Taken from"), "sources", _("Nothing"))] = ""
    formula: Annotated[
        str,
        reckoned(_("Formula"), _("It gives the maximum. Without one, each sheet has its own.")),
    ] = ""
    start: Annotated[
        int,
        edited(_("Starts at"), help=_("Its maximum on a new sheet."), least=-LARGEST, most=LARGEST),
    ] = 0
    least: Annotated[int, edited(_("Lowest"), least=-LARGEST, most=LARGEST)] = 0
    most: Annotated[int, edited(_("Highest"), least=-LARGEST, most=LARGEST)] = 999
    fills: Annotated[bool, edited(_("It starts empty and fills up, as stress does"))] = False
    dice: Annotated[str, edited(_("Starts as"))] = ""
    options: Annotated[
        tuple[str, ...],
        edited(_("Choices"), Lines, help=_("One to a line. “Heavy = 2” counts as 2 in formulas.")),
    ] = ()
    group: Annotated[
        str, edited(_("Group"), help=_("Such as Skills. One check can serve a whole group."))
    ] = ""
    text: Remark = ""

    @property
    def sheet(self) -> str:
        return self.on if self.on in (SHIPS, ITEMS, WEAPONS) else PEOPLE


ROLLS = {
    TARGET: _("Meet or beat a target"),
    UNDER: _("Roll at or under a target"),
    COUNT: _("Count successes"),
    HIGHEST: _("Take the highest die"),
    OPPOSED: _("Beat an opponent's roll"),
}
ADVANTAGES = {
    "keep": _("One more die, and the worst is dropped"),
    "die": _("One more die"),
    "two": _("A bonus of 2"),
}


class Check(Piece, frozen=True, kw_only=True):
    kind: Annotated[str, pick(_("How it is read"), ROLLS)] = TARGET
    each: Annotated[
        str,
        reference(
            _("One for each field of"),
            "groups",
            _("No group"),
            _("Its formulas then call that field “each”, as in 2d6 + each."),
        ),
    ] = ""
    dice: Annotated[
        str, reckoned(_("Dice"), _("Such as 2d6 + Agility, or (Skill + 1)d6."), required=True)
    ] = ""
    face: Annotated[str, reckoned(_("A die succeeds from"), _("Empty is its top face."))] = ""
    against: Annotated[str, reckoned(_("The opponent rolls"), _("Such as 2d6 + target.Will."))] = ""
    hit: Annotated[
        str,
        reckoned(
            _("A hit at"),
            _("The total, the successes or the lead needed. Empty if the GM says each time."),
        ),
    ] = ""
    partial: Annotated[
        str, reckoned(_("A partial at"), _("An easier mark, for a success at a price."))
    ] = ""
    critical: Annotated[
        str, reckoned(_("A critical at"), _("With the highest die, two top faces count one more."))
    ] = ""
    natural: Annotated[bool, edited(_("A critical goes by the dice alone, as a natural 20"))] = (
        False
    )
    advantage: Annotated[str, pick(_("Advantage is"), ADVANTAGES)] = "keep"
    text: Remark = ""


EDGES = {"": _("no edge"), "advantage": _("advantage"), "disadvantage": _("disadvantage")}
LASTS = {
    ROUNDS: _("some rounds"),
    ROLL: _("their next roll"),
    FIGHT: _("the rest of the fight"),
    LIFTED: _("until it is lifted"),
}


class Status(Piece, frozen=True, kw_only=True):
    """A condition that the game names."""

    lasts: Annotated[str, pick(_("It lasts"), LASTS)] = ROUNDS
    rounds: Annotated[int, edited(_("Rounds"), least=1, most=20)] = 1
    edge: Annotated[str, pick(_("On their rolls"), EDGES)] = ""
    modifier: Annotated[int, edited(_("Modifier"), least=-20, most=20)] = 0
    edge_against: Annotated[str, pick(_("On enemies' rolls against them"), EDGES)] = ""
    modifier_against: Annotated[int, edited(_("Modifier against them"), least=-20, most=20)] = 0
    harm: Annotated[str, reckoned(_("Harm as each of their turns begins"))] = ""
    stops: Annotated[bool, edited(_("They lose their turn"))] = False
    text: Remark = ""


class Rest(Piece, frozen=True, kw_only=True):
    hours: Annotated[
        int, edited(_("Hours"), help=_("If it takes time, the whole party rests."), most=9999)
    ] = 8
    gauge: Annotated[str, reference(_("It restores"), "gauges", _("All their own gauges"))] = ""
    amount: Annotated[str, reckoned(_("Amount"), _("Empty restores it in full."))] = ""
    lifts: Annotated[bool, edited(_("It lifts the game's conditions"))] = False
    text: Remark = ""


WHEN = {
    "success": _("On any success"),
    "partial": _("On a partial"),
    "hit": _("On a hit or a critical"),
    "critical": _("On a critical"),
    "miss": _("On a miss"),
    "always": _("Always"),
}
DOES = {HARM: _("Harm"), RESTORE: _("Restore"), IMPOSE: _("Impose"), LIFT: _("Lift")}


class Effect(Part, frozen=True, kw_only=True):
    when: Annotated[str, pick(_("When"), WHEN)] = "success"
    does: Annotated[str, pick(_("It does"), DOES)] = HARM
    to: Annotated[str, pick(_("To"), {TARGET: _("The target"), SELF: _("Whoever acts")})] = TARGET
    gauge: Annotated[str, reference(_("Gauge"), "gauges", _("Their health"))] = ""
    amount: Annotated[str, reckoned(_("Amount"))] = ""
    condition: Annotated[str, reference(_("Condition"), "conditions", _("None"))] = ""


AIMS = {ENEMY: _("An enemy"), ALLY: _("An ally, or oneself"), SELF: _("Nobody")}


class Move(Piece, frozen=True, kw_only=True):
    by: Annotated[str, pick(_("Made by"), {PEOPLE: _("Someone on foot"), SHIPS: _("A ship")})] = (
        PEOPLE
    )
    post: Annotated[str, reference(_("From the post"), "posts", _("Any"))] = ""
    aim: Annotated[str, pick(_("Aimed at"), AIMS)] = ENEMY
    check: Annotated[str, reference(_("Check"), "checks", _("None: it always hits"))] = ""
    actions: Annotated[int, edited(_("Actions that it takes"), least=1, most=6)] = 1
    spends: Annotated[str, reference(_("It spends"), "gauges", _("Nothing"))] = ""
    cost: Annotated[str, reckoned(_("How much"), _("Empty is 1."))] = ""
    reach: Annotated[
        str, reckoned(_("Reach"), _("In range bands: 1 is the nearest. Empty reaches them all."))
    ] = ""
    only_if: Annotated[
        str, reckoned(_("Only if"), _("Such as item.Damage, for only the items that do damage."))
    ] = ""
    pierces: Annotated[bool, edited(_("It ignores armour"))] = False
    text: Remark = ""
    effects: tuple[Effect, ...] = ()


ORDERS = {
    "each": _("Each by their own initiative"),
    "side": _("One side, and then the other"),
    "free": _("Freely, in any order"),
}


class Fights(Part, frozen=True, kw_only=True):
    health: Annotated[
        str,
        reference(
            _("Health"), "gauges", _("None: they do not fight"), _("They are out when it is spent.")
        ),
    ] = ""
    order: Annotated[str, pick(_("Turns go"), ORDERS)] = "each"
    initiative: Annotated[
        str, reckoned(_("Initiative"), _("The highest goes first, and the party wins ties."))
    ] = ""
    actions: Annotated[str, reckoned(_("Actions in a turn"), _("From 1 to 6. Empty is 1."))] = ""
    armour: Annotated[str, reckoned(_("Armour"), _("It is taken off harm to their health."))] = ""
    out: Annotated[str, reckoned(_("They are also out if"), _("Such as Stress >= 10."))] = ""
    fatal: Annotated[bool, edited(_("Losing all their health is the end of them"))] = False
    bands: Annotated[
        tuple[str, ...],
        edited(_("Range bands"), Lines, help=_("One to a line, nearest first. They are optional.")),
    ] = ()
    start: Annotated[int, edited(_("Fights begin in band number"), least=1, most=6)] = 1


class ShipFights(Fights, frozen=True, kw_only=True):
    crew: Annotated[
        str, reference(_("A ship with nobody aboard rolls as"), ENEMIES, _("A blank sheet"))
    ] = ""
    speed: Annotated[str, reckoned(_("Cruising speed, in AU an hour"), _("Empty is 1,000."))] = ""
    endurance: Annotated[str, reckoned(_("Days between resupplies"), _("Empty is 30."))] = ""
    repair: Annotated[int, edited(_("Credits to repair a point"), most=LARGEST)] = 100


class Entry(Piece, frozen=True, kw_only=True):
    """A filled-in sheet."""

    text: Remark = ""
    values: dict[str, Value] = {}


class Item(Entry, frozen=True, kw_only=True):
    starting: Annotated[bool, edited(_("New characters start with it"))] = False


CARRIED = _("One to a line: “2 × Laser”.")


class Enemy(Entry, frozen=True, kw_only=True):
    carries: Annotated[tuple[str, ...], edited(_("Items"), Lines, help=CARRIED)] = ()


class Ship(Entry, frozen=True, kw_only=True):
    price: Annotated[int, edited(_("Price in credits"), most=MOST_CREDITS)] = 0
    shape: Annotated[str, DRAWN_AS] = ""
    carries: Annotated[tuple[str, ...], edited(_("Weapons"), Lines, help=CARRIED)] = ()


class Definition(Part, frozen=True, kw_only=True):
    format: str
    version: int
    id: str
    name: Annotated[str, edited(_("Name"), required=True)]
    text: Remark = ""
    builds_on: Annotated[
        str,
        reference(
            _("It goes with"),
            "rulesets",
            _("No other game"),
            _("Its fields can then be taken from a character's sheet in that game."),
        ),
    ] = ""
    experience: Annotated[str, reference(_("Experience goes to"), "numbers", _("Nothing"))] = ""
    fights: Fights = Fights()
    ship_fights: ShipFights = ShipFights()
    fields: tuple[Stat, ...] = ()
    checks: tuple[Check, ...] = ()
    conditions: tuple[Status, ...] = ()
    rests: tuple[Rest, ...] = ()
    moves: tuple[Move, ...] = ()
    posts: tuple[Piece, ...] = ()
    items: tuple[Item, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    weapons: tuple[Entry, ...] = ()
    ships: tuple[Ship, ...] = ()


class Listed(Struct, frozen=True):
    """One of a definition's lists."""

    title: Text
    one: Text
    shape: type[Piece]
    most: int
    # The sheet that its entries fill in, and the list that they carry things from.
    sheet: str = ""
    carries: str = ""


LISTS = {
    "fields": Listed(_("Fields"), _("Field"), Stat, 120),
    "checks": Listed(_("Checks"), _("Check"), Check, 40),
    "conditions": Listed(_("Conditions"), _("Condition"), Status, 40),
    "rests": Listed(_("Rests"), _("Rest"), Rest, 10),
    "moves": Listed(_("Moves"), _("Move in a fight"), Move, 30),
    ITEMS: Listed(_("Items"), _("Item"), Item, 200, ITEMS),
    ENEMIES: Listed(_("Enemies"), _("Enemy"), Enemy, 200, PEOPLE, ITEMS),
    "posts": Listed(_("Posts"), _("Post"), Piece, 8),
    WEAPONS: Listed(_("Ships' weapons"), _("Weapon"), Entry, 200, WEAPONS),
    SHIPS: Listed(_("Ships"), _("Ship"), Ship, 200, SHIPS, WEAPONS),
}
GAME = "game"
# Its parts that are one of a kind.
SINGLES = {GAME: _("The game"), "fights": _("Fights on foot"), "ship_fights": _("Ships in play")}
MOST_EFFECTS, MOST_LINES, MOST_BANDS, MOST_CARRIED = 8, 30, 6, 20
MOST_BYTES = 200_000


def blank(id: str, name: str = "") -> Definition:
    return Definition(format=FORMAT, version=VERSION, id=id, name=name or id)
