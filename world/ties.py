"""Ties between entries, and to characters and ships."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q

from campaigns import access
from campaigns.log.news import News
from campaigns.log.write import Operation, operation
from campaigns.models import Member
from rules.core.text import Param, Phrase, Refusal, _, phrase
from world import articles, audiences
from world.links import Directory
from world.models import Article, Pointer, Tie

P = TypeVar("P", bound=Pointer)

MOST_TIES = 200


class Wordings(NamedTuple):
    """For what can be done to a tie or a pin, whose {subject} is what it leads to."""

    adds: Phrase
    removes: Phrase
    reveals: Phrase
    hides: Phrase
    relabels: Phrase


TYING = Wordings(
    phrase("world.tie.adds", "{who} ties {entry} to {subject}"),
    phrase("world.tie.removes", "{who} unties {entry} from {subject}"),
    phrase("world.tie.reveals", "{who} reveals the tie between {entry} and {subject}"),
    phrase("world.tie.hides", "{who} hides the tie between {entry} and {subject}"),
    phrase("world.tie.relabels", "{who} rewrites the tie between {entry} and {subject}"),
)
# Only older logs have this.
phrase("world.ties", "{who} changes the ties of {entry}")


def called(op: Operation, target: str, label: str) -> Param:
    found = target and Directory(op.campaign, (), [target]).find(op.member, uid=target)
    return getattr(found, "named", None) or label or "…"


def tell(op: Operation, row: Pointer, wording: Phrase) -> None:
    text = wording(who=op.who, entry=row.article.named, subject=called(op, row.target, row.label))
    op.tell(text, audience=articles.own_audience(op))


def repoint(op: Operation, row: Pointer, values: dict[str, Any], wordings: Wordings) -> News:
    subject = called(op, values.get("target", row.target), values.get("label", row.label))
    was, news = row.audience, News(op, row, values, articles.own_audience(op), subject)
    wider = audiences.widened(was, row.audience) != was
    news.say("audience", wordings.reveals if wider else wordings.hides, entry=row.article.named)
    if news.covered("target", "label"):
        news.tell(wordings.relabels, entry=row.article.named)
    return news


def target_of(op: Operation, uid: str) -> Any:
    if not (found := Directory(op.campaign, (), [uid]).find(op.member, uid=uid)):
        raise Refusal(_("Pick something from the list."), "target")
    return found


def with_targets(pointers: Iterable[P], member: Member) -> Iterator[tuple[P, Any]]:
    """Those that the reader may see, at both ends."""
    seen = [each for each in pointers if each.visible_to(member)]
    if seen:
        directory = Directory(member.campaign, (), {each.target for each in seen})
    for each in seen:
        if (target := directory.find(member, uid=each.target)) or not each.target:
            yield each, target


def of(article: Article, member: Member) -> list[tuple[Tie, Any]]:
    """Its own, and those that lead to it."""
    either = Q(article=article) | Q(target=article.uid, article__campaign=article.campaign_id)
    ties = Tie.objects.filter(either, audiences.readable(member), archived=False).order_by()
    found = sorted(ties.select_related("article").defer("article__body"), key=lambda e: e.pk)
    return list(with_targets(found, member))[:MOST_TIES]


@operation
def tie(op: Operation, /, uid: str, tie: str = "", **values: Any) -> None:
    """`uid` is the entry's. With no `tie` it is a new one."""
    article = access.editable(op, Article, uid)
    if "target" in values and target_of(op, values["target"]).uid == uid:
        raise Refusal(_("An entry cannot be tied to itself."), "target")
    if "audience" in values:
        values["audience"] = articles.seated(op, values["audience"])
    if tie:
        repoint(op, editable(op, Tie, tie), values, TYING)
    elif len(of(article, op.member)) >= MOST_TIES:
        raise Refusal(_("An entry has at most {most} ties.", most=MOST_TIES))
    else:
        tell(op, op.create(Tie, article=article, **values), TYING.adds)


def editable(asker: access.Asker, model: type[P], uid: str) -> P:
    """One that leads to something hidden is as absent as that is."""
    row = access.fetch(asker, model, uid)
    seen = asker.member.is_gm or any(with_targets([row], asker.member))
    return access.editable(asker, model, uid if seen else "")


@operation
def untie(op: Operation, uid: str) -> None:
    op.archive(row := editable(op, Tie, uid))
    tell(op, row, TYING.removes)
