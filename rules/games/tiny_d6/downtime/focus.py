"""Focus between fights. It lasts until the next test of that activity, or a change of mind."""

from rules.core.text import _, phrase
from rules.engine.fields import Pick
from rules.engine.pages import Row, Section
from rules.games.tiny_d6.state import Character, Play, action
from rules.games.tiny_d6.state.activities import SAVE, Tests, label_of, listed

CONCENTRATES = phrase("tiny.concentrates", "{who} focuses: {what}")


@action("concentrate", _("Focus"), stem="focus", own=True)
def concentrate(play: Play, uid: str, activity: str) -> None:
    play.sheet(uid, focus=activity)
    what = label_of(play.scene.setting.world.tests, activity)
    play.tell(CONCENTRATES(who=play.name(uid), what=what))


def section(person: Character, tests: Tests) -> Section:
    focus, effect = person.sheet.focus, _("A 4 counts too, on their next test of it.")
    rows = (Row(label_of(tests, focus), effect),) if focus else ()
    # A save comes too suddenly to be prepared for.
    tasks = tuple((key, label) for key, label in listed(tests).items() if key != SAVE)
    choosing = concentrate.button(person.id, fields=(Pick("activity", _("On"), tasks),))
    empty = _("With focus, a 4 counts too on their next test of one activity.")
    return Section(_("Focus"), rows=rows, offers=(choosing,) if tasks else (), empty=empty)
