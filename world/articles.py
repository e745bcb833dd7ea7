"""Writing, changing and removing entries."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from campaigns import access, pictures, worlds
from campaigns.log.news import HIDES, PICTURED, PLACED, RENAMES, News
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Member
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _, phrase
from world import audiences, drafts
from world.models import Article, Objective

MOST_ARTICLES, MOST_BY_A_PLAYER, DEEPEST = 20_000, 500, 20
KEEPERS = {"audience", "open_to_edit"}
GMS = {"standing_with", "segments", "filled", "clock_shown"}
# Each says whether an entry has a part in another app's play.
IN_PLAY: list[Callable[[Article], bool]] = []

WRITES = phrase("world.writes", "{who} writes {entry}")
EDITS = phrase("world.edits", "{who} edits {entry}")
REVEALS = phrase("world.reveals", "{who} reveals {entry}")
REMOVES = phrase("world.removes", "{who} removes {entry}")
REWRITES = phrase("world.rewrites", "{who} writes in {subject}")
NARROWS = phrase("world.narrows", "{who} hides {subject} from some of the players")
OPENS = {
    True: phrase("world.opens", "{who} lets the players write in {subject}"),
    False: phrase("world.locks", "{who} no longer lets the players write in {subject}"),
}
SHOWS_CLOCK = {
    True: phrase("world.clock_shown", "{who} shows the clock of {subject}"),
    False: phrase("world.clock_hidden", "{who} hides the clock of {subject}"),
}
BECOMES = {
    "": phrase("world.status.open", "{entry} is open again"),
    "done": phrase("world.status.done", "{entry} is done"),
    "failed": phrase("world.status.failed", "{entry} has failed"),
    "dead": phrase("world.status.dead", "{entry} has died"),
}
LIVES = phrase("world.status.alive", "{entry} is alive after all")
STANDS = phrase("world.standing", "{entry} is now {standing} towards the party")
STANDINGS = {
    -3: phrase("world.standing.at_war", "at war")(),
    -2: phrase("world.standing.hostile", "hostile")(),
    -1: phrase("world.standing.wary", "wary")(),
    0: phrase("world.standing.neutral", "neutral")(),
    1: phrase("world.standing.helpful", "helpful")(),
    2: phrase("world.standing.friendly", "friendly")(),
    3: phrase("world.standing.allied", "allied")(),
}
TICKS = phrase("world.clock", "The clock of {entry} stands at {filled} of {segments}")
MEETS = {
    True: phrase("world.objective.met", "{entry}: “{objective}” is done"),
    False: phrase("world.objective.unmet", "{entry}: “{objective}” is still to do"),
}


def own_audience(op: Operation) -> str:
    return GM if op.member.is_gm else op.member.uid


def check_room(op: Operation, more: int = 1) -> None:
    every = Article.standing(op.campaign)
    if every.count() + more > MOST_ARTICLES:
        raise Refusal(_("A world holds at most {most} entries.", most=MOST_ARTICLES))
    if not op.member.is_gm and every.filter(author=op.member).count() >= MOST_BY_A_PLAYER:
        raise Refusal(_("A player can write at most {most} entries.", most=MOST_BY_A_PLAYER))


def levels_in(article: Article) -> int:
    """Those that are removed count, since an undo can bring them back."""
    level, count = [article.pk], 0
    while level and count <= DEEPEST:
        inside = Article.objects.filter(parent__in=level)
        level, count = list(inside.values_list("pk", flat=True)), count + 1
    return count


def parent_for(op: Operation, article: Article | None, uid: str) -> Article | None:
    if not uid:
        return None
    above = [parent := access.fetch(op, Article, uid), *parent.lineage()]
    if article in above:
        if not (gone := next((e for e in above[: above.index(article)] if e.archived), None)):
            raise Refusal(_("An entry cannot be inside itself."), "parent")
        # Only a removed entry joins the two, and an undo must not bring a loop back with it.
        op.update(gone, parent=None)
        above = above[: above.index(gone) + 1]
    if len(above) + (levels_in(article) if article else 1) > DEEPEST:
        raise Refusal(_("Entries nest at most {most} deep.", most=DEEPEST), "parent")
    return parent


def seated(op: Operation, audience: str) -> str:
    """A player never shuts themselves out."""
    if audience == EVERYONE:
        return audience
    members = {each.uid for each in Member.seated(op.campaign)}
    return audiences.of({*audience.split(), own_audience(op)} & members)


def in_play(article: Article, member: Member) -> bool:
    """A sheet that the players have not seen does not count for them, or a refusal would tell."""
    sheet, chart = article.sheet, worlds.chart_of(member.campaign)
    if sheet and not sheet.archived and (member.is_gm or not (sheet.secret or sheet.offstage)):
        return True
    charted = any(each.entry == article.uid for each in chart.places)
    return charted or any(each(article) for each in IN_PLAY)


def decides_fate(article: Article, member: Member) -> bool:
    return member.is_gm or (article.kept_by(member) and not in_play(article, member))


def check_fate(op: Operation, article: Article, values: dict[str, Any]) -> None:
    if values.get("kind", article.kind) != article.kind and in_play(article, op.member):
        reason = _(
            "An entry keeps its kind while it has a sheet, lives in the enclave or is on the chart."
        )
        raise Refusal(reason, "kind")
    both = {article.status, values.get("status", article.status)}
    if len(both) > 1 and Article.Status.DEAD in both and not decides_fate(article, op.member):
        raise Refusal(_("Only the GM can say whether {entry} is alive.", entry=article.named))


def checked(op: Operation, article: Article | None, values: dict[str, Any]) -> dict[str, Any]:
    keeps = not article or article.kept_by(op.member)
    if (not keeps and KEEPERS & values.keys()) or (not op.member.is_gm and GMS & values.keys()):
        raise PermissionDenied
    if article:
        check_fate(op, article, values)
    values = dict(values)
    if "parent" in values:
        values["parent"] = parent_for(op, article, values["parent"])
    if "audience" in values:
        values["audience"] = seated(op, values["audience"])
    if "objectives" in values:
        met = {each.text for each in (article.objectives if article else ()) if each.done}
        values["objectives"] = [Objective(each, each in met) for each in values["objectives"]]
    if "segments" in values:
        values["filled"] = min(values["segments"], article.filled if article else 0)
    for name in {"picture", "map"} & values.keys():
        values[name] = pictures.keep(op, values[name])
    return values


def create(op: Operation, /, **values: Any) -> Article:
    """The values are the row's own."""
    check_room(op)
    author = None if op.member.is_gm else op.member
    own = {"audience": own_audience(op), "author": author}
    return op.create(Article, **own | values)


def noticed(news: News, article: Article) -> None:
    """Tells those who know the entry what the table would notice."""
    entry, now = article.named, article.audience
    was = news.was.get("audience", now)
    newcomers = {*now.split()} - {*was.split(), GM}
    if was != EVERYONE and (now == EVERYONE or newcomers):
        news.covered("audience")
        news.tell(REVEALS, audiences.of(newcomers) if newcomers else EVERYONE, entry=entry)
    if "status" in news.was and (article.status or "kind" not in news.was):
        wording = LIVES if news.was["status"] == "dead" else BECOMES[article.status]
        news.say("status", wording, now, entry=entry)
    standing = STANDINGS.get(article.standing_with)
    news.say("standing_with", STANDS, now, entry=entry, standing=standing)
    clock = {"filled": article.filled, "segments": article.segments}
    news.say("filled", TICKS, now if article.clock_shown else GM, entry=entry, **clock)


def change(op: Operation, article: Article, /, **values: Any) -> None:
    """What the table would not notice is told to the writer and the GM alone."""
    news, parent = News(op, article, values, own_audience(op)), article.parent
    noticed(news, article)
    news.say("audience", HIDES if article.audience == news.audience else NARROWS)
    news.say("title", RENAMES)
    news.say("body", REWRITES)
    news.say("picture", PICTURED)
    news.say("parent", PLACED, parent=parent and parent.named)
    news.say("open_to_edit", OPENS)
    news.say("clock_shown", SHOWS_CLOCK)
    if not op.events:
        news.rest(EDITS(who=op.who, entry=article.named))


@operation
def write(
    op: Operation, /, uid: str, text: str | None = None, base: str = "", **values: Any
) -> str:
    """With no uid it is a new one. `base` is the text as the writer was given it."""
    article = access.editable(op, Article, uid) if uid else None
    values = checked(op, article, values)
    if text is not None and text != base:
        values["body"] = drafts.saved(article, op.member, text, base)
    if article:
        change(op, article, **values)
    else:
        article = create(op, **values)
        op.tell(WRITES(who=op.who, entry=article.named), audience=article.audience)
    return article.uid


@operation
def remove(op: Operation, uid: str) -> None:
    """What lay inside it stays, and has no parent for as long as this is gone."""
    article = access.fetch(op, Article, uid)
    if not article.kept_by(op.member):
        raise PermissionDenied
    if any(each.entry == uid for each in worlds.chart_of(op.campaign).places):
        raise Refusal(_("It is on the star chart. Strike it out there first."))
    if not decides_fate(article, op.member):
        raise Refusal(_("Only the GM can remove someone who has a sheet or lives in the enclave."))
    op.archive(article)
    op.tell(REMOVES(who=op.who, entry=article.named), audience=own_audience(op))


@gm_operation
def tick(op: Operation, uid: str, filled: int) -> None:
    article = access.fetch(op, Article, uid)
    change(op, article, filled=max(0, min(article.segments, filled)))


@operation
def meet(op: Operation, uid: str, objective: str, done: bool) -> None:
    article = access.editable(op, Article, uid)
    if all(each.text != objective for each in article.objectives):
        raise Refusal(_("That objective has been changed. Look at the page again."))
    met = [replace(e, done=done) if e.text == objective else e for e in article.objectives]
    op.update(article, objectives=met)
    if op.touched:
        op.tell(MEETS[done](entry=article.named, objective=objective), audience=article.audience)


@gm_operation
def reveal_passage(op: Operation, uid: str, words: str, audience: str) -> None:
    """`words` is the passage's digest, so that an edit meanwhile reveals nothing unread."""
    article, audience = access.fetch(op, Article, uid), seated(op, audience)
    op.update(article, body=drafts.revealed(article.body, words, audience))
    if op.touched:
        told = audiences.narrowed(audience, article.audience)
        op.tell(drafts.MORE(who=op.who, entry=article.named), audience=told)
