"""A shot by the party, opposed if it is at one of its own, and what follows any hit."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Event, Note, Roll
from rules.core.scene import ENEMY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.dice.value import ValueCheck
from rules.games.starships_d20.blueprint import MATRIX
from rules.games.starships_d20.damage import Salvo
from rules.games.starships_d20.fight import checks
from rules.games.starships_d20.state import Battle, Result, Ship, bearing, with_bearing
from rules.games.starships_d20.values import CrewCheck

TO_EVADE = phrase("d20.evade", "to evade")()
MARGINS = phrase("d20.opposed.margins", "margin {shot} against {evasion}")
DESTROYED = phrase("d20.destroyed", "{ship} is destroyed")
PORTAL_HOLDS = phrase("d20.jump.holds", "{ship} keeps her portal open")
PORTAL_BREAKS = phrase("d20.jump.breaks", "The hit breaks off the jump of {ship}")


def margin(check: ValueCheck, total: int) -> int:
    return total - (20 - check.value)


def successes(check: ValueCheck) -> list[tuple[int, float]]:
    """Each margin by which it can succeed, with its chance."""
    found = []
    for face in range(check.least_face, 21):
        ways = 2 * face - 1 if check.advantage else 41 - 2 * face
        chance = 1 / 20 if check.advantage == check.disadvantage else ways / 400
        found.append((margin(check, face + check.bonus), chance))
    return found


class Shot(Struct, frozen=True):
    attack: CrewCheck
    defence: CrewCheck | None

    def evade(self, dice: Dice) -> Roll | None:
        return replace(self.defence.roll(dice)[0], label=TO_EVADE) if self.defence else None

    def margins(self, shot: Roll, evasion: Roll | None) -> tuple[int, int] | None:
        """When both succeed."""
        if not (self.defence and evasion and shot.success and evasion.success):
            return None
        return margin(self.attack.check, shot.total), margin(self.defence.check, evasion.total)

    def hits(self, shot: Roll, evasion: Roll | None) -> bool:
        both = self.margins(shot, evasion)
        return both[0] > both[1] if both else bool(shot.success)

    def roll(self, dice: Dice) -> tuple[bool, Roll, list[Roll | Note]]:
        shot, basis = self.attack.roll(dice)
        working: list[Roll | Note] = [shot, basis]
        if evasion := self.evade(dice):
            working.append(evasion)
        if both := self.margins(shot, evasion):
            working.append(Note(MARGINS(shot=both[0], evasion=both[1])))
        return self.hits(shot, evasion), shot, working

    def odds(self, viewer: Viewer) -> Odds:
        alone = self.attack.odds(viewer)
        if not self.defence:
            return alone
        evasions = successes(self.defence.check.as_seen_by(viewer))
        chance = sum(
            each * (1 - sum(other for theirs, other in evasions if theirs >= ours))
            for ours, each in successes(self.attack.check.as_seen_by(viewer))
        )
        return Odds(chance, partial=alone.partial or self.defence.odds(viewer).partial)

    def explained(self, viewer: Viewer) -> tuple[Text, ...]:
        parts = self.attack.explained(viewer)
        if not self.defence:
            return parts
        return (
            *parts,
            _("opposed by their pilot: {working}", working=self.defence.explained(viewer)),
        )


def shot_at(battle: Battle, ship: Ship, target: Ship, attack: CrewCheck) -> Shot:
    defence = None if target.side == ENEMY else checks.evasion(battle, target, ship)
    return Shot(attack, defence if isinstance(defence, CrewCheck) else None)


def land(battle: Battle, salvo: Salvo, dice: Dice) -> Result:
    """Saves the damage. Each wound puts a jump at risk."""
    ship = salvo.ship
    battle = battle.with_hull(ship.id, salvo.hull)
    if not salvo.hull.structure:
        # The party's ships roll for their fate instead.
        return battle, [Event(DESTROYED(ship=ship.named))] if ship.side == ENEMY else []
    if not (salvo.wounds and (portal := bearing(battle, ship).portal)):
        return battle, []
    if ship.side == ENEMY:
        # It makes no checks, so only the loss of structure tells.
        if salvo.hull.structure == ship.hull.structure:
            return battle, []
        return with_bearing(battle, ship, portal=None), [Event(PORTAL_BREAKS(ship=ship.named))]
    plotter = battle.people.get(portal.operator) or checks.operator(battle, ship)
    check = checks.at_work(battle, ship, plotter, MATRIX)
    rolls: list[Roll] = []
    for _wound in range(salvo.wounds):
        roll, basis = check.roll(dice)
        rolls.append(roll)
        if not roll.success:
            broken = Event(PORTAL_BREAKS(ship=ship.named), (*rolls, basis))
            return with_bearing(battle, ship, portal=None), [broken]
    return battle, [Event(PORTAL_HOLDS(ship=ship.named), (*rolls, basis))]
