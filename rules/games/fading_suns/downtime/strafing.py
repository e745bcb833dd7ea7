"""A ship's gun turned on a person or a thing that has no place on the board."""

from msgspec.structs import replace

from rules.core.events import GM, Note, Roll
from rules.core.text import Param, Term, _, counted, phrase
from rules.engine.fields import Field, Number, Pick, Words
from rules.engine.pages import Row, Section
from rules.games.fading_suns.mechanics import crews, damage, goals
from rules.games.fading_suns.mechanics.blueprint import guns, posts
from rules.games.fading_suns.mechanics.orders import summary
from rules.games.fading_suns.mechanics.ranges import RANGE_NAMES
from rules.games.fading_suns.mechanics.shots import burst
from rules.games.fading_suns.state import (
    APART,
    HIGHEST_CODE,
    LESSER,
    MOST_ACTIONS,
    SHORT,
    Orders,
    Play,
    Scene,
    Ship,
    Weapon,
    action,
)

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


@action("strafe", _("Fire"))
def strafe(
    play: Play,
    uid: str,
    by: str,
    weapon: Weapon,
    target: str,
    shots: int,
    range: int,
    armour: int,
    dodge: int,
) -> None:
    ship, gunner, dice = play.scene.ships[uid], play.scene.people[by], play.dice
    names: dict[str, Param] = {"actor": gunner.named, "ship": ship.named, "target": target}
    crew = crews.at_post(play.scene, gunner, ship, gunner.berths[uid])
    blow = damage.blow(ship, weapon, range, LESSER)
    for attack, again in burst(play, crew, goals.attack(crew, weapon, shots), shots):
        hit = attack.roll(play, gunner.id)
        working: list[Roll | Note] = [hit, attack.note(ship, again)]
        left, text = hit.total, MISSES(**names)
        if hit.success and dodge:
            dodged = goals.charted(dodge, False, dice.roll(1, 20, GM)[0])
            working.append(replace(dodged, label=DODGE))
            left, text, dodge = left - dodged.total, DODGED(**names), 0
        if left > 0:
            wounds = blow.roll(min(left, goals.effect_dice(hit)), dice, gunner.id, ship.id)
            rolled, stopped = damage.scoring(dice, armour, GM)
            working += [wounds, Roll(rolled, stopped, label=ARMOUR)] if rolled else [wounds]
            text = WOUNDS(**names, count=max(0, wounds.total - stopped))
        play.tell(text, *working)


def row(scene: Scene, ship: Ship, post: str, number: int, weapon: Weapon) -> Row:
    blow = damage.blow(ship, weapon, SHORT, LESSER)
    dice = _("Damage dice: {parts}", parts=blow.parts(0))
    gunner = next(
        (each for each in scene.people.values() if each.berths.get(ship.id) == post), None
    )
    if not gunner:
        empty = _("It needs someone at this post: {post}", post=posts(ship.blueprint)[post].label)
        return Row(Term(weapon.name), dice, empty)
    crew = crews.at_post(scene, gunner, ship, post)
    attack = goals.attack(crew, weapon, 1).swayed(crews.sways(scene, crew))
    offer = strafe.button(
        ship.id,
        key=f"strafe-{post}-{number}",
        inputs={"by": gunner.id, "weapon": weapon},
        by=gunner.id,
        fields=ASKED,
        odds=attack.odds(),
        detail=(attack.working, dice),
        barred=None if ship.hull.vitality else _("The ship is out of action"),
    )
    return Row(Term(weapon.name), dice, gunner.named, offers=(offer,))


def section(scene: Scene, ship: Ship) -> Section:
    rows = tuple(
        row(scene, ship, post, number, weapon)
        for post, weapons in guns(ship.blueprint).items()
        for number, weapon in enumerate(weapons)
    )
    return Section(_("Fire on a lesser target"), rows=rows)
