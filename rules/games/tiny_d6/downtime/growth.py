"""Traits, proficiencies, and what experience buys."""

from collections.abc import Iterator

from rules.core.display import Card, Figure
from rules.core.events import Note
from rules.core.text import Param, _, phrase
from rules.engine.actions import Offer
from rules.engine.fields import Pick
from rules.engine.pages import Row, Section
from rules.games.tiny_d6.downtime import overrides
from rules.games.tiny_d6.downtime.buttons import pick_thing, row_of
from rules.games.tiny_d6.mechanics import library
from rules.games.tiny_d6.state import Character, Play, Scene, action, in_order
from rules.games.tiny_d6.state.things import GROUPS
from rules.games.tiny_d6.state.vocabulary import GROUP_NAMES

HIT_POINT, TRAIT, WEAPON = 6, 6, 8
SPENDS = phrase("tiny.spends_xp", "{who} spends experience on {what}")
XP = phrase("tiny.xp_change", "experience {before} → {after}")
A_HIT_POINT = phrase("tiny.buys.hp", "one more hit point")
PROFICIENCY = phrase("tiny.buys.group", "proficiency: {group}")
MASTERY = phrase("tiny.buys.mastery", "mastery: {weapon}")


def earn(play: Play, uid: str, amount: int) -> Note:
    before = play.sheet(uid).xp
    return Note(XP(before=before, after=play.sheet(uid, xp=before + amount).xp))


def spend(play: Play, uid: str, cost: int, what: Param) -> None:
    play.tell(SPENDS(who=play.name(uid), what=what), earn(play, uid, -cost))


@action("buy-hp", _("+1 hit point"), own=True)
def toughen(play: Play, uid: str) -> None:
    spend(play, uid, HIT_POINT, A_HIT_POINT())
    sheet = play.sheet(uid)
    play.sheet(uid, base_hp=sheet.base_hp + 1, hp=sheet.hp + bool(sheet.hp))


@action("buy-trait", _("A trait"), own=True)
def learn(play: Play, uid: str, trait: str) -> None:
    chosen = library.traits(play.scene.setting.world)[trait]
    spend(play, uid, TRAIT, chosen.term)
    overrides.attach(play, uid, "traits", chosen)


@action("buy-weapon", _("Weapon training"), own=True)
def train(play: Play, uid: str, skill: str) -> None:
    sheet = play.sheet(uid)
    spend(play, uid, WEAPON, trainable(play.scene, play.scene.people[uid])[skill])
    if skill in GROUPS:
        play.sheet(uid, groups=(*sheet.groups, skill))
    else:
        play.sheet(uid, mastered=(*sheet.mastered, skill))


def trainable(scene: Scene, person: Character) -> dict[str, Param]:
    """A group that they lack, or a weapon of a group that they have."""
    sheet = person.sheet
    known = [each for each in library.items(scene.setting.world).values() if not each.xenotech]
    weapons = [*known, *(each.item for each in sheet.gear.values())]
    groups: dict[str, Param] = {
        key: PROFICIENCY(group=name) for key, name in GROUP_NAMES.items() if key not in sheet.groups
    }
    return groups | {
        each.id: MASTERY(weapon=each.term)
        for each in weapons
        if each.id and each.kind in sheet.groups and each.id not in sheet.mastered
    }


def purchases(scene: Scene, person: Character) -> Iterator[Offer]:
    held = {each.id for each in person.sheet.traits.values()}
    traits = [each for each in library.traits(scene.setting.world).values() if each.id not in held]
    for purchase, cost, asked in (
        (toughen, HIT_POINT, ()),
        (learn, TRAIT, (pick_thing("trait", _("Trait"), traits),)),
        (train, WEAPON, (Pick("skill", _("Training"), tuple(trainable(scene, person).items())),)),
    ):
        label = _("{what}: {cost} XP", what=purchase.label, cost=cost)
        barred = _("Not enough experience") if person.sheet.xp < cost else None
        if all(each.choices for each in asked):
            yield purchase.button(person.id, label, fields=asked, barred=barred, minor=bool(barred))


def sections(scene: Scene, person: Character) -> list[Section]:
    uid, sheet, world = person.id, person.sheet, scene.setting.world
    items = library.items(world) | {each.item.id: each.item for each in sheet.gear.values()}
    rows = [
        row_of(each, overrides.removal(uid, "traits", key)) for key, each in in_order(sheet.traits)
    ]
    if sheet.groups:
        rows.append(Row(_("Proficient"), tuple(GROUP_NAMES[each] for each in sheet.groups)))
    if mastered := [_("{name}", name=items[key].term) for key in sheet.mastered if key in items]:
        rows.append(Row(_("Mastered"), tuple(mastered)))
    earned = Card(
        _("Experience"),
        lines=(Figure(_("Unspent"), _("{points} XP", points=sheet.xp)),),
        notes=(_("6 buys a hit point or a trait. 8 buys a weapon group or a mastery."),),
    )
    traits = pick_thing("trait", _("Trait"), library.traits(world).values())
    giving = overrides.give_trait.button(uid, fields=(traits,))
    return [
        Section(_("Traits and training"), rows=tuple(rows), offers=(giving,), empty=_("None yet.")),
        Section(_("Experience"), earned, offers=tuple(purchases(scene, person))),
    ]
