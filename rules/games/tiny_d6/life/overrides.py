"""The GM's hand on a sheet."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from rules.core.text import Refusal, _, phrase
from rules.engine import edits
from rules.engine.fields import Field, Flag, Number, Pick
from rules.games.tiny_d6 import fields, gear, health, library
from rules.games.tiny_d6.life.buttons import deed, pick_thing
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Character, Table, next_key, without
from rules.games.tiny_d6.things import GROUPS, GUNS, Trait
from rules.games.tiny_d6.vocabulary import GROUP_NAMES, RANKS
from rules.legacy.deeds import OVERRIDE, Deed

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
    Number("money", phrase("tiny.money", "Money")(), most=fields.MOST_MONEY),
    fields.GM_EDGE,
    Pick(
        "rank",
        phrase("tiny.rank", "Part in the story")(),
        tuple(RANKS.items()),
        help=_("Background characters get no saves at 0 hit points."),
    ),
    fields.TITAN,
    *(Flag(key, label) for key, label in GROUP_NAMES.items()),
)
GEAR: tuple[Field, ...] = (
    Number("wear", phrase("tiny.wear_name", "Wear")(), most=6),
    Number("uses", phrase("tiny.uses_name", "Uses left")(), most=99),
    Pick(
        "ammunition",
        phrase("tiny.ammunition", "Ammunition")(),
        (
            ("", phrase("tiny.ammunition.stocked", "stocked")()),
            ("scarce", gear.SHARED()),
            ("out", phrase("tiny.ammunition.none", "none left")()),
        ),
    ),
    Flag("incomplete", phrase("tiny.incomplete", "Incomplete")()),
)


def figures_of(person: Character) -> dict[str, Any]:
    return asdict(person.sheet) | {each: each in person.sheet.groups for each in GROUPS}


def set_figures(play: Play, uid: str, **changed: Any) -> None:
    before = figures_of(play.scene.people[uid])
    groups = tuple(each for each in GROUPS if changed.pop(each, before[each]))
    sheet = play.sheet(uid, groups=groups, **changed)
    if changed.get("hp", 0) > health.max_hp(sheet):
        raise Refusal(
            _("That is more than the full figure, {full}.", full=health.max_hp(sheet)), "hp"
        )
    if sheet.hp:
        play.sheet(uid, failed_saves=0)
    if notes := edits.notes(FIGURES, before, figures_of(play.scene.people[uid])):
        play.tell(OVERRIDES(who=play.name(uid)), *notes, audience=play.audience(uid))


def attach(play: Play, uid: str, among: str, thing: Trait) -> None:
    held = getattr(play.sheet(uid), among)
    if len(held) >= MOST_TRAITS:
        raise Refusal(_("A sheet holds at most {most} of those.", most=MOST_TRAITS))
    play.sheet(uid, **{among: {**held, next_key(held): thing}})
    play.tell(
        (SUFFERS if among == "wounds" else GAINS)(who=play.name(uid), thing=thing.term),
        audience=play.audience(uid),
    )


def remove(play: Play, uid: str, among: str, key: str) -> None:
    held = getattr(play.sheet(uid), among)
    play.sheet(uid, **{among: without(held, key)})
    play.tell(LOSES(who=play.name(uid), thing=held[key].term), audience=play.audience(uid))


def removal(table: Table, uid: str, among: str, key: str) -> Deed:
    return deed(
        table,
        f"remove-{among}-{key}",
        _("Remove"),
        partial(remove, uid=uid, among=among, key=key),
        quiet=True,
    )


def on_mutation(table: Table, person: Character, key: str) -> tuple[Deed, ...]:
    uid, every = person.id, library.mutations(table.setting.world)

    def change(play: Play, mutation: str) -> None:
        remove(play, uid, "mutations", key)
        attach(play, uid, "mutations", every[mutation])

    def spare(play: Play) -> None:
        remove(play, uid, "mutations", key)
        play.sheet(uid, spared=person.sheet.spared + 1)

    asked = pick_thing("mutation", _("Mutation"), every.values(), person.sheet.mutations[key].id)
    return (
        deed(table, f"change-mutation-{key}", _("Change"), change, fields=(asked,), quiet=True),
        deed(table, f"remove-mutation-{key}", _("Remove"), spare, quiet=True),
    )


def on_health(table: Table, person: Character) -> list[Deed]:
    def wound(play: Play, **values: Any) -> None:
        attach(play, person.id, "wounds", Trait(**values))

    return [
        deed(table, "wound", _("Add a wound or condition"), wound, fields=fields.TRAIT),
        deed(
            table,
            OVERRIDE,
            _("Override"),
            partial(set_figures, uid=person.id),
            fields=FIGURES,
            shown=figures_of(person),
        ),
    ]


def give_trait(table: Table, uid: str) -> Deed:
    traits = library.traits(table.setting.world)

    def give(play: Play, trait: str) -> None:
        attach(play, uid, "traits", traits[trait])

    return deed(
        table,
        "give-trait",
        _("Give a trait"),
        give,
        fields=(pick_thing("trait", _("Trait"), traits.values()),),
    )


def give_item(table: Table, uid: str) -> Deed:
    items = library.items(table.setting.world)

    def give(play: Play, item: str, incomplete: bool) -> None:
        gear.receive(play, uid, gear.fresh(items[item], incomplete), must_fit=False)
        play.tell(GAINS(who=play.name(uid), thing=items[item].term), audience=play.audience(uid))

    asked = (pick_thing("item", _("Item"), items.values()), GEAR[-1])
    return deed(table, "give-item", _("Give an item"), give, fields=asked)


def change_item(table: Table, person: Character, key: str) -> Deed:
    held = person.sheet.gear[key]
    item = held.item
    wanted = {
        "wear": item.wear,
        "uses": item.uses,
        "ammunition": item.kind in GUNS,
        "incomplete": True,
    }
    asked = tuple(
        replace(each, least=1, most=getattr(item, each.key))
        if isinstance(each, Number) and each.key == "wear"
        else each
        for each in GEAR
        if wanted[each.key]
    )

    def change(play: Play, **changed: Any) -> None:
        if notes := edits.notes(GEAR, asdict(held), asdict(play.gear(person.id, key, **changed))):
            play.tell(
                OVERRIDES_ITEM(who=person.named, item=item.term),
                *notes,
                audience=play.audience(person.id),
            )

    return deed(
        table, f"change-{key}", _("Change"), change, fields=asked, shown=asdict(held), quiet=True
    )
