"""What is stored, with the fields that edit it: a sheet, a design, a hull, a fight, house rules."""

from typing import Annotated, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.chart import Position
from rules.core.scene import Person, Vessel
from rules.core.scene import Scene as SceneOf
from rules.core.text import Text, _, phrase
from rules.engine import play
from rules.engine.actions import Actions
from rules.engine.fields import edited
from rules.engine.looks import DRAWN_AS, Look
from rules.engine.travel.endurance import HoursOut

ORDERS, CHASE, FIRE = "orders", "chase", "fire"
CLOSE, OPEN = "close", "open"
PILOT, GUNNER = "pilot", "gunner"
STARSHIP, LESSER = "starship", "lesser"
# Each step of range costs one damage die. Two ships that are APART have ended their combat.
SHORT, MEDIUM, LONG, APART = range(4)
MOST_ACTIONS = 3
# With this much vitality left, or less, the codes sink.
CRIPPLED = 4
HIGHEST_TRAIT, HIGHEST_CODE = 20, 50

PILOTING = phrase("suns.piloting", "Space piloting")()
GUNNERY = phrase("suns.gunnery", "Space gunnery")()
SPEED = phrase("suns.speed", "Speed")()
SCREENS = phrase("suns.screens", "Screens")()
VITALITY = phrase("suns.vitality", "Vitality")()
DAMAGE = phrase("suns.damage", "Damage")()
KINDS = {STARSHIP: _("Starship"), LESSER: _("Lesser craft")}
ENEMY_ONLY = _("Only while the ship is an enemy.")


def trait(label: Text, help: Text = ENEMY_ONLY) -> edited:
    return edited(label, most=HIGHEST_TRAIT, help=help)


def code(label: Text, **options: Any) -> edited:
    return edited(label, most=HIGHEST_CODE, **options)


def shift(label: Text, **options: Any) -> edited:
    return edited(label, least=-20, most=20, **options)


class Sheet(Struct, frozen=True):
    dexterity: Annotated[
        int, trait(phrase("suns.dexterity", "Dexterity")(), _("For shots and evasions."))
    ] = 6
    piloting: Annotated[int, trait(PILOTING, _("For chases and evasions."))] = 5
    gunnery: Annotated[int, trait(GUNNERY, _("For a ship's guns."))] = 5
    version: int = 1


class Weapon(Struct, frozen=True):
    name: Annotated[str, edited(_("Name"), required=True)]
    fire_control: Annotated[int, code(_("Fire control"))] = 2
    damage: Annotated[int, code(DAMAGE, least=1)] = 6
    post: Annotated[
        str, edited(_("Fired by"), choices=((GUNNER, _("Gunners")), (PILOT, _("Pilot"))))
    ] = GUNNER
    count: Annotated[int, edited(_("How many"), least=1, most=20)] = 1


OUTCLASSED = _("A starship's guns do half as much damage again to a lesser craft.")


class Blueprint(Struct, frozen=True, cache_hash=True):
    speed: Annotated[int, code(SPEED)] = 4
    manoeuvrability: Annotated[int, code(phrase("suns.manoeuvrability", "Manoeuvrability")())] = 1
    screens: Annotated[int, code(SCREENS)] = 1
    vitality: Annotated[int, edited(phrase("suns.full_vitality", "Full vitality")(), least=1)] = 10
    crew: Annotated[int, edited(phrase("suns.crew", "Crew needed")(), least=1)] = 1
    passengers: Annotated[int, edited(phrase("suns.passengers", "Passengers")())] = 0
    cargo: Annotated[int, edited(phrase("suns.cargo", "Cargo in tonnes")(), most=9_999_999)] = 0
    endurance: Annotated[int, edited(phrase("suns.endurance", "Endurance in days")())] = 30
    kind: Annotated[
        str, edited(_("Kind"), choices=tuple(KINDS.items()), help=OUTCLASSED, refit=False)
    ] = STARSHIP
    weapons: tuple[Weapon, ...] = ()
    price: int = 0
    shape: Annotated[Look, DRAWN_AS] = ""


EVERY_GOAL = _("On every goal aboard, until the fight ends.")
VACANCIES = _("Characters aboard fill them. An enemy has someone at every post.")


class Hull(Struct, frozen=True):
    vitality: Annotated[int, edited(VITALITY)]
    # Points that the yard has been paid for and has yet to mend.
    mending: int = 0
    modifier: Annotated[
        int, shift(phrase("suns.gm_modifier", "GM's modifier")(), help=EVERY_GOAL)
    ] = 0
    # The GM's changes to the codes of every gun.
    fire_control: Annotated[int, shift(phrase("suns.refit.control", "Added to fire control")())] = 0
    damage: Annotated[int, shift(phrase("suns.refit.damage", "Added to damage")())] = 0
    dexterity: Annotated[int, trait(phrase("suns.crew.dexterity", "Crew's Dexterity")())] = 6
    piloting: Annotated[int, trait(phrase("suns.crew.piloting", "Crew's piloting")())] = 5
    gunnery: Annotated[int, trait(phrase("suns.crew.gunnery", "Crew's gunnery")())] = 5
    vacancies: Annotated[
        int, edited(phrase("suns.vacancies", "Crew berths with no hired hand")(), help=VACANCIES)
    ] = 0
    fares: Annotated[int, edited(phrase("suns.fares", "Passengers who are not characters")())] = 0
    position: Position = Position()
    hours_out: HoursOut = 0
    version: int = 1


class Orders(Struct, frozen=True):
    """What one post declared. Shots and evasions count down; `actions` fixes the penalty."""

    actions: int = 0
    shots: int = 0
    evasions: int = 0
    # The rest is the pilot's. With `only`, every other rival gets the opposite course.
    course: str = ""
    only: str = ""
    # The GM moved on, so this round's chases roll by themselves.
    unattended: bool = False


class Bearing(Struct, frozen=True):
    """One ship's place in a fight. What concerns a pair is kept on the party's ship."""

    ranges: dict[str, int] = {}
    fled: bool = False
    # What onlookers can tell. Only hits set these, so a hidden figure can change unseen.
    scarred: bool = False
    crippled: bool = False
    # The rest lasts one round.
    orders: dict[str, Orders] = {}
    chases: tuple[str, ...] = ()
    wounds: int = 0


class Fight(Struct, frozen=True):
    round: int = 1
    phase: str = ORDERS
    # The range at which a pair starts.
    opening: int = MEDIUM
    bearings: dict[str, Bearing] = {}
    # The actions that each person has spent this round on anything but shots and evasions.
    spent: dict[str, int] = {}
    version: int = 1


class Options(Struct, frozen=True):
    repairs: Annotated[
        str,
        edited(
            phrase("suns.option.repairs", "Repairs are ordered by")(),
            choices=(
                ("anyone", phrase("suns.option.repairs.anyone", "any player")()),
                ("gm", phrase("suns.option.repairs.gm", "the GM only")()),
            ),
            help=_("Who may spend the treasury on mending a ship, or call the work off."),
        ),
    ] = "anyone"


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
Scene: TypeAlias = SceneOf[Fight, Blueprint, Hull, Sheet, Options]

NEWCOMER = Bearing()
NO_ORDERS = Orders()


def bearing(scene: Scene, ship: Ship) -> Bearing:
    return scene.fight.bearings.get(ship.id, NEWCOMER)


def orders_of(scene: Scene, ship: Ship, post: str) -> Orders:
    return scene.fight.bearings.get(ship.id, NEWCOMER).orders.get(post, NO_ORDERS)


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    def bearing(self, ship: Ship, **changes: Any) -> None:
        fight = self.scene.fight
        changed = replace(fight.bearings.get(ship.id, NEWCOMER), **changes)
        fight = replace(fight, bearings={**fight.bearings, ship.id: changed})
        self.scene = replace(self.scene, fight=fight)

    def give(self, ship: Ship, given: dict[str, Orders]) -> None:
        self.bearing(ship, orders=bearing(self.scene, ship).orders | given)

    def orders(self, ship: Ship, post: str, **changes: Any) -> None:
        self.give(ship, {post: replace(orders_of(self.scene, ship, post), **changes)})


action = Actions()
