"""A vault's notes, with their Markdown in our dialect and their links resolved as Obsidian does."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import unquote

from campaigns import pictures
from campaigns.prose import document
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _
from transfer.worlds import notes, properties
from transfer.worlds.files import MARKDOWN, Files, text_of, tidy
from transfer.worlds.kinds import kind_named
from transfer.worlds.notes import PICTURES, Note, Pointer, Reading, fenced
from world import drafts, passages
from world.maps import LONGEST_SIDE
from world.models import key_of
from world.passages import Passage

# Before the uid of the entry that an export wrote a note from.
EXPORTED = "starhold:"
CODE = (
    r"^[ \t>]*+(?P<fence>```+(?=[^`\n]*$)|~~~+)(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)"
    r"|(?<![`\\])(?P<ticks>`{1,3}+)(?!`)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)"
)
COMMENTS = re.compile(
    rf"(?P<code>{CODE})|%%(?s:.*?)(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)", re.MULTILINE
)
# It stands for a percent sign that begins no comment.
PERCENT = "\ue002"
WIKI = r"(?P<embed>!?)\[\[(?P<wiki>[^\[\]\n]++)\]\]"
LINK = (
    r"(?P<image>!?)\[(?P<label>[^\[\]\n]*+)\]\((?:<(?P<angled>[^<>\n]++)>"
    r'|(?P<address>(?>(?:[^()"\n]|\([^()\n]*+\))+)))(?: ?"[^"\n]*+")?\)'
)
MARKUP = re.compile(
    rf"(?P<code>{CODE}|\\.)|{WIKI}|{LINK}"
    r"|^(?P<quote>[ \t]*+>[ \t>]*+)\[!(?P<callout>[^\[\]\n]++)\][+-]?+[ \t]*+(?P<heading>.*)"
    r"|(?<![\w=])==(?P<bright>[^\s=][^=\n]*+)==|(?P<br><br ?/?>)"
    r"|(?P<block>(?:^| )\^[A-Za-z0-9-]++$)|(?<!\S)#(?P<tag>[\w/-]++)",
    re.MULTILINE,
)
SIZE = re.compile(r"(^|\|)\s*\d+(x\d+)?\s*$")
SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")
ATTACHMENTS = (*PICTURES, ".svg", ".pdf", ".mp3", ".mp4", ".canvas", ".base")
FACES = ("picture", "image", "portrait", "avatar", "cover", "banner", "imagen", "retrato")


def stem(path: str) -> str:
    return re.sub(r"(?i)\.(md|markdown)$", "", posixpath.basename(path))


def bare(path: str) -> str:
    return posixpath.join("/", posixpath.dirname(path), stem(path)).casefold()


def comments_marked(text: str) -> str:
    """Marks in code hide nothing, and an HTML comment hides as much as Obsidian's own."""

    def marked(found: re.Match[str]) -> str:
        if found["html"] is not None:
            return f"%%{found['html'].replace('%', PERCENT)}%%"
        return found[0].replace("%", PERCENT) if found["code"] else found[0]

    return COMMENTS.sub(marked, text)


class Vault:
    """Every note is opened before any is read, since a link can name any of them."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.by_name = defaultdict[str, dict[str, str]](dict)
        for path in reading.files:
            self.by_name[stem(path).casefold()][bare(path)] = path
        self.origins: dict[str, str] = {}
        self.by_alias: dict[str, str] = {}
        self.sources: dict[str, tuple[dict[str, Any], properties.Ours | None, str, str]] = {}

    @staticmethod
    def paths(files: Files) -> list[str]:
        return [each for each in files if each.lower().endswith(MARKDOWN)]

    def origin_of(self, path: str) -> str:
        return path

    def open(self, path: str, picked: bool) -> Note:
        note = Note(path, self.origin_of(path), stem(path))
        self.origins[path] = note.origin
        if not picked:
            return note
        data = self.reading.files[path].read()
        try:
            front, text = properties.split(text_of(data))
        except Refusal:
            self.reading.warn(path, notes.UNREAD)
            front, text = "", fenced(tidy(data.decode(errors="replace")))
        if (keys := properties.parsed(front)) is None:
            self.reading.warn(path, _("Its front matter is not YAML, so it is kept as plain text."))
        unread, keys = (fenced(front), {}) if keys is None else ("", keys)
        ours = properties.take_ours(keys)
        # A copy of an exported note is another entry.
        if ours and (origin := EXPORTED + ours.starhold) not in self.reading.notes:
            note.origin = self.origins[path] = origin
        note.title = " ".join(properties.take(keys, "title")) or note.title
        note.aliases = properties.take(keys, "aliases", "alias", between=",")
        tags = properties.take(keys, "tags", "tag", between=r"[,\s]")
        note.tags = [each if ours else each.lstrip("#") for each in tags]
        properties.take(keys, "cssclasses", "cssclass")
        for name in (note.title, *note.aliases):
            self.by_alias.setdefault(key_of(name), path)
        self.sources[path] = keys, ours, text, unread
        return note

    def find(self, name: str, note: Note, relative: bool = False) -> str:
        """The path from the vault's root, or else the nearest file whose path ends so."""
        found, rooted = self.by_name.get(stem(name).casefold(), {}), bare(name)
        beside = posixpath.normpath(bare(posixpath.join(note.folder, name)))
        for exact in (beside, rooted) if relative or name.startswith(".") else (rooted, beside):
            if exact in found:
                return found[exact]
        # The folder that was zipped may lie deeper than the vault's root.
        alike = [each for each in found if each.endswith(rooted) or rooted.endswith(each)]
        if not alike:
            return self.by_alias.get(key_of(name), "")
        here = f"/{note.folder}/".casefold()
        return found[min(alike, key=lambda each: (not each.startswith(here), len(each)))]

    def named(self, value: str, note: Note) -> str:
        """The file that a property's value links to."""
        return self.find(document.named(value.strip("![]"), ()).name, note) if value else ""

    def link(self, note: Note, target: str, label: str, relative: bool = False) -> str | None:
        """None for what is no file here, and can be no entry."""
        name, _hash, part = (each.strip() for each in target.partition("#"))
        part = "" if part.startswith("^") else part.replace("#", " › ")
        if not name:
            return label or part
        path = self.find(name, note, relative)
        if path in self.origins:
            return note.link(stem(name), self.origins[path], label, part)
        if path.lower().endswith(PICTURES):
            digest = self.reading.picture(path)
            return notes.picture_link(digest, SIZE.sub("", label)) if digest else name
        if path:
            cause = notes.left_out(name)
        elif name.lower().endswith(ATTACHMENTS):
            cause = notes.missing(name)
        elif name.endswith("/") or (relative and " " in name and not name.endswith(MARKDOWN)):
            return label if name.endswith("/") else None
        elif document.is_roll(target) and not label:
            return None
        else:
            return note.link(stem(name), "", label, part)
        self.reading.warn(note.path, cause)
        return SIZE.sub("", label) or posixpath.basename(name)

    def convert(self, note: Note, tags: list[str], found: re.Match[str]) -> str:
        again = partial(self.converted, note, tags=tags)
        if found["wiki"]:
            target, _pipe, label = found["wiki"].replace("\\|", "|").partition("|")
            link = self.link(note, target, label.strip())
            return found[0] if link is None else link
        if address := (found["angled"] or found["address"] or "").strip():
            label = found["label"]
            if address.startswith("file:"):
                return label
            if SCHEME.match(address) or (address[0] == "/" and not self.find(address, note)):
                return f"[{label}]({address.replace(' ', '%20')})"
            link = self.link(note, tidy(unquote(address)), label, relative=True)
            return found[0] if link is None else link
        if found["callout"]:
            heading = again(found["heading"]).replace("**", "").strip()
            return f"{found['quote']}**{heading or found['callout'].partition('|')[0].title()}**"
        if found["bright"]:
            return f"**{again(found['bright'].strip())}**"
        if found["br"]:
            # A new line would end a table's row.
            return " " if "|" in found.string[max(0, found.start() - 200) : found.start()] else "\n"
        if found["tag"] and not found["tag"].isdecimal():
            tags.append(found["tag"])
        return "" if found["block"] else found[0]

    def converted(self, note: Note, text: str, tags: list[str] | None = None) -> str:
        return MARKUP.sub(partial(self.convert, note, [] if tags is None else tags), text)

    def take_known(self, note: Note, keys: dict[str, Any]) -> None:
        """A key whose value means nothing to us stays among the rest."""
        for key, value in [*keys.items()]:
            name, found = key.lower(), [*properties.values(value)]
            value = found[0] if len(found) == 1 else ""
            if name in ("type", "kind", "tipo") and not note.kind and kind_named(value):
                note.kind = kind_named(value)
                if value.lower() != note.kind:
                    continue
            elif name in ("parent", "up") and self.named(value, note) in self.origins:
                note.parent = self.origins[self.named(value, note)]
            elif name in FACES and not note.picture and (face := self.picture(value, note)):
                note.picture = face
            else:
                continue
            del keys[key]

    def picture(self, value: str, note: Note, side: int = pictures.SIDE) -> str:
        path = self.named(value, note)
        return self.reading.picture(path, side) if path.lower().endswith(PICTURES) else ""

    def pointers(self, note: Note, written: Iterable[properties.Pointing]) -> Iterable[Pointer]:
        for each in written:
            target = self.origins.get(self.named(each.to, note), "")
            if (name := each.to.strip("[]")) and not target:
                self.reading.warn(note.path, notes.missing(name))
            yield Pointer(
                target, each.label or name * (not target), GM if each.secret else EVERYONE, each.at
            )

    def take_ours(self, note: Note, ours: properties.Ours) -> None:
        note.parent, note.map = note.parent or "", self.picture(ours.map, note, LONGEST_SIDE)
        note.status, note.objectives, note.day = ours.status, ours.objectives, ours.day
        note.standing_with, note.clock_shown = ours.standing, ours.clock_shown
        note.filled, note.segments = min(ours.clock), ours.clock[1]
        note.pointers = [*self.pointers(note, [*ours.ties, *ours.pins])]

    def read(self, note: Note) -> None:
        keys, ours, text, unread = self.sources.pop(note.path)
        self.take_known(note, keys)
        if ours:
            self.take_ours(note, ours)
        else:
            heading = re.match(r"\s*# (.*)\n?", text)
            if heading and key_of(heading[1]) == key_of(note.title):
                text = text[heading.end() :]
            text = comments_marked(text)
        if text.count("%%") > 2 * drafts.MOST_PASSAGES:
            self.reading.warn(note.path, notes.ALL_SECRET)
            text = f"%%{text.replace('%', PERCENT)}"
        for each in passages.read(text.strip("\n").rstrip()):
            # A tag in a comment is as secret as the rest of it.
            tags = None if each.audience or ours else note.tags
            words = self.converted(note, each.text.replace(PERCENT, "%"), tags)
            note.body.append(Passage(words, each.audience))
        # Obsidian shows them to no reader of a published note, so nobody wrote them for one.
        if rest := unread or self.converted(note, properties.as_list(keys)):
            note.body.append(Passage(f"\n\n{rest}" if note.body else f"{rest}\n", GM))
