"""What is stored: a sheet, a machine, a fight, the campaign's world and the house rules."""

from typing import Annotated, Any, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.chart import Position
from rules.core.events import Roll
from rules.core.scene import Person, Vessel
from rules.core.scene import Scene as SceneOf
from rules.core.text import _, phrase
from rules.engine import play
from rules.engine.actions import Actions
from rules.engine.fields import edited
from rules.engine.looks import DRAWN_AS, Look
from rules.engine.travel.endurance import HoursOut
from rules.games.tiny_d6.state.activities import Tests
from rules.games.tiny_d6.state.acts import Act
from rules.games.tiny_d6.state.things import (
    SHIP,
    Chassis,
    Enemy,
    Item,
    Ranges,
    System,
    Trait,
    picked,
)
from rules.games.tiny_d6.state.vocabulary import (
    EDGES,
    ENERGY,
    GM_EDGE,
    KINDS,
    TITAN_SCALE,
    VITALITY,
)

MOST_MONEY = 999_999_999
FULL_PACE = 4


class Gear(Struct, frozen=True):
    item: Item
    wear: int = 0
    uses: int = 0
    worn: bool = False
    # "", "scarce" after sharing, or "out".
    ammunition: str = ""
    # A heavy gun has had its second ammunition roll of this game session.
    rerolled: bool = False
    # Hours of repair still to pass.
    mending: int = 0
    incomplete: bool = False

    @property
    def usable(self) -> bool:
        return not self.incomplete and not self.mending and bool(self.uses or not self.item.uses)


class Sheet(Struct, frozen=True):
    made: bool = False
    hp: int = 6
    base_hp: int = 6
    traits: dict[str, Trait] = {}
    groups: tuple[str, ...] = ()
    # Both hold the ids of weapons and tools. Only an improvised one needs learning.
    mastered: tuple[str, ...] = ()
    proficient: tuple[str, ...] = ()
    # Between fights: the activity that they concentrate on.
    focus: str = ""
    gear: dict[str, Gear] = {}
    wounds: dict[str, Trait] = {}
    radiation: int = 0
    mutations: dict[str, Trait] = {}
    # How many of the mutations that radiation brought the GM has removed. Below 0, they
    # came with more than it brought.
    spared: int = 0
    # Hours until radiation kills. 0 while no countdown runs.
    doom: int = 0
    failed_saves: int = 0
    xp: int = 0
    money: int = 0
    # "", or the "short" or "long" rest that the GM has granted.
    rest: str = ""
    comfort: int = 0
    treated_at: int = -1
    # "", "background", "extra" or "cast".
    rank: str = ""
    titan: bool = False
    # Only hits set it, so a hidden figure can change unseen.
    scarred: bool = False
    # The GM's hand on every test.
    edge: str = ""
    version: int = 1


ENDURANCE = edited(
    phrase("tiny.endurance", "Endurance, in hours")(),
    most=99_999,
    # A renovation adds 1, which would turn the usual endurance into an hour.
    refit=False,
    help=_("At 0, a ship has 30 days and a vehicle 12 hours. A mecha or kaiju runs on its energy."),
)


class Blueprint(Struct, frozen=True):
    kind: Annotated[str, picked(_("Kind"), KINDS, refit=False)] = SHIP
    structure: Annotated[
        int, edited(phrase("tiny.full_vitality", "Full vitality")(), least=1, most=99)
    ] = 6
    energy: Annotated[int, edited(phrase("tiny.full_energy", "Full energy")(), most=99)] = 4
    slots: Annotated[int, edited(phrase("tiny.slots", "Slots")(), most=20)] = 3
    speed: Annotated[int, edited(phrase("tiny.speed", "Speed")(), most=9)] = 2
    crew: Annotated[int, edited(_("Crew"), least=1, most=6, refit=False)] = 1
    titan: Annotated[bool, edited(TITAN_SCALE, refit=False)] = True
    systems: tuple[System, ...] = ()
    price: int = 0
    endurance: Annotated[int, ENDURANCE] = 0
    shape: Annotated[Look, DRAWN_AS] = ""


class Hull(Struct, frozen=True):
    structure: Annotated[int, edited(VITALITY, most=99)]
    energy: Annotated[int, edited(ENERGY, most=99)]
    systems: dict[str, System] = {}
    # The systems of the form that it is not in.
    other_form: dict[str, System] = {}
    second_form: bool = False
    free_system: bool = False
    # In its sub-form: the vitality and energy that it gets back on leaving it.
    set_aside: tuple[int, int] | None = None
    disabled: tuple[str, ...] = ()
    missing: Annotated[int, edited(phrase("tiny.missing", "Parts missing")(), most=99)] = 0
    # The systems whose parts are among the missing.
    unfinished: tuple[str, ...] = ()
    # "", "out" until it is repaired, or "destroyed".
    fate: str = ""
    saves: int = 0
    failures: int = 0
    # "", "running", "workshop", "field" or "resting": what it does while the clock moves.
    # Or "stalled": it ran out of energy, and its pilot has yet to save against radiation.
    activity: str = ""
    # Both in quarters of a point of repair: how many an hour, and how many are done.
    pace: int = FULL_PACE
    work: int = 0
    hurried: bool = False
    scarred: bool = False
    edge: Annotated[str, picked(GM_EDGE, EDGES)] = ""
    position: Position = Position()
    hours_out: HoursOut = 0
    version: int = 1


class Stance(Struct, frozen=True):
    """One person's or machine's place in a fight."""

    # Groups stand on a line, a move apart. A deck is a line of its own, inside a boarded ship.
    place: int = 0
    deck: str = ""
    afoot: bool = False
    fled: bool = False
    cover: bool = False
    # The group that their cover faces, and which way along the line. With none, it faces all.
    facing: tuple[str, ...] = ()
    way: int = 0
    concealed: bool = False
    focus: str = ""
    target: str = ""
    # The group of the last weapon that they were seen to use.
    attacks_as: str = ""
    # Its ranges, if they are not that group's.
    ranges: Ranges = ()
    # What the other side knows of a machine's systems: all of them, or the keys of those seen.
    scanned: bool = False
    shown: tuple[str, ...] = ()
    # What a unit in agony did with its last turn: "", "still" or "acting".
    agony: str = ""
    jammed: tuple[str, ...] = ()
    # Gear that rolls for wear afterwards.
    used: tuple[str, ...] = ()
    piloted: bool = False
    escaping: bool = False
    grappled: str = ""
    boarded: bool = False
    has_combined: bool = False
    # The rest lasts until their side's next turn.
    spent: int = 0
    extra: int = 0
    # On foot: the weapons used, the group of a heavy one among them, and whether an item was.
    wielded: tuple[str, ...] = ()
    heavy: str = ""
    handled: bool = False
    # A machine's weapons, each with the person or the post that operates it.
    manned: dict[str, str] = {}
    # The actions that each post has spent, on a machine that the GM runs.
    duty: dict[str, int] = {}
    evading: bool = False
    distracting: bool = False
    guarding: bool = False
    # The gun's key, and the kind of action that draws its fire.
    suppressing: str = ""
    watching: str = "move"
    boost: int = 0
    repaired: bool = False


class Union(Struct, frozen=True):
    """Combined units. It stands where its first member does."""

    members: tuple[str, ...]
    structure: int
    energy: int
    full: tuple[int, int]


class Fight(Struct, frozen=True):
    round: int = 1
    # The sides, in the order of their initiative. Empty until it is rolled.
    order: tuple[str, ...] = ()
    # The place in `order` of the side whose turn it is.
    phase: int = field(default=0, name="turn")
    spotted: bool = False
    # The actor who won the spotting and has yet to pick the distance.
    chooser: str = ""
    opening: int = 1
    # Moves from far to near.
    stretch: int = 1
    stances: dict[str, Stance] = {}
    unions: dict[str, Union] = {}
    # The size of the cover at each spot. Until the sides have their places, at each side.
    cover: dict[str, str] = {}
    # How many more rounds, this one included, the ships wait for a fight on deck.
    lull: int = 0
    # The side that defends a place, if the devastation track is in use.
    defender: str = ""
    devastation: int = 0
    defended_in: int = 0
    version: int = 1


class Obstacle(Struct, frozen=True):
    """Also a hack: its edge is then the firewall and its harm the feedback."""

    name: str
    text: str = ""
    on: str = "hacking"
    edge: str = ""
    needed: int = 1
    harm: int = 0
    hack: bool = False
    harms_gear: bool = False
    rewards: str = ""
    choose: bool = False
    progress: int = 0
    # Who has beaten it and has a reward to pick.
    winner: str = ""


class World(Struct, frozen=True):
    obstacles: dict[str, Obstacle] = {}
    # Those that the GM has yet to reveal. They are numbered apart, so no gap tells of one.
    prepared: dict[str, Obstacle] = {}
    workshop: bool = False
    medical_bay: bool = False
    # The GM's own content, and how many pieces they have ever written.
    written: int = 0
    traits: dict[str, Trait] = {}
    mutations: dict[str, Trait] = {}
    items: dict[str, Item] = {}
    systems: dict[str, System] = {}
    chassis: dict[str, Chassis] = {}
    enemies: dict[str, Enemy] = {}
    # The kinds whose house content is out of play.
    house_hidden: tuple[str, ...] = ()
    # A house rule, kept here beside the content that names it.
    tests: Tests = {}
    version: int = 1


HEALING = picked(
    phrase("tiny.option.healing", "A rest heals")(),
    {
        "table": phrase("tiny.option.healing.table", "1 hit point, however long")(),
        "general": phrase("tiny.option.healing.general", "1 if short, and all if long")(),
    },
    help=_("The first keeps the wounded out of the fighting for a while."),
)
DEVASTATION = picked(
    phrase("tiny.option.devastation", "Devastation moves")(),
    {
        "automatic": phrase("tiny.option.devastation.automatic", "by itself")(),
        "manual": phrase("tiny.option.devastation.manual", "only by the GM's hand")(),
    },
    help=_("By itself, it follows defeats, blocked hits and blows to the place."),
)
REPAIRS = picked(
    phrase("tiny.option.repairs", "In a fight, a ship is repaired")(),
    {
        "each-action": phrase("tiny.option.repairs.each_action", "with each action")(),
        "once-a-round": phrase("tiny.option.repairs.once_a_round", "once a round")(),
    },
    help=_("An engineer and a captain can mend faster than light guns do damage."),
)
DECK_ROUNDS = edited(
    phrase("tiny.option.deck_rounds", "Rounds on deck for each round of the ships")(),
    least=1,
    most=10,
    help=_("Ships are slower than people, so they wait while boarders fight."),
)
HIT_POINT_COST = edited(
    phrase("tiny.option.xp_hit_point", "Experience for a hit point")(),
    least=1,
    most=99,
    help=_("It raises their maximum for good."),
)
TRAIT_COST = edited(
    phrase("tiny.option.xp_trait", "Experience for a trait")(),
    least=1,
    most=99,
    help=_("Any in the library that they do not have."),
)
TRAINING_COST = edited(
    phrase("tiny.option.xp_training", "Experience for a proficiency or a mastery")(),
    least=1,
    most=99,
    help=_("With a weapon group, a weapon or a tool."),
)


class Options(Struct, frozen=True):
    healing: Annotated[str, HEALING] = "table"
    devastation: Annotated[str, DEVASTATION] = "automatic"
    repairs: Annotated[str, REPAIRS] = "each-action"
    deck_rounds: Annotated[int, DECK_ROUNDS] = 3
    xp_hit_point: Annotated[int, HIT_POINT_COST] = 6
    xp_trait: Annotated[int, TRAIT_COST] = 6
    xp_training: Annotated[int, TRAINING_COST] = 8


Character: TypeAlias = Person[Sheet]
Ship: TypeAlias = Vessel[Blueprint, Hull]
Scene: TypeAlias = SceneOf[Fight, Blueprint, Hull, Sheet, Options]

NEWCOMER = Stance()


def next_key(taken: dict[str, Any]) -> str:
    return str(max(map(int, taken), default=0) + 1)


def without(mapping: dict[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in mapping.items() if each != key}


def in_order(mapping: dict[str, Any]) -> list[Any]:
    """Its (key, value) pairs as they were added, however the database stored them."""
    return sorted(mapping.items(), key=lambda pair: int(pair[0]))


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    def stance(self, uid: str, **changes: Any) -> Stance:
        stances = self.scene.fight.stances
        if changes:
            stances = {**stances, uid: replace(stances.get(uid, NEWCOMER), **changes)}
            self.scene = replace(self.scene, fight=replace(self.scene.fight, stances=stances))
        return stances.get(uid, NEWCOMER)

    def gear(self, uid: str, key: str, **changes: Any) -> Gear:
        carried = self.sheet(uid).gear
        return self.sheet(uid, gear={**carried, key: replace(carried[key], **changes)}).gear[key]

    def lose_gear(self, uid: str, key: str) -> None:
        self.sheet(uid, gear=without(self.sheet(uid).gear, key))

    def one_die(self, sides: int, by: str = "") -> Roll:
        rolled = self.dice.roll(1, sides, by)
        return Roll(rolled, rolled[0].face)


action = Actions(kind=Act)
