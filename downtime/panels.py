from dataclasses import dataclass
from typing import Any

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character
from downtime import deeds
from downtime.chart import Layout, lay_out
from downtime.scenes import Company
from rules.core import clock as game_time
from rules.engine.pages import HANGAR, LIBRARY, TABLE, Section, open_to
from ships.models import Ship

TEMPLATE = "downtime/sections.html"


@dataclass(frozen=True)
class Drawn:
    ruleset: str
    subject: str
    section: Section

    @property
    def chart(self) -> Layout | None:
        return lay_out(self.section.chart) if self.section.chart else None


def drawn(look: Look[Any], subject: str, row: Character | Ship | None = None) -> dict[str, Any]:
    company = look.campaign.state.once(Company, lambda: Company(look.campaign))
    found = []
    for ruleset in look.campaign.rules:
        cast = company.cast(ruleset, look.viewer, row)
        sections = deeds.sections(company, cast, subject, look.viewer)
        found += [Drawn(ruleset.id, subject, each) for each in open_to(sections, look.viewer)]
    return {"sections": found}


def sheet(look: Look[Any]) -> dict[str, Any]:
    return drawn(look, look.subject.uid, look.subject)


def yard(look: Look[Campaign]) -> dict[str, Any]:
    return drawn(look, HANGAR)


def table(look: Look[Campaign]) -> dict[str, Any]:
    return drawn(look, TABLE)


def library(look: Look[Campaign]) -> dict[str, Any]:
    return drawn(look, LIBRARY)


def clock(look: Look[Campaign]) -> dict[str, Any]:
    return {"now": game_time.moment(look.campaign.clock)}


SHEET, YARD, AT_THE_TABLE, SHELVES = (
    Panel(TEMPLATE, each) for each in (sheet, yard, table, library)
)
CLOCK = Panel(TEMPLATE, clock, shared=True)
