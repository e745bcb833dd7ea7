"""The GM's side: beginning a fight, adjusting it, moving it on and ending it."""

from collections.abc import Iterable

from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import access
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Character
from combat import flow, lineups
from combat.models import Combat, Combatant
from combat.stage import Stage, engaged, load
from rules.core.events import EVERYONE, GM
from rules.core.scene import PARTY
from rules.core.text import Refusal, Text, _, phrase
from rules.core.viewer import ALL_SEEING
from rules.engine.actions import Offer
from rules.engine.combat import Ending
from rules.engine.fields import Values
from rules.engine.play import ActionResult
from ships import fleet
from ships.models import Crew, Ship
from ships.play import actions

DISCARDS = phrase("combat.discarded", "{who} discards {combat}")
BEGINS = phrase("combat.begins", "{combat} begins")
MOVES_ON = phrase("combat.moves_on", "{who} moves the fight on")
ENDINGS: dict[str, Ending] = {
    "enemy-surrenders": Ending(phrase("combat.enemy_surrenders", "The enemy surrenders")(), "won"),
    "enemy-escapes": Ending(phrase("combat.enemy_escapes", "The enemy escapes")(), "won"),
    "party-surrenders": Ending(phrase("combat.party_surrenders", "The party surrenders")(), "lost"),
    "party-escapes": Ending(phrase("combat.party_escapes", "The party escapes")(), "escaped"),
    "truce": Ending(phrase("combat.truce", "The sides agree a truce")(), "drawn"),
    "": Ending(phrase("combat.called_off", "The GM ended it")(), "drawn"),
}


def fight_of(ship: Ship) -> Combat | None:
    for combat in Combat.under_way(ship.campaign):
        if Combatant.all_in(ship.campaign, combat_id=combat.pk, ship_id=ship.pk):
            return combat
    return None


def in_a_fight(ship: Ship) -> Text | None:
    if combat := fight_of(ship):
        return _("{ship} is in a fight: {combat}.", ship=ship.named, combat=combat.named)
    return None


def fighting_elsewhere(combat: Combat, sheets: Iterable[Ship | Character]) -> Text | None:
    """Where hit points are at stake, people can be in only one place."""
    if combat.rules.on_foot.allowed:
        elsewhere = engaged(combat.campaign, combat.ruleset, besides=combat)
        for each in sheets:
            if each.uid in elsewhere:
                return _("{who} is in another fight.", who=each.named)
    return None


def cannot_join(ship: Ship, character: Character) -> Text | None:
    """A latecomer may take a post. For those in the fight, a change of post is a move."""
    if not (combat := fight_of(ship)):
        return None
    if character.uid in load(combat).scene.people:
        return _("{reason} Change posts there.", reason=in_a_fight(ship) or "")
    return fighting_elsewhere(combat, [character])


def unfinished(op: Operation, uid: str) -> Combat:
    combat = access.fetch(op, Combat, uid)
    if combat.status == Combat.Status.OVER:
        raise Refusal(_("This fight is over."))
    flow.enter(op, combat)
    return combat


def current(op: Operation, uid: str, turn: int) -> Stage:
    """The running fight, if it is still at the turn that the person saw."""
    combat = unfinished(op, uid)
    if not combat.running:
        raise Refusal(_("This fight has not begun."))
    if turn != combat.turn:
        raise Refusal(_("That turn has passed. Look at the fight again and choose."))
    return load(combat)


def audience(combat: Combat) -> str:
    return EVERYONE if combat.running else GM


def engage(op: Operation, combat: Combat, sheet: Ship | Character) -> None:
    if isinstance(sheet, Ship) and (
        reason := fleet.unavailable(sheet) or sheet.rules.unfit(sheet.vessel())
    ):
        raise Refusal(reason, "ships")
    crew = Crew.aboard(op.campaign, [sheet.pk] if isinstance(sheet, Ship) else [])
    if reason := fighting_elsewhere(combat, (sheet, *(row.character for row in crew))):
        raise Refusal(reason)


def take_side(op: Operation, sheet: Ship | Character, side: str) -> None:
    """Someone joins or leaves the party as their fight begins, so a draft gives nothing away."""
    if not isinstance(sheet, Character) or sheet.party == (side == PARTY):
        return
    if any(sheet.uid in engaged(op.campaign, each) for each in op.campaign.rulesets):
        raise Refusal(_("{who} is in another fight.", who=sheet.named))
    if side != PARTY and sheet.player and not sheet.player.is_gm:
        reason = _(
            "{player} plays {who}. Take the character over first.",
            player=sheet.player.named,
            who=sheet.named,
        )
        raise Refusal(reason)
    for post in Crew.standing(op.campaign).filter(character=sheet):
        op.archive(post)
    op.update(sheet, party=side == PARTY, figures_shown=True, borrower=None, ready_made=False)


def check_rules_on(op: Operation, combat: Combat) -> None:
    if combat.ruleset not in op.campaign.rulesets:
        reason = _(
            "That would leave {combat} running with {rules} turned off.",
            combat=combat.named,
            rules=combat.rules.name,
        )
        raise Refusal(reason)


def check_undo(op: Operation) -> None:
    """An undo can turn a ruleset off, or bring back a fight whose ruleset is off by now."""
    for combat in Combat.under_way(op.campaign) if op.restored else ():
        if op.campaign in op.restored or combat in op.restored:
            check_rules_on(op, combat)


def start(op: Operation, combat: Combat) -> None:
    if combat.running:
        raise Refusal(_("This fight has begun already."))
    check_rules_on(op, combat)
    for row in Combatant.in_(combat):
        take_side(op, row.sheet, row.side)
    stage = load(combat)
    if not stage.rules.has_sides(stage.scene):
        raise Refusal(_("A fight needs someone of the party, and an enemy."))
    lineup = lineups.present(combat)
    for row in Combatant.in_(combat):
        engage(op, combat, row.sheet)
        op.update(row.sheet, offstage=False)
    op.update(combat, status=Combat.Status.RUNNING, setup=combat.state, lineup=lineup)
    op.tell(BEGINS(combat=combat.named))
    opened = stage.rules.settle(stage.scene, op.dice)
    if stage.unmanned and stage.rules.ending(opened.scene):
        reason = _(
            "Nobody is aboard {ship}, so the fight would be over at once. "
            "Give someone a post first.",
            ship=stage.unmanned[0].named,
        )
        raise Refusal(reason)
    flow.store(op, stage, opened)


@gm_operation
def begin(op: Operation, uid: str) -> None:
    start(op, unfinished(op, uid))


def find_ruling(stage: Stage, key: str) -> Offer:
    return actions.among(stage.rules.rulings(stage.scene), key, ALL_SEEING)


@gm_operation
def do(op: Operation, uid: str, key: str, values: Values) -> None:
    stage = load(unfinished(op, uid))
    ruling = find_ruling(stage, key)
    if stage.combat.running:
        # It may change a ship and leave the fight's row as it was.
        op.file_under(stage.combat, "rulings")
        flow.store(op, stage, stage.rules.rule(stage.scene, ruling, values, op.dice))
    else:
        done = stage.ruleset.act(stage.scene, ruling, values, op.dice)
        op.update(stage.combat, state=as_json(done.scene.fight))
        op.events += [replace(each, audience=GM) for each in done.events]


@gm_operation
def place(op: Operation, uid: str, body: str, band: str, eye: str) -> None:
    """`band` is a key on the board as it is seen from `eye`."""
    stage = load(unfinished(op, uid))
    rules, scene = stage.rules, stage.scene
    board = rules.board(scene, ALL_SEEING, eye if eye in rules.actors(scene) else "")
    if not stage.combat.running or body not in rules.bodies(scene):
        raise Refusal(_("They are no longer in this fight."))
    if not band or all(each.key != band for each in board.bands):
        raise Refusal(_("They cannot stand there."))
    rules.place(play := rules.play_type(scene, op.dice), body, band)
    rules.carry_on(play)
    op.file_under(stage.combat, "rulings")
    flow.store(op, stage, play)


@gm_operation
def discard(op: Operation, uid: str) -> None:
    combat = unfinished(op, uid)
    if combat.running:
        raise Refusal(_("This fight has begun already."))
    op.archive(combat)
    op.tell(DISCARDS(who=op.who, combat=combat.named), audience=GM)


@gm_operation
def move_on(op: Operation, uid: str, turn: int) -> None:
    stage = current(op, uid, turn)
    scene = stage.scene
    for actor in stage.rules.awaited(scene):
        scene = stage.rules.skip(scene, actor)
    op.tell(MOVES_ON(who=op.who))
    flow.store(op, stage, stage.rules.settle(scene, op.dice))


@gm_operation
def end(op: Operation, uid: str, ending: str = "") -> None:
    stage = load(unfinished(op, uid))
    if not stage.combat.running:
        raise Refusal(_("This fight has not begun."))
    flow.store(op, stage, ActionResult(stage.scene), ENDINGS[ending])
