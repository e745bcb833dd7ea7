"""The GM's hand on a sheet."""

from typing import Any

from msgspec.structs import asdict, replace

from rules.core.text import Refusal, _, phrase
from rules.engine import edits
from rules.engine.actions import Offer
from rules.engine.fields import Field, Flag, Number, Pick, fields_of
from rules.engine.pages import OVERRIDE
from rules.engine.ruleset import at_most
from rules.games.tiny_d6.downtime.buttons import pick_thing
from rules.games.tiny_d6.mechanics import gear, health, library
from rules.games.tiny_d6.state import MOST_MONEY, Character, Play, Scene, action, next_key, without
from rules.games.tiny_d6.state.things import GROUPS, GUNS, STATED, Item, Trait
from rules.games.tiny_d6.state.vocabulary import EDGES, GM_EDGE, GROUP_NAMES, RANKS, TITAN_SCALE

MOST_TRAITS = 40
OVERRIDES = phrase("tiny.overrides", "The GM changes the figures of {who}")
OVERRIDES_ITEM = phrase("tiny.overrides_item", "The GM changes {item}, carried by {who}")
GAINS = phrase("tiny.gains", "{who} gains {thing}")
LOSES = phrase("tiny.loses", "{who} loses {thing}")
SUFFERS = phrase("tiny.suffers", "{who} suffers from {thing}")
FIGURES: tuple[Field, ...] = (
    Number("hp", phrase("tiny.hit_points", "Hit points")(), most=99),
    Number("base_hp", phrase("tiny.base_hp", "Maximum, unmodified")(), least=1, most=99),
    Number(
        "radiation",
        phrase("tiny.radiation_name", "Radiation")(),
        most=40,
        help=_("Every 2 points roll a mutation, which you can then change or remove."),
    ),
    Number(
        "doom",
        phrase("tiny.doom", "Hours until radiation kills")(),
        most=9999,
        help=_("At 0 it stops, unless radiation is still at their maximum hit points."),
    ),
    Number("xp", phrase("tiny.xp", "Experience")()),
    Number("money", phrase("tiny.money", "Money")(), most=MOST_MONEY),
    Pick("edge", GM_EDGE, tuple(EDGES.items())),
    Pick(
        "rank",
        phrase("tiny.rank", "Part in the story")(),
        tuple(RANKS.items()),
        help=_("Background characters get no saves at 0 hit points."),
    ),
    Flag("titan", TITAN_SCALE, True),
    *(Flag(key, label) for key, label in GROUP_NAMES.items()),
)
WEAR = Number("wear", phrase("tiny.wear_name", "Wear")(), most=6)
USES = Number("uses", phrase("tiny.uses_name", "Uses left")(), most=99)
STOCKS = (
    ("", phrase("tiny.ammunition.stocked", "stocked")()),
    ("scarce", gear.SHARED()),
    ("out", phrase("tiny.ammunition.none", "none left")()),
)
AMMUNITION = Pick("ammunition", phrase("tiny.ammunition", "Ammunition")(), STOCKS)
INCOMPLETE = Flag("incomplete", phrase("tiny.incomplete", "Incomplete")())
GEAR = (WEAR, USES, AMMUNITION, INCOMPLETE)
WEAPON = tuple(each for each in fields_of(Item) if each.key in STATED)


def figures_of(person: Character) -> dict[str, Any]:
    return asdict(person.sheet) | {each: each in person.sheet.groups for each in GROUPS}


@action(OVERRIDE, _("Override"))
def set_figures(play: Play, uid: str, **changed: Any) -> None:
    before = figures_of(play.scene.people[uid])
    groups = tuple(each for each in GROUPS if changed.pop(each, before[each]))
    sheet = play.sheet(uid, groups=groups, **changed)
    at_most(health.max_hp(sheet), changed.get("hp", 0), "hp")
    if sheet.hp:
        play.sheet(uid, failed_saves=0)
    if notes := edits.notes(FIGURES, before, figures_of(play.scene.people[uid])):
        play.tell(OVERRIDES(who=play.name(uid)), *notes, audience=play.audience(uid))


def attach(play: Play, uid: str, among: str, thing: Trait) -> None:
    held = getattr(play.sheet(uid), among)
    if len(held) >= MOST_TRAITS:
        raise Refusal(_("A sheet holds at most {most} of those.", most=MOST_TRAITS))
    play.sheet(uid, **{among: {**held, next_key(held): thing}})
    wording = SUFFERS if among == "wounds" else GAINS
    play.tell(wording(who=play.name(uid), thing=thing.term), audience=play.audience(uid))


@action("remove", _("Remove"), minor=True)
def remove(play: Play, uid: str, among: str, key: str) -> None:
    held = getattr(play.sheet(uid), among)
    play.sheet(uid, **{among: without(held, key)})
    play.tell(LOSES(who=play.name(uid), thing=held[key].term), audience=play.audience(uid))


def removal(uid: str, among: str, key: str) -> Offer:
    return remove.button(uid, ids={"among": among, "key": key})


@action("change-mutation", _("Change"), minor=True)
def change_mutation(play: Play, uid: str, key: str, mutation: str) -> None:
    remove(play, uid, among="mutations", key=key)
    attach(play, uid, "mutations", library.mutations(play.scene.setting.world)[mutation])


@action("remove-mutation", _("Remove"), minor=True)
def spare(play: Play, uid: str, key: str) -> None:
    remove(play, uid, among="mutations", key=key)
    play.sheet(uid, spared=play.sheet(uid).spared + 1)


def on_mutation(scene: Scene, person: Character, key: str) -> tuple[Offer, ...]:
    uid, every, ids = person.id, library.mutations(scene.setting.world), {"key": key}
    asked = pick_thing(
        scene.setting.world,
        "mutation",
        _("Mutation"),
        every.values(),
        person.sheet.mutations[key].id,
    )
    return change_mutation.button(uid, ids=ids, fields=(asked,)), spare.button(uid, ids=ids)


@action("wound", _("Add a wound or condition"))
def wound(play: Play, uid: str, **values: Any) -> None:
    attach(play, uid, "wounds", Trait(**values))


@action("give-trait", _("Give a trait"))
def give_trait(play: Play, uid: str, trait: str) -> None:
    attach(play, uid, "traits", library.traits(play.scene.setting.world)[trait])


@action("change", _("Change"), minor=True)
def change_item(play: Play, uid: str, key: str, **changed: Any) -> None:
    held = play.sheet(uid).gear[key]
    item = replace(held.item, **{each: changed.pop(each) for each in STATED if each in changed})
    notes = edits.notes(GEAR, asdict(held), asdict(play.gear(uid, key, item=item, **changed)))
    if notes := notes + edits.notes(WEAPON, asdict(held.item), asdict(item)):
        text = OVERRIDES_ITEM(who=play.name(uid), item=held.item.term)
        play.tell(text, *notes, audience=play.audience(uid))


def on_item(person: Character, key: str) -> Offer:
    item = (held := person.sheet.gear[key]).item
    wear = replace(WEAR, least=1, most=item.wear)
    wanted = ((wear, item.wear), (USES, item.uses), (AMMUNITION, item.kind in GUNS))
    asked: tuple[Field, ...] = (*(each for each, applies in wanted if applies), INCOMPLETE)
    initial = asdict(held)
    if item.kind in GROUPS:
        asked, initial = asked + WEAPON, initial | {each: getattr(item, each) for each in STATED}
    return change_item.button(person.id, ids={"key": key}, fields=asked, initial=initial)
