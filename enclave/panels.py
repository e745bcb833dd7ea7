from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import words
from campaigns.founding import house_rules
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign
from campaigns.templatetags.starhold import percent
from enclave import pictures
from enclave.forms import CONDITIONS
from enclave.models import Enclave, Harvest, settlement_of
from rules.dice import Odds
from rules.enclave import harvest as rules
from rules.enclave.buildings import described
from rules.enclave.cards import DECK
from rules.enclave.options import Options
from rules.enclave.state import NAMES, PEOPLE_PER_POINT, UNPAID, WORKING, Settlement
from rules.text import Term, Text

TEMPLATE = "enclave/enclave.html"
HISTORY = 10


@dataclass(frozen=True)
class Tile:
    key: str
    label: Text
    value: int
    outlook: str
    warning: bool
    line: str


def recent_harvests(enclave: Enclave) -> list[Harvest]:
    return list(enclave.harvests()[:HISTORY])


def outlooks(now: Settlement, options: Options) -> dict[str, tuple[int, str]]:
    """Each score, and what the next harvest holds for it as things stand."""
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
    return {
        "population": (scores.population, _("%(people)s people · %(reserve)s in reserve") % people),
        "food": (scores.food, eating % food),
        "madness": (
            scores.madness,
            _("%(chance)s of an outbreak") % {"chance": percent(Odds(round(1 - calm.chance, 9)))},
        ),
        "defence": (now.defence, resisting % resist),
        "fuel": (scores.fuel, trips % {"count": scores.fuel}),
        "dice": (scores.dice, _("storage keeps %(storage)s") % {"storage": now.storage}),
    }


def tiles(look: Look[Any], enclave: Enclave) -> list[Tile]:
    now = settlement_of(enclave)
    past = [each.scores for each in reversed(recent_harvests(enclave)) if each.scores]
    return [
        Tile(
            key,
            NAMES[key],
            value,
            outlook,
            warning=key == "food" and bool(rules.shortfall(now)),
            line=pictures.sparkline([scores[key] for scores in past]),
        )
        for key, (value, outlook) in outlooks(
            now, house_rules(look.campaign, "enclave", Options)
        ).items()
    ]


def standing(look: Look[Enclave]) -> dict[str, Any]:
    enclave = look.subject
    harvest = next(iter(look.once(recent_harvests)), None)
    order = list(rules.STEPS)
    reached = (order.index(harvest.step) if harvest.step else len(order)) if harvest else -1
    return {
        "enclave": enclave,
        "harvest": harvest,
        "fallen": not enclave.state["population"],
        "steps": [step.label for step in rules.STEPS.values()],
        "reached": reached,
        "tiles": tiles(look, enclave),
    }


def harvest_card(look: Look[Enclave]) -> dict[str, Any]:
    enclave = look.subject
    drawn = next((each.card for each in look.once(recent_harvests) if each.card), "")
    context: dict[str, Any] = {"enclave": enclave, "dates": []}
    for index, card in enumerate(DECK):
        if card.id == drawn:
            context["card"] = {
                "number": f"{index // 12 + 1}–{index % 12 + 1}",
                "title": Term(card.title),
                "story": Term(card.story),
                "effects": described(card.effects),
            }
    due = enclave.next_harvest
    while due and len(context["dates"]) < 3:
        context["dates"].append(due)
        due = enclave.harvest_after(due)
    return context | {"held": any(each.held for each in look.once(recent_harvests) if each.step)}


def buildings(look: Look[Enclave]) -> dict[str, Any]:
    rows = list(look.subject.buildings())
    centres, box = pictures.honeycomb(len(rows) + look.viewer.gm)
    cells = [
        {
            "uid": row.uid,
            "name": words.plain(Term(row.name)),
            "condition": row.condition,
            "lines": [words.plain(each) for each in described(row.effects)][:2]
            or [CONDITIONS[WORKING]]
            if row.condition == WORKING
            else [CONDITIONS[row.condition]],
            "x": x,
            "y": y,
        }
        for row, (x, y) in zip(rows, centres, strict=False)
    ]
    return {
        "cells": cells,
        "unpaid": [cell for cell in cells if cell["condition"] == UNPAID],
        "vacant": centres[-1] if look.viewer.gm else None,
        "box": box,
        "hexagon": pictures.HEXAGON,
    }


def summary(look: Look[Campaign]) -> dict[str, Any]:
    enclave = Enclave.standing(look.campaign).first() if look.campaign.has_enclave else None
    return {"enclave": enclave, "tiles": tiles(look, enclave)} if enclave else {}


PAGE = [Panel(TEMPLATE, context, shared=True) for context in (standing, harvest_card, buildings)]
SUMMARY = Panel(TEMPLATE, summary, shared=True)
