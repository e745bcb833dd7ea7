"""One character, as its player may keep it."""

import base64
from typing import Any

from accounts.columns import as_json
from campaigns.models import Character, Counter, Member, Picture
from campaigns.prose.linking import masked
from transfer.character_files import FORMAT, VERSION


def exported(character: Character, member: Member) -> dict[str, Any]:
    campaign = character.campaign
    picture = Picture.of(campaign).filter(uid=character.picture).first()
    counters = Counter.standing(campaign).filter(sheets=character.kind)
    return {
        "format": FORMAT,
        "version": VERSION,
        "campaign": campaign.name,
        "name": character.name,
        "status": character.status,
        "biography": masked(character, member, character.biography),
        "notes": masked(character, member, character.notes),
        "inventory": as_json(list(character.inventory.values())),
        "counters": {each.name: each.value_on(character) for each in counters.filter(kind="count")},
        "texts": {each.name: each.text_on(character) for each in counters.filter(kind="text")},
        "sheets": {each.id: as_json(character.section(each)) for each in campaign.rules},
        "look": character.seed,
        "picture": base64.b64encode(picture.data).decode() if picture else None,
    }
