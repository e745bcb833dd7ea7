from rules.core.scene import ENEMY
from tests.support.contract import first_verdict, rolls_in

# Shields always go up, and their only die is the fuel check. Orders roll nothing until the volley.
CERTAIN = ("raise-shields", "restore-shields", "direct-ai")
HITS = ("d20.fire.hits", "d20.bomb.hits")


def is_enemys(ramming):
    return ramming.text.params["actor"].id.startswith(ENEMY)


def deciding(move, events):
    if move in CERTAIN:
        return None
    key, checks = events[0].text.key, [each for each in rolls_in(events[:1]) if each.needed]
    if key.startswith("d20.enemy.") or (move == "ram" and is_enemys(events[0])):
        # An enemy makes no check: its chance is that of the evasion failing, if there is one.
        return checks, key != "d20.enemy.evaded"
    if move in ("fire", "bomb"):
        # Between the party's ships, the evasion is rolled too.
        return checks, key in HITS
    return first_verdict(move, events)
