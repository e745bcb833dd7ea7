"""The list of tests, which the GM changes among the house rules."""

from hashlib import sha256

from msgspec.structs import replace

from rules.core.display import Badge
from rules.core.text import Refusal, _, phrase
from rules.core.viewer import Viewer
from rules.engine.fields import Words
from rules.engine.pages import Row, Section
from rules.files.folding import bare
from rules.files.glossary import english, translated
from rules.games.tiny_d6.cards import flagged
from rules.games.tiny_d6.state import Play, World, action, forms, without
from rules.games.tiny_d6.state.activities import (
    LONGEST_NAME,
    PLAIN_TEST,
    SAVE,
    Listing,
    is_off,
    is_own,
    label_of,
    listed,
    name_of,
    own_key,
)
from rules.games.tiny_d6.state.vocabulary import ACTIVITIES, OCCASIONS

MOST = 30
ADDED = phrase("tiny.tests.added", "The GM adds a test to the list: {test}")
RENAMED = phrase("tiny.tests.renamed", "The GM renames a test: {before} → {after}")
REMOVED = phrase("tiny.tests.removed", "The GM takes a test off the list: {test}")
NAME = Words("name", _("Name"), required=True)
NEW_NAME = Words("name", _("Name"), help=_("Leave it empty to go back to its first name."))
TAKEN = _("A test has that name, or had it at first. Pick another.")
# What the rules roll it for, whether or not it is on the list.
USES = {
    "strength": _("The rules roll it to make cover, and to defend or strike a place."),
    "noticing": _("The rules roll it to spot, search and scan."),
    "stealth": _("The rules roll it to hide."),
    "mechanics": _("The rules roll it to repair and craft."),
    "medicine": _("The rules roll it to treat someone."),
    "hacking": _("The rules roll it for a hack."),
    "piloting": _("The rules roll it to chase, grapple and ram."),
    SAVE: _("It is always on the list."),
}


def tidied(name: str) -> str:
    name = " ".join(name.split())
    if not (bare(name) and is_own(own_key(name))):
        reason = _("Give a name of up to {most} letters.", most=LONGEST_NAME)
        raise Refusal(reason, "name")
    return name


def answering_to(world: World, name: str) -> str | None:
    """A table may call a test by its first name, in any language, so those stay taken."""
    house = OCCASIONS | {"test": PLAIN_TEST}
    known = translated(house) | {bare(english(label)): key for key, label in house.items()}
    for key, label in forms.occasions(world).items():
        known |= {bare(key): key, bare(english(label)): key}
    return known.get(bare(name))


def note(play: Play, key: str, **changes: str | bool) -> None:
    """Only what differs from a new campaign's list is kept."""
    tests, untouched = play.scene.setting.world.tests, Listing(listed=key in ACTIVITIES)
    listing = replace(tests.get(key, untouched), **changes)
    play.world(tests=without(tests, key) if listing == untouched else tests | {key: listing})


@action("list-test", _("Put on the list"))
def put_on(play: Play, _subject: str, test: str) -> None:
    if len(listed(play.scene.setting.world.tests)) >= MOST:
        raise Refusal(_("The list holds at most {most} tests.", most=MOST))
    note(play, test, listed=True)
    play.tell(ADDED(test=label_of(play.scene.setting.world.tests, test)))


@action("new-test", _("New test"))
def add(play: Play, subject: str, name: str) -> None:
    world, name = play.scene.setting.world, tidied(name)
    key = answering_to(world, name) or own_key(name)
    if key == "test" or not is_off(world.tests, key):
        raise Refusal(TAKEN, "name")
    put_on(play, subject, test=key)


@action("rename-test", _("Rename"), minor=True)
def rename(play: Play, _subject: str, test: str, name: str = "") -> None:
    world, name = play.scene.setting.world, name and tidied(name)
    if name and answering_to(world, name) not in (None, test):
        raise Refusal(TAKEN, "name")
    note(play, test, name="" if name == name_of({}, test) else name)
    before, after = label_of(world.tests, test), label_of(play.scene.setting.world.tests, test)
    if before != after:
        play.tell(RENAMED(before=before, after=after))


@action("unlist-test", _("Remove"), minor=True)
def take_off(play: Play, _subject: str, test: str) -> None:
    play.tell(REMOVED(test=label_of(play.scene.setting.world.tests, test)))
    note(play, test, listed=False)


def row(world: World, key: str) -> Row:
    tests, first = world.tests, name_of({}, key)
    # A name cannot go in an address.
    slug = key if key in ACTIVITIES else sha256(key.encode()).hexdigest()[:10]
    off, renamed = is_off(tests, key), name_of(tests, key) != first
    naming = replace(NEW_NAME, default=tests.get(key, Listing()).name)
    actions = [put_on] if off else [rename] if key == SAVE else [rename, take_off]
    offers = tuple(
        each.button(
            key=f"{each.key}-{slug}",
            inputs={"test": key},
            fields=(naming,) if each is rename else (),
            detail=(label_of(tests, key),),
        )
        for each in actions
    )
    badges = flagged((renamed, _("Was {name}", name=first), "plain"))
    badges += (Badge(_("Off the list"), "warn"),) if off else ()
    return Row(label_of(tests, key), aside=USES.get(key, ""), badges=badges, offers=offers)


def section(world: World, viewer: Viewer) -> Section:
    keys = [*listed(world.tests)]
    if viewer.gm:
        keys += [key for key in forms.occasions(world) if is_off(world.tests, key)]
    rows = tuple(row(world, key) for key in keys)
    return Section(_("Tiny D6 tests"), rows=rows, offers=(add.button(fields=(NAME,)),), wide=True)
