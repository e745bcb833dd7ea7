"""One character, as its player may keep it."""

import base64
from typing import Any

from accounts.columns import as_json
from campaigns.models import Character, Counter, Picture


def exported(character: Character) -> dict[str, Any]:
    campaign = character.campaign
    picture = Picture.of(campaign).filter(uid=character.picture).first()
    counters = Counter.standing(campaign).filter(sheets=character.kind)
    return {
        "format": "starhold-character",
        "version": 1,
        "campaign": campaign.name,
        **{name: getattr(character, name) for name in ("name", "status", "biography", "notes")},
        "inventory": as_json(list(character.inventory.values())),
        "counters": {each.name: each.value_on(character) for each in counters},
        "sheets": {each.id: as_json(character.section(each)) for each in campaign.rules},
        "picture": base64.b64encode(picture.data).decode() if picture else None,
    }
