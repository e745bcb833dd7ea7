"""A table on its entry's page: each row with its chance, between the rest of the text."""

from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaigns.models import Member
from world import pages
from world.models import Article
from world.tables import reading


def percent(chance: float) -> str:
    """With a decimal where whole figures would make unlike rows look alike."""
    figure = round(100 * chance, 1 if chance < 0.1 else 0)
    shown = number_format(f"{figure or 0.1 * bool(chance):g}")
    return "<" * (bool(chance) and not figure) + _("%(figure)s%%") % {"figure": shown}


def page(article: Article, member: Member) -> dict[str, Any]:
    table = reading.read(article.body, member)

    def parts(start: int, end: int, in_a_cell: bool = True) -> list[pages.Part]:
        only = table.text.between(start, end)
        return list(pages.parts(article.body, member, article.uid, True, only, in_a_cell))

    end, layout = len(table.text.seen), table.layout
    if not (layout and table.dice):
        return {"problems": table.problems, "parts": parts(0, end, False)}
    width = max(len(layout.heading) - 1, *(len(row.cells) for row in table.rows))
    headings = [parts(*each) for each in layout.heading[1:]]
    rows = [(row, [parts(*each) for each in row.cells]) for row in table.rows]
    return {
        "problems": table.problems,
        "parts": parts(0, layout.whole.start, False),
        "dice": table.dice.source,
        "headings": headings + [[]] * (width - len(headings)),
        "rows": [
            (row.label, cells + [[]] * (width - len(cells)), percent(row.chance))
            for row, cells in rows
        ],
        "rivals": layout.rivals,
        "after": parts(layout.whole.end, end, False),
    }
