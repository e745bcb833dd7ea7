from campaigns.live.screens import Panel
from combat.models import Combat
from combat.panels import board, hands, heading, lists
from combat.panels.seats import AS

PAGE, LIST = "combat/combat.html", "combat/list.html"

# The shared screen has these.
IN_VIEW = [
    Panel(PAGE, heading.heading, shared=True, plain=True),
    Panel(board.TEMPLATE, board.board, plain=True, reads=AS),
]
FIGHT = [*IN_VIEW, Panel(hands.TEMPLATE, hands.moves, plain=True, reads=AS)]
# Those of higher apps, which the shared screen leaves out.
UNDER_BOARD: list[Panel[Combat]] = []
ENCOUNTERS = Panel(LIST, lists.encounters, shared=True)
UNDER_WAY = Panel(LIST, lists.under_way, shared=True, lasting=True)
SUMMONS = Panel(LIST, lists.summons, plain=True, lasting=True)
