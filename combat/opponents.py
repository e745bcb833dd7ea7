"""The enemies that an encounter can take, and the one to offer first."""

import re
import time
from collections.abc import Mapping

from campaigns import worlds
from combat.roster import FOE, MOST_COMBATANTS, OWN
from combat.stage import Stage
from rules.core.scene import ENEMY, AnyScene
from rules.engine.capabilities import Foe
from rules.forecasts import battle, matching
from rules.forecasts.matching import Enemy, Match
from ships.market import Market
from ships.models import Ship

# Of the processor, since a dialog waits for the trial fights.
TRIAL_SECONDS = 0.5


def on_offer(stage: Stage, search: str, chosen: str) -> tuple[dict[str, Enemy], bool]:
    """By the key that `roster.enemy` takes, and whether the catalogue has more."""
    rules, campaign = stage.ruleset, stage.combat.campaign
    world, market = worlds.world_of(campaign, rules), Market(campaign, gm=True)
    wares, more = market.shortlist(rules.id, search)
    # A long catalogue's shortlist may stop below the designs that are in the fight.
    present = [] if search else [each.design.slug for each in stage.ships.values()]
    wares += market.find_all({chosen, *present} - {"", *(each.plans.slug for each in wares)})
    found: dict[str, Enemy] = {FOE + each.id: each for each in rules.on_foot.foes(world)}
    found |= {each.plans.slug: each.plans for each in wares if each.plans.ruleset == rules.id}
    return found | {OWN + each.slug: each for each in rules.library.designs(world)}, more


def party_of(stage: Stage) -> AnyScene:
    """While the encounter has none of them, a ship of theirs stands in where one is needed."""
    rules, party = stage.ruleset, matching.party_alone(stage.ruleset, stage.scene)
    if party.ships or rules.on_foot.allowed:
        return party
    ships = Ship.all_in(stage.combat.campaign, party=True, ruleset=rules.id)
    return battle.standard(rules, [each.design for each in ships[:1]], [], party.options)


def last_added(stage: Stage, enemies: Mapping[str, Enemy]) -> str | None:
    """A foe's sheet does not say what it was made from, so it is known by its name."""
    foes = {each.name: key for key, each in enemies.items() if isinstance(each, Foe)}
    sheets = sorted((*stage.ships.values(), *stage.characters.values()), key=lambda each: each.pk)
    for sheet in reversed(sheets):
        if isinstance(sheet, Ship):
            keys = [sheet.design.slug, OWN + sheet.design.slug]
        else:
            keys = [foes.get(re.sub(r" ([0-9]+|[A-Z])$", "", sheet.name), "")]
        if stage.scene.actor(sheet.uid).side == ENEMY:
            for key in keys:
                if key in enemies:
                    return key
    return None


def first(stage: Stage, party: AnyScene, enemies: Mapping[str, Enemy]) -> Match:
    """More of what is there already, or else the party's match, or else whatever can shoot."""
    rules, until = stage.ruleset, time.thread_time() + TRIAL_SECONDS
    if again := last_added(stage, enemies):
        return Match(again)
    if found := matching.best(rules, party, enemies, lambda: time.thread_time() > until):
        present = len(party.ships) + sum(not each.ship for each in party.people.values())
        return Match(found.key, max(1, min(found.number, MOST_COMBATANTS - present)))
    usual = [FOE + rules.on_foot.raider] * (not party.ships)
    armed = (key for key, each in enemies.items() if matching.armed(rules, each))
    return Match(next((key for key in (*usual, *armed) if key in enemies), ""))
