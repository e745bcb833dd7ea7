"""Doing what a ruleset's pages offer."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from campaigns import access, petitions
from campaigns.log.write import Operation, operation
from campaigns.models import Campaign, Character, Member
from campaigns.secrecy import confidants, secrets_of
from campaigns.web.confirming import digest
from rules.core.events import GM, Event
from rules.core.text import Refusal, _, phrase
from rules.core.viewer import Viewer
from rules.engine import edits
from rules.engine.actions import Offer
from rules.engine.fields import Values
from rules.engine.pages import CHART, PLACES, Section, barring, offers_in
from rules.engine.play import AnyResult
from ships.models import Ship
from ships.play.results import apply
from ships.play.scenes import Cast, Party, party_of

TIME = phrase("clock.asked", "to let time pass")
UNTRACED = phrase("action.secret", "To keep the secret, the clock and the stores stay as they were")
TIME_FOR = phrase("clock.asked_for", "to let time pass for {subject}")


def sections(party: Party, cast: Cast, subject: str, viewer: Viewer) -> list[Section]:
    fleet = party.fleet(viewer) if subject == CHART else None
    found = cast.ruleset.page(cast.scene, subject, viewer, fleet)
    character = cast.characters.get(subject)
    if viewer.gm:
        return found
    if subject in party.engaged[cast.ruleset.id]:
        return barring(found, _("Not during a fight"))
    benched = character and character.status == Character.Status.BENCHED
    return barring(found, _("They are on the bench")) if benched else found


def among(offers: Iterable[Offer], key: str, viewer: Viewer) -> Offer:
    offer = next((each for each in offers if each.key == key), None)
    if not offer:
        raise Refusal(_("That can no longer be done. Look at the page again."))
    if not viewer.is_in(offer.by):
        raise PermissionDenied
    return offer


def find(asker: access.Asker, ruleset: str, subject: str, key: str) -> tuple[Cast, Offer]:
    if ruleset not in asker.campaign.rulesets:
        raise Http404
    row = None if subject in PLACES else access.editable_sheet(asker, subject)
    assert row is None or isinstance(row, Character | Ship)
    party, viewer = party_of(asker.campaign), secrets_of(asker.campaign).viewer(asker.member)
    cast = party.cast(asker.campaign.ruleset(ruleset), viewer, row)
    offer = among(offers_in(sections(party, cast, subject, viewer)), key, viewer)
    engaged = party.engaged[ruleset]
    if offer.takes_time and subject not in engaged:
        cast = apart_from(cast, engaged, subject)
    return cast, offer


def apart_from(cast: Cast, engaged: frozenset[str], subject: str) -> Cast:
    """Those in a fight have no part in the hours that the others spend, as on a rest."""
    ships = {uid: each for uid, each in cast.scene.ships.items() if uid not in engaged}
    people = {
        uid: replace(each, berths={e: post for e, post in each.berths.items() if e in ships})
        for uid, each in cast.scene.people.items()
        if uid not in engaged or subject in each.berths
    }
    scene = replace(cast.scene, ships=ships, people=people)
    return Cast(cast.ruleset, cast.ships, cast.characters, scene)


@operation
def do(op: Operation, ruleset: str, subject: str, key: str, values: Values | None = None) -> str:
    """Returns the uid of a ship that it launched, if any."""
    cast, offer = find(op, ruleset, subject, key)
    if not offer.takes_time or op.member.is_gm:
        return carry_out(op, cast, offer, subject, values or {})
    values = offer.admit(values or {})
    row = cast.ships.get(subject) or cast.characters.get(subject)
    what = TIME_FOR(subject=row.named) if row else TIME()
    details = [_("{what}", what=each) for each in (offer.label, offer.detail) if each]
    details += [
        _("{label}: {value}", label=each.label, value=edits.shown(each, values[each.key]))
        for each in offer.fields
        if each.key in values
    ]
    terms = {"ruleset": ruleset, "subject": subject, "key": key, "values": values}
    petitions.ask(op, op.member, "action", what, *details, **terms, shown=digest(offer.figures))
    return ""


class Petitioner(NamedTuple):
    campaign: Campaign
    member: Member


def do_as_asked(
    op: Operation, member: Member, ruleset: str, subject: str, key: str, values: Values, shown: str
) -> None:
    """With the rights of whoever asked, and only on the figures that they saw."""
    cast, offer = find(Petitioner(op.campaign, member), ruleset, subject, key)
    if digest(offer.figures) != shown:
        raise Refusal(petitions.LAPSED)
    carry_out(op, cast, offer, subject, values)


def keep_secret(done: AnyResult, subject: str, stores: dict[str, int]) -> None:
    """Any line would give its subject away, named or not, and so would what everyone watches."""
    done.events = [replace(each, about=(*each.subjects, subject)) for each in done.events]
    if done.hours or done.scene.setting.stores != stores:
        done.events.append(Event(UNTRACED(), audience=GM))
    done.scene = replace(done.scene, setting=replace(done.scene.setting, stores=stores))
    done.hours = 0


def carry_out(op: Operation, cast: Cast, offer: Offer, subject: str, values: Values) -> str:
    done = cast.ruleset.act(cast.scene, offer, values, op.dice)
    if confidants(op.campaign, {subject}):
        keep_secret(done, subject, cast.scene.setting.stores)
    return next(reversed(apply(op, cast, done, subject)), "")
