"""Treatment, between fights or in a medical bay under fire."""

from rules.core.events import Note
from rules.core.text import Param, Text, _, phrase
from rules.games.tiny_d6.mechanics import gear, health
from rules.games.tiny_d6.mechanics.rolls import Test, trying
from rules.games.tiny_d6.state import Character, Play, Scene, in_order, without

RADIATION = "radiation"
A_POINT = phrase("tiny.cure.radiation", "a point of radiation")
TREATS = phrase("tiny.treats", "{who} treats {patient}")
CURES = phrase("tiny.treats.cures", "{who} rids {patient} of {condition}")
IN_VAIN = phrase("tiny.treats.fails", "{who} treats {patient} in vain")


def conditions(person: Character) -> dict[str, Param]:
    found: dict[str, Param] = {key: each.term for key, each in in_order(person.sheet.wounds)}
    return found | ({RADIATION: A_POINT()} if person.sheet.radiation else {})


def lift(play: Play, uid: str, condition: str) -> tuple[Note, ...]:
    if condition == RADIATION:
        return (health.irradiate(play, uid, -1),)
    play.sheet(uid, wounds=without(play.sheet(uid).wounds, condition))
    return ()


def treatment(healer: Character, bay: bool) -> Test:
    if not bay:
        return gear.working_with(healer, "medicine", "medkit")
    return trying(healer, "medicine")


def treated_lately(scene: Scene, patient: Character) -> Text | None:
    return (
        _("Already treated this hour") if patient.sheet.treated_at == scene.setting.hour else None
    )


def treatable(scene: Scene, patient: Character) -> bool:
    return patient.sheet.hp < health.max_hp(patient.sheet) and not treated_lately(scene, patient)


def treat(
    play: Play,
    healer: str,
    patient: str,
    bay: bool,
    heals: int = 1,
    test: Test | None = None,
    condition: str = "",
) -> None:
    """An hour's care needs no roll. Curing a condition does, and so does working under fire."""
    names = {"who": play.name(healer), "patient": play.name(patient)}
    rolled = test.roll(play) if test else None
    working = rolled.working if rolled else ()
    play.sheet(patient, treated_at=play.scene.setting.hour)
    if kit := None if bay else gear.find(play.sheet(healer), "medkit"):
        working += gear.spend_use(play, healer, kit)
    if rolled and not rolled.success:
        play.tell(IN_VAIN(**names), *working)
    elif condition:
        name = conditions(play.scene.people[patient])[condition]
        play.tell(CURES(**names, condition=name), *working, *lift(play, patient, condition))
    else:
        play.tell(TREATS(**names), *working, health.heal(play, patient, heals))
    if kit:
        gear.put_to_use(play, healer, kit)
    for each in dict.fromkeys((healer, patient)):
        health.reconcile(play, each)
