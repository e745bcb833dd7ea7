from campaigns.live.screens import Panel
from combat.panels import field, hands, lists

PAGE, MOVES, LIST = "combat/combat.html", "combat/moves.html", "combat/list.html"

FIGHT = [
    *(Panel(PAGE, context, shared=True) for context in (field.heading, field.combatants)),
    Panel("combat/board.html", field.board, shared=True, plain=True),
    Panel(MOVES, hands.moves),
]
ENCOUNTERS = Panel(LIST, lists.encounters, shared=True)
UNDER_WAY = Panel(LIST, lists.under_way, shared=True)
SUMMONS = Panel(LIST, lists.summons, plain=True)
