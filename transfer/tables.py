"""A campaign's own content as tables: each ruleset's packs, and the enclave's."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404

from campaigns import worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from enclave import settlement
from enclave.library import shelve
from rules.core.events import GM
from rules.core.text import Param, Refusal, _, counted, phrase
from rules.enclave import library
from rules.engine.packs import MOST_OWN, ContentPack

ENCLAVE = "enclave"
BROUGHT = counted(
    "tables.imported",
    "{who} brings {count} row into the library",
    "{who} brings {count} rows into the library",
)
HIDES = phrase("tables.house_hidden", "{who} hides some of the house content")
SHOWS = phrase("tables.house_shown", "{who} brings back some of the house content")


def packs(campaign: Campaign) -> Iterator[tuple[str, Param, ContentPack]]:
    """Each with the key and the name of its owner."""
    for ruleset in campaign.rules:
        for pack in ruleset.library.packs(worlds.world_of(campaign, ruleset)):
            yield ruleset.id, ruleset.name, pack
    if enclave := settlement.find(campaign):
        yield from ((ENCLAVE, _("Enclave"), pack) for pack in library.packs(enclave.edits))


def find(campaign: Campaign, owner: str, key: str) -> ContentPack:
    for each, _name, pack in packs(campaign):
        if (each, pack.key) == (owner, key):
            return pack
    raise Http404


def rows_of(pack: ContentPack) -> list[dict[str, Any]]:
    return [{field.key: row[field.key] for field in pack.fields} for row in pack.own]


def put(op: Operation, owner: str, key: str, rows: list[dict[str, Any]], house: bool) -> None:
    if owner == ENCLAVE:
        shelve(op, key, rows, house)
    else:
        ruleset = op.campaign.ruleset(owner)
        world = ruleset.library.stocked(worlds.world_of(op.campaign, ruleset), key, rows, house)
        worlds.store(op, ruleset.id, world)
    check_count(len(find(op.campaign, owner, key).own))


def check_count(count: int) -> None:
    if count > MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))


@gm_operation
def bring_in(op: Operation, owner: str, key: str, rows: list[dict[str, Any]]) -> None:
    put(op, owner, key, rows, find(op.campaign, owner, key).house)
    op.tell(BROUGHT(who=op.who, count=len(rows)), audience=GM)


@gm_operation
def show_house(op: Operation, owner: str, key: str, house: bool) -> None:
    pack = find(op.campaign, owner, key)
    if pack.has_house and pack.house != house:
        put(op, owner, key, [], house)
        op.tell((SHOWS if house else HIDES)(who=op.who), audience=GM)


@gm_operation
def copy_from(op: Operation, source: Campaign) -> None:
    here = {(owner, pack.key): pack for owner, _name, pack in packs(op.campaign)}
    count = 0
    for owner, _name, pack in packs(source):
        if (owner, pack.key) in here and pack.own:
            put(op, owner, pack.key, rows_of(pack), here[owner, pack.key].house)
            count += len(pack.own)
    if not count:
        raise Refusal(_("That campaign has nothing of its own that this one can use."), "source")
    op.tell(BROUGHT(who=op.who, count=count), audience=GM)
