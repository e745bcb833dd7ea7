from msgspec import Struct

from rules.core.events import EVERYONE, Event


class Viewer(Struct, frozen=True):
    """What one reader may learn. The sets list what is allowed, so anything new starts secret."""

    gm: bool = False
    visible: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()

    def sees(self, subject: str) -> bool:
        """Whether they may learn that this character or ship exists."""
        return self.gm or subject in self.visible

    def is_in(self, audience: str) -> bool:
        return self.gm or audience == EVERYONE or not self.known.isdisjoint(audience.split())

    def witnesses(self, event: Event) -> bool:
        return self.is_in(event.audience) and all(map(self.sees, event.subjects))


ALL_SEEING = Viewer(gm=True)
