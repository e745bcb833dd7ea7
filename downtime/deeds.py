"""Doing what a ruleset's pages offer."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns import access
from campaigns.log.write import Operation, as_json, operation
from campaigns.models import Character
from campaigns.secrecy import Secrets
from downtime import clock
from downtime.scenes import Cast, Company, write_back
from rules.deeds import PLACES, Deed, Section, Values, barring, deeds_in
from rules.registry import RULESETS
from rules.text import Refusal, Term, _
from rules.viewer import Viewer
from ships import shipyard
from ships.models import Ship


def sections(company: Company, cast: Cast, subject: str, viewer: Viewer) -> list[Section]:
    found = cast.ruleset.sections(cast.scene, subject, viewer)
    character = cast.characters.get(subject)
    if viewer.gm:
        return found
    if subject in company.engaged[cast.ruleset.id]:
        return barring(found, _("Not during a fight"))
    benched = character and character.status == Character.Status.BENCHED
    return barring(found, _("They are on the bench")) if benched else found


def among(deeds: Iterable[Deed], key: str, viewer: Viewer) -> Deed:
    deed = next((each for each in deeds if each.key == key), None)
    if not deed:
        raise Refusal(_("That can no longer be done. Look at the page again."))
    if not viewer.is_in(deed.by):
        raise PermissionDenied
    return deed


def find(asker: access.Asker, ruleset: str, subject: str, key: str) -> tuple[Cast, Deed]:
    if ruleset not in asker.campaign.rulesets:
        raise Http404
    row = None if subject in PLACES else access.editable_sheet(asker, subject)
    assert row is None or isinstance(row, Character | Ship)
    company, viewer = Company(asker.campaign), Secrets(asker.campaign).viewer(asker.member)
    cast = company.cast(RULESETS[ruleset], viewer, row)
    return cast, among(deeds_in(sections(company, cast, subject, viewer)), key, viewer)


@operation
def do(op: Operation, ruleset: str, subject: str, key: str, values: Values | None = None) -> str:
    """Returns the uid of a ship that it launched, if any."""
    cast, deed = find(op, ruleset, subject, key)
    done = deed.do(values or {}, op.dice)
    op.events += done.events
    write_back(op, cast, done.scene)
    for ship in cast.ships.values():
        if ship in op.touched:
            op.in_order(ship, "engagement")
    for amount, label in done.credits:
        op.credit(amount, label)
    launched = ""
    for each in done.launched:
        ship = shipyard.launch(op, each.design, each.name, as_json(each.hull))
        op.tell(shipyard.GRANTED(ship=ship.named, design=Term(each.design.name)))
        launched = ship.uid
    if done.hours:
        clock.move(op, done.hours)
    return launched
