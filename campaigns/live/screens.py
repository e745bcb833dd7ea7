"""A live page is a template with panels: partials drawn again whenever the campaign changes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from django.http import Http404
from django.template.loader import render_to_string

from campaigns.models import Campaign, GameRow, Member
from campaigns.prose import linking
from campaigns.secrecy import secrets_of
from campaigns.web.fragments import Locale, Slot, current_locale, fragment, kept
from rules.core.text import Param
from rules.core.viewer import ALL_SEEING, Viewer

# What a page is about.
Subject: TypeAlias = Campaign | GameRow
R = TypeVar("R", bound=Subject)
T = TypeVar("T")


def subject_of(campaign: Campaign, model: type[Subject], uid: str, member: Member) -> Subject:
    key = (model._meta.label, uid)
    row: Subject | None = campaign.state.once(key, lambda: model.find(campaign, uid))
    if not row or not row.visible_to(member):
        raise Http404
    return row


@dataclass(frozen=True)
class PanelContext(Generic[R]):
    """What a panel is drawn from."""

    campaign: Campaign
    subject: R
    viewer: Viewer
    # None in a shared panel, which therefore cannot hold anything personal.
    reader: Member | None
    # What the page's address says for the key that the panel `reads`.
    chosen: str = ""

    @property
    def member(self) -> Member:
        assert self.reader, "A shared panel has no one reader."
        return self.reader

    def once(self, load: Callable[[R], T]) -> T:
        return self.campaign.state.once((load, self.subject.uid), lambda: load(self.subject))


@dataclass(frozen=True)
class Panel(Generic[R]):
    """The partial of `template` that has the context function's name."""

    template: str
    # With None there is nothing to show.
    context: Callable[[PanelContext[R]], dict[str, Any] | None]
    # Drawn once for all GMs and once for all players, from what any player may know.
    shared: bool = False
    # Its context is plain data, so it is drawn again only when that changes.
    plain: bool = False
    # It follows from the campaign alone, whatever the time, so it is kept until that changes.
    # A page and the stream that it then opens draw it once between them.
    lasting: bool = False
    # Gives whatever else a lasting panel follows from, which the stamp does not.
    besides: Callable[[Campaign], Hashable] | None = None
    # A key of the page's query, such as a filter. A link marked data-view changes it in place.
    reads: str = ""
    chosen: str = ""

    def given(self, query: Mapping[str, Any]) -> "Panel[R]":
        chosen = query.get(self.reads, "")[:40] if self.reads else ""
        return replace(self, chosen=chosen) if chosen else self

    @property
    def name(self) -> str:
        return self.context.__name__

    def draw(self, campaign: Campaign, subject: R, member: Member, locale: Locale) -> str:
        def drawn() -> str:
            viewer = ALL_SEEING
            if not member.is_gm:
                viewer = (
                    secrets_of(campaign).public
                    if self.shared
                    else secrets_of(campaign).viewer(member)
                )
            reader = None if self.shared else member
            context = self.context(PanelContext(campaign, subject, viewer, reader, self.chosen))
            if context is None:
                return ""
            partial, context["gm"] = f"{self.template}#{self.name}", member.is_gm
            if self.plain:
                return fragment(partial, campaign_slug=Slot(campaign.slug), **context)
            return render_to_string(partial, context | {"campaign": campaign})

        def dressed() -> str:
            anyone = self.shared and not member.is_gm
            return linking.dressed(drawn(), Member.onlooker(campaign) if anyone else member)

        audience = member.is_gm if self.shared else member.uid
        key = (self, subject.uid, audience, locale)
        if self.lasting:
            rest = self.besides and self.besides(campaign)
            # A campaign and its copy have the same uids, and one write can give both one stamp.
            return kept(((campaign.pk, campaign.state.version.stamp), *key, rest), dressed)
        return campaign.state.once(key, dressed)


def draw(
    panels: Iterable[Panel[Any]], campaign: Campaign, subject: Subject, member: Member
) -> dict[str, str]:
    locale = current_locale()
    return {panel.name: panel.draw(campaign, subject, member, locale) for panel in panels}


# Those of the pages that several apps share. The banners are above every page of a campaign.
BANNER_PANELS: list[Panel[Any]] = []
# The home page's main column, under what waits on the reader, and the narrow one beside it.
OVERVIEW_PANELS: list[Panel[Any]] = []
OVERVIEW_ASIDE: list[Panel[Any]] = []
CREW_PANELS: list[Panel[Any]] = []
HOUSE_RULES_PANELS: list[Panel[Any]] = []
CHARACTER_PANELS: list[Panel[Any]] = []
CHRONICLE_PANELS: list[Panel[Any]] = []

# Each gives a few words for the line on the cover, after the clock, or None. They are asked for
# each reader apart.
COVER_WORDS: list[Callable[[PanelContext[Campaign]], Param | None]] = []
