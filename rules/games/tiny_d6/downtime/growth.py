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
from rules.games.tiny_d6.mechanics.rolls import handling
from rules.games.tiny_d6.state import Character, Play, Scene, Sheet, World, action, in_order
from rules.games.tiny_d6.state.things import GROUPS, Item
from rules.games.tiny_d6.state.vocabulary import GROUP_NAMES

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
    spend(play, uid, play.scene.options.xp_hit_point, A_HIT_POINT())
    sheet = play.sheet(uid)
    play.sheet(uid, base_hp=sheet.base_hp + 1, hp=sheet.hp + bool(sheet.hp))


@action("buy-trait", _("A trait"), own=True)
def learn(play: Play, uid: str, trait: str) -> None:
    chosen = library.traits(play.scene.setting.world)[trait]
    spend(play, uid, play.scene.options.xp_trait, chosen.term)
    overrides.attach(play, uid, "traits", chosen)


@action("buy-weapon", _("Weapon or tool training"), own=True)
def train(play: Play, uid: str, skill: str) -> None:
    sheet = play.sheet(uid)
    what = trainable(play.scene, play.scene.people[uid])[skill]
    spend(play, uid, play.scene.options.xp_training, what)
    if skill in GROUPS:
        play.sheet(uid, groups=(*sheet.groups, skill))
    elif handling(sheet, learnable(play.scene, sheet)[skill])[0]:
        play.sheet(uid, proficient=(*sheet.proficient, skill))
    else:
        play.sheet(uid, mastered=(*sheet.mastered, skill))


def learnable(scene: Scene, sheet: Sheet) -> dict[str, Item]:
    """Weapons and tools, by id."""
    known = [each for each in library.items(scene.setting.world).values() if not each.xenotech]
    every = [*known, *(each.item for each in sheet.gear.values())]
    return {each.id: each for each in every if each.id and (each.kind in GROUPS or each.tool_for)}


def trainable(scene: Scene, person: Character) -> dict[str, Param]:
    """Proficiency with a group or something improvised, or mastery of what they can use."""
    sheet = person.sheet
    found: dict[str, Param] = {
        key: PROFICIENCY(group=name) for key, name in GROUP_NAMES.items() if key not in sheet.groups
    }
    for key, item in learnable(scene, sheet).items():
        if not handling(sheet, item)[0]:
            found[key] = MASTERY(weapon=item.term)
        elif item.improvised and key not in sheet.mastered:
            found[key] = PROFICIENCY(group=item.term)
    return found


def purchases(scene: Scene, person: Character) -> Iterator[Offer]:
    held = {each.id for each in person.sheet.traits.values()}
    world, costs = scene.setting.world, scene.options
    traits = [each for each in library.traits(world).values() if each.id not in held]
    skills = tuple(trainable(scene, person).items())
    for purchase, cost, asked in (
        (toughen, costs.xp_hit_point, ()),
        (learn, costs.xp_trait, (pick_thing(world, "trait", _("Trait"), traits),)),
        (train, costs.xp_training, (Pick("skill", _("Training"), skills),)),
    ):
        label = _("{what}: {cost} XP", what=purchase.label, cost=cost)
        barred = _("Not enough experience") if person.sheet.xp < cost else None
        if all(each.choices for each in asked):
            yield purchase.button(person.id, label, fields=asked, barred=barred, minor=bool(barred))


def known_items(sheet: Sheet, world: World) -> dict[str, Item]:
    return library.items(world) | {each.item.id: each.item for each in sheet.gear.values()}


def marks(sheet: Sheet, world: World) -> tuple[Figure, ...]:
    items = known_items(sheet, world)
    return (
        *(Figure(each.term, "", "accent") for _key, each in in_order(sheet.traits)),
        *(Figure(each.term, "", "warn") for _key, each in in_order(sheet.mutations)),
        *(Figure(_("Mastered"), items[k].term, "good") for k in sheet.mastered if k in items),
    )


def sections(scene: Scene, person: Character) -> list[Section]:
    uid, sheet, world = person.id, person.sheet, scene.setting.world
    items = known_items(sheet, world)
    rows = [
        row_of(world, each, overrides.removal(uid, "traits", key))
        for key, each in in_order(sheet.traits)
    ]
    learned = [_("{name}", name=items[key].term) for key in sheet.proficient if key in items]
    if known := (*(GROUP_NAMES[each] for each in sheet.groups), *learned):
        rows.append(Row(_("Proficient"), known))
    if mastered := [_("{name}", name=items[key].term) for key in sheet.mastered if key in items]:
        rows.append(Row(_("Mastered"), tuple(mastered)))
    prices = _(
        "A hit point costs {hit_point}, a trait {trait}, and a proficiency or mastery {training}.",
        hit_point=scene.options.xp_hit_point,
        trait=scene.options.xp_trait,
        training=scene.options.xp_training,
    )
    earned = Card(
        _("Experience"),
        lines=(Figure(_("Unspent"), _("{points} XP", points=sheet.xp)),),
        notes=(prices,),
    )
    traits = pick_thing(world, "trait", _("Trait"), library.traits(world).values())
    giving = overrides.give_trait.button(uid, fields=(traits,))
    offers = tuple(purchases(scene, person))
    return [
        Section(
            _("Traits and training"),
            rows=tuple(rows),
            offers=(giving,),
            empty=_("None yet."),
            folded=True,
        ),
        Section(_("Experience"), earned, offers=offers, folded=all(each.barred for each in offers)),
    ]
