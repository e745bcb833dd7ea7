"""A sheet from another campaign, where that GM's own content had other ids."""

from typing import Any, TypeVar

from msgspec import convert, to_builtins
from msgspec.structs import asdict, replace

from rules.core.text import Refusal, _, phrase
from rules.engine.capabilities import Adoption, State
from rules.engine.fields import Field, Number, Values, checked
from rules.engine.packs import MOST_OWN
from rules.files.folding import fold
from rules.files.limits import LONGEST_LINE
from rules.games.tiny_d6.downtime.overrides import GEAR, MOST_TRAITS
from rules.games.tiny_d6.mechanics import library
from rules.games.tiny_d6.mechanics.gear import MOST_GEAR
from rules.games.tiny_d6.state import Gear, Sheet, World, activities
from rules.games.tiny_d6.state.things import ON, Thing

T = TypeVar("T", bound=Thing)
OWN = "own-"
CONDITION = (*GEAR, Number("mending", _("Repair"), most=9999))
UNSOUND = _("No sheet holds such a value.")
NO_SUCH_TEST = phrase(
    "tiny.test_not_listed",
    "They have an edge on {test}, which is not among the tests in this campaign's house rules.",
)
SKILL_LEFT = phrase(
    "tiny.skill_left_behind",
    "Training with something of the other GM's making that they do not own stays behind.",
)


def tests_here(world: World, values: Values) -> Values:
    """The activities among these values, as this campaign knows them."""
    return {key: activities.matched(world.tests, values[key]) for key in ON if key in values}


def translated(found: Adoption, form: tuple[Field, ...], thing: T) -> T:
    """It keeps an edge on a test that is not on this list, which is the GM's alone to change."""
    values, tests = asdict(thing), found.world.tests
    checked(form, {k: v for k, v in values.items() if not (k in ON and activities.is_own(v))})
    thing = replace(thing, **tests_here(found.world, values))
    for _edge, on in thing.edges:
        note = NO_SUCH_TEST(test=activities.label_of(tests, on))
        if activities.is_off(tests, on) and note not in found.left:
            found.left.append(note)
    return thing


def shelved(found: Adoption, shelf: library.Shelf[T], thing: T) -> T:
    """With its id here. The GM's own of that name stays as it is, and so does the sheet's copy."""
    thing = translated(found, shelf.form, thing)
    if not thing.name.strip() or len(thing.name) > LONGEST_LINE:
        raise Refusal(UNSOUND, "name")
    if not thing.id.startswith(OWN):
        return thing
    world = found.world
    own = shelf.own(world)
    if known := next((e for e in own.values() if fold(e.name) == fold(thing.name)), None):
        return replace(thing, id=known.id)
    if len(own) >= MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))
    written = world.written + 1
    thing = replace(thing, id=f"{OWN}{written}")
    found.world = replace(world, written=written, **{shelf.key: own | {str(written): thing}})
    found.brought.append(thing.term)
    return thing


def adopted(sheet: Sheet, world: World, stored: dict[str, State]) -> Adoption:
    held = (sheet.traits, sheet.mutations, sheet.wounds)
    if len(sheet.gear) > 2 * MOST_GEAR or max(map(len, held)) > 2 * MOST_TRAITS:
        raise Refusal(_("It holds far more than a sheet can."))
    for among in ("gear", "traits", "mutations", "wounds"):
        # Their keys go into the addresses of their buttons.
        if not all(key.isascii() and key.isdecimal() for key in getattr(sheet, among)):
            raise Refusal(UNSOUND, among)
    found = Adoption(sheet, world, {})
    changes: dict[str, Any] = {
        shelf.key: {k: shelved(found, shelf, e) for k, e in getattr(sheet, shelf.key).items()}
        for shelf in (library.traits, library.mutations)
    }
    changes["wounds"] = {
        key: translated(found, library.traits.form, each) for key, each in sheet.wounds.items()
    }
    changes["focus"] = activities.matched(world.tests, sheet.focus)
    ids: dict[str, str] = {}

    def brought(held: Gear) -> Gear:
        checked(CONDITION, asdict(held))
        item = shelved(found, library.items, held.item)
        ids[held.item.id] = item.id
        return replace(held, item=item)

    gear = {key: brought(each) for key, each in sheet.gear.items()}
    found.stored = {key: to_builtins(brought(convert(each, Gear))) for key, each in stored.items()}
    # Here that id would be some other weapon's.
    unknown = {e for e in sheet.mastered + sheet.proficient if e.startswith(OWN)} - ids.keys()
    for skills in ("mastered", "proficient"):
        changes[skills] = tuple(ids.get(e, e) for e in getattr(sheet, skills) if e not in unknown)
    found.left += [SKILL_LEFT()] if unknown else []
    # They keep the mutations that they have, and are owed none.
    changes["spared"] = sheet.radiation // 2 - len(sheet.mutations)
    # The hour of their last treatment was on another clock.
    found.sheet = replace(sheet, gear=gear, treated_at=-1, **changes)
    return found
