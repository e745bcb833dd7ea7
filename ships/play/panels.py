from dataclasses import dataclass, replace
from typing import Any

from campaigns import games, worlds
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character
from campaigns.secrecy import secrets_of
from rules.core.text import _
from rules.engine.pages import CHART, HANGAR, HOUSE_RULES, LIBRARY, TABLE, Section, open_to
from ships.models import Ship
from ships.play import actions
from ships.play.chart import Layout, lay_out
from ships.play.holdings import Holding, holding_of
from ships.play.scenes import party_of
from world import places
from world.models import Article

TEMPLATE = "ships/play/sections.html"


@dataclass(frozen=True)
class Drawn:
    ruleset: str
    subject: str
    section: Section
    holding: Holding | None = None
    # On a character's page, where minor buttons and sections with nothing in them are folded.
    brief: bool = False

    @property
    def folded(self) -> bool:
        section = self.section
        if section.folded or not self.brief:
            return section.folded
        pressing = any(each.urgent for each in section.offers)
        filled = section.rows or section.card or section.chart or self.holding
        return bool(section.offers) and not (filled or pressing)

    @property
    def chart(self) -> Layout | None:
        return lay_out(self.section.chart) if self.section.chart else None


def drawn(
    panel: PanelContext[Any], subject: str, row: Character | Ship | None = None
) -> dict[str, Any]:
    party = party_of(panel.campaign)
    found = []
    # The chart is one for all the games, and any of them can take its buttons.
    rules = panel.campaign.rules[: 1 if subject == CHART else None]
    for ruleset in games.played(row, panel.viewer) if isinstance(row, Character) else rules:
        cast = party.cast(ruleset, panel.viewer, row)
        sections = actions.sections(party, cast, subject, panel.viewer)
        found += [Drawn(ruleset.id, subject, each) for each in open_to(sections, panel.viewer)]
    return {"sections": found}


def sheet(panel: PanelContext[Any]) -> dict[str, Any]:
    row = panel.subject
    found: list[Drawn] = drawn(panel, row.uid, row)["sections"]
    if row.editable_by(panel.member):
        if not any(each.section.belongings for each in found):
            found.append(Drawn("", row.uid, Section(_("Belongings"), wide=True, belongings=True)))
        at = next(at for at, each in enumerate(found) if each.section.belongings)
        found[at] = replace(found[at], holding=holding_of(row, panel.member.is_gm))
    if isinstance(row, Character):
        found = sorted((replace(each, brief=True) for each in found), key=lambda each: each.folded)
    return {"sections": found}


def yard(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {"sections": drawn(panel, CHART)["sections"] + drawn(panel, HANGAR)["sections"]}


def table(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return drawn(panel, TABLE)


def in_play(panel: PanelContext[Campaign]) -> dict[str, Any]:
    """What the rules have put before the whole party, such as a locked door."""
    public = replace(panel, viewer=secrets_of(panel.campaign).public)
    sections = (each.section for each in drawn(public, TABLE)["sections"])
    return {"rows": [(row.label, row.badges) for each in sections for row in each.rows]}


def library(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return drawn(panel, LIBRARY)


def house_rules(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return drawn(panel, HOUSE_RULES)


def clock(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {"now": worlds.calendar_of(panel.campaign).moment(panel.campaign.clock)}


def ships_here(panel: PanelContext[Article]) -> dict[str, Any] | None:
    if not (place := places.on_the_chart(panel.campaign, panel.subject.uid)):
        return None
    near = [e for e in party_of(panel.campaign).fleet(panel.viewer) if e.position.place == place.id]
    return {"yard": place.yard, "ships": [(e.ship.id, e.ship, e.whereabouts) for e in near]}


SHIPS_HERE = Panel(TEMPLATE, ships_here, lasting=True)
SHEET, YARD, AT_THE_TABLE = (
    Panel(TEMPLATE, each, plain=True, lasting=True) for each in (sheet, yard, table)
)
PACKS = Panel(TEMPLATE, library, plain=True)
LISTS = Panel(TEMPLATE, house_rules, shared=True, plain=True)
IN_PLAY = Panel(TEMPLATE, in_play, shared=True, plain=True, lasting=True)
CLOCK = Panel(TEMPLATE, clock, shared=True)
