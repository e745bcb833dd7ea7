"""The GM's own traits, mutations, items, chassis, systems and enemies."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.core.display import Badge
from rules.core.events import GM
from rules.core.text import Refusal, Text, _, phrase
from rules.engine.fields import Field
from rules.engine.packs import MOST_OWN, ContentPack
from rules.files.folding import fold
from rules.games.tiny_d6 import fields, library
from rules.games.tiny_d6.life.buttons import deed, row_of
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Table, World, in_order, without
from rules.games.tiny_d6.things import Chassis, Enemy, Item, System, Thing, Trait
from rules.legacy.deeds import Section

SAVED = phrase("tiny.library.saved", "The GM writes {thing} into the library")
REMOVED = phrase("tiny.library.removed", "The GM takes {thing} out of the library")


class Kind(Struct, frozen=True):
    # The field of World, and the function of `library`, that hold it.
    key: str
    title: Text
    new: Text
    shape: type[Thing]
    asked: tuple[Field, ...]


SHELVES = (
    Kind("traits", _("Traits"), _("New trait"), Trait, fields.TRAIT),
    Kind("mutations", _("Mutations"), _("New mutation"), Trait, fields.TRAIT),
    Kind("items", _("Items"), _("New item"), Item, fields.ITEM),
    Kind("chassis", _("Chassis"), _("New chassis"), Chassis, fields.CHASSIS),
    Kind("systems", _("Systems and evolutions"), _("New system"), System, fields.SYSTEM),
    Kind("enemies", _("Enemies"), _("New enemy"), Enemy, fields.ENEMY),
)


def write(play: Play, shelf: Kind, key: str = "", **values: Any) -> None:
    world = play.scene.setting.world
    own = getattr(world, shelf.key)
    if key:
        thing = replace(own[key], **values)
    elif len(own) >= MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))
    else:
        # Never a number that was used before, since sheets remember mastered weapons by id.
        key = str(play.world(written=world.written + 1).written)
        thing = shelf.shape(id=f"own-{key}", **values)
    play.world(**{shelf.key: {**own, key: thing}})
    play.tell(SAVED(thing=thing.term), audience=GM)


def remove(play: Play, shelf: Kind, key: str) -> None:
    own = getattr(play.scene.setting.world, shelf.key)
    play.world(**{shelf.key: without(own, key)})
    play.tell(REMOVED(thing=own[key].term), audience=GM)


def sections(table: Table) -> list[Section]:
    world, own_sections, house_sections = table.setting.world, [], []
    for shelf in SHELVES:
        own = getattr(world, shelf.key)
        rows = tuple(
            row_of(
                thing,
                deed(
                    table,
                    f"edit-{key}",
                    _("Edit"),
                    partial(write, shelf=shelf, key=key),
                    fields=shelf.asked,
                    shown=asdict(thing),
                ),
                deed(
                    table,
                    f"remove-{key}",
                    _("Remove"),
                    partial(remove, shelf=shelf, key=key),
                    quiet=True,
                ),
            )
            for key, thing in in_order(own)
        )
        adding = deed(
            table, f"new-{shelf.key}", shelf.new, partial(write, shelf=shelf), fields=shelf.asked
        )
        own_sections.append(
            Section(shelf.title, rows=rows, deeds=(adding,), empty=_("None of your own yet."))
        )
        house = [
            each for each in getattr(library, shelf.key)(world).values() if each not in own.values()
        ]
        rows = tuple(row_of(each, badges=(Badge(_("House")),)) for each in house)
        house_sections.append(
            Section(_("House content: {kind}", kind=shelf.title), rows=rows, folded=True, wide=True)
        )
    return own_sections + house_sections


def shelves(world: World) -> list[ContentPack]:
    return [
        ContentPack(
            each.key,
            each.title,
            each.asked,
            [asdict(thing) for _key, thing in in_order(getattr(world, each.key))],
            each.key not in world.house_hidden,
        )
        for each in SHELVES
    ]


def shelved(world: World, key: str, rows: list[dict[str, Any]], house: bool) -> World:
    shelf, own = next(each for each in SHELVES if each.key == key), dict(getattr(world, key))
    places, written = {fold(thing.name): place for place, thing in own.items()}, world.written
    for row in rows:
        if place := places.get(fold(row["name"])):
            own[place] = replace(own[place], **row)
        else:
            written += 1
            own[str(written)] = shelf.shape(id=f"own-{written}", **row)
    if not house and not library.enough(key, list(own.values())):
        raise Refusal(_("Add more of your own first: the game cannot be played with so few."))
    hidden = {*world.house_hidden} - {key} if house else {*world.house_hidden, key}
    return replace(world, written=written, house_hidden=tuple(sorted(hidden)), **{key: own})
