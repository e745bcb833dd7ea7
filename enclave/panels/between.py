"""Side events, expeditions and the story event."""

from typing import Any

from campaigns.live.screens import PanelContext
from campaigns.models import Campaign, Character
from enclave import outings as service
from enclave.models import Enclave, Outing
from rules.core.text import Term, Text, _
from rules.enclave import outings as rules
from rules.enclave.pieces import SideEvent
from rules.enclave.state import NAMES, OwnScore, described


def stakes(event: SideEvent, own: tuple[OwnScore, ...]) -> tuple[Text, ...]:
    found = list(described(event.effects, own))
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


def group(campaign: Campaign, outing: Outing, party: dict[str, Character]) -> list[Character]:
    if outing.stage == Outing.Stage.GATHERING:
        return service.able(campaign, outing)
    return [party[uid] for uid in outing.goers if uid in party]


def outings(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, (closed, chosen, party) = panel.subject, panel.once(period)
    own = [
        each for each in party.values() if service.in_play(each) and each.editable_by(panel.member)
    ]
    barred = {each.uid: service.kept_home(panel.campaign, each) for each in own}
    free = [
        each
        for each in own
        if not barred[each.uid]
        and sum(each.uid in outing.goers for outing in chosen) < enclave.options.outings
    ]
    groups = [group(panel.campaign, each, party) for each in chosen]
    taken, scores = {each.details.id for each in chosen}, enclave.own
    story = (
        enclave.story if enclave.story and (panel.viewer.gm or not enclave.story.secret) else None
    )
    return {
        "closed": closed,
        "story": story,
        "free": free,
        "has_character": bool(own),
        "barred": list(filter(None, barred.values())),
        "fit": not all(barred.values()),
        "alone": rules.test(1).odds(),
        "together": rules.test(2).odds(),
        "events": [
            (each, (_("{story}", story=each.story), *stakes(each, scores)))
            for key, each in enclave.library.side_events.items()
            if key not in taken and (enclave.state.fuel or not each.expedition)
        ],
        "chosen": [
            {
                "outing": each,
                "stakes": stakes(each.details, scores),
                "goers": going,
                "may_go": any(character in own for character in going),
                "own": [character for character in own if character.uid in each.goers],
                "joiners": [character for character in free if character.uid not in each.goers],
                "odds": rules.test(len(going)).odds(),
            }
            for each, going in zip(chosen, groups, strict=True)
        ],
    }
