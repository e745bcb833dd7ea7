"""Which of a campaign's games a character plays. It follows from what is stored."""

from typing import Any

from accounts.columns import as_json
from campaigns import hooks
from campaigns.models import Character
from rules.core.viewer import ALL_SEEING, Viewer
from rules.engine.capabilities import State
from rules.engine.ruleset import AnyRuleset

# Everyone has a blank section for each game that they do not play. This key, which the rules
# ignore, marks one whose player chose the game and kept all its starting figures.
CHOSEN = "chosen"


def chosen(ruleset: AnyRuleset, sheet: Any) -> State:
    """What to store for a game that they play."""
    stored: State = as_json(sheet)
    return stored | {CHOSEN: True} if ruleset.is_blank(sheet) else stored


def with_sheet(character: Character, ruleset: AnyRuleset, sheet: Any) -> dict[str, State]:
    """The mark stays, or they would leave the game on being healed."""
    mark = {CHOSEN: True} if CHOSEN in character.state.get(ruleset.id, {}) else {}
    return character.state | {ruleset.id: as_json(sheet) | mark}


def has_sheet(character: Character, ruleset: AnyRuleset) -> bool:
    marked = CHOSEN in character.state.get(ruleset.id, {})
    return marked or not ruleset.is_blank(character.section(ruleset))


def posts_of(character: Character, viewer: Viewer) -> list[hooks.Berth]:
    campaign = character.campaign
    held = campaign.state.once(hooks.Berth, lambda: hooks.berths(campaign))
    return [each for each in held if each.character == character.uid and viewer.sees(each.ship)]


def played(character: Character, viewer: Viewer) -> list[AnyRuleset]:
    """A post aboard a ship that the viewer does not know of counts for nothing."""
    campaign = character.campaign
    stored = [each for each in campaign.rules if each.id in character.state]
    if not character.party:
        return stored
    if len(campaign.rules) == 1:
        return campaign.rules
    aboard = {each.ruleset for each in posts_of(character, viewer)}
    # Those with a post are in a fight through their ship, which may be secret.
    posted = {each.ruleset for each in posts_of(character, ALL_SEEING)}
    afoot = {e for e in campaign.rulesets if character.uid in hooks.engaged(campaign, e)} - posted
    found = [e for e in campaign.rules if has_sheet(character, e) or e.id in aboard | afoot]
    found = found or (stored or campaign.rules)[:1]
    return [each for each in campaign.rules if each in found or each.goes_with in found]


def unplayed(character: Character, viewer: Viewer) -> list[AnyRuleset]:
    """Those that they could take up."""
    if not (character.party and character.active):
        return []
    playing = played(character, viewer)
    return [each for each in character.campaign.rules if each not in playing]
