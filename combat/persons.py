"""The world's people in a fight. Each has one sheet, so their wounds go with them."""

from typing import Any

from accounts.columns import as_json
from campaigns import access, words, worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Character
from combat import encounters, roster
from combat.models import Combat
from rules.core.events import GM
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Refusal, _
from world import people
from world.models import Article

# Before a ruleset's id, in place of a fight's uid.
NEW = "new:"


def figures(op: Operation, combat: Combat, foe: str) -> dict[str, Any]:
    rules = combat.rules
    for each in rules.on_foot.foes(worlds.world_of(op.campaign, rules)):
        if f"{rules.id}:{each.id}" == foe:
            return {rules.id: as_json(each.sheet)}
    raise Refusal(_("Pick their figures under {rules}.", rules=rules.name), "foe")


def sheet_for(op: Operation, article: Article) -> Character:
    if not (sheet := article.sheet) or sheet.archived:
        own = {"name": article.title[: people.LONGEST_NAME], "picture": article.picture}
        own["look"] = people.shared_look(article)
        sheet = op.create(Character, party=False, figures_shown=False, offstage=True, **own)
        op.update(article, sheet=sheet)
    if article.status == Article.Status.DEAD or sheet.status == Character.Status.DEAD:
        raise Refusal(_("{who} is dead.", who=article.named))
    return sheet


@gm_operation
def bring(op: Operation, uid: str, fight: str, foe: str = "", ally: bool = False) -> str:
    """Returns the fight's uid."""
    sheet = sheet_for(op, access.fetch(op, Article, uid))
    if fight.removeprefix(NEW) in op.campaign.rulesets:
        # By the name that the players will see, which the entry's may not be.
        name = words.plain(_("Encounter with {who}", who=sheet.named))[: people.LONGEST_NAME]
        combat = roster.draft(op, name, fight.removeprefix(NEW))
        op.tell(roster.PREPARES(who=op.who, combat=combat.named), audience=GM)
    else:
        combat = encounters.unfinished(op, fight)
    if combat.ruleset not in sheet.state:
        op.update(sheet, state=sheet.state | figures(op, combat, foe))
    op.update(sheet, status=Character.Status.ACTIVE, offstage=sheet.offstage and not combat.running)
    roster.enlist(op, combat, sheet, PARTY if ally else ENEMY)
    return combat.uid
