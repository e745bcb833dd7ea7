"""Hit points, dying and radiation."""

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.scene import PARTY
from rules.core.text import counted, phrase, shipped
from rules.games.tiny_d6.mechanics import library
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Test, effects, saving
from rules.games.tiny_d6.state import Character, Play, Sheet, in_order, next_key, without
from rules.games.tiny_d6.state.things import Trait

GRAVE_WOUND = Trait(id="grave-wound", name=shipped("Grave wound"), effect="less-hp")

HP = phrase("tiny.hp", "hit points {before} → {after}")
DOWN = phrase("tiny.down", "{who} is out")
DYING = phrase("tiny.dying", "{who} is down and dying, with a grave wound")
DIES = phrase("tiny.dies", "{who} dies")
RISES = phrase("tiny.rises", "{who} comes round")
SINKS = phrase("tiny.sinks", "{who} does not come round")
FAILED_ONCE = phrase("tiny.failed_once", "the last save failed")
HELPS = phrase("tiny.helps", "{who} brings {patient} round")
NO_HELP = phrase("tiny.no_help", "{who} cannot bring {patient} round")
RESISTS = phrase("tiny.radiation.resists", "{who} shrugs off the radiation")
IRRADIATED = phrase("tiny.radiation.taken", "{who} takes radiation")
RADIATION = phrase("tiny.radiation", "radiation {before} → {after}")
MUTATES = phrase("tiny.mutates", "{who} mutates: {mutation}")
REVERTS = phrase("tiny.reverts", "{who} loses a mutation: {mutation}")
DOOMED = counted(
    "tiny.doomed",
    "{who} will die in {count} day unless fully cured",
    "{who} will die in {count} days unless fully cured",
)
SPARED = phrase("tiny.spared", "{who} is out of danger")


def max_hp(sheet: Sheet) -> int:
    held = effects(sheet)
    return max(1, sheet.base_hp + held.count("more-hp") - held.count("less-hp"))


def within_maximum(sheet: Sheet) -> Sheet:
    return replace(sheet, hp=min(sheet.hp, max_hp(sheet)))


def gets_saves(person: Character) -> bool:
    return person.side == PARTY and person.sheet.rank != "background"


def dying(person: Character) -> bool:
    return not person.sheet.hp and not person.dead and gets_saves(person)


def set_hp(play: Play, uid: str, hp: int) -> Note:
    before = play.sheet(uid)
    after = max(0, min(hp, max_hp(before)))
    play.sheet(uid, hp=after, failed_saves=0 if after else before.failed_saves)
    return Note(HP(before=before.hp, after=after), play.audience(uid))


def heal(play: Play, uid: str, amount: int) -> Note:
    return set_hp(play, uid, play.sheet(uid).hp + amount)


def die(play: Play, uid: str) -> None:
    play.sheet(uid, hp=0, doom=0, failed_saves=0)
    play.person(uid, dead=True)
    play.tell(DIES(who=play.name(uid)))


def after_harm(play: Play, before: Character) -> None:
    """Call it once the blow has been told, with the person as they were before it."""
    uid = before.id
    if dying(before):
        die(play, uid)
    elif before.sheet.hp and not play.sheet(uid).hp:
        if gets_saves(before):
            wounds = play.sheet(uid).wounds
            play.sheet(uid, wounds={**wounds, next_key(wounds): GRAVE_WOUND})
        play.tell((DYING if gets_saves(before) else DOWN)(who=before.named))
        reconcile(play, uid)


def death_save(person: Character) -> Test:
    test = saving(person, "save")
    return test.plus(DISADVANTAGE if person.sheet.failed_saves else "", FAILED_ONCE())


def cling_to_life(play: Play, uid: str) -> None:
    rolled = death_save(play.scene.people[uid]).roll(play)
    if rolled.success:
        play.tell(RISES(who=play.name(uid)), *rolled.working, heal(play, uid, 1))
        return
    play.tell(SINKS(who=play.name(uid)), *rolled.working)
    if play.sheet(uid, failed_saves=play.sheet(uid).failed_saves + 1).failed_saves > 1:
        die(play, uid)


def first_aid(helper: Character) -> Test:
    return saving(helper, "save", "medicine")


def bring_round(play: Play, test: Test, patient: str) -> None:
    rolled = test.roll(play)
    names = {"who": play.name(test.by), "patient": play.name(patient)}
    if rolled.success:
        play.tell(HELPS(**names), *rolled.working, heal(play, patient, 1))
    else:
        play.tell(NO_HELP(**names), *rolled.working)


def radiation_save(person: Character) -> Test:
    return saving(person, "save", "radiation")


def expose(play: Play, uid: str) -> None:
    rolled = radiation_save(play.scene.people[uid]).roll(play)
    if rolled.success:
        play.tell(RESISTS(who=play.name(uid)), *rolled.working)
    else:
        play.tell(IRRADIATED(who=play.name(uid)), *rolled.working, irradiate(play, uid, 1))
        reconcile(play, uid)


def irradiate(play: Play, uid: str, amount: int) -> Note:
    before = play.sheet(uid).radiation
    after = play.sheet(uid, radiation=max(0, before + amount)).radiation
    return Note(RADIATION(before=before, after=after), play.audience(uid))


def reconcile(play: Play, uid: str) -> None:
    """Mutations, the countdown and the hit points follow from radiation and the maximum."""
    who, audience = play.name(uid), play.audience(uid)
    earned = play.sheet(uid).radiation // 2
    due = earned - play.sheet(uid, spared=min(play.sheet(uid).spared, earned)).spared
    while len((sheet := play.sheet(uid)).mutations) > due:
        key, lost = in_order(sheet.mutations)[-1]
        play.sheet(uid, mutations=without(sheet.mutations, key))
        play.tell(REVERTS(who=who, mutation=lost.term), audience=audience)
    while len((sheet := play.sheet(uid)).mutations) < due:
        every = list(library.mutations(play.scene.setting.world).values())
        unheld = [each for each in every if each not in sheet.mutations.values()] or every
        roll = play.one_die(len(unheld), uid)
        mutation = unheld[roll.total - 1]
        play.sheet(uid, mutations={**sheet.mutations, next_key(sheet.mutations): mutation})
        play.tell(MUTATES(who=who, mutation=mutation.term), roll, audience=audience)

    sheet = play.sheet(uid, hp=min(sheet.hp, max_hp(sheet)))
    if sheet.doom and not sheet.radiation:
        play.sheet(uid, doom=0)
        play.tell(SPARED(who=who), audience=audience)
    elif sheet.radiation >= max_hp(sheet) and not sheet.doom and not play.scene.people[uid].dead:
        roll = play.one_die(6, uid)
        play.sheet(uid, doom=24 * roll.total)
        play.tell(DOOMED(who=who, count=roll.total), roll, audience=audience)
