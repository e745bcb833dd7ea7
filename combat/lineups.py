"""Who is in an encounter, in a form that outlasts what the fight then does to them."""

from typing import Any, Literal

from combat.models import KEPT, Combat, Combatant, Enemy, Place
from rules.core.scene import PARTY


def present(combat: Combat) -> list[Place]:
    places = []
    for row in Combatant.in_(combat):
        sheet = row.sheet
        kind: Literal["ship", "character"] = "ship" if row.ship_id else "character"
        values = {field: getattr(sheet, field) for field in KEPT[kind]}
        if row.side == PARTY:
            places.append(Place(kind, sheet.uid))
        elif combat.status == Combat.Status.DRAFT:
            places.append(Place(kind, sheet.uid, Enemy(**values)))
        elif row.prepared:
            # A fight from before lineups were kept has only this to go by.
            fresh: dict[str, Any] = {"state": row.prepared, "figures_shown": False}
            fresh |= {"status": "active"} if row.character else {}
            places.append(Place(kind, sheet.uid, Enemy(**values | fresh)))
    return places


def as_prepared(combat: Combat) -> list[Place]:
    return combat.lineup or present(combat)
