"""The fights that the enclave's raids open."""

from collections.abc import Iterable

from accounts.columns import as_json
from campaigns import words, worlds
from campaigns.log.write import Operation
from campaigns.models import Campaign, Character
from combat import cloning, roster
from combat.models import Combat, Combatant
from combat.stage import engaged, load
from enclave import raids
from rules.core.scene import PARTY
from rules.core.text import stock_name

RAID = stock_name("Raid on the enclave")


def prepared(campaign: Campaign) -> list[Combat]:
    raiding = [each.id for each in campaign.rules if each.on_foot.raider]
    return list(Combat.standing(campaign).filter(status=Combat.Status.DRAFT, ruleset__in=raiding))


class Arena:
    def rosters(self, campaign: Campaign) -> Iterable[tuple[str, str]]:
        return [(each.uid, words.name(each.name)) for each in prepared(campaign)]

    def open(self, op: Operation, chosen: str, raiders: int, defence: int) -> str:
        original = next((each for each in prepared(op.campaign) if each.uid == chosen), None)
        rules = (
            original.rules
            if original
            else next((r for r in op.campaign.rules if r.on_foot.raider), None)
        )
        if not rules:
            return ""
        party = Character.standing(op.campaign).filter(party=True, secret=False)
        ready = party.filter(status=Character.Status.ACTIVE, player__isnull=False)
        elsewhere = engaged(op.campaign, rules.id)
        if not (defenders := [each for each in ready if each.uid not in elsewhere] or list(ready)):
            return ""
        if original:
            combat = cloning.copy(op, original, original.name)
        else:
            combat = roster.draft(op, RAID, rules.id)
            # The GM may have hidden the house's raider.
            foes = [each.id for each in rules.on_foot.foes(worlds.world_of(op.campaign, rules))]
            foe = rules.on_foot.raider if rules.on_foot.raider in foes else foes[0]
            roster.muster(op, combat, roster.FOE + foe, "", raiders, quietly=True)
        for each in defenders[: roster.MOST_COMBATANTS - len(Combatant.in_(combat))]:
            roster.enlist(op, combat, each, PARTY, quietly=True)
        op.update(combat, state=as_json(rules.on_foot.defending(load(combat).scene.fight, defence)))
        return combat.uid

    def call_off(self, op: Operation, uid: str) -> None:
        if combat := Combat.standing(op.campaign).filter(uid=uid).first():
            op.update(combat, archived=combat.status == Combat.Status.DRAFT)


def report(op: Operation) -> None:
    """Tells the enclave of each fight that has begun or ended."""
    changed = {each.row for each in op.changes if each.path == ["status"]}
    for combat in {row.uid: row for row in op.touched if isinstance(row, Combat)}.values():
        if combat.uid not in changed:
            continue
        if combat.running:
            raids.hear(op, combat.uid, raids.UNDER_WAY)
        else:
            lost = combat.outcome in ("lost", "escaped")
            raids.hear(op, combat.uid, raids.LOST if lost else raids.REPELLED)
