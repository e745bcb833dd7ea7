"""A scene, a fight or a harvest as text for a forum. It holds only what every player may read."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.log import lines
from campaigns.models import Entry
from chronicle import markup
from chronicle.models import Part, Post
from chronicle.shown import Shown
from rules.viewer import Viewer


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


def of_scene(scene: Part, viewer: Viewer, dialect: Dialect) -> Iterator[str]:
    posts = Post.objects.filter(scene=scene, archived=False).select_related("member", "character")
    for post in posts.iterator(200):
        if not post.whispered_to and (post.text or post.rolls):
            yield of_post(post, viewer, dialect)


def of_entries(entries: Iterable[Entry], viewer: Viewer, dialect: Dialect) -> Iterator[str]:
    for entry in entries:
        if not entry.undone_by_id and (line := lines.line(entry, viewer)):
            yield from (dialect.text(lines.plain(each)) for each in line.sentences)
