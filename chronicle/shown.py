"""A post as one reader gets it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.art import addresses
from campaigns.log.lines import Sentence, outcome, shown_roll
from campaigns.prose import document, page
from chronicle.models import Post
from rules.core.text import Name
from rules.core.viewer import Viewer
from world.models import Article


@dataclass(frozen=True)
class Shown:
    post: Post
    viewer: Viewer

    @property
    def speaker(self) -> str:
        post = self.post
        if post.character:
            return words.plain(post.character.named, self.viewer)
        if post.out_of_character:
            return post.member.name
        return words.plain(Name(post.speaker or _("The GM")))

    @property
    def face(self) -> str:
        """A voice that has no entry, or none that the reader knows, is drawn from its name."""
        post = self.post
        if post.character:
            return post.character.face if self.viewer.sees(post.character.uid) else ""
        voiced = post.speaker and not post.out_of_character and not self.person
        return addresses.face(addresses.seed_of(post.speaker)) if voiced else ""

    @property
    def person(self) -> Article | None:
        """Whom the GM speaks as, while the reader may open their entry."""
        person = self.post.person
        known = person and not person.archived and self.viewer.is_in(person.audience)
        return person if known else None

    @property
    def results(self) -> document.Results:
        return tuple((each.source, outcome(each.roll)) for each in self.post.rolls)

    @property
    def html(self) -> SafeString:
        return page.html(self.post.text, self.results, self.post.uid)

    @property
    def sentences(self) -> list[Sentence]:
        """Every roll with its working, whatever the text has come to say."""
        return [
            Sentence(each.source, (shown_roll(each.roll, self.viewer),), private=False)
            for each in self.post.rolls
        ]
