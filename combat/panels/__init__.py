from campaigns.live.screens import Panel
from combat.models import Combat
from combat.panels import field, hands, lists

PAGE, MOVES, LIST = "combat/combat.html", "combat/moves.html", "combat/list.html"

FIGHT = [
    *(Panel(PAGE, context, shared=True) for context in (field.heading, field.combatants)),
    Panel("combat/board.html", field.board, shared=True, plain=True),
    Panel(MOVES, hands.moves),
]
# Those of higher apps, which the shared screen leaves out.
UNDER_BOARD: list[Panel[Combat]] = []
ENCOUNTERS = Panel(LIST, lists.encounters, shared=True)
UNDER_WAY = Panel(LIST, lists.under_way, shared=True)
SUMMONS = Panel(LIST, lists.summons, plain=True)
