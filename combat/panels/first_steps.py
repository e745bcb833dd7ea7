"""What leads a new GM from an empty campaign to their first fight, and anyone into the demo."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.founding import DEMO_SLUG
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character, Member
from combat.models import Combat, Combatant
from combat.panels import start_here
from combat.panels.steps import Step
from rules.core.scene import ENEMY
from ships.models import Crew, Ship


def steps_for(campaign: Campaign, draft: Combat | None) -> list[Step]:
    def at(name: str, *args: str) -> str:
        return reverse(name, args=[campaign.slug, *args])

    ship = Ship.standing(campaign).filter(party=True).first()
    on_foot = any(each.on_foot.allowed for each in campaign.rules)
    encounter = at("combat", draft.uid) if draft else at("prepare")
    invited = Member.seated(campaign).count() > 1
    made = Character.standing(campaign).filter(party=True).exists()
    opposed = Combatant.standing(campaign).filter(combat=draft, side=ENEMY).exists()
    return [
        Step(_("Invite your players"), at("invite"), invited, form=True, can_wait=True),
        Step(_("Make a character"), at("new_character"), made, form=True),
        Step(_("Get a ship from the shipyard"), at("shipyard"), bool(ship), can_wait=on_foot),
        Step(
            _("Put someone at its helm"),
            at("assign", ship.uid) if ship else at("shipyard"),
            bool(campaign.state.records(Crew, archived=False)),
            form=bool(ship),
            can_wait=on_foot,
        ),
        Step(_("Prepare an encounter"), encounter, bool(draft), form=not draft),
        Step(_("Add an enemy to it"), encounter, opposed, form=not draft),
        Step(_("Begin the fight"), encounter, done=False, form=not draft),
    ]


def first_steps(panel: PanelContext[Campaign]) -> dict[str, Any] | None:
    fights = Combat.standing(panel.campaign)
    if demo := panel.campaign.slug == DEMO_SLUG:
        steps = start_here.steps_for(panel.member)
    elif panel.viewer.gm and not fights.exclude(status=Combat.Status.DRAFT).exists():
        steps = steps_for(panel.campaign, fights.first())
    else:
        return None
    waiting = (one for one in steps if not (one.done or one.can_wait))
    return {"demo": demo, "steps": steps, "next": next(waiting, None)}


PANEL = Panel("combat/first_steps.html", first_steps, lasting=True)
