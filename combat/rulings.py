"""Outside the rules: a player's idea, the GM's ruling on it, and the roll that it may call for."""

from msgspec.structs import replace

from campaigns import access
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.panels import odds_of
from combat import encounters, flow
from combat.models import Attempt, Ruling
from combat.moves import check_control
from combat.stage import Stage, load
from rules.core.conditions import from_the_gm
from rules.core.events import EVERYONE, GM, Event, Note, Roll
from rules.core.scene import PARTY
from rules.core.text import Refusal, _, phrase
from rules.dice import Dice, ListedDice, parse
from rules.engine.play import AnyPlay
from rules.engine.ruleset import SheetCheck
from rules.engine.rulings import impose

WORKS, FAILS, REFUSED = "works", "fails", "refused"
TRIES = phrase("combat.tries", "{actor} tries something else: “{what}”")
VERDICTS = {
    WORKS: phrase("combat.verdict.works", "It works for {actor}: “{what}”"),
    FAILS: phrase("combat.verdict.fails", "It fails for {actor}: “{what}”"),
    REFUSED: phrase("combat.verdict.refused", "{actor} must choose again: “{what}”"),
}
REPLY = phrase("combat.verdict.reply", "{reply}")
CALLS = phrase("combat.verdict.calls", "{actor} must roll {check}: “{what}”")
UNKNOWN = SheetCheck("", phrase("combat.even_odds", "even odds")(), "1d2 vs 2")


def running(op: Operation, uid: str) -> Stage:
    stage = load(encounters.unfinished(op, uid))
    if not stage.combat.running:
        raise Refusal(_("This fight has not begun."))
    return stage


def idea_of(stage: Stage, actor: str) -> Attempt | None:
    return next((each for each in Attempt.in_(stage.combat) if each.character.uid == actor), None)


@operation
def attempt(op: Operation, uid: str, actor: str, text: str) -> None:
    stage = load(encounters.unfinished(op, uid))
    check_control(op, stage, actor)
    if not stage.combat.running or not (character := stage.characters.get(actor)):
        raise Refusal(_("They are no longer in this fight."))
    if stage.rules.has_acted(stage.scene, actor) and actor not in stage.awaited:
        raise Refusal(_("Already acted this round"))
    if idea_of(stage, actor):
        raise Refusal(_("Their last idea is not settled yet."))
    op.create(Attempt, combat=stage.combat, character=character, text=text)
    op.events.append(flow.aboard(stage, Event(TRIES(actor=character.named, what=text))))


def opened(stage: Stage, dice: Dice | None = None) -> AnyPlay:
    """With no dice it is only for a look."""
    return stage.rules.play_type(stage.scene, dice or ListedDice(()))


def called_for(stage: Stage, play: AnyPlay, actor: str, ruling: Ruling) -> SheetCheck:
    """As they would roll it now. `play` is left as it would be after the roll."""
    person = play.scene.people[actor]
    ship = None if stage.rules.on_foot(play.scene, actor) else play.scene.ships[person.ship]
    sways = (*person.sways, *(ship.sways if ship else ()))
    sways += from_the_gm(ruling.edge, ruling.modifier)
    checks = stage.ruleset.checks_in(play.scene.setting.world, person.sheet, sways)
    # The game may have lost the check since, and an archive may hold any check or difficulty.
    check = next((each for each in checks if each.key == ruling.check), UNKNOWN)
    play.use_up(check.sways)
    expression, why = stage.rules.readied(play, actor, check.expression)
    if ruling.difficulty and not odds_of(expression):
        expression += f" {'<=' if check.low else 'vs'} {ruling.difficulty}"
    return replace(check, expression=expression, why=check.why + why)


def owed(stage: Stage, actor: str) -> tuple[str, SheetCheck] | None:
    """Their idea, and the roll that the GM has called for it."""
    idea = idea_of(stage, actor)
    if not (idea and idea.ruling):
        return None
    return idea.text, called_for(stage, opened(stage), actor, idea.ruling)


def settle(
    op: Operation, stage: Stage, actor: str, what: str, ruling: Ruling, verdict: str
) -> None:
    play, working = opened(stage, op.dice), list[Roll | Note]()
    if actor and ruling.check and verdict == WORKS:
        check = called_for(stage, play, actor, ruling)
        expression = parse(check.expression)
        roll = expression.worked(expression.check.roll(op.dice, actor))
        # An enemy's dice are among their figures.
        audience = EVERYONE if stage.scene.people[actor].side == PARTY else actor
        working = [replace(roll, label=check.label, audience=audience)]
        working += [Note(each, audience) for each in check.why]
        verdict = WORKS if roll.success else FAILS
    if actor:
        play.tell(VERDICTS[verdict](actor=play.name(actor), what=what), *working)
        if verdict != REFUSED and ruling.takes_action:
            stage.rules.spend(play, actor)
    if verdict == WORKS:
        impose(stage.rules, play, ruling.effect, actor or GM)
    stage.rules.carry_on(play)
    # It may change a sheet and leave the fight's row as it was.
    op.file_under(stage.combat, "rulings")
    flow.store(op, stage, play)


@gm_operation
def rule(
    op: Operation,
    uid: str,
    ruling: Ruling,
    *,
    tried: str = "",
    actor: str = "",
    what: str = "",
    verdict: str = WORKS,
    reply: str = "",
) -> None:
    """On the idea `tried`, or else on `what` the `actor` does, or on what just happens."""
    stage = running(op, uid)
    # Someone has one idea at a time, and one action to spend on it.
    instead = idea_of(stage, actor) if ruling.takes_action or ruling.check else None
    idea = access.fetch(op, Attempt, tried) if tried else instead
    if idea and idea.combat_id != stage.combat.pk:
        raise Refusal(_("That belongs to another fight."))
    if idea and tried:
        actor, what = idea.character.uid, idea.text
    if actor and actor not in stage.rules.actors(stage.scene):
        if not idea or verdict == WORKS:
            raise Refusal(_("They are no longer in this fight."), "actor")
        op.archive(idea)
        op.tell(VERDICTS[verdict](actor=idea.character.named, what=what))
        return
    if not set(ruling.effect.targets) <= set(stage.rules.bodies(stage.scene)):
        raise Refusal(_("One of them is no longer in this fight."), "targets")
    if idea:
        op.archive(idea)
    if said := reply or ("" if actor else what):
        targets = ruling.effect.targets
        unseen = all(stage.scene.actor(each).hidden for each in targets)
        spoken = Event(REPLY(reply=said), about=(actor,) if actor else targets if unseen else ())
        op.events.append(flow.aboard(stage, spoken))
    if ruling.check and verdict == WORKS and stage.player(actor):
        character = stage.characters[actor]
        op.create(Attempt, combat=stage.combat, character=character, text=what, ruling=ruling)
        check = called_for(stage, opened(stage), actor, ruling).label
        op.events.append(
            flow.aboard(stage, Event(CALLS(actor=character.named, check=check, what=what)))
        )
    else:
        settle(op, stage, actor, what, ruling, verdict)


def roll_for(op: Operation, stage: Stage, idea: Attempt) -> None:
    assert idea.ruling
    op.archive(idea)
    settle(op, stage, idea.character.uid, idea.text, idea.ruling, WORKS)


@operation
def roll(op: Operation, uid: str, actor: str) -> None:
    stage = running(op, uid)
    check_control(op, stage, actor)
    if not (idea := idea_of(stage, actor)) or not idea.ruling:
        raise Refusal(_("That check is no longer wanted."))
    roll_for(op, stage, idea)
