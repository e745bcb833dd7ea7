"""Designs, ships and people, as each viewer may see them."""

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.text import Param, Term, Text, _, signed
from rules.core.viewer import Viewer
from rules.games.simulacres import arms, fields, people
from rules.games.simulacres.blueprint import Blueprint, Gun
from rules.games.simulacres.checks import Check
from rules.games.simulacres.effects import HUMAN
from rules.games.simulacres.people import BREATH, COMBAT, INTELLIGENCE, LIFE, PSYCHE, TALENTS
from rules.games.simulacres.state import ROBOT, Character, Sheet, Ship
from rules.games.simulacres.wording import SHOCK_POINTS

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
        parts.append(fields.CALIBRE_NAMES[gun.calibre])
    if gun.scale != carrier:
        parts.append(fields.SCALE_NAMES[gun.scale])
    name = Term(gun.name)
    label = name if gun.count == 1 else _("{count} × {name}", count=gun.count, name=name)
    return Figure(label, tuple(parts))


def design_card(blueprint: Blueprint) -> Card:
    return Card(
        rating(blueprint),
        figures=(
            Figure(fields.SHOCK, blueprint.shock),
            Figure(fields.ABSORPTION, blueprint.absorption),
            Figure(fields.HANDLING, blueprint.handling),
            Figure(_("Stock pilot"), rated(Check(blueprint.piloting, blueprint.pilot_talent))),
        ),
        badges=(Badge(fields.SCALE_NAMES[blueprint.scale]),),
        lines=tuple(gun_line(gun, blueprint.scale) for gun in blueprint.guns),
        notes=() if blueprint.guns else (_("Unarmed"),),
    )


def health(value: int, most: int) -> Tone:
    return "good" if value * 3 > most else "bad"


def ship_card(ship: Ship, viewer: Viewer, extra: tuple[Badge, ...] = ()) -> Card:
    hull, blueprint = ship.hull, ship.blueprint
    badges = [Badge(_("Handling {handling}", handling=blueprint.handling))]
    if not hull.shock:
        badges = [Badge(_("Destroyed"), "bad")]
    if not viewer.is_in(ship.id):
        if 0 < hull.shock < blueprint.shock:
            badges.append(Badge(_("Damaged"), "warn"))
        return Card(fields.SCALE_NAMES[blueprint.scale], badges=(*badges, *extra), notes=(HIDDEN,))
    if hull.mending:
        badges.append(Badge(_("In the yard for {span}", span=span(hull.mending)), "warn"))
    badges += [
        Badge(_("{what}: {amount}", what=field.label, amount=signed(amount)), "warn")
        for field in fields.HULL
        if field.key.endswith("_modifier") and (amount := getattr(hull, field.key))
    ]
    tone = health(hull.shock, blueprint.shock)
    gauge = Gauge(_("Shock"), hull.shock, blueprint.shock, tone)
    return Card(rating(blueprint), gauges=(gauge,), badges=(*badges, *extra))


def skills(sheet: Sheet) -> tuple[str, ...]:
    return (COMBAT, INTELLIGENCE) if sheet.nature == ROBOT else (*TALENTS, INTELLIGENCE)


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


def boost_badges(sheet: Sheet) -> list[Badge]:
    return [
        Badge(
            _(
                "{talent} +{bonus} for {span}",
                talent=fields.SKILLS[name],
                bonus=boost.bonus,
                span=span(boost.hours),
            ),
            "good",
        )
        for name, boost in sorted(sheet.boosts.items())
    ]


def person_card(person: Character, shown: tuple[str, ...]) -> Card:
    """`shown` names the tests to list."""
    sheet, arm = person.sheet, arms.ARMS[person.sheet.weapon]
    figures = [Figure(fields.SKILLS[name], rated(people.skill(sheet, name))) for name in shown]
    badges = condition(sheet) + boost_badges(sheet)
    kit = [(fields.ARMOUR, sheet.armour), (fields.SHIELD, sheet.shield)]
    if sheet.nature != ROBOT:
        kit += [(fields.SPEED, sheet.speed), (fields.FORCE, sheet.force)]
    badges += [
        Badge(_("{what}: {amount}", what=label, amount=amount))
        for label, amount in (*kit, (fields.GM_MODIFIER, sheet.modifier))
        if amount
    ]
    return Card(
        fields.NATURES[sheet.nature],
        gauges=tuple(pool_gauge(sheet, pool) for pool in people.pools(sheet)),
        figures=tuple(figures),
        badges=tuple(badges),
        lines=(Figure(Term(arm.name), arms.summary(arm)),),
    )


def veiled_card(person: Character) -> Card:
    """Only what can be seen from outside."""
    sheet = person.sheet
    badges = (*condition(sheet), Badge(Term(arms.ARMS[sheet.weapon].name)))
    return Card(fields.SCALE_NAMES[HUMAN], badges=badges, notes=(HIDDEN,))
