"""The scores, their history, and what the next harvest holds for each."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import words
from campaigns.live.screens import PanelContext
from campaigns.templatetags.starhold import percent
from enclave import pictures
from enclave.models import Enclave, Harvest, settlement_of
from rules.core.text import Text
from rules.dice import Odds
from rules.enclave import harvest as rules
from rules.enclave import ledger
from rules.enclave.options import Options
from rules.enclave.state import PEOPLE_PER_POINT, OwnScore, Settlement, names

HISTORY = 10


@dataclass(frozen=True)
class Tile:
    key: str
    label: Text
    value: int
    outlook: str
    warning: bool
    history: list[int]
    own: OwnScore | None

    @property
    def line(self) -> str:
        return pictures.sparkline(self.history)


def recent_harvests(enclave: Enclave) -> list[Harvest]:
    return enclave.harvests(HISTORY)


def under_way(panel: PanelContext[Enclave]) -> Harvest | None:
    return next((each for each in panel.once(recent_harvests) if each.step), None)


def outlooks(now: Settlement, options: Options) -> dict[str, str]:
    scores, calm = now.scores, rules.calm(now).odds()
    assert calm
    food = {
        "grown": now.from_buildings("food"),
        "eaten": scores.population,
        "short": rules.shortfall(now),
    }
    people = {
        "people": words.number(scores.population * PEOPLE_PER_POINT),
        "reserve": scores.reserve,
    }
    eating = (
        _("+%(grown)s grown, %(eaten)s eaten: short %(short)s")
        if food["short"]
        else _("+%(grown)s grown, %(eaten)s eaten")
    )
    resist = {"chance": percent(rules.resistance(now, options).odds()), "threat": scores.threat}
    resisting = (
        _("%(chance)s to resist, at threat %(threat)s")
        if scores.threat
        else _("%(chance)s to resist the raid")
    )
    trips = ngettext("%(count)s expedition", "%(count)s expeditions", scores.fuel)
    outbreak = percent(Odds(round(1 - calm.chance, 9)))
    dice = {
        "storage": now.storage,
        "income": rules.income(now, options) + now.from_buildings("dice"),
    }
    return {
        "population": _("%(people)s people · %(reserve)s in reserve") % people,
        "food": eating % food,
        "madness": _("%(chance)s of an outbreak") % {"chance": outbreak},
        "defence": resisting % resist,
        "fuel": trips % {"count": scores.fuel},
        "dice": _("+%(income)s a harvest · %(storage)s kept") % dice,
        **{each.id: words.plain(each.terms(now.per_harvest(each))) for each in now.own},
    }


def tiles(enclave: Enclave, now: Settlement, harvests: list[Harvest]) -> list[Tile]:
    past = [each.before for each in harvests[-1:]]
    past += [each.after for each in reversed(harvests) if each.after]
    labels, totals, own = names(now.own), ledger.totals(now), {each.id: each for each in now.own}
    return [
        Tile(
            key,
            labels[key],
            totals[key],
            outlook,
            warning=key == "food" and bool(rules.shortfall(now)),
            history=[scores[key] for scores in past if key in scores],
            own=own.get(key),
        )
        for key, outlook in outlooks(now, enclave.options).items()
    ]


def standing(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, harvests = panel.subject, panel.once(recent_harvests)
    ship = enclave.ship
    return {
        "enclave": enclave,
        "harvest": harvests[0] if harvests else None,
        "ship": ship if ship and not ship.archived and panel.viewer.sees(ship.uid) else None,
        "fallen": not enclave.state.population,
        "steps": rules.STEPS.values(),
        "reached": rules.ORDER.index(harvests[0].step) if harvests else -1,
        "tiles": tiles(enclave, panel.once(settlement_of), harvests),
    }
