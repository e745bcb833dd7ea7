"""What becomes of the cargo of a ship that leaves the fleet."""

from campaigns import access, belongings
from campaigns.log.write import Operation
from campaigns.models import Character, Sheet
from rules.core.text import Refusal, _, phrase
from ships.models import Ship

# In place of a hold's uid.
LEFT_ABOARD = "aboard"

UNLOADED = phrase("ship.unloaded", "The cargo of {ship} goes to {hold}")


def holds(asker: access.Asker, ship: Ship) -> dict[str, Sheet]:
    """Those with room, the best first. Each is as secret as the ship, lest cargo give her away."""
    ships = [
        each for each in Ship.of_the_party(asker.campaign) if not each.rules.lost(each.vessel())
    ]
    people = [each for each in Character.of_the_party(asker.campaign) if each.active]
    cargo = ship.inventory.values()
    people.sort(key=lambda each: each.pk != ship.owner_id)
    return {
        each.uid: each
        for each in (*ships, *people)
        if each != ship
        and (each.party, each.secret) == (ship.party, ship.secret)
        and (not ship.secret or each.confidant == ship.confidant)
        and each.editable_by(asker.member)
        and not belongings.no_room(each, belongings.stacked(each.inventory, *cargo))
    }


def unload(op: Operation, ship: Ship, into: str) -> None:
    """With no hold named, into the best one if there is any."""
    if not ship.inventory or into == LEFT_ABOARD:
        return
    found = holds(op, ship)
    if into and into not in found:
        raise Refusal(_("Say where the cargo goes."), "hold")
    if not (hold := found.get(into) or next(iter(found.values()), None)):
        return
    # Still packed, since whoever takes it may be in a fight or have no room to hand.
    belongings.pack(op, hold, belongings.stacked(hold.inventory, *ship.inventory.values()))
    op.update(ship, inventory={})
    op.tell(UNLOADED(ship=ship.named, hold=hold.named))
