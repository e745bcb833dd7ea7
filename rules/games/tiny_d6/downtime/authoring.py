"""The GM's own traits, mutations, items, chassis, systems and enemies."""

from typing import Any

from msgspec.structs import asdict, replace

from rules.core.display import Badge
from rules.core.events import GM
from rules.core.text import Refusal, _, phrase
from rules.engine.capabilities import Library
from rules.engine.design import Design
from rules.engine.fields import Values
from rules.engine.packs import MOST_OWN, ContentPack
from rules.engine.pages import Section
from rules.files.folding import fold
from rules.games.tiny_d6.downtime import adoption
from rules.games.tiny_d6.downtime.buttons import row_of
from rules.games.tiny_d6.mechanics import designs, library
from rules.games.tiny_d6.state import Play, Scene, World, action, forms, without

SAVED = phrase("tiny.library.saved", "The GM writes {thing} into the library")
REMOVED = phrase("tiny.library.removed", "The GM takes {thing} out of the library")


@action("edit", _("Edit"))
def edit(play: Play, shelf: str, key: str, **values: Any) -> None:
    own = getattr(play.scene.setting.world, shelf)
    thing = replace(own.get(key) or library.SHELVES[shelf].shape(id=f"own-{key}"), **values)
    play.world(**{shelf: {**own, key: thing}})
    play.tell(SAVED(thing=thing.term), audience=GM)


@action("new")
def add(play: Play, shelf: str, **values: Any) -> None:
    world = play.scene.setting.world
    if len(getattr(world, shelf)) >= MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))
    # Never a number that was used before, since sheets remember mastered weapons by id.
    edit(play, shelf, key=str(play.world(written=world.written + 1).written), **values)


@action("unshelve", _("Remove"), stem="remove", minor=True)
def remove(play: Play, shelf: str, key: str) -> None:
    own = getattr(play.scene.setting.world, shelf)
    play.world(**{shelf: without(own, key)})
    play.tell(REMOVED(thing=own[key].term), audience=GM)


def sections(scene: Scene) -> list[Section]:
    world, written, shipped = scene.setting.world, [], []
    for name, shelf in library.SHELVES.items():
        own, empty = shelf.own(world), _("None of your own yet.")
        form = forms.in_play(shelf.form, world)
        rows = tuple(
            row_of(
                world,
                thing,
                edit.button(name, ids={"key": key}, fields=form, initial=asdict(thing)),
                remove.button(name, ids={"key": key}),
            )
            for key, thing in own.items()
        )
        adding = add.button(name, shelf.new, key=f"new-{name}", fields=form)
        written.append(Section(shelf.title, rows=rows, offers=(adding,), empty=empty))
        house = [each for each in shelf(world).values() if each not in own.values()]
        rows = tuple(row_of(world, each, badges=(Badge(_("House")),)) for each in house)
        title = _("House content: {kind}", kind=shelf.title)
        shipped.append(Section(title, rows=rows, folded=True, wide=True))
    return written + shipped


class Shelves(Library):
    adopted = staticmethod(adoption.adopted)

    def packs(self, world: World) -> list[ContentPack]:
        return [
            ContentPack(key, shelf.title, form, rows, key not in world.house_hidden)
            for key, shelf in library.SHELVES.items()
            for form in [forms.in_play(shelf.form, world)]
            for rows in [[asdict(each) for each in shelf.own(world).values()]]
        ]

    def stocked(self, world: World, pack: str, rows: list[Values], house: bool) -> World:
        shelf, own = library.SHELVES[pack], dict(getattr(world, pack))
        places, written = {fold(thing.name): place for place, thing in own.items()}, world.written
        for given in rows:
            row = given | adoption.tests_here(world, given)
            if place := places.get(fold(row["name"])):
                own[place] = replace(own[place], **row)
            else:
                written += 1
                own[str(written)] = shelf.shape(id=f"own-{written}", **row)
        if not house and not shelf.enough(own.values()):
            raise Refusal(_("Add more of your own first: the game cannot be played with so few."))
        hidden = {*world.house_hidden} - {pack} if house else {*world.house_hidden, pack}
        return replace(world, written=written, house_hidden=tuple(sorted(hidden)), **{pack: own})

    def designs(self, world: World) -> list[Design]:
        return [designs.design_of(each) for each in world.chassis.values()]
