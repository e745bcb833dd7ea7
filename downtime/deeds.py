"""Doing what a ruleset's pages offer."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from campaigns import access, petitions
from campaigns.confirming import digest
from campaigns.log.write import Operation, as_json, operation
from campaigns.models import Campaign, Character, Member
from campaigns.secrecy import confidants, secrets_of
from downtime import clock
from downtime.scenes import Cast, Company, write_back
from rules.core.events import GM, Event
from rules.core.text import Refusal, Term, _, phrase
from rules.core.viewer import Viewer
from rules.engine import edits
from rules.engine.actions import Offer
from rules.engine.fields import Values
from rules.engine.pages import PLACES, Section, barring, offers_in
from rules.engine.play import AnyResult
from rules.registry import RULESETS
from ships import shipyard
from ships.models import Ship

TIME = phrase("clock.asked", "to let time pass")
UNTRACED = phrase("deed.secret", "To keep the secret, the clock and the stores stay as they were")
TIME_FOR = phrase("clock.asked_for", "to let time pass for {subject}")


def sections(company: Company, cast: Cast, subject: str, viewer: Viewer) -> list[Section]:
    found = cast.ruleset.sections(cast.scene, subject, viewer)
    character = cast.characters.get(subject)
    if viewer.gm:
        return found
    if subject in company.engaged[cast.ruleset.id]:
        return barring(found, _("Not during a fight"))
    benched = character and character.status == Character.Status.BENCHED
    return barring(found, _("They are on the bench")) if benched else found


def among(deeds: Iterable[Offer], key: str, viewer: Viewer) -> Offer:
    deed = next((each for each in deeds if each.key == key), None)
    if not deed:
        raise Refusal(_("That can no longer be done. Look at the page again."))
    if not viewer.is_in(deed.by):
        raise PermissionDenied
    return deed


def find(asker: access.Asker, ruleset: str, subject: str, key: str) -> tuple[Cast, Offer]:
    if ruleset not in asker.campaign.rulesets:
        raise Http404
    row = None if subject in PLACES else access.editable_sheet(asker, subject)
    assert row is None or isinstance(row, Character | Ship)
    company, viewer = Company(asker.campaign), secrets_of(asker.campaign).viewer(asker.member)
    cast = company.cast(RULESETS[ruleset], viewer, row)
    return cast, among(offers_in(sections(company, cast, subject, viewer)), key, viewer)


@operation
def do(op: Operation, ruleset: str, subject: str, key: str, values: Values | None = None) -> str:
    """Returns the uid of a ship that it launched, if any."""
    cast, deed = find(op, ruleset, subject, key)
    if not deed.takes_time or op.member.is_gm:
        return carry_out(op, cast, deed, subject, values or {})
    values = deed.admit(values or {})
    row = cast.ships.get(subject) or cast.characters.get(subject)
    what = TIME_FOR(subject=row.named) if row else TIME()
    details = [_("{what}", what=each) for each in (deed.label, deed.detail) if each]
    details += [
        _("{label}: {value}", label=each.label, value=edits.shown(each, values[each.key]))
        for each in deed.fields
        if each.key in values
    ]
    terms = {"ruleset": ruleset, "subject": subject, "key": key, "values": values}
    petitions.ask(op, op.member, "deed", what, *details, **terms, shown=digest(deed.figures))
    return ""


class Petitioner(NamedTuple):
    campaign: Campaign
    member: Member


def do_as_asked(
    op: Operation, member: Member, ruleset: str, subject: str, key: str, values: Values, shown: str
) -> None:
    """With the rights of whoever asked, and only on the figures that they saw."""
    cast, deed = find(Petitioner(op.campaign, member), ruleset, subject, key)
    if digest(deed.figures) != shown:
        raise Refusal(petitions.LAPSED)
    carry_out(op, cast, deed, subject, values)


def keep_secret(done: AnyResult, subject: str, stores: dict[str, int]) -> None:
    """Any line would give its subject away, named or not, and so would what everyone watches."""
    done.events = [replace(each, about=(*each.subjects, subject)) for each in done.events]
    if done.hours or done.scene.setting.stores != stores:
        done.events.append(Event(UNTRACED(), audience=GM))
    done.scene = replace(done.scene, setting=replace(done.scene.setting, stores=stores))
    done.hours = 0


def carry_out(op: Operation, cast: Cast, deed: Offer, subject: str, values: Values) -> str:
    done = cast.ruleset.act(cast.scene, deed, values, op.dice)
    if confidants(op.campaign, {subject}):
        keep_secret(done, subject, cast.scene.setting.stores)
    op.events += done.events
    write_back(op, cast, done.scene)
    for ship in cast.ships.values():
        if ship in op.touched:
            op.in_order(ship, "engagement")
    for amount, label in done.credits:
        op.credit(amount, label, subject)
    launched = ""
    for each in done.launched:
        ship = shipyard.launch(op, each.design, each.name, as_json(each.hull))
        op.tell(shipyard.GRANTED(ship=ship.named, design=Term(each.design.name)))
        launched = ship.uid
    if done.hours:
        clock.move(op, done.hours)
    return launched
