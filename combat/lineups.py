"""Who is in an encounter, in a form that outlasts what the fight then does to them."""

from typing import Any

from msgspec import Struct, convert

from combat.models import Combat, Combatant
from rules.core.scene import PARTY

SHARED = ("name", "secret", "figures_shown", "notes", "inventory", "counters", "state")
KEPT = {"ship": (*SHARED, "ruleset", "design"), "character": (*SHARED, "status", "biography")}


class Place(Struct, frozen=True):
    # A Sheet's kind and uid.
    kind: str
    uid: str
    # An enemy's fields. None for one of the party, who is never copied.
    values: dict[str, Any] | None = None

    @property
    def fields(self) -> dict[str, Any]:
        """No others, whatever an imported archive holds."""
        return {key: each for key, each in (self.values or {}).items() if key in KEPT[self.kind]}


def present(combat: Combat) -> list[Place]:
    places = []
    for row in Combatant.in_(combat):
        sheet = row.sheet
        values = {field: getattr(sheet, field) for field in KEPT[sheet.kind]}
        if row.side == PARTY:
            places.append(Place(sheet.kind, sheet.uid))
        elif combat.status == Combat.Status.DRAFT:
            places.append(Place(sheet.kind, sheet.uid, values))
        elif row.prepared:
            # A fight from before lineups were kept has only this to go by.
            fresh = {"state": row.prepared, "figures_shown": False}
            fresh |= {"status": "active"} if row.character else {}
            places.append(Place(sheet.kind, sheet.uid, values | fresh))
    return places


def as_prepared(combat: Combat) -> list[Place]:
    return convert(combat.lineup, list[Place]) if combat.lineup else present(combat)
