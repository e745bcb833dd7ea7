"""Whatever is done with a secret ship, the players' pages stay as they were."""

import pytest
from django.db import transaction

from accounts.columns import as_json
from campaigns import characters, treasury
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.engine.fields import Number
from rules.engine.pages import offers_in
from rules.registry import RULESETS
from ships import fleet, shipyard, trade
from ships.models import Ship
from ships.play import actions
from ships.play.scenes import party_of
from tests.support.table import Table

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def received(table):
    return [table.panels("iria", page) for page in ("overview", "chronicle", "treasury", "fleet")]


def test_a_secret_ship_is_bought_and_sold_off_the_books(table):
    before = received(table)
    ship = shipyard.buy(table.by(), "helix", "Ghost", secret=True)
    assert "the treasury does not move" in table.text("gm", "chronicle")
    trade.sell(table.by(), ship)
    assert received(table) == before
    table.undo()
    assert table.credits == 60_000


def test_undoing_a_purchase_refunds_it_though_the_ship_has_become_secret(table):
    ship = shipyard.buy(table.by(), "helix", "Ghost")
    purchase = table.last
    fleet.edit(table.by(), ship, secret=True)
    table.rewind(purchase)
    assert table.credits == 60_000


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_crewing_and_every_button_of_a_damaged_secret_ship_leave_no_trace(ruleset):
    table = Table([ruleset.id])
    treasury.adjust(table.by(), 10**9, "Windfall")
    hand = characters.create(table.by("okoro"), {}, name="Dax")
    before, done = received(table), 0
    uid = shipyard.buy(table.by(), ruleset.catalogue[-1].slug, "Ghost", secret=True)
    ship = table.get(Ship, uid)
    fleet.assign(table.by(), uid, hand, next(iter(fleet.posts(ship))))
    hull = as_json(ship.vessel().hull)
    for field in (each for each in ruleset.hull_fields if isinstance(each, Number)):
        worn = hull[field.key] // 2 if hull[field.key] > 1 else max(field.least, 1)
        try:
            fleet.override(table.by(), uid, {field.key: worn}, {})
        except Refusal:
            continue
    table.campaign.refresh_from_db()
    party = party_of(table.campaign)
    cast = party.cast(ruleset, ALL_SEEING, table.get(Ship, uid))
    for offer in offers_in(actions.sections(party, cast, uid, ALL_SEEING)):
        with transaction.atomic():
            try:
                actions.do(table.by(), ruleset.id, uid, offer.key)
            except Refusal:
                continue
            done += 1
            assert received(table) == before, offer.key
            transaction.set_rollback(True)
    assert done
