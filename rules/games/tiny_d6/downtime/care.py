"""Rest, treatment and curing a condition."""

from collections.abc import Iterator
from functools import partial

from rules.core.display import Badge
from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.engine.actions import Offer
from rules.engine.pages import Row, Section
from rules.games.tiny_d6.downtime import overrides
from rules.games.tiny_d6.downtime.buttons import party, row_of
from rules.games.tiny_d6.mechanics import gear, health, machines, medicine
from rules.games.tiny_d6.mechanics.rolls import Test, having, saving
from rules.games.tiny_d6.state import Character, Play, Scene, action, forms, in_order

RESTS = phrase("tiny.rests", "{who} rests")
SHAKES_OFF = phrase("tiny.cure", "{who} rests, and recovers from {condition}")
LINGERS = phrase("tiny.cure.fails", "{who} rests, and does not recover from {condition}")


DEATH = _("A second failure is death")
cling = action("cling", _("Cling to life"), own=True, detail=DEATH)(health.cling_to_life)
expose = action("expose", _("Save against radiation"), own=True, minor=True)(health.expose)


def rest_heals(scene: Scene, person: Character) -> int:
    sheet, general = person.sheet, scene.options.healing == "general"
    if general and sheet.rest == "long":
        return health.max_hp(sheet)
    return 1 + having(sheet, "sound-sleeper") + (sheet.comfort if general else 0)


@action("rest", own=True)
def rest(play: Play, uid: str) -> None:
    note = health.heal(play, uid, rest_heals(play.scene, play.scene.people[uid]))
    play.sheet(uid, rest="", comfort=0)
    play.tell(RESTS(who=play.name(uid)), note)


def recovery(person: Character, condition: str) -> Test:
    if condition == medicine.RADIATION:
        return health.radiation_save(person)
    return saving(person, "save")


@action("cure", _("Rest to cure it"), own=True)
def cure(play: Play, uid: str, condition: str) -> None:
    person = play.scene.people[uid]
    rolled = recovery(person, condition).roll(play)
    play.sheet(uid, rest="", comfort=0)
    notes = medicine.lift(play, uid, condition) if rolled.success else ()
    wording = SHAKES_OFF if rolled.success else LINGERS
    name = medicine.conditions(person)[condition]
    play.tell(wording(who=person.named, condition=name), *rolled.working, *notes)


def has_bay(scene: Scene) -> bool:
    setting, aboard = scene.setting, machines.providing(scene, "medical-bay")
    return bool(aboard or setting.stores.get("medical-bay") or setting.world.medical_bay)


def unsupplied(scene: Scene, healer: Character) -> Text | None:
    supplied = has_bay(scene) or gear.find(healer.sheet, "medkit")
    return None if supplied else _("Treatment takes a medical kit or a medical bay.")


@action("bring-round", _("Bring round"), stem="help", own=True)
def bring_round(play: Play, uid: str, patient: str) -> None:
    health.bring_round(play, health.first_aid(play.scene.people[uid]), patient)


@action("tend", stem="treat", own=True)
def tend(play: Play, uid: str, patient: str, heals: int = 1, condition: str = "") -> None:
    bay = has_bay(play.scene)
    test = medicine.treatment(play.scene.people[uid], bay) if condition else None
    medicine.treat(play, uid, patient, bay, heals, test, condition)


def tending(scene: Scene, healer: Character, patient: Character) -> Iterator[Offer]:
    """What is barred is not drawn: its row or its section says why, once."""
    ids, bays = {"patient": patient.id}, machines.providing(scene, "medical-bay")
    barred = unsupplied(scene, healer) or medicine.treated_lately(scene, patient)
    button = partial(tend.button, healer.id, barred=barred, minor=bool(barred))
    if health.dying(patient):
        yield bring_round.button(healer.id, ids=ids, urgent=True, **health.first_aid(healer).terms)
    if patient.sheet.hp < health.max_hp(patient.sheet):
        heals = 1 + any(healer.berths.get(each) == machines.DOCTOR for each in bays)
        yield button(_("Treat: +{hp} HP", hp=heals), ids=ids, inputs={"heals": heals})
    for key, name in medicine.conditions(patient).items():
        label = _("Cure {condition}", condition=name)
        test = medicine.treatment(healer, has_bay(scene))
        yield button(label, ids=ids | {"condition": key}, **test.terms)


def treating(scene: Scene, healer: Character) -> list[Section]:
    if not healer.sheet.hp or healer.side != PARTY:
        return []
    lack, rows = unsupplied(scene, healer), []
    undrawn: tuple[Offer, ...] = ()
    for each in party(scene):
        offers = tuple(tending(scene, healer, each))
        if lack and all(one.barred for one in offers):
            undrawn += offers
        elif offers:
            hp = Badge(_("HP {now}/{full}", now=each.sheet.hp, full=health.max_hp(each.sheet)))
            why_not = lack or medicine.treated_lately(scene, each)
            rows.append(Row(each.named, "", why_not or "", (hp,), offers))
    found = Section(_("Treat someone"), rows=tuple(rows), offers=undrawn, empty=lack)
    return [found] if rows or undrawn else []


def section(scene: Scene, person: Character) -> Section:
    uid, sheet, most = person.id, person.sheet, health.max_hp(person.sheet)
    unrested = None if sheet.rest else _("The GM has not granted a rest")
    barred = _("Only at full hit points") if sheet.hp < most else unrested
    cures = {
        key: cure.button(uid, ids={"condition": key}, barred=barred, **recovery(person, key).terms)
        for key in medicine.conditions(person)
    }
    wound, mutation = (Badge(_("Wound"), "bad"),), (Badge(_("Mutation"), "warn"),)
    rows = [
        row_of(
            scene.setting.world,
            each,
            cures[key],
            overrides.removal(uid, "wounds", key),
            badges=wound,
        )
        for key, each in in_order(sheet.wounds)
    ]
    if sheet.radiation:
        label = _("Radiation {points}", points=sheet.radiation)
        text = _("A mutation for every 2 points. At {most}, it kills within days.", most=most)
        rows.append(Row(label, text, offers=(cures[medicine.RADIATION],)))
    for key, each in in_order(sheet.mutations):
        rows.append(
            row_of(
                scene.setting.world,
                each,
                *overrides.on_mutation(scene, person, key),
                badges=mutation,
            )
        )

    offers = []
    if health.dying(person):
        offers.append(cling.button(uid, urgent=True, **health.death_save(person).terms))
    elif sheet.hp < most:
        label = _("Rest: +{hp} HP", hp=min(rest_heals(scene, person), most - sheet.hp))
        offers.append(rest.button(uid, label, barred=unrested, urgent=not unrested))
    offers += [
        expose.button(uid, **health.radiation_save(person).terms),
        overrides.wound.button(uid, fields=forms.in_play(forms.TRAIT, scene.setting.world)),
        overrides.set_figures.button(
            uid, fields=overrides.FIGURES, initial=overrides.figures_of(person)
        ),
    ]
    empty = _("No wounds and no radiation.")
    return Section(_("Health"), rows=tuple(rows), offers=tuple(offers), empty=empty)
