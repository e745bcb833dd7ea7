"""Rolling on a table, and then on the tables that its row links to."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple, cast

from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns import access, talk
from campaigns.log.write import Operation, WriteRequest, operation
from campaigns.models import Member
from campaigns.models.campaign import Role
from campaigns.prose import dialect, document
from campaigns.prose.linking import BY_UID
from campaigns.talk import Visibility
from rules.core.events import EVERYONE, GM, Roll
from rules.core.text import Refusal, _, phrase
from rules.dice import Expression
from rules.files.problems import quoted
from world import audiences, index, links
from world.models import Article, key_of
from world.passages import Passage
from world.tables import reading
from world.tables.reading import RandomTable, Row

DEEPEST, MOST_ROLLS, MOST_OFFERED = 5, 20, 5
# The log keeps a copy of the row with every roll.
LONGEST_RESULT = 2000

ROLLS = phrase("table.rolls", "{who} rolls on {table}: {words}")
LEADS_TO = phrase("table.leads_to", "Then on {table}: {words}")
IN_FULL = phrase("table.in_full", "With its secret parts: {words}")
BLIND = phrase("table.blind", "{who} rolls on {table}, blind")
TOO_FAR = phrase("table.too_far", "{table} is not rolled on: one roll leads no further")
FAULTY = phrase("table.faulty", "{table} is not rolled on: its page says what is wrong with it")
SPOKEN = [ROLLS.key, LEADS_TO.key, IN_FULL.key]


class Piece(NamedTuple):
    """As much of a row as has one audience, with its dice rolled and its links settled."""

    words: str
    audience: str
    rolls: tuple[Roll, ...] = ()
    tables: tuple[Article, ...] = ()


# The pieces of a column's heading, and of the row's cell in it.
Column = tuple[list[Piece], list[Piece]]


def is_table(row: object) -> bool:
    return isinstance(row, Article) and row.kind == Article.Kind.TABLE


def own_audience(member: Member) -> str:
    return GM if member.is_gm else member.uid


def version(columns: list[Column], reader: Member) -> tuple[str, list[Roll]]:
    """The row as one line, with the rolls in it, as far as they may read it."""
    said, rolls = list[str](), list[Roll]()
    for column in columns:
        heading, cell = ([e for e in own if audiences.reads(reader, e.audience)] for own in column)
        name, words = (" ".join("".join(e.words for e in own).split()) for own in (heading, cell))
        if words:
            said.append(f"{name}: {words}" if name else words)
            rolls += (roll for each in cell for roll in each.rolls)
    return shortened(" · ".join(said)) or "—", rolls


def shortened(words: str) -> str:
    """Never within brackets, and never leaving a spoiler open."""
    if len(words) <= LONGEST_RESULT:
        return words
    cut = (e.start() for e in dialect.BRACKETS.finditer(words) if e.end() > LONGEST_RESULT)
    kept = words[: min(LONGEST_RESULT, next(cut, LONGEST_RESULT))]
    return f"{kept}…{'||' * (kept.count('||') % 2)}"


class Rolling:
    """What is hidden from a player is rolled for the GM, and changes nothing that they can see."""

    def __init__(self, op: Operation, visibility: str) -> None:
        self.op, self.visibility = op, visibility
        self.anyone = Member.onlooker(op.campaign)
        self.gm = op.member if op.member.is_gm else Member(campaign=op.campaign, role=Role.GM)
        # By whether a GM was the reader.
        self.rolled = Counter[bool]()

    def roll(self, dice: list[Expression], reader: Member, faces: str = "") -> list[Roll]:
        visibility = self.visibility if reader is self.op.member else Visibility.BLIND
        return talk.roll_all(self.op, self.op.who, dice, visibility, faces)

    def piece(self, article: Article, passage: Passage, reader: Member) -> Piece:
        """A link is logged by uid, so the log holds no name that a label hides."""
        reader = reader if audiences.reads(reader, passage.audience) else self.gm
        asked = frozenset((article.uid, each.name) for each in links.spans_in(passage.text))
        meaning, tables = cache(partial(links.meanings, self.op.campaign, asked)), list[Article]()

        def settled(found: re.Match[str]) -> str:
            if not found[1] or document.is_roll(found[1].strip()):
                return found[0]
            span = document.named(found[1])
            if links.PICTURE.fullmatch(span.name):
                return "🖼" if span.text == span.name else f"[[|{span.text}]]"
            known = meaning()(reader, article.uid, span.name)
            if is_table(target := known or meaning()(self.gm, article.uid, span.name)):
                tables.append(target)
            return f"[[{BY_UID + known.uid if known else ''}|{span.text}]]"

        words, rolls = reading.BRACKETS.sub(settled, passage.text), tuple[Roll, ...]()
        # Faulty dice in what the roller can read have stopped the roll already.
        with suppress(Refusal):
            dice = talk.in_brackets(sources := reading.rolls_in(passage.text))
            rolls = talk.labelled(sources, self.roll(dice, reader))
        return Piece(words, passage.audience, rolls, tuple(tables))

    def columns(
        self, article: Article, table: RandomTable, row: Row, reader: Member
    ) -> list[Column]:
        assert table.layout
        headings = table.layout.heading[1:] if len(table.layout.heading) > 2 else ()
        names = [
            [Piece(links.as_read(e.text), e.audience) for _n, e in table.text.between(*cell)]
            # Or the log would say “rolls on Cargo: Cargo: Ore”.
            * (key_of(cell.of(table.text.seen)) != key_of(article.title))
            for cell in headings
        ]
        cells = [
            [self.piece(article, each, reader) for _n, each in table.text.between(*cell)]
            for cell in row.cells
        ]
        return [(names[n] if n < len(names) else [], each) for n, each in enumerate(cells)]

    def on(
        self, article: Article, reader: Member, audience: str, depth: int = 0, faces: str = ""
    ) -> None:
        table = reading.read(article.body, reader)
        audience = audiences.narrowed(audience, article.audience)
        own = audiences.narrowed(audience, own_audience(reader))
        if table.problems and not depth:
            problem = table.problems[0]
            raise Refusal(
                _("{table} cannot be rolled on. {problem}", table=article.title, problem=problem)
            )
        self.rolled[reader.is_gm] += 1
        if table.problems or not (table.dice and table.layout):
            self.op.tell(FAULTY(table=article.named), audience=own)
            return
        (roll,) = self.roll([table.dice], reader, faces)
        row = next(each for each in table.rows if roll.total in each.totals)
        if not table.layout.heading:
            # The die of a list would count its secret rows.
            roll = replace(roll, audience=audiences.narrowed(roll.audience, own))
        columns = self.columns(article, table, row, reader)
        readers = {own if table.is_secret(row) else audience: self.anyone}
        self.tell(article, roll, columns, readers | {own: reader} | {GM: self.gm}, depth)
        for piece in (each for _heading, cell in columns for each in cell):
            sees = audiences.reads(reader, piece.audience)
            told = GM if not sees else own if piece.audience else audience
            for linked in piece.tables:
                self.onward(linked, reader if sees else self.gm, told, depth + 1)

    def tell(
        self,
        article: Article,
        roll: Roll,
        columns: list[Column],
        readers: dict[str, Member],
        depth: int,
    ) -> None:
        """By audience, whose version it gets. Each knows more than the last."""
        last = ""
        for audience, reader in readers.items():
            words, rolls = version(columns, reader)
            if last:
                text = IN_FULL(words=words)
            elif depth:
                text = LEADS_TO(table=article.named, words=words)
            else:
                text = ROLLS(who=self.op.who, table=article.named, words=words)
            if words != last:
                self.op.tell(text, *([] if last else [roll]), *rolls, audience=audience)
            last = words

    def onward(self, article: Article, reader: Member, audience: str, depth: int) -> None:
        """A table may lead back to itself, as for “roll twice more”, so only the limits end it."""
        if not article.visible_to(reader):
            reader, audience = self.gm, GM
        own = audiences.narrowed(audience, own_audience(reader))
        if depth < DEEPEST and self.rolled[reader.is_gm] < MOST_ROLLS:
            self.on(article, reader, audience, depth)
        elif all(each.text.key != TOO_FAR.key or each.audience != own for each in self.op.events):
            self.op.tell(TOO_FAR(table=article.named), audience=own)


@operation
def logged_roll(op: Operation, uid: str, visibility: str, faces: str, topic: str) -> str:
    if not is_table(article := access.fetch(op, Article, uid)):
        raise Refusal(_("{entry} is not a random table.", entry=article.title))
    op.entry.topic, own = topic, own_audience(op.member)
    audience = {Visibility.GM.value: own, Visibility.BLIND.value: GM}.get(visibility, EVERYONE)
    if visibility == Visibility.BLIND and not op.member.is_gm:
        op.tell(BLIND(who=op.who, table=article.named), audience=article.audience)
    Rolling(op, visibility).on(article, op.member, audience, faces=faces)
    return op.entry.uid


def roll(
    write: WriteRequest,
    uid: str,
    visibility: str = Visibility.PUBLIC,
    faces: str = "",
    topic: str = "",
) -> str:
    """It gives the uid of the log's line."""
    member = member_of(write)
    if (article := Article.find(member.campaign, uid)) and article.visible_to(member):
        # So that its Markdown is parsed, and remembered, before the lock is taken.
        reading.read(article.body, member)
    return logged_roll(write, uid, visibility, faces, topic)


def member_of(write: WriteRequest) -> Member:
    seat: Member = get_object_or_404(Member.objects.select_related("campaign"), pk=write.member)
    return seat


def called(member: Member, typed: str) -> Article:
    """By its name, or by the first letters of its words if those fit no other table."""
    if linked := dialect.BRACKETS.fullmatch(typed):
        typed = document.named(linked[1]).name
    if not key_of(typed):
        raise Refusal(_("Give a table's name, as in /table Rumours."), "text")
    known = links.Directory(member.campaign, [key_of(typed)], ()).known(member, typed)
    if exact := links.closest(filter(is_table, known), typed):
        return cast(Article, exact)
    alike = index.matching(member, typed, "names").filter(kind=Article.Kind.TABLE)
    found = list(alike.order_by("sorting")[: MOST_OFFERED + 1])
    if len(found) == 1:
        return found[0]
    if not found:
        raise Refusal(_("No random table is called “{name}”.", name=quoted(typed)), "text")
    names = [each.title for each in found[:MOST_OFFERED]] + ["…"] * (len(found) > MOST_OFFERED)
    raise Refusal(_("Which table? {names}", names=" · ".join(names)), "text")


def by_name(write: WriteRequest, name: str, visibility: str, faces: str, topic: str) -> str:
    """The chat box's /table."""
    return roll(write, called(member_of(write), name).uid, visibility, faces, topic)
