"""What leads a new GM from an empty campaign to their first fight."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character, Member
from combat.models import Combat, Combatant
from rules.scene import ENEMY
from ships.models import Crew, Ship


def first_steps(look: Look[Campaign]) -> dict[str, Any]:
    campaign = look.campaign
    fights = Combat.standing(campaign)
    if not look.viewer.gm or fights.exclude(status=Combat.Status.DRAFT).exists():
        return {}

    def at(name: str, *args: str) -> str:
        return reverse(name, args=[campaign.slug, *args])

    ship, draft = Ship.standing(campaign).filter(party=True).first(), fights.first()
    on_foot = any(each.fights_on_foot for each in campaign.rules)
    encounter = at("combat", draft.uid) if draft else at("prepare")
    steps = [
        (_("Invite your players"), at("invite"), Member.seated(campaign).count() > 1, True),
        (
            _("Make a character"),
            at("new_character"),
            Character.standing(campaign).filter(party=True).exists(),
            False,
        ),
        (_("Get a ship from the shipyard"), at("shipyard"), bool(ship), on_foot),
        (
            _("Put someone at its helm"),
            at("assign", ship.uid) if ship else at("shipyard"),
            Crew.serving(campaign).exists(),
            on_foot,
        ),
        (_("Prepare an encounter"), encounter, bool(draft), False),
        (
            _("Add an enemy to it"),
            encounter,
            Combatant.standing(campaign).filter(side=ENEMY).exists(),
            False,
        ),
        (_("Begin the fight"), encounter, False, False),
    ]
    return {"steps": steps, "next": next(step for step in steps if not step[2] and not step[3])}


PANEL = Panel("guide/first_steps.html", first_steps, shared=True)
