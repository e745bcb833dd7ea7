"""Traits, proficiencies, and what experience buys."""

from functools import partial

from rules.core.display import Card, Figure
from rules.core.events import Note
from rules.core.text import Param, Term, _, phrase
from rules.engine.fields import Pick
from rules.games.tiny_d6 import library
from rules.games.tiny_d6.life import overrides
from rules.games.tiny_d6.life.buttons import deed, pick_thing, row_of
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Character, Table, in_order
from rules.games.tiny_d6.things import GROUPS
from rules.games.tiny_d6.vocabulary import GROUP_NAMES
from rules.legacy.deeds import Deed, Row, Section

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


def toughen(play: Play, uid: str) -> None:
    spend(play, uid, HIT_POINT, A_HIT_POINT())
    sheet = play.sheet(uid)
    play.sheet(uid, base_hp=sheet.base_hp + 1, hp=sheet.hp + bool(sheet.hp))


def learn(play: Play, uid: str, trait: str) -> None:
    chosen = library.traits(play.scene.setting.world)[trait]
    spend(play, uid, TRAIT, chosen.term)
    overrides.attach(play, uid, "traits", chosen)


def train(play: Play, uid: str, skill: str) -> None:
    sheet = play.sheet(uid)
    spend(play, uid, WEAPON, trainable(play.scene, play.scene.people[uid])[skill])
    if skill in GROUPS:
        play.sheet(uid, groups=(*sheet.groups, skill))
    else:
        play.sheet(uid, mastered=(*sheet.mastered, skill))


def trainable(table: Table, person: Character) -> dict[str, Param]:
    """A group that they lack, or a weapon of a group that they have."""
    sheet = person.sheet
    known = [each for each in library.items(table.setting.world).values() if not each.xenotech]
    weapons = [*known, *(each.item for each in sheet.gear.values())]
    groups: dict[str, Param] = {
        key: PROFICIENCY(group=name) for key, name in GROUP_NAMES.items() if key not in sheet.groups
    }
    return groups | {
        each.id: MASTERY(weapon=each.term)
        for each in weapons
        if each.id and each.kind in sheet.groups and each.id not in sheet.mastered
    }


def purchases(table: Table, person: Character) -> list[Deed]:
    uid, sheet = person.id, person.sheet
    held = {each.id for each in sheet.traits.values()}
    traits = [each for each in library.traits(table.setting.world).values() if each.id not in held]
    skills = tuple(trainable(table, person).items())
    offers = (
        ("buy-hp", _("+1 hit point"), toughen, HIT_POINT, ()),
        ("buy-trait", _("A trait"), learn, TRAIT, (pick_thing("trait", _("Trait"), traits),)),
        (
            "buy-weapon",
            _("Weapon training"),
            train,
            WEAPON,
            (Pick("skill", _("Training"), skills),),
        ),
    )
    return [
        deed(
            table,
            key,
            _("{what}: {cost} XP", what=label, cost=cost),
            partial(action, uid=uid),
            by=uid,
            fields=asked,
            barred=_("Not enough experience") if sheet.xp < cost else None,
            quiet=sheet.xp < cost,
        )
        for key, label, action, cost, asked in offers
        if all(each.choices for each in asked)
    ]


def sections(table: Table, person: Character) -> list[Section]:
    sheet = person.sheet
    items = library.items(table.setting.world) | {
        each.item.id: each.item for each in sheet.gear.values()
    }
    rows = [
        row_of(each, overrides.removal(table, person.id, "traits", key))
        for key, each in in_order(sheet.traits)
    ]
    if sheet.groups:
        rows.append(Row(_("Proficient"), tuple(GROUP_NAMES[each] for each in sheet.groups)))
    if mastered := [
        _("{name}", name=Term(items[each].name)) for each in sheet.mastered if each in items
    ]:
        rows.append(Row(_("Mastered"), tuple(mastered)))
    earned = Card(
        _("Experience"),
        lines=(Figure(_("Unspent"), _("{points} XP", points=sheet.xp)),),
        notes=(_("6 buys a hit point or a trait. 8 buys a weapon group or a mastery."),),
    )
    return [
        Section(
            _("Traits and training"),
            rows=tuple(rows),
            deeds=(overrides.give_trait(table, person.id),),
            empty=_("None yet."),
        ),
        Section(_("Experience"), earned, deeds=tuple(purchases(table, person))),
    ]
