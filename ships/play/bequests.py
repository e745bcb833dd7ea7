"""Handing on what a dead or departed character leaves."""

from accounts.columns import as_json
from campaigns import access
from campaigns.belongings import pack, stacked
from campaigns.log.write import Operation, operation
from campaigns.models import Character
from rules.core.scene import ABOARD
from rules.core.text import Refusal, _, phrase
from ships import fleet, trade
from ships.models import Crew, Ship
from ships.play.scenes import party_of

HANDS_ON = phrase("character.hands_on", "{heir} takes on what {leaver} leaves")


def hand_on_belongings(op: Operation, leaver: Character, heir: Character) -> None:
    pack(op, heir, stacked(heir.inventory, *leaver.inventory.values()))
    left, taken = dict(leaver.state), dict(heir.state)
    for ruleset in op.campaign.rules:
        before = leaver.section(ruleset), heir.section(ruleset)
        if (after := ruleset.careers.bequeath(*before)) != before:
            left[ruleset.id], taken[ruleset.id] = map(as_json, after)
    op.update(heir, state=taken)
    op.update(leaver, state=left, inventory={})
    for ship in Ship.standing(op.campaign).filter(owner=leaver):
        trade.transfer(op, ship, heir)


def hand_on_posts(op: Operation, leaver: Character, heir: Character) -> None:
    """An heir who has a post of their own on a ship keeps it."""
    taken = Crew.serving(op.campaign, character_id=heir.pk)
    own = {row.ship_id for row in taken if row.post != ABOARD}
    for row in Crew.serving(op.campaign, character_id=leaver.pk):
        if not row.ship.visible_to(op.member):
            continue
        fleet.seat(op, row.ship, leaver, "")
        if row.ship_id not in own:
            fleet.seat(op, row.ship, heir, row.post)
            label = fleet.posts(row.ship)[row.post].label
            op.tell(fleet.TAKES_POST(character=heir.named, ship=row.ship.named, post=label))


@operation
def hand_on(
    op: Operation, uid: str, heir: str, belongings: bool = True, posts: bool = True
) -> None:
    leaver, taker = access.editable(op, Character, uid), access.fetch(op, Character, heir)
    if leaver.active:
        raise Refusal(_("{character} is still in play.", character=leaver.named))
    if not taker.active or not taker.party:
        raise Refusal(_("{character} is not in play.", character=taker.named), "heir")
    if not (belongings or posts):
        raise Refusal(_("Tick something to hand on."))
    held = [row.ship.uid for row in Crew.serving(op.campaign, character_id=leaver.pk)]
    fighting = set().union(*party_of(op.campaign).engaged.values())
    if not op.member.is_gm and fighting & {taker.uid, *held}:
        raise Refusal(_("During a fight, only the GM can do that."))
    op.tell(HANDS_ON(heir=taker.named, leaver=leaver.named))
    if belongings:
        hand_on_belongings(op, leaver, taker)
    if posts:
        hand_on_posts(op, leaver, taker)
