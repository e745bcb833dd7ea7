"""Designs, ships and people, as each viewer may see them."""

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.text import Param, Term, Text, _, signed
from rules.core.viewer import Viewer
from rules.games.simulacres import state
from rules.games.simulacres.mechanics import people
from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.mechanics.wording import SHOCK_POINTS
from rules.games.simulacres.state import (
    BREATH,
    COMBAT,
    HUMAN,
    INTELLIGENCE,
    LIFE,
    PSYCHE,
    ROBOT,
    Blueprint,
    Character,
    Gun,
    Sheet,
    Ship,
)

INITIALS = {LIFE: _("PV"), BREATH: _("PS"), PSYCHE: _("EP")}
HIDDEN = _("Figures hidden by the GM")


def rated(check: Check) -> Param:
    return f"{check.value} ({signed(check.talent)})" if check.talent else check.value


def rating(blueprint: Blueprint) -> Text:
    shock = SHOCK_POINTS[blueprint.scale](points=blueprint.shock)
    return _("{shock}/{absorption}", shock=shock, absorption=blueprint.absorption)


def gun_line(gun: Gun, carrier: str) -> Figure:
    parts = [
        _("automatic {value}", value=gun.value)
        if gun.automatic
        else _("stock gunner {value}", value=rated(Check(gun.value, gun.talent)))
    ]
    if gun.calibre != "normal":
        parts.append(state.CALIBRE_NAMES[gun.calibre])
    if gun.scale != carrier:
        parts.append(state.SCALE_NAMES[gun.scale])
    if gun.scale == HUMAN:
        parts += arm_summary(state.ARMS[gun.arm])
    name = Term(gun.name)
    label = name if gun.count == 1 else _("{count} × {name}", count=gun.count, name=name)
    return Figure(label, tuple(parts))


def design_card(blueprint: Blueprint) -> Card:
    return Card(
        rating(blueprint),
        figures=(
            Figure(state.SHOCK, blueprint.shock, headline=True),
            Figure(state.ABSORPTION, blueprint.absorption, headline=True),
            Figure(state.HANDLING, blueprint.handling, headline=True),
            Figure(_("Stock pilot"), rated(Check(blueprint.piloting, blueprint.pilot_talent))),
            Figure(state.DRIVE, blueprint.drive),
            Figure(_("Endurance"), _("{days} d", days=blueprint.endurance)),
        ),
        badges=(Badge(state.SCALE_NAMES[blueprint.scale]),),
        lines=tuple(gun_line(gun, blueprint.scale) for gun in blueprint.weapons),
        notes=() if blueprint.weapons else (_("Unarmed"),),
    )


def health(value: int, most: int) -> Tone:
    return "good" if value * 3 > most else "bad"


def ship_card(ship: Ship, viewer: Viewer) -> Card:
    hull, blueprint = ship.hull, ship.blueprint
    badges = [Badge(_("Handling {handling}", handling=blueprint.handling))]
    if not hull.shock:
        badges = [Badge(_("Destroyed"), "bad")]
    if not viewer.is_in(ship.id):
        if 0 < hull.shock < blueprint.shock:
            badges.append(Badge(_("Damaged"), "warn"))
        return Card(state.SCALE_NAMES[blueprint.scale], badges=tuple(badges), notes=(HIDDEN,))
    if hull.mending:
        badges.append(Badge(_("In the yard for {span}", span=span(hull.mending)), "warn"))
    badges += [
        Badge(_("{what}: {amount}", what=label, amount=signed(amount)), "warn")
        for key, label in state.MODIFIERS.items()
        if (amount := getattr(hull, key))
    ]
    tone = health(hull.shock, blueprint.shock)
    gauge = Gauge(_("Shock"), hull.shock, blueprint.shock, tone)
    return Card(rating(blueprint), gauges=(gauge,), badges=tuple(badges))


def pool_gauge(sheet: Sheet, pool: str) -> Gauge:
    left, full = people.left(sheet, pool), getattr(sheet, pool)
    tone = health(left, full) if pool == LIFE else "accent"
    label = _("PCH") if sheet.nature == ROBOT else INITIALS[pool]
    return Gauge(label, left, max(full, left), tone)


def condition(sheet: Sheet) -> list[Badge]:
    if not people.left(sheet, LIFE):
        return [Badge(_("Destroyed") if sheet.nature == ROBOT else _("Down"), "bad")]
    if sheet.nature != ROBOT and not people.left(sheet, BREATH):
        return [Badge(_("Unconscious"), "bad")]
    return [Badge(_("Hurt"), "warn")] if sheet.life_lost > 0 else []


def boost_badge(name: str, boost: state.Boost) -> Badge:
    talent, hours = state.SKILLS[name], span(boost.hours)
    text = _("{talent} +{bonus} for {span}", talent=talent, bonus=boost.bonus, span=hours)
    return Badge(text, "good")


def arm_summary(arm: state.Arm) -> tuple[Text, ...]:
    parts = [_("[{column}] PV", column=arm.column)]
    if arm.stuns:
        parts.append(_("[{column}] PS", column=arm.stuns))
    if arm.bonus:
        parts.append(_("{amount} to the damage roll", amount=signed(arm.bonus)))
    if arm.energy:
        parts.append(_("energy"))
    if arm.house:
        parts.append(_("house figures"))
    return tuple(parts)


def person_card(person: Character, shown: tuple[str, ...]) -> Card:
    """`shown` names the tests to list."""
    sheet, arm = person.sheet, state.ARMS[person.sheet.weapon]
    figures = [Figure(state.SKILLS[name], rated(people.skill(sheet, name))) for name in shown]
    badges = condition(sheet) + [boost_badge(*each) for each in sorted(sheet.boosts.items())]
    kit = [(state.ARMOUR, sheet.armour), (state.SHIELD, sheet.shield)]
    if sheet.nature != ROBOT:
        kit += [(state.SPEED, sheet.speed), (state.FORCE, sheet.force)]
    badges += [
        Badge(_("{what}: {amount}", what=label, amount=amount))
        for label, amount in (*kit, (state.GM_MODIFIER, sheet.modifier))
        if amount
    ]
    return Card(
        state.NATURES[sheet.nature],
        gauges=tuple(pool_gauge(sheet, pool) for pool in people.pools(sheet)),
        figures=tuple(figures),
        badges=tuple(badges),
        lines=(Figure(Term(arm.name), arm_summary(arm)),),
    )


def sheet_card(person: Character) -> Card:
    robot = person.sheet.nature == ROBOT
    return person_card(person, (COMBAT, INTELLIGENCE) if robot else tuple(state.SKILLS))


def veiled_card(person: Character) -> Card:
    """Only what can be seen from outside."""
    sheet = person.sheet
    badges = (*condition(sheet), Badge(state.ARM_NAMES[sheet.weapon]))
    return Card(state.SCALE_NAMES[HUMAN], badges=badges, notes=(HIDDEN,))
