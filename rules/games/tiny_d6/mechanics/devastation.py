"""The track from −9, the place overrun, to +9, the attackers driven off."""

from rules.core.display import Track
from rules.core.scene import PARTY
from rules.core.text import _, phrase, signed
from rules.games.tiny_d6.state import Play, Scene

REACH = 9
MOVES = phrase("tiny.devastation", "Devastation {before} → {after}")


def starting_point(defence: int) -> int:
    return max(-3, min(3, defence))


def automatic(scene: Scene) -> bool:
    return bool(scene.fight.defender) and scene.options.devastation == "automatic"


def shift(play: Play, amount: int) -> None:
    if automatic(play.scene):
        before = play.fight().devastation
        after = play.fight(devastation=max(-REACH, min(REACH, before + amount))).devastation
        play.tell(MOVES(before=signed(before), after=signed(after)))


def defended(play: Play) -> None:
    """A blocked hit or a test to defend counts once a round."""
    if automatic(play.scene) and play.fight().defended_in != play.fight().round:
        play.fight(defended_in=play.fight().round)
        shift(play, 1)


def track(scene: Scene) -> Track | None:
    if not scene.fight.defender:
        return None
    goal = _("The party wins at +9") if scene.fight.defender == PARTY else _("The party wins at −9")
    return Track(_("Devastation"), scene.fight.devastation, REACH, goal)
