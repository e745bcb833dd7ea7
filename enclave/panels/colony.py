"""The buildings as a honeycomb, and the people with names."""

from textwrap import wrap
from typing import Any

from campaigns import words
from campaigns.live.screens import PanelContext
from enclave import pictures, residents
from enclave.forms.settlement import CONDITIONS
from enclave.models import Enclave, Resident, settlement_of
from rules.core.text import Term
from rules.enclave.state import UNPAID, WORKING, Building, OwnScore, described
from world.models import Article

RANKS = list(reversed(Resident.Rank.values))


def cell(building: Building, own: tuple[OwnScore, ...], x: int, y: int) -> dict[str, Any]:
    name, effects = words.plain(building.term), described(building.effects, own)
    lines = [words.plain(each) for each in effects if building.condition == WORKING][:2]
    names = wrap(name, 14, max_lines=2, placeholder="…")
    captions = [part for each in lines for part in wrap(each, 19, max_lines=2, placeholder="…")]
    top = 12 - 8 * len(names) - 7 * max(1, len(captions))
    return {
        "building": building,
        "name": name,
        "effects": effects,
        "words": [each for each in building.renovations if each],
        "names": [(each, top + 16 * at) for at, each in enumerate(names)],
        "lines": [
            (each, top + 16 * len(names) + 14 * at)
            for at, each in enumerate(captions or [CONDITIONS[building.condition]])
        ],
        "x": x,
        "y": y,
    }


def buildings(panel: PanelContext[Enclave]) -> dict[str, Any]:
    now = panel.once(settlement_of)
    every = now.buildings
    centres, box = pictures.honeycomb(len(every) + panel.viewer.gm)
    cells = [cell(each, now.own, *centre) for each, centre in zip(every, centres, strict=False)]
    return {
        "cells": cells,
        "unpaid": [each for each in cells if each["building"].condition == UNPAID],
        "dice": panel.subject.state.dice,
        "vacant": centres[-1] if panel.viewer.gm else None,
        "box": box,
        "hexagon": pictures.HEXAGON,
    }


def residence(panel: PanelContext[Article]) -> dict[str, Any] | None:
    article = panel.subject
    if article.kind != Article.Kind.PERSON or not panel.campaign.has_enclave:
        return None
    if not (resident := Resident.listed(panel.campaign).filter(person=article).first()):
        return None
    building = resident.building
    return {
        "resident": resident,
        "building": Term(building.name if building and not building.archived else ""),
        "editable": resident.editable_by(panel.member),
    }


def people(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, gm = panel.subject, panel.viewer.gm
    named = [e for e in Resident.listed(panel.campaign) if panel.viewer.is_in(e.person.audience)]
    named.sort(key=lambda each: (not each.alive, RANKS.index(each.rank)))
    return {
        "residents": [
            (each, Term(each.building.name if each.building and not each.building.archived else ""))
            for each in named
        ],
        "reserve": enclave.state.reserve,
        "at_risk": residents.at_risk(enclave, named) if gm and enclave.bereaved else None,
        "grown": gm and enclave.grown,
    }
