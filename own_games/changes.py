"""Adding, changing and removing a campaign's own games."""

from collections.abc import Callable
from itertools import count

from django.http import Http404
from django.utils.text import slugify
from msgspec.structs import replace

from campaigns import founding, hooks, worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, Term, _, phrase
from rules.defined import definition as d
from rules.defined import editing
from rules.defined.definition import Definition
from rules.defined.mistakes import LONGEST_ID, LONGEST_NAME, TAKEN_IDS
from rules.defined.ruleset import Defined
from rules.files.folding import fold
from rules.registry import RULESETS

MOST_GAMES = 6
# The players learn of these in play.
SECRET = {key for key, each in d.LISTS.items() if each.sheet}

ADDS = phrase("own.added", "{who} adds the game {game}")
REPLACES = phrase("own.replaced", "{who} brings in a new version of {game}")
CHANGES = phrase("own.changed", "{who} changes {game}")
SAVES = phrase("own.saved", "{who} changes {game}: {piece}")
JOINS = phrase("own.piece_added", "{who} adds {piece} to {game}")
DROPS = phrase("own.piece_removed", "{who} takes {piece} out of {game}")
REMOVES = phrase("own.removed", "{who} removes the game {game}")


def game_of(campaign: Campaign, id: str) -> Defined:
    if id not in campaign.own_games:
        raise Http404
    return campaign.own_games[id]


def free_id(campaign: Campaign, name: str) -> str:
    stem = slugify(fold(name).replace("_", " "))[: LONGEST_ID - 3].strip("-") or "game"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(each for each in ids if each not in {*TAKEN_IDS, *campaign.worlds})


def free_name(campaign: Campaign, name: str) -> str:
    """Menus and sheets tell games apart by name."""
    taken = {each.name for each in (*campaign.own_games.values(), *RULESETS.values())}
    names = (f"{name[: LONGEST_NAME - 3]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def audience(op: Operation, id: str, part: str = "") -> str:
    return EVERYONE if id in op.campaign.rulesets and part not in SECRET else GM


@gm_operation
def add(op: Operation, definition: Definition, as_a_copy: bool = False) -> str:
    """It takes the place of the game with its id, unless it is a copy. Returns its id."""
    campaign, games = op.campaign, op.campaign.own_games
    if as_a_copy and definition.id in {*games, *TAKEN_IDS}:
        definition = replace(definition, id=free_id(campaign, definition.id))
    if as_a_copy:
        definition = replace(definition, name=free_name(campaign, definition.name))
    if definition.id not in games and len(games) >= MOST_GAMES:
        raise Refusal(_("A campaign has at most {most} games of its own.", most=MOST_GAMES))
    worlds.store(op, definition.id, definition)
    played = dict.fromkeys([*campaign.rulesets, *founding.with_base(definition)])
    op.update(campaign, rulesets=list(played))
    if op.touched:
        op.tell((REPLACES if definition.id in games else ADDS)(who=op.who, game=definition.name))
    return definition.id


@gm_operation
def change(
    op: Operation, id: str, part: str, key: str, edit: Callable[[Definition], Definition]
) -> None:
    """`edit` works on the game as it is by now, and may bring in no new mistake."""
    before = game_of(op.campaign, id).definition
    editing.check_change(before, after := edit(before))
    if after == before:
        return
    worlds.store(op, id, after)
    text = CHANGES(who=op.who, game=after.name)
    if part in d.LISTS:
        old, new = ({e.key: e for e in getattr(each, part)} for each in (before, after))
        piece = new.get(key) or old.get(key) or [*new.values()][-1]
        wording = JOINS if piece.key not in old else SAVES if piece.key in new else DROPS
        text = wording(who=op.who, game=after.name, piece=Term(piece.name))
    op.tell(text, audience=audience(op, id, part))


@gm_operation
def remove(op: Operation, id: str) -> None:
    """Sheets keep their values, in case it comes back."""
    game, campaign = game_of(op.campaign, id), op.campaign
    if hooks.engaged(campaign, id):
        raise Refusal(_("A fight under {rules} is running. End it first.", rules=game.name))
    if campaign.rulesets == [id]:
        raise Refusal(_("Turn another game on first, under Settings."))
    op.tell(REMOVES(who=op.who, game=game.name), audience=audience(op, id))
    op.update(
        campaign,
        worlds={key: each for key, each in campaign.worlds.items() if key != id},
        rulesets=[each for each in campaign.rulesets if each != id],
    )
