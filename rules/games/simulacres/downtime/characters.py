"""A character between fights: the Force, the GM's hand on a sheet, and what time mends."""

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.text import _, phrase
from rules.engine import edits
from rules.engine.fields import Number, Values
from rules.engine.pages import OVERRIDE, Row, Section
from rules.engine.ruleset import at_most
from rules.games.simulacres import state
from rules.games.simulacres.mechanics import force, people
from rules.games.simulacres.state import BREATH, LIFE, PSYCHE, ROBOT, Character, Play, Sheet, action

# The hours that each pool takes to regain a point.
RECOVERY = {LIFE: 24, BREATH: 1, PSYCHE: 7 * 24}

POOL_NAMES = {
    LIFE: phrase("simulacres.life", "Life (PV)")(),
    BREATH: phrase("simulacres.breath", "Breath (PS)")(),
    PSYCHE: phrase("simulacres.psyche", "Psyche (EP)")(),
}
RECOVERS = phrase("simulacres.recovers", "{who} recovers")
FADES = phrase("simulacres.force.fades", "The Force no longer raises {talent} for {who}")
OVERRIDES = phrase("simulacres.overrides", "The GM changes the figures of {who}")


@action("draw-on-the-force")
def draw(play: Play, uid: str, use: str) -> None:
    force.draw(play, uid, use)


def figures(sheet: Sheet) -> tuple[tuple[Number, ...], Values]:
    """What the GM can set that the sheet's own form does not hold, and its present values."""
    pools = people.pools(sheet)
    names = {LIFE: state.SHOCK} if sheet.nature == ROBOT else POOL_NAMES
    asked = [Number(pool, names[pool], most=999) for pool in pools]
    asked.append(Number("modifier", state.GM_MODIFIER, 0, -20, 20, help=_("On every test.")))
    shown = {pool: people.left(sheet, pool) for pool in pools}
    return tuple(asked), shown | {"modifier": sheet.modifier}


def changes(before: Sheet, after: Sheet) -> list[Note]:
    return edits.notes(*figures(before), figures(after)[1])


@action(OVERRIDE, _("Override"))
def override(play: Play, uid: str, **values: int) -> None:
    before = play.sheet(uid)
    play.sheet(uid, modifier=values.pop("modifier", before.modifier))
    for pool, points in values.items():
        if pool != BREATH:
            at_most(getattr(before, pool), points, pool)
        people.set_left(play, uid, pool, points)
    if notes := changes(before, play.sheet(uid)):
        play.tell(OVERRIDES(who=play.name(uid)), *notes, audience=play.audience(uid))


def sections(person: Character) -> list[Section]:
    uid, sheet = person.id, person.sheet
    asked, shown = figures(sheet)
    setting = override.button(uid, fields=asked, initial=shown)
    found = [Section(_("SimulacreS figures"), offers=(setting,), folded=True)]
    if uses := force.uses(sheet):
        barred = force.barred(sheet) if people.able(person) else _("They are in no state to")
        offers = tuple(
            draw.button(uid, label, key=f"force-{use}", inputs={"use": use}, by=uid, barred=barred)
            for use, label in uses.items()
        )
        row = Row(_("Level {level}", level=sheet.force), _("Each use costs 1 EP."))
        found.insert(0, Section(state.FORCE, rows=(row,), offers=offers))
    return found


def rest(play: Play, person: Character, hours: int) -> None:
    """Points come back as the clock passes each hour, midnight and week's end."""
    sheet, start = person.sheet, play.scene.setting.hour
    for pool, period in RECOVERY.items():
        lost = getattr(sheet, pool) - people.left(sheet, pool)
        if sheet.nature != ROBOT and lost > 0:
            regained = (start + hours) // period - start // period
            people.drain(play, person.id, pool, -min(lost, regained))
    if notes := changes(sheet, play.sheet(person.id)):
        play.tell(RECOVERS(who=person.named), *notes)
    boosts = {}
    for name, boost in sorted(sheet.boosts.items()):
        if boost.hours > hours:
            boosts[name] = replace(boost, hours=boost.hours - hours)
        else:
            play.tell(FADES(who=person.named, talent=state.SKILLS[name]))
    play.sheet(person.id, boosts=boosts)
