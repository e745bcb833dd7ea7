"""Gear as the belongings that pass between sheets."""

import msgspec
from msgspec.structs import replace

from rules.core.text import Text, _
from rules.engine.capabilities import Kit, Piece, State
from rules.games.tiny_d6.mechanics import gear, health, library
from rules.games.tiny_d6.state import Gear, Sheet, World, in_order, next_key
from rules.games.tiny_d6.state.things import described


def piece_of(held: Gear) -> Piece:
    return Piece(held.item.name, msgspec.to_builtins(held))


class Pockets(Kit[Sheet]):
    pack = library.items.key

    def pieces(self, world: World) -> list[Piece]:
        return [piece_of(gear.fresh(each)) for each in library.items(world).values()]

    def described(self, figures: State, world: World) -> tuple[Text, ...]:
        held = msgspec.convert(figures, Gear)
        return (
            *described(held.item, world.tests),
            *(_("{what}", what=each.text) for each in gear.condition(held)),
        )

    def carried(self, sheet: Sheet) -> dict[str, Piece]:
        return {key: piece_of(held) for key, held in in_order(sheet.gear)}

    def taking(self, sheet: Sheet, figures: State, count: int, must_fit: bool) -> Sheet | None:
        if len(sheet.gear) + count > gear.MOST_GEAR:
            return None
        held, first = msgspec.convert(self.stored(figures), Gear), int(next_key(sheet.gear))
        sheet = replace(sheet, gear=sheet.gear | {str(first + n): held for n in range(count)})
        if must_fit and not held.item.room and gear.load(sheet) > gear.room(sheet):
            return None
        return health.within_maximum(sheet)

    def giving_up(self, sheet: Sheet, keys: list[str]) -> Sheet:
        left = {key: held for key, held in sheet.gear.items() if key not in keys}
        return health.within_maximum(replace(sheet, gear=left))

    def stored(self, figures: State) -> State:
        return piece_of(replace(msgspec.convert(figures, Gear), worn=False)).figures
