"""What the GM has hidden again stays in the log of those who saw it, but is sent nowhere."""

from campaigns import worlds
from campaigns.models import Member
from rules.core.text import Mention, Text
from world.models import Article


def withheld(text: Text, reader: Member) -> bool:
    """Whether it names an entry that they cannot open now. The chart's names are open to all."""
    if not (named := [each for each in text.walk() if isinstance(each, Mention)]):
        return False
    charted = [each.named for each in worlds.chart_of(reader.campaign).places]
    entries = Article.of(reader.campaign).filter(uid__in=[e.to for e in named if e not in charted])
    return entries.exclude(pk__in=Article.known_to(reader)).exists()
