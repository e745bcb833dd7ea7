"""The pages between fights, which a game describes as sections of rows with buttons."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.core.display import Badge, Card, Chart
from rules.core.events import GM
from rules.core.text import Param, Text, _
from rules.core.viewer import Viewer
from rules.engine.actions import Offer

# The pages that are about no one character or ship. The library is the GM's alone.
PLACES = ("table", "chart", "hangar", "library", "house-rules")
TABLE, CHART, HANGAR, LIBRARY, HOUSE_RULES = PLACES
# The key of the button that sets a character's figures. A fight's page offers it too.
OVERRIDE = "override"


class Row(Struct, frozen=True):
    label: Param
    text: Param = ""
    aside: Param = ""
    badges: tuple[Badge, ...] = ()
    offers: tuple[Offer, ...] = ()
    # Among belongings: the keys under which the game's `Kit` has these like things.
    keys: tuple[str, ...] = ()
    # The GM has prepared it in secret, and its first button brings it into play.
    prepared: bool = False


class Section(Struct, frozen=True):
    title: Text
    card: Card | None = None
    rows: tuple[Row, ...] = ()
    offers: tuple[Offer, ...] = ()
    # What it says while it has no rows.
    empty: Text | None = None
    chart: Chart | None = None
    wide: bool = False
    folded: bool = False
    # It lists belongings, so the page adds those that the rules do not know.
    belongings: bool = False


def offers_in(sections: Iterable[Section]) -> Iterator[Offer]:
    for section in sections:
        yield from section.offers
        for row in section.rows:
            yield from row.offers


def with_offers(
    sections: Iterable[Section], change: Callable[[tuple[Offer, ...]], Iterable[Offer]]
) -> list[Section]:
    return [
        replace(
            each,
            offers=tuple(change(each.offers)),
            rows=tuple(replace(row, offers=tuple(change(row.offers))) for row in each.rows),
        )
        for each in sections
    ]


def barring(sections: list[Section], reason: Text) -> list[Section]:
    """Bars and hides everything but the GM's own buttons, and gives the reason once."""
    if all(each.by == GM for each in offers_in(sections)):
        return sections
    barred = with_offers(
        sections,
        lambda offers: (
            each if each.by == GM else replace(each, barred=reason, minor=True) for each in offers
        ),
    )
    return [Section(_("Buttons on hold"), empty=reason, wide=True), *map(without_bare_rows, barred)]


def without_bare_rows(section: Section) -> Section:
    """Rows that are only a name for their buttons go with those buttons."""
    if not section.rows or not all(
        not row.text and row.offers and all(each.barred for each in row.offers)
        for row in section.rows
    ):
        return section
    offers = tuple(offers_in([section]))
    return replace(section, rows=(), offers=offers, empty=offers[-1].barred)


def open_to(sections: Iterable[Section], viewer: Viewer) -> list[Section]:
    """Without other people's buttons, or the sections that this leaves empty."""
    left = with_offers(sections, lambda offers: (each for each in offers if viewer.is_in(each.by)))
    return [each for each in left if each.card or each.rows or each.offers or each.empty]
