"""A person's entry and their sheet are one record: the same name, face and fate."""

from typing import Any, TypeVar

from campaigns.art.addresses import seed_of
from campaigns.log.write import Operation
from campaigns.models import Character, Member
from rules.core.events import EVERYONE, GM
from world.models import Article

R = TypeVar("R", Article, Character)

LONGEST_NAME = 80


def entry_of(character: Character) -> Article | None:
    return Article.standing(character.campaign).filter(sheet=character).first()


def known_sheet(article: Article, member: Member) -> Character | None:
    """One that goes by another name is a disguise, which only the GM sees through."""
    sheet = article.sheet
    return sheet if sheet and (member.is_gm or sheet.name == article.title[:LONGEST_NAME]) else None


def shared_look(article: Article) -> str:
    """The sheet of an entry that some do not know may be a disguise, and has a face of its own."""
    return seed_of(article.uid) if article.audience == EVERYONE else ""


def to_the_sheet(op: Operation, article: Article, sheet: Character, changed: set[str]) -> None:
    """What the players have seen of a sheet does not follow an entry that some do not know."""
    if article.audience == EVERYONE or sheet.secret or sheet.offstage:
        if changed & {"title", "audience"}:
            op.update(sheet, name=article.title[:LONGEST_NAME])
        if "picture" in changed or (article.picture and "audience" in changed):
            op.update(sheet, picture=article.picture)
        if "audience" in changed:
            op.update(sheet, look=sheet.look or shared_look(article))
    dead = article.status == Article.Status.DEAD
    if "status" in changed and dead != (sheet.status == Character.Status.DEAD):
        op.update(sheet, status=Character.Status.DEAD if dead else Character.Status.ACTIVE)


def to_the_entry(op: Operation, sheet: Character, before: dict[str, Any]) -> None:
    """What differed stays apart, and what the players cannot see yet waits until they can."""
    article = entry_of(sheet)
    if not article or ((sheet.secret or sheet.offstage) and article.audience != GM):
        return
    if before.get("name") == article.title[:LONGEST_NAME]:
        op.update(article, title=sheet.name)
    if before.get("picture") == article.picture:
        op.update(article, picture=sheet.picture)
    dead = sheet.status == Character.Status.DEAD
    if dead != (article.status == Article.Status.DEAD) and before.keys() - {"name", "picture"}:
        op.update(article, status=Article.Status.DEAD * dead)


def changed(op: Operation, model: type[R], *names: str) -> list[tuple[R, dict[str, Any]]]:
    """The rows with any of these fields changed, and what those held before."""
    found: dict[str, dict[str, Any]] = {}
    for each in op.changes:
        if each.before and each.path[0] in names:
            found.setdefault(each.row, {}).setdefault(each.path[0], each.before[0])
    return [(row, found[uid]) for uid in found if isinstance(row := op.changed[uid], model)]


def follow_entries(op: Operation) -> None:
    for article, before in changed(op, Article, "title", "picture", "status", "audience"):
        if article.sheet and not article.sheet.archived:
            to_the_sheet(op, article, article.sheet, {*before})


def disguise(op: Operation, sheet: Character) -> None:
    """Under another name, their entry's drawn face would give them away."""
    article = entry_of(sheet) if sheet.look else None
    if (
        article
        and sheet.name != article.title[:LONGEST_NAME]
        and sheet.look == seed_of(article.uid)
    ):
        op.update(sheet, look="")


def follow_sheets(op: Operation) -> None:
    for sheet, before in changed(op, Character, "name", "picture", "status", "secret", "offstage"):
        to_the_entry(op, sheet, before)
        if "name" in before:
            disguise(op, sheet)
    # They may have died while their entry was removed.
    for row in op.restored:
        if isinstance(row, Article) and row.sheet and not row.sheet.archived:
            to_the_entry(op, row.sheet, {"status": None})
