"""Making, finishing, repairing and recharging gear."""

from functools import partial

from rules.core.clock import span
from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.games.tiny_d6 import gear, library
from rules.games.tiny_d6.life.buttons import deed, pick_thing
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test, trying
from rules.games.tiny_d6.state import Character, Gear, Sheet, Table
from rules.legacy.deeds import Deed

CRAFTS = phrase("tiny.crafts", "{who} makes {item}")
FINISHES = phrase("tiny.finishes", "{who} gets {item} working")
SPOILS = phrase("tiny.crafts.fails", "{who} wastes materials on {item}")
MENDS = phrase("tiny.mends", "{who} starts work on {item}")


def handiwork(person: Character) -> Test:
    return trying(person.sheet, person.id, "mechanics")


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


def craft(play: Play, uid: str, item: str = "", finishing: str = "") -> None:
    """The materials go whether or not it works. What is made may leave them overloaded."""
    made = (
        play.sheet(uid).gear[finishing].item
        if finishing
        else library.items(play.scene.setting.world)[item]
    )
    rolled = play.roll(handiwork(play.scene.people[uid]))
    notes = use_materials(play, uid)
    wording = SPOILS if not rolled.success else FINISHES if finishing else CRAFTS
    play.tell(wording(who=play.name(uid), item=made.term), *rolled.working, *notes)
    wear_tools(play, uid)
    if rolled.success and finishing:
        play.gear(uid, finishing, incomplete=False)
    elif rolled.success:
        gear.receive(play, uid, gear.fresh(made), must_fit=False)


def is_worn(held: Gear) -> bool:
    """In a way that can be repaired."""
    return held.wear < held.item.wear and not held.item.xenotech


def hours_for(sheet: Sheet, key: str) -> int:
    """An hour for each point of wear or charge."""
    held = sheet.gear[key]
    worn = 0 if held.item.xenotech else held.item.wear - held.wear
    spent = held.item.uses - held.uses if held.item.recharges else 0
    return int(worn * 2 ** lacking(sheet)) + max(0, spent)


def mend(play: Play, uid: str, key: str, test: Test | None = None) -> None:
    held, hours = play.sheet(uid).gear[key], hours_for(play.sheet(uid), key)
    rolled = play.roll(test) if test else None
    if rolled and rolled.success:
        hours = (hours + 1) // 2
    play.gear(uid, key, mending=hours, worn=False)
    notes = use_materials(play, uid) if is_worn(held) else ()
    working = rolled.working if rolled else ()
    play.tell(MENDS(who=play.name(uid), item=held.item.term), *working, *notes, Note(span(hours)))
    if is_worn(held):
        wear_tools(play, uid)


def on_item(table: Table, person: Character, key: str) -> list[Deed]:
    uid, sheet = person.id, person.sheet
    held, test, button = sheet.gear[key], handiwork(person), partial(deed, table, by=person.id)
    if held.incomplete:
        barred = (
            _("Only the GM can make xenotech work") if held.item.xenotech else unequipped(sheet)
        )
        return [
            button(
                f"finish-{key}",
                _("Finish it"),
                partial(craft, uid=uid, finishing=key),
                test,
                barred=barred,
            )
        ]
    if held.mending or not (hours := hours_for(sheet, key)):
        return []
    time = span(hours)
    label = _("Repair: {time}", time=time) if is_worn(held) else _("Recharge: {time}", time=time)
    found = [button(f"mend-{key}", label, partial(mend, uid=uid, key=key))]
    if hours > 1:
        found.append(
            button(
                f"rush-{key}",
                _("In half the time"),
                partial(mend, uid=uid, key=key, test=test),
                test,
            )
        )
    return found


def crafting(table: Table, person: Character) -> Deed:
    """Materials cannot be made, or one pile of scrap would last for ever."""
    items = [
        each
        for each in library.items(table.setting.world).values()
        if not each.xenotech and each.effect != "materials"
    ]
    return deed(
        table,
        "craft",
        _("Craft"),
        partial(craft, uid=person.id),
        handiwork(person),
        by=person.id,
        fields=(pick_thing("item", _("What"), items),),
        detail=(_("It uses up materials either way"),),
        barred=unequipped(person.sheet),
    )
