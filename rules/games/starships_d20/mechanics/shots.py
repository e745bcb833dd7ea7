"""A shot by the party, opposed if it is at one of its own, and what follows any hit."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core import events
from rules.core.events import Note, Roll
from rules.core.scene import ENEMY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.dice.value import ValueCheck
from rules.games.starships_d20.mechanics import checks
from rules.games.starships_d20.mechanics.damage import Salvo, escalation
from rules.games.starships_d20.mechanics.values import CrewCheck
from rules.games.starships_d20.state import Play, Scene, Ship, Working, bearing
from rules.games.starships_d20.state.design import MATRIX
from rules.games.starships_d20.state.fight import Portal

TO_EVADE = phrase("d20.evade", "to evade")()
MARGINS = phrase("d20.opposed.margins", "margin {shot} against {evasion}")
DOUBLED = phrase("d20.fire.doubled", "a critical doubles it to {damage}")
HARMLESS = phrase("d20.hit.harmless", "{attack}, to no effect")
ABSORBED = phrase("d20.hit.absorbed", "{attack}, and the shields take it")
BREACHES = phrase("d20.hit.breaches", "{attack}, and the shields fail")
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

    def evade(self, play: Play) -> tuple[Roll | None, Working]:
        if not self.defence:
            return None, ()
        roll = replace(self.defence.roll(play), label=TO_EVADE)
        return roll, (roll, *self.defence.reasons)

    def margins(self, shot: Roll, evasion: Roll | None) -> tuple[int, int] | None:
        """When both succeed."""
        if not (self.defence and evasion and shot.success and evasion.success):
            return None
        return margin(self.attack.check, shot.total), margin(self.defence.check, evasion.total)

    def hits(self, shot: Roll, evasion: Roll | None) -> bool:
        both = self.margins(shot, evasion)
        return both[0] > both[1] if both else bool(shot.success)

    def roll(self, play: Play) -> tuple[bool, Roll, list[Roll | Note]]:
        shot = self.attack.roll(play)
        evasion, evading = self.evade(play)
        working = [shot, *self.attack.notes, *evading]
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


def shot_at(scene: Scene, ship: Ship, target: Ship, attack: CrewCheck) -> Shot:
    defence = None if target.side == ENEMY else checks.evasion(scene, target, ship)
    return Shot(attack, defence if isinstance(defence, CrewCheck) else None)


def critical_factor(scene: Scene) -> int:
    return 2 if scene.options.critical == "double" else 1


def attack(
    play: Play,
    ship: Ship,
    target: Ship,
    shot: Shot,
    damage: str,
    hits: Text,
    misses: Text,
    *notes: Note,
) -> None:
    """With a gun or a bomb."""
    hit, roll, working = shot.roll(play)
    play.aim(ship, target)
    if not hit:
        return play.tell(misses, *working, *notes, shot=events.Shot(ship.id, target.id, False))
    salvo = Salvo(target, play.scene.options)
    times = critical_factor(play.scene) if roll.critical else 1
    dealt = salvo.roll(damage, play.dice, shot.attack.by, times, escalation(play.scene))
    doubled = [Note(DOUBLED(damage=dealt))] if times > 1 else []
    working += (*salvo.dice(), *doubled, *salvo.notes(), *notes)
    return land(play, salvo, hits, *working, by=ship.id)


def outcome(salvo: Salvo, attack: Text) -> Text:
    """Of a hit on an enemy, onlookers learn only that its shields have failed."""
    before, after = salvo.ship.hull, salvo.hull
    if after.shields_spent and before.shields and after.structure:
        return BREACHES(attack=attack)
    if salvo.ship.side == ENEMY or after.structure < before.structure:
        return attack
    return (ABSORBED if salvo.wounds else HARMLESS)(attack=attack)


def land(
    play: Play, salvo: Salvo, text: Text, *steps: Roll | Note, by: str = "", about: str = ""
) -> None:
    """Saves the damage and tells of it. `by` is the ship whose attack it was, if it was one.

    The party's ships roll for their fate later, and are not just destroyed.
    """
    ship = salvo.ship
    play.set_hull(ship.id, salvo.hull)
    if by:
        play.tell(outcome(salvo, text), *steps, about=about, shot=events.Shot(by, ship.id, True))
    else:
        play.tell(text, *steps, about=about)
    if not salvo.hull.structure:
        if ship.side == ENEMY:
            play.tell(DESTROYED(ship=ship.named))
    elif salvo.wounds and (portal := bearing(play.scene, ship).portal):
        holds, working = hold_portal(play, salvo, portal)
        if not holds:
            play.bearing(ship, portal=None)
        if working or not holds:
            play.tell((PORTAL_HOLDS if holds else PORTAL_BREAKS)(ship=ship.named), *working)


def hold_portal(play: Play, salvo: Salvo, portal: Portal) -> tuple[bool, Working]:
    """Each wound puts a jump at risk. An enemy makes no checks, so only lost structure tells."""
    ship = salvo.ship
    if ship.side == ENEMY:
        return salvo.hull.structure == ship.hull.structure, ()
    rolls: list[Roll] = []
    notes: Working = ()
    while len(rolls) < salvo.wounds and all(each.success for each in rolls):
        scene = play.scene
        plotter = scene.people.get(portal.operator) or checks.operator(scene, ship)
        check = checks.at_work(scene, scene.ships[ship.id], plotter, MATRIX)
        rolls.append(check.roll(play))
        notes = notes or check.notes
    return bool(rolls[-1].success), (*rolls, *notes)
