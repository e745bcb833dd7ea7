"""The GM's settings for a fight: its pace and its backdrop."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns import pictures
from campaigns.log.write import Operation, gm_operation
from combat import encounters
from combat.stage import load
from rules.core.text import Refusal, _, phrase

LIVE = phrase("by_post.live", "{combat} is played live")
BY_POST = phrase("by_post.by_post", "{combat} is played by post")
PAUSES = phrase("by_post.paused", "{who} pauses the fight")
RESUMES = phrase("by_post.resumed", "{who} resumes the fight")
EXTENDS = phrase("by_post.extended", "{who} extends the deadline")
BACKDROPS = {
    True: phrase("combat.backdrop", "{who} puts up a backdrop for {combat}"),
    False: phrase("combat.backdrop_removed", "{who} takes down the backdrop of {combat}"),
}
LONGEST = timedelta(days=3660)


@gm_operation
def set_to(op: Operation, /, uid: str, **values: Any) -> None:
    combat = encounters.unfinished(op, uid)
    timing = (combat.by_post, combat.turn_minutes, combat.weekends_zone)
    op.update(combat, **values)
    if timing != (combat.by_post, combat.turn_minutes, combat.weekends_zone):
        op.update(combat, deadline_for="")
    op.touched.append(combat)
    wording = BY_POST if combat.by_post else LIVE
    op.tell(wording(combat=combat.named), audience=encounters.audience(combat))


@gm_operation
def pause(op: Operation, uid: str, paused: bool) -> None:
    """A turn that resumes gets its full length again."""
    stage = load(encounters.unfinished(op, uid))
    combat = stage.combat
    if not combat.running:
        raise Refusal(_("This fight has not begun."))
    if combat.halt and not paused:
        raise Refusal(_("Rule on the move that stopped the fight first."))
    if combat.paused != paused and not paused:
        op.update(combat, deadline_for="", human_round=stage.rules.progress(stage.scene).round)
    op.update(combat, paused=paused)
    op.tell(PAUSES(who=op.who) if paused else RESUMES(who=op.who))


@gm_operation
def extend(op: Operation, uid: str, delay: timedelta) -> None:
    combat = encounters.unfinished(op, uid)
    if not combat.deadline:
        raise Refusal(_("This fight has no deadline."))
    now = timezone.now()
    op.update(combat, deadline=min(max(combat.deadline, now) + delay, now + LONGEST))
    op.tell(EXTENDS(who=op.who))


@gm_operation
def change_backdrop(op: Operation, uid: str, data: bytes | None) -> None:
    combat = encounters.unfinished(op, uid)
    op.update(combat, backdrop=pictures.keep(op, data))
    if op.touched:
        text = BACKDROPS[bool(data)](who=op.who, combat=combat.named)
        op.tell(text, audience=encounters.audience(combat))
