"""The people with names. None of them dies without the GM's word."""

from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns import access
from campaigns.log.news import News
from campaigns.log.write import Operation, gm_operation, operation
from enclave import settlement
from enclave.models import Building, Enclave, Resident
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, Term, _, phrase
from rules.enclave.state import DAMAGED
from world import articles, links
from world.models import Article, key_of

MOST_RESIDENTS = 300
ARRIVES = phrase("resident.added", "{name} is now known in {enclave}")
CHANGED = phrase("resident.changed", "{who} changes what is known of {name}")
LEAVES_POST = phrase("resident.no_post", "{subject} no longer holds a post")
WORKS = {
    True: phrase("resident.works", "{subject} now works at: {building}"),
    False: phrase("resident.idle", "{subject} no longer works in a building"),
}
RANKS = {
    "background": phrase("resident.rank.background", "{who} moves {subject} to the background"),
    "extra": phrase("resident.rank.extra", "{who} makes {subject} an extra"),
    "cast": phrase("resident.rank.cast", "{who} makes {subject} one of the cast"),
}
TAKES_POST = phrase("resident.post", "{name} takes a post: {post}")
# Only older logs have it.
DIES = phrase("resident.dies", "{name} has died")
REMOVED = phrase("resident.removed", "{who} takes {name} off the list of residents")
NOBODY_DIED = phrase("resident.nobody_died", "Nobody named was among those lost")
NOBODY_NEW = phrase("resident.nobody_new", "The newcomers stay in the background")


def checked(op: Operation, values: dict[str, Any]) -> dict[str, Any]:
    if not op.member.is_gm and (values.get("rank") == Resident.Rank.CAST or "alive" in values):
        raise PermissionDenied
    if "building" in values:
        uid = values["building"]
        return values | {"building": access.fetch(op, Building, uid) if uid else None}
    return values


def person_called(op: Operation, name: str) -> Article:
    """Someone whom the world has already, or a new entry that everyone knows."""
    known = links.Directory(op.campaign, [key_of(name)], ()).known(op.member, name)
    people = (e for e in known if isinstance(e, Article) and e.kind == Article.Kind.PERSON)
    person: Article | None = links.closest(people, name)
    if not person:
        values = {"audience": EVERYONE, "open_to_edit": True}
        return articles.create(op, kind=Article.Kind.PERSON, title=name, **values)
    if lives_here(person):
        raise Refusal(_("{name} lives here already.", name=person.named), "name")
    return person


def lives_here(person: Article) -> bool:
    return Resident.standing(person.campaign).filter(person=person).exists()


def ranked(op: Operation, person: Article, values: dict[str, Any]) -> None:
    if values.get("rank") == Resident.Rank.CAST:
        op.update(person, open_to_edit=False, author=None)


def posted(op: Operation, resident: Resident) -> None:
    if resident.post:
        text = TAKES_POST(name=resident.person.named, post=resident.post)
        op.tell(text, audience=resident.person.audience)


@operation
def add(op: Operation, /, name: str, **values: Any) -> str:
    return take_in(op, settlement.working_on(op), name, **checked(op, values))


def take_in(op: Operation, enclave: Enclave, /, name: str, **values: Any) -> str:
    if Resident.listed(op.campaign).count() >= MOST_RESIDENTS:
        raise Refusal(_("An enclave names at most {most} residents.", most=MOST_RESIDENTS))
    person = person_called(op, name)
    ranked(op, person, values)
    resident = op.create(Resident, enclave=enclave, person=person, **values)
    if op.member.is_gm:
        op.update(enclave, grown=False)
    op.tell(ARRIVES(name=person.named, enclave=enclave.named), audience=person.audience)
    posted(op, resident)
    return resident.uid


@operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    enclave, resident = settlement.working_on(op), access.editable(op, Resident, uid)
    person, changed = resident.person, checked(op, changed)
    if (alive := changed.pop("alive", resident.alive)) != resident.alive:
        articles.change(op, person, status="" if alive else Article.Status.DEAD)
        op.update(enclave, bereaved=alive and enclave.bereaved)
    ranked(op, person, changed)
    news = News(op, resident, changed, person.audience, person.named)
    building = resident.building
    news.say("post", {True: TAKES_POST, False: LEAVES_POST}, name=person.named, post=resident.post)
    news.say("building", WORKS, building=building and Term(building.name))
    news.say("rank", RANKS)
    news.rest(CHANGED(who=op.who, name=person.named))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    """Their entry stays."""
    settlement.working_on(op)
    op.archive(resident := access.fetch(op, Resident, uid))
    op.tell(REMOVED(who=op.who, name=resident.person.named), audience=resident.person.audience)


@gm_operation
def dismiss(op: Operation, death: bool) -> None:
    """The GM turns down the offer of a death, or of a newcomer."""
    op.update(settlement.working_on(op), **{"bereaved" if death else "grown": False})
    if op.touched:
        op.tell(NOBODY_DIED() if death else NOBODY_NEW(), audience=GM)


def at_risk(enclave: Enclave, residents: list[Resident]) -> Resident | None:
    """Someone from a damaged building if there is one, and the cast last."""
    living = [each for each in residents if each.alive]
    struck = [each for each in living if each.building and each.building.condition == DAMAGED]
    exposed = struck or [each for each in living if each.rank != Resident.Rank.CAST] or living
    return exposed[enclave.state.population % len(exposed)] if exposed else None
