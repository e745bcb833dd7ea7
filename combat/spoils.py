"""What the party takes from a fight that is over."""

from collections.abc import Iterable

from accounts.columns import as_json
from campaigns import access, belongings
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Character, Item
from combat import encounters, flow
from combat.models import Combat
from combat.stage import Stage, load
from rules.core.text import Refusal, _, phrase
from ships import fleet
from ships.models import Ship

EARNS = phrase("spoils.credits", "The party earns {amount} credits")
LEDGER = phrase("ledger.spoils", "Spoils of {combat}")
LEARNS = phrase("spoils.experience", "{who} gains {points} experience")


def veterans(stage: Stage) -> list[Character]:
    return [each for each in stage.characters.values() if each.party and each.active]


def keeps_experience(campaign: Campaign) -> bool:
    return any(each.careers.award(each.sheet_type(), 1) is not None for each in campaign.rules)


def holds(stage: Stage) -> dict[str, Ship | Character]:
    """Where cargo can go."""
    ships: list[Ship | Character] = [
        each for each in stage.ships.values() if each.party and not each.rules.lost(each.vessel())
    ]
    return {each.uid: each for each in (*ships, *veterans(stage))}


def prizes(stage: Stage) -> dict[str, Ship]:
    """The enemy's ships that the fight left within the party's reach."""
    if stage.combat.outcome in ("lost", "escaped"):
        return {}
    all_ran = stage.combat.result == encounters.ENDINGS["enemy-escapes"].text

    def left_behind(uid: str) -> bool:
        if stage.ruleset.lost(vessel := stage.scene.ships[uid]):
            return not stage.ruleset.past_repair(vessel)
        return not all_ran and not stage.rules.got_away(stage.scene, uid)

    return {uid: each for uid, each in stage.ships.items() if not each.party and left_behind(uid)}


def teach(op: Operation, character: Character, points: int) -> None:
    for ruleset in op.campaign.rules:
        if (sheet := ruleset.careers.award(character.section(ruleset), points)) is not None:
            op.update(character, state=character.state | {ruleset.id: as_json(sheet)})
    op.tell(LEARNS(who=character.named, points=points))


@gm_operation
def award(
    op: Operation,
    uid: str,
    credits: int = 0,
    experience: int = 0,
    cargo: str = "",
    quantity: int = 1,
    hold: str = "",
    captured: Iterable[str] = (),
) -> None:
    stage = load(access.fetch(op, Combat, uid))
    if stage.combat.status != Combat.Status.OVER:
        raise Refusal(_("This fight is not over."))
    if stage.combat.spoils_awarded:
        raise Refusal(_("The spoils have been awarded."))
    flow.enter(op, stage.combat)
    op.update(stage.combat, spoils_awarded=True)
    if credits:
        op.credit(credits, LEDGER(combat=stage.combat.named))
        op.tell(EARNS(amount=credits))
    for character in veterans(stage) if experience and keeps_experience(op.campaign) else ():
        teach(op, character, experience)
    if cargo:
        if hold not in holds(stage):
            raise Refusal(_("Say where the cargo goes."), "hold")
        belongings.grant(op, holds(stage)[hold], Item(cargo, quantity, ""))
    for ship in captured:
        if ship not in stage.ships:
            raise Refusal(_("They are no longer in this fight."), "captured")
        if ship not in prizes(stage):
            name = stage.ships[ship].named
            raise Refusal(_("{ship} is not there for the taking.", ship=name), "captured")
        fleet.take(op, stage.ships[ship])
    if not op.events:
        raise Refusal(_("Give the party something."))
