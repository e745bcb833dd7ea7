"""A scene, a fight or a harvest as text for a forum. It holds only what every player may read."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django.utils.translation import gettext as _

from campaigns.log import lines
from campaigns.models import Entry
from campaigns.prose import bbcode, discord, document, markdown
from campaigns.prose.document import STRONG, Block, Span
from chronicle.models import Part, Post
from chronicle.shown import Shown
from rules.core.viewer import Viewer

# Some half a million characters of prose.
PART_WEIGHT = 40_000
FORMATS: dict[str, tuple[str, Callable[[list[Block]], str]]] = {
    "bbcode": ("BBCode", bbcode.write),
    "markdown": ("Markdown", markdown.write),
    "discourse": ("Discourse", partial(markdown.write, spoiler=markdown.DISCOURSE)),
    "reddit": ("Reddit", partial(markdown.write, spoiler=markdown.REDDIT)),
}


def heading(*names: str) -> Block:
    bold = (Span(" ".join(each.split()), marks=(STRONG,)) for each in names)
    return Block("caption", [span for each in bold for span in (Span(" · "), each)][1:])


def of_post(post: Post, viewer: Viewer, *above: str) -> list[Block]:
    """Its speaker, its text and the working of its rolls."""
    shown = Shown(post, viewer)
    name = _("%(name)s, out of character") % {"name": shown.speaker}
    return [
        heading(*above, name if post.out_of_character else shown.speaker),
        *document.read(post.text, shown.results),
        *map(lines.as_prose, shown.sentences),
    ]


def for_discord(
    post: Post, viewer: Viewer, site: str = "", most: int = discord.MOST_CHARACTERS
) -> list[str]:
    """Under its scene's title, since several scenes can be open at once and share the channel."""
    return discord.messages(document.from_afar(of_post(post, viewer, post.scene.name), site), most)


def public_posts(scene: Part, first: Post | None) -> tuple[list[Post], str]:
    """One part of a scene, and the uid of the post that begins the next, if there is one."""
    posts = Post.objects.filter(scene=scene, archived=False, pk__gte=first.pk if first else 0)
    found, weight = list[Post](), 0
    for post in posts.select_related("member", "character").order_by("pk").iterator(50):
        if not post.whispered_to and (post.text or post.rolls):
            weight += post.weight
            if found and weight > PART_WEIGHT:
                return found, post.uid
            found.append(post)
    return found, ""


def of_entries(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Block]:
    for entry in entries:
        if not entry.undone_by_id and (line := lines.line(entry, viewer)):
            yield from map(lines.as_prose, line.sentences)
