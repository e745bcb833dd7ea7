"""What is stored, with the fields that edit it: a sheet, a design, a hull, a fight, house rules."""

from typing import Annotated, Any, TypeAlias

from msgspec import Struct, convert, field

from rules.core.chart import Position
from rules.core.conditions import Sways
from rules.core.scene import Person, Vessel
from rules.core.scene import Scene as SceneOf
from rules.core.text import Term, Text, _, phrase
from rules.engine import content, play
from rules.engine.actions import Actions
from rules.engine.fields import edited
from rules.engine.looks import DRAWN_AS, Look
from rules.engine.travel.endurance import HoursOut

CHASE, SPENDING, MANOEUVRES, SALVO = "chase", "speed", "manoeuvres", "salvo"
HUMAN, HEAVY, SPACE = SCALES = ("human", "heavy", "space")
PILOTING, GUNNERY, COMBAT = TALENTS = ("piloting", "gunnery", "combat")
INTELLIGENCE = "intelligence"
LIFE, BREATH, PSYCHE = POOLS = ("life", "breath", "psyche")
PILOT, ROBOT = "pilot", "robot"
BEST_TALENT = 3
# What every gun above the human scale reads.
GUN_COLUMN = "H"

SKILLS = {
    PILOTING: phrase("simulacres.piloting", "Piloting")(),
    GUNNERY: phrase("simulacres.gunnery", "Gunnery")(),
    COMBAT: phrase("simulacres.combat", "Combat")(),
    INTELLIGENCE: phrase("simulacres.intelligence", "Intelligence")(),
}
NATURES = {
    "living": phrase("simulacres.nature.living", "Human or alien")(),
    "android": phrase("simulacres.nature.android", "Android or cyborg")(),
    ROBOT: phrase("simulacres.nature.robot", "Robot")(),
}
SCALE_NAMES = {
    SPACE: phrase("simulacres.scale.space", "Space scale")(),
    HEAVY: phrase("simulacres.scale.heavy", "Heavy scale")(),
    HUMAN: phrase("simulacres.scale.human", "Human scale")(),
}
CALIBRE_NAMES = {
    "normal": _("Normal: 2 shots"),
    "light": _("Light: 3 shots, −4 damage roll"),
    "heavy": _("Heavy: 1 shot, +4 damage roll"),
}
SHOCK = phrase("simulacres.shock", "Shock points")()
ABSORPTION = phrase("simulacres.absorption", "Absorption")()
HANDLING = phrase("simulacres.handling", "Handling")()
SPEED = phrase("simulacres.speed", "Speed")()
DRIVE = phrase("simulacres.drive", "Drive")()
FORCE = phrase("simulacres.force", "The Force")()
ARMOUR = phrase("simulacres.armour", "Armour")()
SHIELD = phrase("simulacres.shield", "Personal shield")()
GM_MODIFIER = phrase("simulacres.gm_modifier", "GM's modifier")()


def rating(label: Text, help: Text | None = None) -> edited:
    return edited(label, least=1, most=20, help=help)


def talented(label: Text) -> edited:
    return edited(label, least=-4, most=BEST_TALENT)


def pool(label: Text) -> edited:
    return edited(label, least=1, most=99)


def modifier(label: Text) -> edited:
    return edited(label, least=-20, most=20, help=_("Until the fight ends."))


def one_of(label: Text, names: dict[str, Any], help: Text | None = None) -> edited:
    return edited(label, choices=tuple(names.items()), help=help)


class Arm(Struct, frozen=True):
    """What a weapon does."""

    name: str
    # The columns for life or shock points, and for breath.
    column: str
    stuns: str = ""
    scale: str = HUMAN
    # On the damage roll.
    bonus: int = 0
    # It passes through armour, and only a personal shield absorbs it.
    energy: bool = False
    melee: bool = False
    house: bool = False


ARMS = convert(content.read("rules.games.simulacres", "arms"), dict[str, Arm])
ARM_NAMES = {key: Term(arm.name) for key, arm in ARMS.items()}
FIREARMS = {key: name for key, name in ARM_NAMES.items() if not ARMS[key].melee}


class Boost(Struct, frozen=True):
    bonus: int
    hours: int


ROBOTS = _("A robot uses only Intelligence and Combat, and its life is shock points (PCH).")
WHOLE_VALUE = _("The whole value to roll under, talent included.")


class Sheet(Struct, frozen=True):
    nature: Annotated[str, one_of(phrase("simulacres.nature", "Nature")(), NATURES, ROBOTS)] = (
        "living"
    )
    # A value includes its talent, as the source gives them.
    piloting: Annotated[int, rating(SKILLS[PILOTING], WHOLE_VALUE)] = 9
    piloting_talent: Annotated[
        int, talented(phrase("simulacres.piloting_talent", "Piloting talent")())
    ] = 0
    gunnery: Annotated[int, rating(SKILLS[GUNNERY])] = 9
    gunnery_talent: Annotated[
        int, talented(phrase("simulacres.gunnery_talent", "Gunnery talent")())
    ] = 0
    combat: Annotated[int, rating(SKILLS[COMBAT], _("For fighting on foot."))] = 9
    combat_talent: Annotated[
        int, talented(phrase("simulacres.combat_talent", "Combat talent")())
    ] = 0
    intelligence: Annotated[int, rating(SKILLS[INTELLIGENCE])] = 9
    speed: Annotated[
        int, edited(SPEED, most=3, help=_("The most Speed points spent in one pass."))
    ] = 1
    force: Annotated[int, edited(FORCE, most=3)] = 0
    life: Annotated[int, pool(phrase("simulacres.full_life", "Full life (PV)")())] = 5
    breath: Annotated[int, pool(phrase("simulacres.full_breath", "Full breath (PS)")())] = 4
    psyche: Annotated[int, pool(phrase("simulacres.full_psyche", "Full psyche (EP)")())] = 4
    weapon: Annotated[str, one_of(phrase("simulacres.weapon", "Weapon")(), ARM_NAMES)] = "blaster"
    armour: Annotated[
        int, edited(ARMOUR, most=20, help=_("Its absorption. Energy weapons pass through it."))
    ] = 0
    shield: Annotated[
        int, edited(SHIELD, most=8, help=_("Usually 3 to 8, and only against energy weapons."))
    ] = 0
    # What is missing from each pool. The Force can take breath beyond its full figure.
    life_lost: int = 0
    breath_lost: int = 0
    psyche_lost: int = 0
    # By the talent that the Force has raised.
    boosts: dict[str, Boost] = {}
    # The GM's, on every test.
    modifier: int = 0
    version: int = 1


class Gun(Struct, frozen=True):
    name: Annotated[str, edited(_("Name"), required=True)]
    count: Annotated[int, edited(_("How many"), least=1, most=20)] = 1
    calibre: Annotated[str, one_of(_("Calibre"), CALIBRE_NAMES)] = "normal"
    scale: Annotated[str, one_of(_("Scale"), SCALE_NAMES)] = SPACE
    automatic: Annotated[bool, edited(_("Automatic"))] = False
    value: Annotated[int, rating(_("Its value, or its stock gunner's"))] = 10
    talent: Annotated[int, talented(_("Stock gunner's talent"))] = 0
    arm: Annotated[str, one_of(_("On the human scale, hits as"), FIREARMS)] = "rifle"


STOCK_CREW = _("Stock crew work every post that no character holds.")
DRIVES = _("Each point is 100 AU an hour on the space scale, and 20 km an hour on the others.")


class Blueprint(Struct, frozen=True, cache_hash=True):
    scale: Annotated[str, one_of(phrase("simulacres.scale", "Scale")(), SCALE_NAMES)] = SPACE
    shock: Annotated[
        int, edited(phrase("simulacres.full_shock", "Full shock points")(), least=1, most=999)
    ] = 10
    absorption: Annotated[
        int, edited(ABSORPTION, most=30, help=_("It comes off every damage roll."))
    ] = 0
    handling: Annotated[
        int, edited(HANDLING, least=1, most=4, help=_("The most manoeuvres in a pass."))
    ] = 2
    piloting: Annotated[
        int, rating(phrase("simulacres.stock_piloting", "Stock pilot's value")(), STOCK_CREW)
    ] = 10
    pilot_talent: Annotated[
        int, talented(phrase("simulacres.stock_talent", "Stock pilot's talent")())
    ] = 0
    speed: Annotated[
        int, edited(phrase("simulacres.stock_speed", "Stock crew's Speed")(), most=3)
    ] = 0
    drive: Annotated[int, edited(DRIVE, most=50, help=DRIVES)] = 5
    endurance: Annotated[int, edited(phrase("simulacres.endurance", "Endurance in days")())] = 30
    weapons: tuple[Gun, ...] = ()
    price: int = 0
    shape: Annotated[Look, DRAWN_AS] = ""


MODIFIERS = {
    "piloting_modifier": phrase("simulacres.piloting_modifier", "Modifier to piloting")(),
    "gunnery_modifier": phrase("simulacres.gunnery_modifier", "Modifier to every gun")(),
    "damage_modifier": phrase("simulacres.damage_modifier", "Modifier to its damage rolls")(),
}


class Hull(Struct, frozen=True):
    shock: Annotated[int, edited(SHOCK, most=999)]
    # The points that are paid for and still to be mended, one an hour.
    mending: Annotated[
        int, edited(phrase("simulacres.mending", "Hours left in the yard")(), most=999)
    ] = 0
    piloting_modifier: Annotated[int, modifier(MODIFIERS["piloting_modifier"])] = 0
    gunnery_modifier: Annotated[int, modifier(MODIFIERS["gunnery_modifier"])] = 0
    damage_modifier: Annotated[int, modifier(MODIFIERS["damage_modifier"])] = 0
    position: Position = Position()
    hours_out: HoursOut = 0
    version: int = 1


class Options(Struct, frozen=True):
    manoeuvres: Annotated[
        str,
        edited(
            phrase("simulacres.option.manoeuvres", "Manoeuvres of one kind")(),
            choices=(
                ("best", phrase("simulacres.option.manoeuvres.best", "the best counts")()),
                ("add", phrase("simulacres.option.manoeuvres.add", "add up")()),
            ),
            help=_("What happens when a pilot evades, or aims at, the same foe twice in a pass."),
        ),
    ] = "best"
    column: Annotated[
        str,
        edited(
            phrase("simulacres.option.column", "Heavy and space guns read")(),
            choices=(
                (GUN_COLUMN, phrase("simulacres.option.column.h", "[H], for deadly fights")()),
                ("D", phrase("simulacres.option.column.d", "[D], for longer fights")()),
                ("B", phrase("simulacres.option.column.b", "[B], for long fights")()),
            ),
            help=_(
                "On [H] two hits destroy a fighter. It takes about three on [D] and six on [B]."
            ),
        ),
    ] = GUN_COLUMN
    version: int = 1


class Edge(Struct, frozen=True):
    """What one kind of manoeuvre has won against one foe, and what fumbles have cost."""

    won: int = 0
    lost: int = 0


class Harm(Struct, frozen=True):
    points: int = 0
    breath: int = 0


class Shot(Struct, frozen=True):
    """Part of the salvo in hand. Its harm is None until it is rolled."""

    station: str
    shooter: str
    target: str
    first: bool = False
    harm: Harm | None = None
    # The edges that its gunner spent on it, if it is yet to be rolled.
    edges: Sways = ()


class Fight(Struct, frozen=True):
    # The pass. It is 0 until the fight begins.
    round: int = 0
    phase: str = field(default=SPENDING, name="step")
    rank: int = 0

    # These last for one pass, and are keyed by station.
    ready: tuple[str, ...] = ()
    bought: dict[str, int] = {}
    # The lowest rank at which it has acted.
    acted: dict[str, int] = {}
    # Speed points, by the person, or by the station for stock crew.
    spent: dict[str, int] = {}
    # These two are keyed by pair: the one who manoeuvred, then the foe.
    evasions: dict[str, Edge] = {}
    aims: dict[str, Edge] = {}
    shots: tuple[Shot, ...] = ()

    # The breath that stock crew have spent, by station.
    fatigue: dict[str, int] = {}
    # These two hold what the GM has set. By pair, the party's first.
    distances: dict[str, int] = {}
    # How many guns bear, by pair, the shooter first.
    arcs: dict[str, int] = {}
    # Whom each ship's unattended guns prefer.
    targets: dict[str, str] = {}
    # The side that runs if the fight opens with a chase, and the GM's modifier for the party.
    quarry: str = ""
    chase_modifier: int = 0
    fled: tuple[str, ...] = ()
    # No ship stands off in a fight of version 1.
    version: int = 2


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
# What can be shot at: a craft, or someone on foot.
Body: TypeAlias = Ship | Character
Scene: TypeAlias = SceneOf[Fight, Blueprint, Hull, Sheet, Options]


def pair(one: str, other: str) -> str:
    return f"{one}:{other}"


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    def record(self, table: str, entries: dict[str, Any]) -> None:
        """In one of the fight's dictionaries."""
        self.fight(**{table: getattr(self.scene.fight, table) | entries})


action = Actions()
