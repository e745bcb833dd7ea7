"""Making, finishing, repairing and recharging gear."""

from functools import partial

from rules.core.clock import span
from rules.core.events import Note
from rules.core.text import Phrase, Text, _, phrase
from rules.engine.actions import Offer
from rules.games.tiny_d6.downtime.buttons import pick_thing
from rules.games.tiny_d6.mechanics import gear, library
from rules.games.tiny_d6.mechanics.rolls import Test
from rules.games.tiny_d6.state import Character, Gear, Play, Scene, Sheet, action
from rules.games.tiny_d6.state.things import Item

CRAFTS = phrase("tiny.crafts", "{who} makes {item}")
FINISHES = phrase("tiny.finishes", "{who} gets {item} working")
SPOILS = phrase("tiny.crafts.fails", "{who} wastes materials on {item}")
MENDS = phrase("tiny.mends", "{who} starts work on {item}")


def handiwork(person: Character) -> Test:
    return gear.working_with(person, "mechanics", "tools")


def lacking(sheet: Sheet) -> int:
    """Each of tools and materials that is missing doubles the time of a repair."""
    return sum(not gear.find(sheet, each) for each in ("tools", "materials"))


def unequipped(sheet: Sheet) -> Text | None:
    return _("It takes tools and materials") if lacking(sheet) else None


def use_materials(play: Play, uid: str) -> tuple[Note, ...]:
    key = gear.find(play.sheet(uid), "materials")
    return gear.spend_use(play, uid, key) if key else ()


def wear_tools(play: Play, uid: str) -> None:
    if key := gear.find(play.sheet(uid), "tools"):
        gear.wear_roll(play, uid, key)


def work_on(play: Play, uid: str, item: Item, success: Phrase) -> bool:
    """The materials go whether or not it works."""
    rolled = handiwork(play.scene.people[uid]).roll(play)
    wording, notes = success if rolled.success else SPOILS, use_materials(play, uid)
    play.tell(wording(who=play.name(uid), item=item.term), *rolled.working, *notes)
    wear_tools(play, uid)
    return rolled.success


@action("craft", _("Craft"), own=True, detail=_("It uses up materials either way"))
def craft(play: Play, uid: str, item: str) -> None:
    """What is made may leave them overloaded."""
    made = library.items(play.scene.setting.world)[item]
    if work_on(play, uid, made, CRAFTS):
        gear.receive(play, uid, gear.fresh(made), must_fit=False)


@action("finish", _("Finish it"), own=True)
def finish(play: Play, uid: str, key: str) -> None:
    if work_on(play, uid, play.sheet(uid).gear[key].item, FINISHES):
        play.gear(uid, key, incomplete=False)


def is_worn(held: Gear) -> bool:
    """In a way that can be repaired."""
    return held.wear < held.item.wear and not held.item.xenotech


def hours_for(sheet: Sheet, key: str) -> int:
    """An hour for each point of wear or charge."""
    held = sheet.gear[key]
    worn = 0 if held.item.xenotech else held.item.wear - held.wear
    spent = held.item.uses - held.uses if held.item.recharges else 0
    return int(worn * 2 ** lacking(sheet)) + max(0, spent)


@action("mend", own=True)
def mend(play: Play, uid: str, key: str, rushed: bool = False) -> None:
    held, hours = play.sheet(uid).gear[key], hours_for(play.sheet(uid), key)
    rolled = handiwork(play.scene.people[uid]).roll(play) if rushed else None
    if rolled and rolled.success:
        hours = (hours + 1) // 2
    play.gear(uid, key, mending=hours, worn=False)
    notes = use_materials(play, uid) if is_worn(held) else ()
    working = rolled.working if rolled else ()
    play.tell(MENDS(who=play.name(uid), item=held.item.term), *working, *notes, Note(span(hours)))
    if is_worn(held):
        wear_tools(play, uid)


rush = action("rush", _("In half the time"), own=True)(partial(mend.resolve, rushed=True))


def on_item(person: Character, key: str) -> list[Offer]:
    uid, sheet, ids = person.id, person.sheet, {"key": key}
    held, test = sheet.gear[key], handiwork(person)
    if held.incomplete:
        alien = _("Only the GM can make xenotech work") if held.item.xenotech else None
        return [finish.button(uid, ids=ids, barred=alien or unequipped(sheet), **test.terms)]
    if held.mending or not (hours := hours_for(sheet, key)):
        return []
    time = span(hours)
    label = _("Repair: {time}", time=time) if is_worn(held) else _("Recharge: {time}", time=time)
    mending = mend.button(uid, label, ids=ids)
    return [mending, rush.button(uid, ids=ids, **test.terms)] if hours > 1 else [mending]


def crafting(scene: Scene, person: Character) -> Offer:
    """Materials cannot be made, or one pile of scrap would last for ever."""
    known = library.items(scene.setting.world).values()
    items = [each for each in known if not each.xenotech and each.effect != "materials"]
    asked, barred = (
        (pick_thing(scene.setting.world, "item", _("What"), items),),
        unequipped(person.sheet),
    )
    return craft.button(person.id, fields=asked, barred=barred, **handiwork(person).terms)
