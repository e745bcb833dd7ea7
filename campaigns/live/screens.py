"""A live page is a template with panels: partials drawn again whenever the campaign changes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.functional import cached_property

from campaigns.fragments import Locale, current_locale, fragment
from campaigns.models import Campaign, GameRow, Member, Tracked
from campaigns.secrecy import Secrets
from rules.core.viewer import ALL_SEEING, Viewer

R = TypeVar("R", bound=Tracked)
T = TypeVar("T")


class Snapshot:
    """One state of a campaign. Whatever is loaded or drawn from it is shared by its readers."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.memo: dict[Hashable, Any] = {}

    def once(self, key: Hashable, load: Callable[[], T]) -> T:
        if key not in self.memo:
            self.memo[key] = load()
        loaded: T = self.memo[key]
        return loaded

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.campaign)

    def subject(self, model: type[R], uid: str, member: Member) -> R:
        if model is Campaign:
            self.memo[model, uid] = self.campaign
        row = self.once((model, uid), lambda: model.find(self.campaign, uid))
        if not row or not row.visible_to(member):
            raise Http404
        if isinstance(row, GameRow):
            row.campaign = self.campaign
        return row


@dataclass(frozen=True)
class Look(Generic[R]):
    """What a panel is drawn from."""

    snapshot: Snapshot
    subject: R
    viewer: Viewer
    # None in a shared panel, which therefore cannot hold anything personal.
    reader: Member | None

    @property
    def campaign(self) -> Campaign:
        return self.snapshot.campaign

    @property
    def member(self) -> Member:
        assert self.reader, "A shared panel has no one reader."
        return self.reader

    def once(self, load: Callable[[R], T]) -> T:
        return self.snapshot.once((load, self.subject.uid), lambda: load(self.subject))


@dataclass(frozen=True)
class Panel(Generic[R]):
    """The partial of `template` that has the context function's name."""

    template: str
    context: Callable[[Look[R]], dict[str, Any]]
    # Drawn once for all GMs and once for all players, from what any player may know.
    shared: bool = False
    # Its context is plain data, so it is drawn again only when that changes.
    plain: bool = False

    @property
    def name(self) -> str:
        return self.context.__name__

    def draw(self, snapshot: Snapshot, subject: R, member: Member, locale: Locale) -> str:
        def drawn() -> str:
            viewer = ALL_SEEING
            if not member.is_gm:
                viewer = snapshot.secrets.public if self.shared else snapshot.secrets.viewer(member)
            context = self.context(Look(snapshot, subject, viewer, None if self.shared else member))
            partial, context["gm"] = f"{self.template}#{self.name}", member.is_gm
            if self.plain:
                return fragment(partial, campaign={"slug": snapshot.campaign.slug}, **context)
            return render_to_string(partial, context | {"campaign": snapshot.campaign})

        audience = member.is_gm if self.shared else member.uid
        return snapshot.once((self, subject.uid, audience, locale), drawn)


def draw(
    panels: Iterable[Panel[Any]], snapshot: Snapshot, subject: Tracked, member: Member
) -> dict[str, str]:
    locale = current_locale()
    return {panel.name: panel.draw(snapshot, subject, member, locale) for panel in panels}
