"""Side events, expeditions and the story event."""

from typing import Any

from campaigns.live.screens import Look
from campaigns.models import Character
from enclave import outings as service
from enclave.models import Enclave, Outing
from rules.enclave import outings as rules
from rules.enclave.pieces import SideEvent
from rules.enclave.state import NAMES, described
from rules.text import Term, Text, _


def stakes(event: SideEvent) -> tuple[Text, ...]:
    found = list(described(event.effects))
    if event.item:
        found.append(_("an item: {item}", item=Term(event.item)))
    if event.machine:
        found.append(_("an incomplete machine"))
    if event.expedition:
        found.append(_("costs 1 fuel"))
    if event.setback:
        found.append(_("a failure worsens: {score}", score=NAMES[event.setback]))
    return tuple(found)


def period(enclave: Enclave) -> tuple[Text | None, list[Outing], dict[str, Character]]:
    earlier = Outing.standing(enclave.campaign).filter(stage=Outing.Stage.PLAYED)
    chosen = list(service.this_period(enclave)[1] | earlier)
    party = [each for each in Character.of_the_party(enclave.campaign) if not each.secret]
    return service.closed(enclave), chosen, {each.uid: each for each in party}


def outings(look: Look[Enclave]) -> dict[str, Any]:
    enclave, (closed, chosen, party) = look.subject, look.once(period)
    own = [
        each for each in party.values() if service.can_go(each) and each.editable_by(look.member)
    ]
    free = [c for c in own if sum(c.uid in each.goers for each in chosen) < enclave.options.outings]
    taken = {each.event.id for each in chosen}
    story = (
        enclave.story if enclave.story and (look.viewer.gm or not enclave.story["secret"]) else None
    )
    return {
        "closed": closed,
        "story": story,
        "free": free,
        "has_character": bool(own),
        "alone": rules.test(1).odds(),
        "together": rules.test(2).odds(),
        "events": [
            (each, (_("{story}", story=each.story), *stakes(each)))
            for key, each in enclave.library.side_events.items()
            if key not in taken and (enclave.state["fuel"] or not each.expedition)
        ],
        "chosen": [
            {
                "outing": each,
                "stakes": stakes(each.event),
                "goers": [party[uid] for uid in each.goers if uid in party],
                "own": [character for character in own if character.uid in each.goers],
                "joiners": [character for character in free if character.uid not in each.goers],
                "odds": rules.test(len(each.goers)).odds(),
            }
            for each in chosen
        ],
    }
