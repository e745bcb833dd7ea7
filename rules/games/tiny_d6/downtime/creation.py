"""The guided form that makes a character."""

from msgspec.structs import replace

from rules.core.text import Refusal, _, phrase
from rules.engine.fields import Field, Number, Pick, Values, defaults
from rules.games.tiny_d6.downtime.buttons import pick_thing
from rules.games.tiny_d6.mechanics import gear, health, library
from rules.games.tiny_d6.mechanics.rolls import trained_for
from rules.games.tiny_d6.state import Play, Sheet, World, action
from rules.games.tiny_d6.state.things import ARMOURS, GROUPS
from rules.games.tiny_d6.state.vocabulary import GROUP_NAMES

TRAITS = {"first_trait": "lookout", "second_trait": "stubborn", "third_trait": "hotshot"}
KIT = {"first_item": "medical-kit", "second_item": "tool-roll"}
BAG = "satchel"
MADE = phrase("tiny.made", "{who} gets a Tiny D6 sheet")


def fields(world: World) -> tuple[Field, ...]:
    known = library.traits(world)
    usual = TRAITS if known.keys() >= {*TRAITS.values()} else dict(zip(TRAITS, known, strict=False))
    common = list(filter(library.is_common, library.items(world).values()))
    weapons = [each for each in common if each.kind in GROUPS]
    traits = zip(TRAITS, (_("First trait"), _("Second trait"), _("Third trait")), strict=True)
    items = zip(KIT, (_("First item"), _("Second item")), strict=True)
    weapon = replace(
        pick_thing(world, "weapon", _("The weapon that they have mastered"), weapons, "pistol"),
        help=_("They carry it, roll three dice with it, and two with the rest of its group."),
    )
    unskilled = _("Without proficiency, an attack rolls one die.")
    return (
        Number("hp", _("Hit points"), 6, least=4, most=8, help=_("From 4 to 8.")),
        *(pick_thing(world, key, label, known.values(), usual[key]) for key, label in traits),
        weapon,
        Pick("group", _("A second weapon group"), tuple(GROUP_NAMES.items()), help=unskilled),
        *(pick_thing(world, key, label, common, KIT[key]) for key, label in items),
    )


def dressed(sheet: Sheet) -> Sheet:
    """In the first armour that they are trained for."""
    for key, held in sheet.gear.items():
        if held.item.kind in ARMOURS and trained_for(sheet, held.item.kind):
            return replace(sheet, gear=sheet.gear | {key: replace(held, worn=True)})
    return sheet


def new_sheet(values: Values, world: World) -> Sheet:
    values = defaults(fields(world)) | values
    traits, items = library.traits(world), library.items(world)
    picked = [values[key] for key in TRAITS]
    for position, key in enumerate(TRAITS):
        if values[key] in picked[:position]:
            raise Refusal(_("Pick three different traits."), key)
    weapon = items[values["weapon"]]
    carried = [weapon, *(items[values[key]] for key in KIT), library.items.house[BAG]]
    sheet = Sheet(
        made=True,
        base_hp=values["hp"],
        traits={str(number): traits[each] for number, each in enumerate(picked, 1)},
        groups=tuple(dict.fromkeys((weapon.kind, values["group"]))),
        mastered=(weapon.id,),
        gear={str(number): gear.fresh(each) for number, each in enumerate(carried, 1)},
    )
    sheet = dressed(sheet)
    return replace(sheet, hp=health.max_hp(sheet))


@action("make", _("Make the sheet"), own=True)
def make(play: Play, uid: str, **values: object) -> None:
    """For a character who was there before the ruleset. They keep what they have gained since."""
    new = new_sheet(values, play.scene.setting.world)
    old = play.sheet(uid)
    traits = {each.id: each for each in (*new.traits.values(), *old.traits.values())}
    play.sheet(
        uid,
        made=True,
        hp=new.hp,
        base_hp=new.base_hp,
        traits={str(number): each for number, each in enumerate(traits.values(), 1)},
        groups=tuple(dict.fromkeys(new.groups + old.groups)),
        mastered=new.mastered,
    )
    for each in new.gear.values():
        gear.receive(play, uid, each, must_fit=False)
    play.tell(MADE(who=play.name(uid)))
