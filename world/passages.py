"""An entry's text is a list of passages, each with its audience.

In the editor a secret one lies between %% marks, as a comment does in Obsidian. The marks are never
stored, so nothing that someone types can move them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from campaigns.models import Member
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _
from rules.files.folding import fold
from world import audiences, differences

# Of an odd number, the first is a percent sign.
MARK = re.compile(r"%%(?=(?:%%)*(?!%))")
FOR = re.compile(r"\s*((?:@[^\s:,]+[ ,]*)+): ?")


class Passage(Struct, frozen=True, omit_defaults=True):
    # A secret one holds the space that sets it apart, or its absence would leave a gap.
    text: str
    audience: str = EVERYONE


def tidied(passages: Iterable[Passage]) -> list[Passage]:
    found = list[Passage]()
    for each in passages:
        if found and not (each.audience or found[-1].audience):
            found[-1] = Passage(found[-1].text + each.text)
        elif each.text.strip() if each.audience else each.text:
            found.append(each)
    return found


def seen_by(member: Member, body: Iterable[Passage]) -> list[Passage]:
    return tidied(each for each in body if audiences.reads(member, each.audience))


def joined(passages: Iterable[Passage]) -> str:
    return "".join(each.text for each in passages)


class Excerpts:
    """The text that someone sees, and the way from a stretch of it back to its passages."""

    def __init__(self, body: list[Passage], member: Member) -> None:
        self.body, self.hidden = body, [not audiences.reads(member, e.audience) for e in body]
        texts = [
            "" if hidden else each.text for each, hidden in zip(body, self.hidden, strict=True)
        ]
        self.seen, self.starts = "".join(texts), [0, *accumulate(map(len, texts))]

    def between(self, start: int, end: int) -> Iterator[tuple[int, Passage]]:
        """Each with its index. A hidden one comes too, as far as it stays on the same line."""
        first = max(0, bisect_right(self.starts, start - 1) - 1)
        for index in range(first, min(len(self.body), bisect_right(self.starts, end))):
            each, at = self.body[index], self.starts[index]
            if self.hidden[index]:
                text = each.text.partition("\n")[0]
            else:
                text = each.text[max(0, start - at) : end - at]
            if text:
                yield index, Passage(text, each.audience)

    def has_secrets(self, start: int, end: int) -> bool:
        """Among what they see."""
        return any(e.audience and not self.hidden[n] for n, e in self.between(start, end))


def edges(text: str) -> tuple[str, str, str]:
    core = text.strip()
    lead, _core, trail = text.partition(core) if core else (text, "", "")
    return lead, core, trail


def written(passages: Iterable[Passage], members: Sequence[Member] = ()) -> str:
    """As the editor shows them. It names whichever of `members` a passage is for."""
    parts = []
    for each in passages:
        text = re.sub("(?<=%)%", r"\\%", each.text)
        if each.audience:
            lead, core, trail = edges(text)
            names = " ".join(f"@{name}" for name in audiences.names(each.audience, members))
            # Or words that only look like a list of readers would become one.
            core = core.replace("@", "\\@", 1) if FOR.match(core) else core
            gap = "\n" * ("\n" in core)
            text = f"{lead}%%{names and f'{names}:'}{gap or ' ' * bool(names)}{core}{gap}%%{trail}"
        parts.append(text)
    return "".join(parts)


def readers(names: str, members: Sequence[Member]) -> str:
    """Two accounts from before names were unique may differ only by their accents or case."""
    found = []
    for name in (each[1:] for each in re.split(r"[ ,]+", names) if each):
        exact = [each.uid for each in members if each.name == name]
        alike = exact or [each.uid for each in members if fold(each.name) == fold(name)]
        if len(alike) != 1:
            reason = _("A passage is for @{name}, who is no one player here.", name=name[:150])
            raise Refusal(reason, "text")
        found += alike
    return audiences.of(found)


def read(text: str, members: Sequence[Member] | None = None) -> list[Passage]:
    """A mark that is never closed hides all the rest. Without `members`, all is for the GM."""
    pieces, found = MARK.split(text), list[Passage]()
    for index in range(1, len(pieces), 2):
        before, secret, audience = pieces[index - 1], pieces[index], GM
        if members is not None and (named := FOR.match(secret)):
            secret, audience = secret[named.end() :], readers(named[1], members)
        words, secret = before.rstrip(), secret.strip()
        if secret and (words or any(each.text and not each.audience for each in found)):
            before, secret = words, before[len(words) :] + secret
        elif secret and index + 1 < len(pieces):
            rest = pieces[index + 1].lstrip()
            secret, pieces[index + 1] = secret + pieces[index + 1].removesuffix(rest), rest
        found += [Passage(before), Passage(secret, audience)]
    return tidied([*found, Passage(pieces[-1] if len(pieces) % 2 else "")])


def as_before(typed: list[Passage], shown: list[Passage], writer: Member) -> Iterator[Passage]:
    """A player names no readers. A secret passage keeps those that it had, or is theirs alone."""
    earlier = [each for each in shown if each.audience]
    by_words = {each.text.strip(): each.audience for each in earlier}
    kept = {each.text.strip() for each in typed if each.audience}
    edited = [each.audience for each in earlier if each.text.strip() not in kept]
    in_place = len(edited) == sum(1 for e in typed if e.audience and e.text.strip() not in by_words)
    for each in typed:
        if not each.audience:
            yield each
        else:
            audience = by_words.get(each.text.strip()) or (edited.pop(0) if in_place else None)
            yield Passage(each.text, audience or writer.uid)


def woven(body: list[Passage], edited: list[Passage], writer: Member) -> list[Passage]:
    """Puts what the writer could not see back where it was."""
    hidden, offset = list[tuple[int, Passage]](), 0
    for each in body:
        if audiences.reads(writer, each.audience):
            offset += len(each.text)
        else:
            hidden.append((offset, each))
    if not hidden:
        return edited
    moved = differences.mover(joined(seen_by(writer, body)), joined(edited))
    waiting, found, start = [(moved(at), each) for at, each in hidden], [], 0
    for each in edited:
        end, cut = start + len(each.text), 0
        # A secret passage is not cut in two.
        while waiting and (waiting[0][0] <= start if each.audience else waiting[0][0] < end):
            at, passage = waiting.pop(0)
            at = max(cut, at - start)
            found += [Passage(each.text[cut:at], each.audience), passage]
            cut = at
        found.append(Passage(each.text[cut:], each.audience))
        start = end
    return tidied([*found, *(passage for _at, passage in waiting)])
