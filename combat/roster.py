"""Who is in a fight: the party's ships and characters, and the GM's enemies."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import access, conditions, words, worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Character
from combat import encounters, flow
from combat.models import Combat, Combatant
from combat.stage import load
from rules.core.events import GM
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Refusal, _, phrase, stock_name
from rules.engine.capabilities import Foe
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from ships import shipyard
from ships.market import NOT_LISTED, Market
from ships.models import Ship

MOST_COMBATANTS = 24
# Marks an enemy's id as one of the ruleset's foes on foot, or as one of the GM's own designs.
FOE, OWN = "foe:", "own:"
RAIDER = stock_name("Raider")
PACE = ("by_post", "turn_minutes", "weekends_zone", "enemies_play_themselves")

PREPARES = phrase("combat.prepared", "{who} prepares {combat}")
JOINS = phrase("combat.joins", "{who} joins the fight")
LEAVES = phrase("combat.leaves", "{who} is taken out of the fight")


def enlist(
    op: Operation, combat: Combat, sheet: Ship | Character, side: str, quietly: bool = False
) -> None:
    present, who, field = Combatant.in_(combat), sheet.named, f"{sheet.kind}s"
    if isinstance(sheet, Ship) and sheet.ruleset != combat.ruleset:
        built_for = sheet.rules.name
        raise Refusal(
            _(
                "{who} is built for {theirs}, and this fight follows {rules}.",
                who=who,
                theirs=built_for,
                rules=combat.rules.name,
            ),
            field,
        )
    if isinstance(sheet, Character) and not combat.rules.on_foot.allowed:
        raise Refusal(_("{rules} has no fights on foot.", rules=combat.rules.name), field)
    if any(each.sheet == sheet for each in present):
        raise Refusal(_("{who} is in this fight already.", who=who), field)
    if len(present) >= MOST_COMBATANTS:
        raise Refusal(_("A fight takes at most {most} combatants.", most=MOST_COMBATANTS))
    if combat.running:
        encounters.engage(op, combat, sheet)
        encounters.take_side(op, sheet, side)
    op.create(Combatant, combat=combat, side=side, **{sheet.kind: sheet})
    if not quietly:
        op.tell(JOINS(who=who), audience=encounters.audience(combat))


def enlist_party(
    op: Operation, combat: Combat, ships: Iterable[str], characters: Iterable[str]
) -> None:
    sheets: list[Ship | Character] = [access.fetch(op, Ship, uid) for uid in ships]
    for sheet in (*sheets, *(access.fetch(op, Character, uid) for uid in characters)):
        if not sheet.party:
            raise Refusal(_("{who} is not with the party.", who=sheet.named), f"{sheet.kind}s")
        enlist(op, combat, sheet, PARTY)


def draft(op: Operation, name: str, ruleset: str) -> Combat:
    state = as_json(op.campaign.ruleset(ruleset).combat.fight_type())
    # A table tends to keep its pace.
    last = Combat.standing(op.campaign).values(*PACE).last() or {}
    combat = op.create(Combat, name=name, ruleset=ruleset, state=state, **last)
    flow.enter(op, combat)
    return combat


@gm_operation
def prepare(
    op: Operation,
    name: str,
    ruleset: str,
    ships: Iterable[str] = (),
    characters: Iterable[str] = (),
) -> str:
    combat = draft(op, name, ruleset)
    op.tell(PREPARES(who=op.who, combat=combat.named), audience=GM)
    enlist_party(op, combat, ships, characters)
    return combat.uid


@gm_operation
def add_party(
    op: Operation, uid: str, ships: Iterable[str] = (), characters: Iterable[str] = ()
) -> None:
    enlist_party(op, encounters.unfinished(op, uid), ships, characters)
    if not op.events:
        raise Refusal(_("Tick someone to add."))


def names(combat: Combat, name: str, count: int, secret: bool) -> Iterator[str]:
    """A gap in the numbers would give a hidden enemy away, so those are lettered instead."""
    sheets = [each.sheet for each in Combatant.in_(combat)]
    numbers = [
        int(found[1] or 1)
        for each in sheets
        if not each.secret
        and (found := re.fullmatch(rf"{re.escape(name)}(?: ([0-9]+))?", each.name))
    ]
    hidden = sum(each.secret for each in sheets)
    for index in range(count):
        mark = chr(ord("A") + hidden + index) if secret else max(numbers, default=0) + index + 1
        yield f"{name} {mark}" if count > 1 or numbers or (secret and hidden) else name


def enemy(campaign: Campaign, rules: AnyRuleset, key: str) -> Foe[Any] | Design:
    world = worlds.world_of(campaign, rules)
    foe = next((each for each in rules.on_foot.foes(world) if FOE + each.id == key), None)
    own = next((each for each in rules.library.designs(world) if OWN + each.slug == key), None)
    ware = None if foe or own else Market(campaign, gm=True).find(key)
    if not (found := foe or own or (ware.plans if ware else None)):
        raise Refusal(NOT_LISTED)
    return found


def muster(
    op: Operation,
    combat: Combat,
    design: str,
    name: str,
    count: int,
    secret: bool = False,
    quietly: bool = False,
) -> None:
    rules, source = combat.rules, enemy(op.campaign, combat.rules, design)
    veiled = {
        "party": False,
        "figures_shown": False,
        "secret": secret,
        "offstage": not combat.running,
    }
    # A design's own name would send the players to the shipyard for its figures.
    usual = source.name if isinstance(source, Foe) else RAIDER
    name = usual[:70] if name in ("", words.name(usual)) else name
    for full in list(names(combat, name, count, secret)):
        if isinstance(source, Foe):
            sheet: Character | Ship = op.create(
                Character, name=full, state={rules.id: as_json(source.sheet)}, **veiled
            )
        else:
            sheet = shipyard.launch(op, source, full, **veiled)
        enlist(op, combat, sheet, ENEMY, quietly)


@gm_operation
def add_enemies(
    op: Operation, uid: str, design: str, name: str = "", count: int = 1, secret: bool = False
) -> None:
    muster(op, encounters.unfinished(op, uid), design, name, count, secret)


@gm_operation
def take_out(op: Operation, uid: str, leaver: str) -> None:
    stage = load(encounters.unfinished(op, uid))
    row = next((each for each in Combatant.in_(stage.combat) if each.sheet.uid == leaver), None)
    if not row:
        raise Refusal(_("They are no longer in this fight."))
    op.archive(row)
    op.tell(LEAVES(who=row.sheet.named), audience=encounters.audience(stage.combat))
    if stage.combat.running:
        scene, staying = stage.scene, load(stage.combat).scene
        gone = replace(
            scene,
            ships={uid: each for uid, each in scene.ships.items() if uid not in staying.ships},
            people={uid: each for uid, each in scene.people.items() if uid not in staying.people},
        )
        flow.apply_in_fight(op, stage, stage.rules.finish(gone, op.dice))
        for each in (*gone.ships, *gone.people):
            conditions.leave(op, stage.sheet(each), uid)
