"""A character from another campaign joins this one."""

import io
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import characters, limits, pictures, worlds
from campaigns.log.write import Operation, WriteRequest, gm_operation
from campaigns.models import Campaign, Character, Counter, Entry, Item, Member
from campaigns.models.base import new_uid
from rules.core.events import GM, Event
from rules.core.text import Name, Refusal, Text, phrase
from rules.core.viewer import ALL_SEEING
from rules.engine.capabilities import Adoption
from rules.engine.fields import checked
from rules.engine.pages import OVERRIDE, offers_in
from rules.engine.ruleset import AnyRuleset
from rules.files.folding import fold
from rules.registry import RULESETS
from ships.play.scenes import Party
from transfer.character_files import NEWER, OUT_OF_BOUNDS, CharacterFile, damaged

ARRIVES = phrase("character.imported", "{who} brings in {character} from another campaign")
SHELVED = phrase("character.imported.library", "Added to the library: {things}.")
THING = phrase("character.imported.thing", "{thing}")
NOT_PLAYED = phrase(
    "character.imported.not_played",
    "Their {rules} sheet stays behind, since this campaign does not play {rules}.",
)
BLANK = phrase(
    "character.imported.blank", "The file has no {rules} sheet, so they start with a new one."
)
NO_COUNTER = phrase(
    "character.imported.no_counter",
    "{counter} ({value}) stays behind, since this campaign has no such field.",
)
CAPPED = phrase(
    "character.imported.capped", "{counter} was {value}, and here it goes up to only {most}."
)
NO_PICTURE = phrase("character.imported.no_picture", "Their picture could not be read.")


def adopt(
    op: Operation, rules: AnyRuleset, file: CharacterFile, items: dict[str, Item]
) -> Adoption:
    """Puts what their sheet and their belongings need in the library."""
    if rules.id not in file.sheets:
        op.tell(BLANK(rules=rules.name), audience=GM)
    stored = {key: e.figures for key, e in items.items() if e.figures and e.ruleset == rules.id}
    world = worlds.world_of(op.campaign, rules)
    try:
        sheet = msgspec.convert(file.sheets.get(rules.id, {}), rules.sheet_type)
        sheet = replace(sheet, **checked(rules.sheet_fields, as_json(sheet)))
        found = rules.library.adopted(sheet, world, stored)
    except msgspec.ValidationError as error:
        raise damaged(rules.name, str(error)[:200]) from None
    except Refusal as refusal:
        raise at_fault(rules, refusal) from None
    if sheet.version > rules.sheet_type().version:
        raise Refusal(NEWER)
    if found.brought:
        worlds.store(op, rules.id, found.world)
        op.tell(SHELVED(things=tuple(THING(thing=each) for each in found.brought)), audience=GM)
    for text in found.left:
        op.tell(text, audience=GM)
    return found


def repacked(items: dict[str, Item], adopted: dict[str, Adoption]) -> Iterator[tuple[str, Item]]:
    """Something that only other rules know comes by its name alone."""
    for key, item in items.items():
        if item.figures and (found := adopted.get(item.ruleset)):
            yield key, replace(item, figures=as_json(found.stored[key]))
        else:
            yield key, replace(item, ruleset="", figures=None)


def at_fault(rules: AnyRuleset, refusal: Refusal) -> Refusal:
    """One that names no field is about this campaign, such as its library being full."""
    if not refusal.field:
        return refusal
    return damaged(f"{rules.name}, {refusal.field}", OUT_OF_BOUNDS)


def check_playable(op: Operation, rules: AnyRuleset, character: Character) -> None:
    """Works out all that their page shows. Any error here means that the file is unsound."""
    try:
        scene = Party(op.campaign).cast(rules, ALL_SEEING, character).scene
        person = scene.people[character.uid]
        rules.sheet_card(person), rules.sheet_checks(person.sheet)
        for offer in offers_in(rules.page(scene, character.uid, ALL_SEEING)):
            if offer.key == OVERRIDE:
                checked(offer.fields, offer.initial or {})
    except Refusal as refusal:
        raise at_fault(rules, refusal) from None
    except (LookupError, ValueError, ArithmeticError):
        raise damaged(rules.name, OUT_OF_BOUNDS) from None


def counted(op: Operation, file: CharacterFile) -> Iterator[tuple[str, int | str]]:
    """Extra fields go by name. A new one would appear on everybody's sheet, so none is made."""
    here = {(e.kind, fold(e.name)): e for e in Counter.all_in(op.campaign, sheets=Character.kind)}
    for name, text in file.texts.items():
        if field := here.get((Counter.Kind.TEXT, fold(name))):
            yield field.uid, text
        elif text:
            op.tell(NO_COUNTER(counter=Name(name[:40]), value=text), audience=GM)
    for name, value in file.counters.items():
        if not (counter := here.get((Counter.Kind.COUNT, fold(name)))):
            op.tell(NO_COUNTER(counter=Name(name[:40]), value=value), audience=GM)
            continue
        if counter.most is not None and value > counter.most:
            op.tell(CAPPED(counter=counter.name, value=value, most=counter.most), audience=GM)
        yield counter.uid, min(value, counter.most or value)


@gm_operation
def admit(
    op: Operation, file: CharacterFile, picture: bytes, player: Member | None, secret: bool
) -> str:
    characters.check_hand(op, {"player": player})
    limits.check_characters(op.member)
    items = {new_uid(): each for each in file.inventory}
    adopted = {rules.id: adopt(op, rules, file, items) for rules in op.campaign.rules}
    for key in sorted(file.sheets.keys() - adopted.keys()):
        op.tell(NOT_PLAYED(rules=RULESETS[key].name if key in RULESETS else key[:40]), audience=GM)
    if file.picture and not picture:
        op.tell(NO_PICTURE(), audience=GM)
    character = op.create(
        Character,
        name=" ".join(file.name.split()),
        status=file.status,
        biography=file.biography,
        notes=file.notes,
        inventory=dict(repacked(items, adopted)),
        counters=dict(counted(op, file)),
        state={key: as_json(each.sheet) for key, each in adopted.items()},
        look=file.look,
        picture=pictures.keep(op, picture),
        player=player,
        secret=secret,
    )
    for rules in op.campaign.rules:
        check_playable(op, rules, character)
    op.events.insert(0, Event(ARRIVES(who=op.who, character=character.named)))
    return character.uid


def bring_in(
    write: WriteRequest, file: CharacterFile, player: Member | None = None, secret: bool = False
) -> str:
    """The picture is drawn afresh like any upload, before the campaign is locked."""
    try:
        data = file.portrait()
        picture = data and pictures.shrunk(io.BytesIO(data), len(data))
    except Refusal:
        picture = b""
    return admit(write, file, picture, player, secret)


def remarks(campaign: Campaign, uid: str) -> list[Text]:
    """What the log says came with this character, or could not."""
    made = Entry.of(campaign).filter(result=uid).earliest("number")
    return [each.text for each in made.events if each.text.key != ARRIVES.key]
