"""Carrying room, uses, wear and ammunition."""

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Badge
from rules.core.events import Note
from rules.core.text import Refusal, _, phrase
from rules.games.tiny_d6.mechanics import health
from rules.games.tiny_d6.mechanics.rolls import (
    DISADVANTAGE,
    Edge,
    Test,
    dice_for,
    handling,
    having,
    is_worn,
    qualities,
    trying,
)
from rules.games.tiny_d6.state import Character, Gear, Play, Sheet, in_order, next_key
from rules.games.tiny_d6.state.things import GUNS, HEAVY_GUN, Item

# Hands and pockets.
BASE_ROOM = 5
MOST_GEAR = 60
# The effects of items that are used on someone.
REMEDIES = ("heals", "purges", "reloads")

WEAR_ROLL = phrase("tiny.wear.roll", "{who} checks {item} for wear")
WORN = phrase("tiny.wear", "{item}: wear {before} → {after}")
BREAKS = phrase("tiny.wear.breaks", "{item} falls apart")
USES = phrase("tiny.uses", "{item}: uses {before} → {after}")
SHARED = phrase("tiny.ammunition.shared", "shared ammunition")
STOCKED = phrase("tiny.ammunition.holds", "{who} still has ammunition for {item}")
RUNS_OUT = phrase("tiny.ammunition.out", "{who} is out of ammunition for {item}")
SECOND_TRY = phrase("tiny.ammunition.again", "a heavy gun rolls again, once in a game session")
USED = phrase("tiny.uses_item", "{who} uses {item}")
USED_ON = phrase("tiny.uses_item_on", "{who} uses {item} on {patient}")


def fresh(item: Item, incomplete: bool = False) -> Gear:
    return Gear(item, item.wear, item.uses, incomplete=incomplete)


def condition(held: Gear) -> list[Badge]:
    """What is true of it whoever carries it."""
    item = held.item
    worn_to = _("Wear {now}/{full}", now=held.wear, full=item.wear)
    facts = (
        (item.wear, Badge(worn_to, "warn" if held.wear == 1 else "plain")),
        (item.uses, Badge(_("Uses {now}/{full}", now=held.uses, full=item.uses), "plain")),
        (held.rerolled, Badge(_("Second ammunition roll used"), "plain")),
        (held.ammunition == "scarce", Badge(_("Short of ammunition"), "warn")),
        (held.ammunition == "out", Badge(_("No ammunition"), "bad")),
        (held.incomplete, Badge(_("Incomplete"), "bad")),
        (held.mending, Badge(_("Ready in {time}", time=span(held.mending)), "warn")),
    )
    return [badge for true, badge in facts if true]


def room(sheet: Sheet) -> int:
    bags = sum(gear.item.room for gear in sheet.gear.values() if gear.usable)
    return BASE_ROOM + bags + 5 * having(sheet, "porter")


def load(sheet: Sheet) -> int:
    """A bag, and armour that is worn, take no room."""
    return sum(
        gear.item.size
        for key, gear in sheet.gear.items()
        if not gear.item.room and not is_worn(sheet, key)
    )


def receive(play: Play, uid: str, gear: Gear, must_fit: bool = True) -> None:
    sheet = play.sheet(uid)
    sheet = play.sheet(uid, gear={**sheet.gear, next_key(sheet.gear): gear})
    if len(sheet.gear) > MOST_GEAR or (
        must_fit and not gear.item.room and load(sheet) > room(sheet)
    ):
        raise Refusal(_("{who} has no room for {item}.", who=play.name(uid), item=gear.item.term))


def find(sheet: Sheet, effect: str) -> str | None:
    """Of several, the first of those that they handle best."""
    found = [
        key for key, gear in in_order(sheet.gear) if gear.item.effect == effect and gear.usable
    ]
    return max(
        found, key=lambda key: dice_for(handling(sheet, sheet.gear[key].item)[:1]), default=None
    )


def working_with(person: Character, activity: str, effect: str) -> Test:
    """A task that needs such a tool, which they may not know how to use."""
    test, key = trying(person, activity), find(person.sheet, effect)
    if key and (skill := handling(person.sheet, person.sheet.gear[key].item))[0] == DISADVANTAGE:
        return test.plus(*skill)
    return test


def wear_down(play: Play, uid: str, key: str, amount: int) -> Note:
    gear = play.sheet(uid).gear[key]
    if gear.wear > amount:
        play.gear(uid, key, wear=gear.wear - amount)
        return Note(WORN(item=gear.item.term, before=gear.wear, after=gear.wear - amount))
    play.lose_gear(uid, key)
    return Note(BREAKS(item=gear.item.term))


def wear_roll(play: Play, uid: str, key: str) -> None:
    gear = play.sheet(uid).gear.get(key)
    if gear and gear.item.wear:
        roll = play.one_die(6, uid)
        roll = replace(roll, success=roll.total > 1)
        notes = () if roll.success else (wear_down(play, uid, key, 1),)
        text = WEAR_ROLL(who=play.name(uid), item=gear.item.term)
        play.tell(text, roll, *notes, audience=play.audience(uid))


def put_to_use(play: Play, uid: str, key: str) -> None:
    """It rolls for wear: at once or, in a fight, once the fight is over."""
    if not play.scene.fight:
        wear_roll(play, uid, key)
    elif key not in (used := play.stance(uid).used):
        play.stance(uid, used=(*used, key))


def spend_use(play: Play, uid: str, key: str) -> tuple[Note, ...]:
    gear = play.sheet(uid).gear[key]
    if not gear.item.uses:
        return ()
    if gear.uses > 1 or gear.item.recharges:
        play.gear(uid, key, uses=gear.uses - 1)
    else:
        play.lose_gear(uid, key)
    spent = USES(item=gear.item.term, before=gear.uses, after=gear.uses - 1)
    return (Note(spent, play.audience(uid)),)


def ammunition_roll(play: Play, uid: str, key: str) -> None:
    sheet = play.sheet(uid)
    gear = sheet.gear.get(key)
    if not gear or gear.item.kind not in GUNS or gear.item.uses:
        return
    # An edge on every test does not count here.
    edges = tuple(
        Edge(edge, each.term)
        for each in qualities(sheet)
        for edge, on in each.edges
        if on == "ammunition"
    )
    test = Test(edges, by=uid).plus(DISADVANTAGE if gear.ammunition else "", SHARED())
    rolled = test.roll(play)
    working = rolled.working
    if not rolled.success and gear.item.kind == HEAVY_GUN and not gear.rerolled:
        play.gear(uid, key, rerolled=True)
        rolled = test.roll(play)
        working += (Note(SECOND_TRY()), *rolled.working)
    if not rolled.success:
        play.gear(uid, key, ammunition="out")
    wording = STOCKED if rolled.success else RUNS_OUT
    play.tell(wording(who=play.name(uid), item=gear.item.term), *working)


def would_help(item: Item, person: Character) -> bool:
    sheet = person.sheet
    if item.effect == "heals":
        return sheet.hp < health.max_hp(sheet)
    if item.effect == "purges":
        return bool(sheet.radiation)
    return any(each.ammunition for each in sheet.gear.values())


def restock(play: Play, uid: str) -> None:
    for key, gear in play.sheet(uid).gear.items():
        if gear.ammunition:
            play.gear(uid, key, ammunition="")


def use(play: Play, uid: str, key: str, patient: str) -> None:
    item = play.sheet(uid).gear[key].item
    notes = spend_use(play, uid, key)
    if item.effect == "heals":
        notes += (health.heal(play, patient, 1),)
    elif item.effect == "purges":
        notes += (health.irradiate(play, patient, -1),)
    elif item.effect == "reloads":
        restock(play, patient)
    wording = USED if patient == uid else USED_ON
    play.tell(wording(who=play.name(uid), item=item.term, patient=play.name(patient)), *notes)
    if item.effect == "irradiates":
        health.expose(play, uid)
    put_to_use(play, uid, key)
    for each in dict.fromkeys((uid, patient)):
        health.reconcile(play, each)
