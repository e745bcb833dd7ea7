"""What the GM sets in a fight: a chase, a quarrel, an order, an explosion, a table's row."""

from functools import partial

from msgspec.structs import asdict, replace

from rules.core.events import GM, Event
from rules.core.scene import ENEMY, PARTY
from rules.core.text import _, counted, phrase
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import DiceAmount, Flag, Number, Pick
from rules.games.starships_d20.blueprint import PLANET_BREAKER, bombs
from rules.games.starships_d20.destruction import FATE_NAMES
from rules.games.starships_d20.space import ASTRAY
from rules.games.starships_d20.state import (
    ESCAPE,
    PURSUIT,
    Battle,
    Chase,
    fighting,
    fleet,
    with_bearing,
)
from rules.legacy.deeds import Deed, Done, Values

CHASES = {
    ESCAPE: counted(
        "d20.chase.escape",
        "A chase begins: {count} success to get away",
        "A chase begins: {count} successes to get away",
    ),
    PURSUIT: counted(
        "d20.chase.pursuit",
        "A chase begins: {count} success to catch them",
        "A chase begins: {count} successes to catch them",
    ),
}
CHASE_OFF = phrase("d20.chase.off", "The chase is off, and the fight goes on")
TURNS = phrase("d20.rivals.turns", "{ship} turns on the rest of the party")
REJOINS = phrase("d20.rivals.rejoins", "{ship} sides with the party again")
FREES = phrase("d20.weapons.free", "Enemies may use their heavy weapons unbidden")
HOLDS = phrase("d20.weapons.held", "Enemies keep their heavy weapons for the GM's word")
IGNITES = phrase("d20.explosion.starts", "A chain explosion starts in {ship}: {damage} a round")
FIXES = phrase("d20.table.fixed", "The GM settles how the tables will fall")
ROLLED = phrase("d20.table.rolled", "roll it")()

CHASE_FIELDS = (
    Pick(
        "goal", _("The party wants to"), ((ESCAPE, _("get away")), (PURSUIT, _("catch the enemy")))
    ),
    Number("successes", _("Successes needed"), 3, least=1, most=12),
)
TABLE_FIELDS = (
    Pick(
        "fate", phrase("d20.table.fate", "Destruction table")(), (("", ROLLED), *FATE_NAMES.items())
    ),
    Pick(
        "deviation",
        phrase("d20.table.deviation", "Deviation table")(),
        (("", ROLLED), *ASTRAY.items()),
    ),
)


def set_chase(battle: Battle, values: Values, dice: Dice) -> Done:
    """With no values, it calls the chase off."""
    chase = Chase(**values) if values else None
    fresh = {
        uid: replace(place, lead=0, helped=False, hindered=False, flight=0)
        for uid, place in battle.fight.bearings.items()
    }
    text = CHASES[chase.goal](count=chase.successes) if chase else CHASE_OFF()
    return Done(
        battle.with_fight(replace(battle.fight, chase=chase, bearings=fresh)), [Event(text)]
    )


def set_rivals(battle: Battle, values: Values, dice: Dice) -> Done:
    party, before = fleet(battle, PARTY), battle.fight.rivals
    rivals = tuple(each.id for each in party if values.get(each.id, each.id in before))
    if len(rivals) == len(party):
        # All on the other side is all on one side.
        rivals = ()
    events = [
        Event((TURNS if each.id in rivals else REJOINS)(ship=each.named))
        for each in party
        if (each.id in rivals) != (each.id in before)
    ]
    return Done(battle.with_fight(replace(battle.fight, rivals=rivals)), events)


def free_weapons(battle: Battle, values: Values, dice: Dice) -> Done:
    """Or holds them again."""
    free = not battle.fight.weapons_free
    event = Event(FREES() if free else HOLDS(), audience=GM)
    return Done(battle.with_fight(replace(battle.fight, weapons_free=free)), [event])


def standing_order(battle: Battle) -> list[Deed]:
    designs, run = [each.blueprint for each in fleet(battle, ENEMY)], partial(free_weapons, battle)
    if battle.fight.weapons_free:
        return [Deed("hold-weapons", _("Hold heavy weapons"), run)]
    if not any(bombs(each) or each.ability == PLANET_BREAKER for each in designs):
        return []
    detail = _("Enemies then use bombs and the planet-breaker by default, and in forecasts.")
    return [Deed("free-weapons", _("Free heavy weapons"), run, detail=(detail,))]


def ignite(battle: Battle, values: Values, dice: Dice) -> Done:
    ship, damage = battle.ships[values["ship"]], values["damage"]
    event = Event(IGNITES(ship=ship.named, damage=damage))
    return Done(with_bearing(battle, ship, burning=damage), [event])


def fix_tables(battle: Battle, values: Values, dice: Dice) -> Done:
    fight = replace(battle.fight, **values)
    notes = edits.notes(TABLE_FIELDS, asdict(battle.fight), asdict(fight))
    return Done(battle.with_fight(fight), [Event(FIXES(), tuple(notes), GM)] if notes else [])


def deeds(battle: Battle) -> list[Deed]:
    fight, party = battle.fight, fleet(battle, PARTY)
    if fight.chase:
        found = [Deed("end-chase", _("Call the chase off"), partial(set_chase, battle))]
    else:
        detail = (_("Pilots fly the chase instead of manoeuvring. All else goes on."),)
        found = [
            Deed(
                "chase",
                _("Start a chase"),
                partial(set_chase, battle),
                fields=CHASE_FIELDS,
                detail=detail,
            )
        ]
    if len(party) > 1:
        found.append(
            Deed(
                "rivals",
                _("Set ship against ship"),
                partial(set_rivals, battle),
                fields=tuple(Flag(each.id, _("{ship}", ship=each.named)) for each in party),
                shown={each.id: each.id in fight.rivals for each in party},
                detail=(
                    _("Ticked ships fight the rest of the party, and their shots are opposed."),
                ),
            )
        )
    afloat = tuple(
        (each.id, each.named) for each in battle.ships.values() if fighting(battle, each)
    )
    # A ship has no bearing until her opening scan, and one given sooner would skip it.
    if fight.bearings and afloat:
        found.append(
            Deed(
                "explosion",
                _("Chain explosion"),
                partial(ignite, battle),
                fields=(Pick("ship", _("Ship"), afloat), DiceAmount("damage", _("Damage a round"))),
                detail=(_("It eats structure each round until someone spends an action on it."),),
            )
        )
    tables = Deed(
        "tables",
        _("Pick a table's row"),
        partial(fix_tables, battle),
        fields=TABLE_FIELDS,
        shown={"fate": fight.fate, "deviation": fight.deviation},
        detail=(_("It stands in for the roll for the rest of this fight."),),
        quiet=True,
    )
    return [*found, *standing_order(battle), tables]
