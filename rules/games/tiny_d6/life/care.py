"""Rest, treatment and curing a condition."""

from functools import partial

from rules.core.display import Badge
from rules.core.events import Note
from rules.core.scene import PARTY
from rules.core.text import Param, Text, _, phrase
from rules.games.tiny_d6 import gear, health, machines
from rules.games.tiny_d6.life import overrides
from rules.games.tiny_d6.life.buttons import deed, party, row_of
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test, having, saving, trying
from rules.games.tiny_d6.state import Character, Table, in_order, without
from rules.legacy.deeds import Deed, Row, Section

RADIATION = "radiation"
RESTS = phrase("tiny.rests", "{who} rests")
SHAKES_OFF = phrase("tiny.cure", "{who} rests, and recovers from {condition}")
LINGERS = phrase("tiny.cure.fails", "{who} rests, and does not recover from {condition}")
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


def rest_heals(table: Table, person: Character) -> int:
    sheet, general = person.sheet, table.options.healing == "general"
    if general and sheet.rest == "long":
        return health.max_hp(sheet)
    return 1 + having(sheet, "sound-sleeper") + (sheet.comfort if general else 0)


def rest(play: Play, uid: str) -> None:
    note = health.heal(play, uid, rest_heals(play.scene, play.scene.people[uid]))
    play.sheet(uid, rest="", comfort=0)
    play.tell(RESTS(who=play.name(uid)), note)


def recovery(person: Character, condition: str) -> Test:
    return saving(person.sheet, person.id, "save", *([RADIATION] if condition == RADIATION else []))


def cure(play: Play, uid: str, condition: str) -> None:
    person = play.scene.people[uid]
    rolled = play.roll(recovery(person, condition))
    play.sheet(uid, rest="", comfort=0)
    notes = lift(play, uid, condition) if rolled.success else ()
    wording = SHAKES_OFF if rolled.success else LINGERS
    play.tell(
        wording(who=person.named, condition=conditions(person)[condition]), *rolled.working, *notes
    )


def treatment(healer: Character) -> Test:
    return trying(healer.sheet, healer.id, "medicine")


def treated_lately(table: Table, patient: Character) -> Text | None:
    return (
        _("Already treated this hour") if patient.sheet.treated_at == table.setting.hour else None
    )


def treatable(table: Table, patient: Character) -> bool:
    return patient.sheet.hp < health.max_hp(patient.sheet) and not treated_lately(table, patient)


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
    rolled = play.roll(test) if test else None
    working = rolled.working if rolled else ()
    play.sheet(patient, treated_at=play.scene.setting.hour)
    if not bay and (kit := gear.find(play.sheet(healer), "medkit")):
        working += gear.spend_use(play, healer, kit)
    if rolled and not rolled.success:
        play.tell(IN_VAIN(**names), *working)
    elif condition:
        name = conditions(play.scene.people[patient])[condition]
        play.tell(CURES(**names, condition=name), *working, *lift(play, patient, condition))
    else:
        play.tell(TREATS(**names), *working, health.heal(play, patient, heals))
    for each in dict.fromkeys((healer, patient)):
        health.reconcile(play, each)


def bays(table: Table) -> list[str]:
    return [
        each.id
        for each in table.ships.values()
        if each.side == PARTY
        and not each.hidden
        and not machines.unfit(each)
        and machines.fitted(each.hull, "medical-bay")
    ]


def has_bay(table: Table) -> bool:
    setting = table.setting
    return bool(bays(table) or setting.stores.get("medical-bay") or setting.world.medical_bay)


def unsupplied(table: Table, healer: Character) -> Text | None:
    supplied = has_bay(table) or gear.find(healer.sheet, "medkit")
    return None if supplied else _("Treatment takes a medical kit or a medical bay.")


def tending(table: Table, healer: Character, patient: Character) -> list[Deed]:
    """What is barred is not drawn: its row or its section says why, once."""
    bay, found = has_bay(table), []
    doctor = any(healer.berths.get(each) == machines.DOCTOR for each in bays(table))
    barred = unsupplied(table, healer) or treated_lately(table, patient)
    button = partial(deed, table, by=healer.id)
    action = partial(treat, healer=healer.id, patient=patient.id, bay=bay)
    if health.dying(patient):
        helping = partial(health.bring_round, test=health.first_aid(healer), patient=patient.id)
        found.append(
            button(
                f"help-{patient.id}",
                _("Bring round"),
                helping,
                health.first_aid(healer),
                urgent=True,
            )
        )
    if patient.sheet.hp < health.max_hp(patient.sheet):
        label = _("Treat: +{hp} HP", hp=1 + doctor)
        found.append(
            button(
                f"treat-{patient.id}",
                label,
                partial(action, heals=1 + doctor),
                barred=barred,
                quiet=bool(barred),
            )
        )
    test = treatment(healer)
    for key, name in conditions(patient).items():
        curing = partial(action, test=test, condition=key)
        found.append(
            button(
                f"treat-{patient.id}-{key}",
                _("Cure {condition}", condition=name),
                curing,
                test,
                barred=barred,
                quiet=bool(barred),
            )
        )
    return found


def treating(table: Table, healer: Character) -> list[Section]:
    if not healer.sheet.hp or healer.side != PARTY:
        return []
    lack = unsupplied(table, healer)
    rows, undrawn = [], []
    for each in party(table):
        deeds = tending(table, healer, each)
        if lack and all(one.barred for one in deeds):
            undrawn += deeds
        elif deeds:
            hp = Badge(_("HP {now}/{full}", now=each.sheet.hp, full=health.max_hp(each.sheet)))
            rows.append(
                Row(each.named, "", lack or treated_lately(table, each) or "", (hp,), tuple(deeds))
            )
    found = Section(_("Treat someone"), rows=tuple(rows), deeds=tuple(undrawn), empty=lack)
    return [found] if rows or undrawn else []


def section(table: Table, person: Character) -> Section:
    uid, sheet = person.id, person.sheet
    button = partial(deed, table, by=uid)
    hurt = sheet.hp < health.max_hp(sheet)
    unrested = None if sheet.rest else _("The GM has not granted a rest")

    def curing(key: str) -> Deed:
        barred = _("Only at full hit points") if hurt else unrested
        return button(
            f"cure-{key}",
            _("Rest to cure it"),
            partial(cure, uid=uid, condition=key),
            recovery(person, key),
            barred=barred,
        )

    rows = [
        row_of(
            each,
            curing(key),
            overrides.removal(table, uid, "wounds", key),
            badges=(Badge(_("Wound"), "bad"),),
        )
        for key, each in in_order(sheet.wounds)
    ]
    if sheet.radiation:
        text = _(
            "A mutation for every 2 points. At {most}, it kills within days.",
            most=health.max_hp(sheet),
        )
        rows.append(
            Row(_("Radiation {points}", points=sheet.radiation), text, deeds=(curing(RADIATION),))
        )
    rows += [
        row_of(
            each, *overrides.on_mutation(table, person, key), badges=(Badge(_("Mutation"), "warn"),)
        )
        for key, each in in_order(sheet.mutations)
    ]

    deeds = []
    if health.dying(person):
        clinging = partial(health.cling_to_life, uid=uid)
        deeds.append(
            button(
                "cling",
                _("Cling to life"),
                clinging,
                health.death_save(person),
                detail=(_("A second failure is death"),),
                urgent=True,
            )
        )
    elif hurt:
        label = _(
            "Rest: +{hp} HP", hp=min(rest_heals(table, person), health.max_hp(sheet) - sheet.hp)
        )
        deeds.append(
            button("rest", label, partial(rest, uid=uid), barred=unrested, urgent=not unrested)
        )
    deeds.append(
        button(
            "expose",
            _("Save against radiation"),
            partial(health.expose, uid=uid),
            health.radiation_save(person),
            quiet=True,
        )
    )
    return Section(
        _("Health"),
        rows=tuple(rows),
        deeds=(*deeds, *overrides.on_health(table, person)),
        empty=_("No wounds and no radiation."),
    )
