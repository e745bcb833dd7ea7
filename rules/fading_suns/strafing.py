"""A ship's gun turned on a person or a thing that has no place on the board."""

from functools import partial

from msgspec.structs import replace

from rules.deeds import Deed, Done, Row, Section, Values
from rules.dice import Dice
from rules.events import Event, Note, Roll
from rules.fading_suns import damage, goals
from rules.fading_suns.blueprint import LESSER, Weapon, guns, posts
from rules.fading_suns.fields import HIGHEST_CODE
from rules.fading_suns.orders import summary
from rules.fading_suns.ranges import RANGE_NAMES
from rules.fading_suns.state import APART, MOST_ACTIONS, SHORT, Character, Orders, Port, Ship
from rules.fields import Field, Number, Pick, Words
from rules.text import Term, _, counted, phrase

MISSES = phrase("suns.strafe.misses", "{actor} fires from {ship} and misses: {target}")
DODGED = phrase("suns.strafe.dodged", "{actor} fires from {ship} and is dodged: {target}")
WOUNDS = counted(
    "suns.strafe.wounds",
    "{actor} fires from {ship} and deals {count} wound: {target}",
    "{actor} fires from {ship} and deals {count} wounds: {target}",
)
ARMOUR = phrase("suns.strafe.armour", "Armour")()
DODGE = phrase("suns.strafe.dodge", "Dodge")()

ASKED: tuple[Field, ...] = (
    Words("target", _("Target"), required=True),
    Pick(
        "shots",
        _("Shots"),
        tuple((str(n), summary(Orders(n, n))) for n in range(1, MOST_ACTIONS + 1)),
    ),
    Pick("range", _("Range"), tuple((str(n), RANGE_NAMES[n]) for n in range(APART))),
    Number("armour", _("Its armour dice"), most=HIGHEST_CODE),
    Number(
        "dodge",
        _("Its goal to dodge"),
        most=HIGHEST_CODE,
        help=_("Rolled against the first hit. Leave 0 if it does not dodge."),
    ),
)


def strafe(
    port: Port, ship: Ship, gunner: Character, weapon: Weapon, values: Values, dice: Dice
) -> Done:
    names = {"actor": gunner.named, "ship": ship.named, "target": values["target"]}
    count, dodge, events = int(values["shots"]), values["dodge"], []
    attack = goals.attack(ship, weapon, gunner.sheet, count)
    blow = damage.blow(ship, weapon, int(values["range"]), LESSER)
    for shot in range(count):
        hit = attack.roll(dice, gunner.id)
        working: list[Roll | Note] = [hit, attack.note(ship, again=shot > 0)]
        left, text = hit.total, MISSES(**names)
        if hit.success and dodge:
            dodged = goals.charted(dodge, False, dice.roll(1, 20)[0])
            working.append(replace(dodged, label=DODGE))
            left, text, dodge = left - dodged.total, DODGED(**names), 0
        if left > 0:
            wounds = blow.roll(min(left, goals.effect_dice(hit)), dice, gunner.id, ship.id)
            rolled, stopped = damage.scoring(dice, values["armour"])
            working += [wounds, Roll(rolled, stopped, label=ARMOUR)] if rolled else [wounds]
            text = WOUNDS(**names, count=max(0, wounds.total - stopped))
        events.append(Event(text, tuple(working)))
    return Done(port, events)


def row(port: Port, ship: Ship, post: str, number: int, weapon: Weapon) -> Row:
    blow = damage.blow(ship, weapon, SHORT, LESSER)
    dice = _("Damage dice: {parts}", parts=blow.parts(0))
    gunner = next((each for each in port.people.values() if each.berths.get(ship.id) == post), None)
    if not gunner:
        empty = _("It needs someone at this post: {post}", post=posts(ship.blueprint)[post].label)
        return Row(Term(weapon.name), dice, empty)
    attack = goals.attack(ship, weapon, gunner.sheet, 1)
    deed = Deed(
        f"strafe-{post}-{number}",
        _("Fire"),
        partial(strafe, port, ship, gunner, weapon),
        by=gunner.id,
        fields=ASKED,
        odds=attack.odds(),
        detail=(attack.working, dice),
        barred=None if ship.hull.vitality else _("The ship is out of action"),
    )
    return Row(Term(weapon.name), dice, gunner.named, deeds=(deed,))


def section(port: Port, ship: Ship) -> Section:
    rows = tuple(
        row(port, ship, post, number, weapon)
        for post, weapons in guns(ship.blueprint).items()
        for number, weapon in enumerate(weapons)
    )
    return Section(_("Fire on a lesser target"), rows=rows)
