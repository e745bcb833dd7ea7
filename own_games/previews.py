"""What a definition comes to: a sample sheet, each check's odds, and what a change would do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from campaigns import games, hooks
from campaigns.models import Campaign, Character
from rules.core.text import Name, Param, Refusal, Term, Text, _
from rules.core.viewer import ALL_SEEING
from rules.defined import cards, checks, editing, mistakes
from rules.defined import definition as d
from rules.defined.figures import Figures, Reader
from rules.defined.game import Game
from rules.defined.ruleset import Defined
from rules.defined.state import Sheet
from rules.dice import Odds
from rules.dice.graded import BANDS, outlook
from ships.models import Ship

MOST_SHEETS = 100
TONES = ("bad", "warn", "good", "accent")


@dataclass(frozen=True)
class Chances:
    # Checks that roll alike are shown once.
    labels: list[Text]
    dice: str
    odds: Odds | None
    # The name, tone and chance of each band that can come up, and its place on a bar of 1,000.
    bands: list[tuple[Text, str, Odds, int, int]]


def in_hand(game: Game, own: Figures, check: d.Check) -> Figures | None:
    """The first thing that they carry which has all that the check asks of an item."""
    names = [each for each in game.names(*checks.formulas_of(check)) if each.scope == "item"]
    for item in own.carried.values() if names else ():
        if all(Reader(own, item=item).amount(f"item.{each.words}") != 0 for each in names):
            return item
    return None


def chances(game: Game, sheet: Sheet, keys: Iterable[str]) -> list[Chances]:
    """Against a blank sheet, and with a blank ship or item if they have none that serves."""
    found: dict[tuple[str, str], Chances] = {}
    own = game.person(sheet)
    for check, stat in (game.checks[each] for each in keys):
        for kind in (d.PEOPLE, d.SHIPS):
            reader = replace(mistakes.in_a_fight(game, kind, stat), own=own)
            label = checks.name_of(game, check, stat)
            if kind == d.PEOPLE and (item := in_hand(game, own, check)):
                reader = replace(reader, item=item)
                label = _("{name} ({effect})", name=label, effect=Term(item.name))
            try:
                test = checks.readied(check, reader)
            except Refusal:
                continue
            odds, shares = outlook(test.graded) if test.hit is not None else (None, ())
            bands, start = [], 0.0
            for name, tone, (share, _margin) in zip(BANDS, TONES, shares, strict=False):
                if share > 0:
                    bands.append((name, tone, Odds(share), int(1000 * start), round(1000 * share)))
                start += share
            alike = Chances([], test.expression, odds, bands)
            found.setdefault((check.key, alike.dice), alike).labels.append(label)
            break
    return list(found.values())


def bearing_on(game: Game, piece: Any) -> list[str]:
    """The checks to show beside its form."""
    if isinstance(piece, d.Check):
        return [key for key, (check, _stat) in game.checks.items() if check.key == piece.key]
    return [key for key in game.checks if not isinstance(piece, d.Move) or key == piece.check]


def players_of(campaign: Campaign, rules: Defined) -> list[Character]:
    party = Character.all_in(campaign, party=True)[:MOST_SHEETS]
    on = rules.id in campaign.rulesets
    return [
        each
        for each in party
        if games.has_sheet(each, rules)
        or (on and any(e.id == rules.id for e in games.played(each, ALL_SEEING)))
    ]


def samples(campaign: Campaign, rules: Defined) -> dict[str, tuple[Param, Sheet]]:
    found: dict[str, tuple[Param, Sheet]] = {"": (_("A new character"), rules.new_sheet({}, None))}
    found |= {e.uid: (e.named, e.section(rules)) for e in players_of(campaign, rules)}
    return found | {e.id: (Term(e.name), e.sheet) for e in rules.on_foot.foes(None)}


def preview(rules: Defined, sheet: Sheet, part: str = "", piece: Any = None) -> dict[str, Any]:
    """Of the sheet that the piece belongs to."""
    game = rules.game
    kind = getattr(piece, "sheet", "") or (part in d.LISTS and d.LISTS[part].sheet) or d.PEOPLE
    if isinstance(piece, d.Enemy):
        sheet = game.foe(piece)
    elif getattr(piece, "on", "") == d.ENEMIES:
        sheet = replace(sheet, foe=True)
    if kind == d.PEOPLE and part != "ship_fights":
        card = cards.card_of(game, game.person(sheet), sheet.foe)
        return {"card": card, "checks": chances(game, sheet, bearing_on(game, piece))}
    if isinstance(piece, d.Ship):
        design = next(each for each in rules.catalogue if each.slug.endswith(f"--{piece.key}"))
        return {"card": cards.design_card(game, rules.blueprint(design))}
    figures = game.filled(d.SHIPS if kind == d.PEOPLE else kind, getattr(piece, "values", {}))
    return {"card": cards.card_of(game, figures)}


def impact(campaign: Campaign, before: Defined, after: Defined) -> list[tuple[Name, list[Text]]]:
    """On the party, and on enemies who are in a fight."""
    pair, fighting, found = (before.game, after.game), hooks.engaged(campaign, before.id), []
    foes = [each for each in Character.all_in(campaign, party=False) if each.uid in fighting]
    for each in (*players_of(campaign, before), *foes):
        old, new = (each.section(rules) for rules in (before, after))
        sheets = before.game.person(old), after.game.person(new)
        found.append((each.named, list(editing.effects(pair, sheets, old.foe))))
    ships = (e for e in Ship.all_in(campaign, ruleset=before.id) if e.party or e.uid in fighting)
    for ship in list(ships)[:MOST_SHEETS]:
        vessel = ship.vessel()
        sheets = before.figures(vessel), after.figures(vessel)
        found.append((ship.named, list(editing.effects(pair, sheets, False))))
    return [each for each in found if each[1]]
