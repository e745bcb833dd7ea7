"""The evening that the crew has played, and the GM's plan for the next."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from game_sessions import dates, evenings, plans
from game_sessions.models import Parcel, stamp
from hosting.demo import lore
from hosting.demo.table import Table
from world.models import Article

RECAP = """[[The blight]] took the crop at [[Last Light]], and [[Mother Ansa]] sent you out with \
the station's savings. You found twelve crates of clean seed at [[Cold Harbour]], and loaded them \
into the [[Wayfarer]].

The way home lies through [[The Jumpgate]], where [[Captain Reyes]] takes a third of every cargo. \
You can spare two crates. She will want four."""
RUMOURS = """| d6 | Overheard |
|---|---|
| 1–2 | Nobody has seen [[The Jumpgate]] open for a month. |
| 3–4 | [[Harbour master Venn]] has paid off all her debts. |
| 5 | [[1d4]] pickets of the [[Ash Court]] have left their posts. |
| 6 | Something in [[The Belt]] is still sending the convoy's call sign. |"""


def played(table: Table) -> None:
    when = timezone.now() - timedelta(days=4)
    evenings.record(table.by(), 1, title="Twelve crates", played=when, recap=RECAP)


def planned(table: Table, ship: str, toll: str, obstacle: str) -> None:
    """It has a rhythm, so that it is still to come however old the demo is."""
    uid = evenings.plan(table.by())
    evenings.change(table.by(), uid, title="The road home")
    starts = (timezone.now() + timedelta(days=3)).replace(
        hour=19, minute=0, second=0, microsecond=0
    )
    dates.settle(table.by(), uid, starts, weeks=1)
    dates.answer(table.by("okoro"), uid, stamp(starts), True)
    rumours = lore.write(table, "table", "Talk on the docks", RUMOURS, audience="gm")
    message = Article.standing(table.campaign).get(title="The intercepted message")
    strongbox = Parcel(2_500, (("Titan lance", 1), ("Stimulant", 2)), ship)
    boxes: list[dict[str, Any]] = [
        {"text": "[[Harbour master Venn]] has some explaining to do"},
        {"target": rumours},
        {"target": message.uid},
        {"obstacle": obstacle},
        {"target": toll},
        {"text": "The collector's strongbox", "parcel": strongbox},
    ]
    plans.add(table.by(), uid, boxes)
