"""Show to players: an entry or a picture, on their screens at once."""

from campaigns import access
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Member
from rules.core.events import EVERYONE, GM
from rules.core.text import Mention, Refusal, _, phrase
from world import articles, audiences, links, passages
from world.models import Article, Showing

SHOWS = phrase("world.shows", "{who} shows {entry}")
SHOWS_PICTURE = phrase("world.shows_picture", "{who} shows {picture}")
A_PICTURE = phrase("world.a_picture", "a picture")()
TAKES_DOWN = phrase("world.takes_down", "{who} takes {entry} off the screens")


def pictures_of(article: Article, member: Member) -> list[str]:
    inside = links.pictures_in(passages.joined(passages.seen_by(member, article.body)))
    return [each for each in dict.fromkeys([article.picture, article.map, *inside]) if each]


def on_screen(member: Member) -> Showing | None:
    """The latest of theirs. An entry that has been hidden again goes with it."""
    for each in reversed(Showing.all_in(member.campaign, up=True)):
        article = each.article if each.visible_to(member) else None
        if article and not article.archived and (each.picture or article.visible_to(member)):
            return each
    return None


def put_up(op: Operation, uid: str, audience: str, picture: str = "") -> None:
    """A picture is shown alone, and its entry stays as secret as it was."""
    article, audience = access.fetch(op, Article, uid), articles.seated(op, audience)
    if audience == GM:
        raise Refusal(_("Pick at least one player."), "audience")
    if picture and picture not in pictures_of(article, op.member):
        raise Refusal(_("That picture is no longer in the entry."), "picture")
    # One that others have too stays up for them, or its going would tell them of this one.
    for earlier in Showing.all_in(op.campaign, up=True):
        if audiences.narrowed(earlier.audience, audience) == earlier.audience:
            op.update(earlier, up=False)
    shown = op.create(Showing, article=article, audience=audience, picture=picture)
    if picture:
        text = SHOWS_PICTURE(who=op.who, picture=Mention(A_PICTURE, shown.uid))
    else:
        op.update(article, audience=audiences.widened(article.audience, audience))
        text = SHOWS(who=op.who, entry=article.named)
    op.tell(text, audience=audience)


show = gm_operation(put_up)


@gm_operation
def take_down(op: Operation, uid: str) -> None:
    op.update(shown := access.fetch(op, Showing, uid), up=False)
    if op.touched:
        op.tell(TAKES_DOWN(who=op.who, entry=shown.article.named), audience=GM)


def follow(op: Operation) -> None:
    """An entry that is hidden or removed comes down, and does not come up when it is back."""
    touched = {row.pk for row in op.touched if isinstance(row, Article)}
    for each in Showing.all_in(op.campaign, up=True) if touched else ():
        if each.article_id in touched:
            article = each.article
            known = EVERYONE if each.picture else article.audience
            left = audiences.narrowed(each.audience, known)
            op.update(each, audience=left, up=left != GM and not article.archived)
