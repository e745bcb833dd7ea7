"""A scene, a fight or a harvest as text for a forum. It holds only what every player may read."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.log import lines
from campaigns.models import Entry
from chronicle import markup
from chronicle.models import Part, Post
from chronicle.shown import Shown
from rules.core.viewer import Viewer

# Some half a million characters of prose.
PART_WEIGHT = 40_000


class Dialect(NamedTuple):
    text: Callable[[str], str]
    bold: str
    prose: Callable[[str, markup.Results], str]

    def heading(self, words: str) -> str:
        return self.bold.format(self.text(" ".join(words.split())))


DIALECTS = {
    "bbcode": Dialect(markup.bbcode_text, "[b]{}[/b]", markup.bbcode),
    "markdown": Dialect(markup.markdown_text, "**{}**", markup.portable_markdown),
}


def of_post(post: Post, viewer: Viewer, dialect: Dialect) -> str:
    shown = Shown(post, viewer)
    name = _("%(name)s, out of character") % {"name": shown.speaker}
    parts = [dialect.heading(name if post.out_of_character else shown.speaker)]
    parts.append(dialect.prose(post.text, shown.results))
    parts += [dialect.text(lines.plain(each)) for each in shown.sentences]
    return "\n".join(filter(None, parts))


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


def of_entries(entries: Iterable[Entry], viewer: Viewer, dialect: Dialect) -> Iterator[str]:
    for entry in entries:
        if not entry.undone_by_id and (line := lines.line(entry, viewer)):
            yield from (dialect.text(lines.plain(each)) for each in line.sentences)
