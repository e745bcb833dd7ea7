"""The track from −9, the place overrun, to +9, the attackers driven off."""

from rules.core.display import Track
from rules.core.scene import PARTY
from rules.core.text import _, phrase, signed
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Table

REACH = 9
MOVES = phrase("tiny.devastation", "Devastation {before} → {after}")


def starting_point(defence: int) -> int:
    return max(-3, min(3, defence))


def automatic(table: Table) -> bool:
    return bool(table.fight.defender) and table.options.devastation == "automatic"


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


def track(table: Table) -> Track | None:
    if not table.fight.defender:
        return None
    goal = _("The party wins at +9") if table.fight.defender == PARTY else _("The party wins at −9")
    return Track(_("Devastation"), table.fight.devastation, REACH, goal)
