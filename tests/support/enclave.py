import re

from enclave import harvests, schedule
from enclave.models import settlement_of
from tests.support.forms import filled

NO_WAITING = {"build_minutes": 0, "rebuild_minutes": 0, "gm_minutes": 0}
# The card on which nothing happens.
QUIET_CARD = (1, 12)


def hurried(table):
    """Its harvests wait for nobody."""
    schedule.set_to(table.by(), None, 20, "days", "UTC", **NO_WAITING)
    return table


def harvest(table, *faces):
    """Opens one, and runs it until it waits or ends."""
    harvests.run_now(table.by("gm", *faces), table.enclave.turn)


def run_on(table, *faces):
    harvests.run_steps(table.by("gm", *faces))


def step(table):
    return table.enclave.latest_harvest().step


def conditions(table):
    return {each.name: each.condition for each in settlement_of(table.enclave).buildings}


def opening(table):
    """The entry that opened the latest harvest."""
    return table.enclave.latest_harvest().report().first()


def set_state(table, model, uid, state):
    model.objects.filter(uid=uid).update(state=table.get(model, uid).state | state)


def sent(page, name):
    """What the form or the button with this id would post."""
    found = re.search(rf'<(form|button)[^>]* id="{name}".*?</\1>', page, re.DOTALL)
    assert found, f"The page has no {name}."
    return filled(re.sub(r'^<button type="button"', '<input type="hidden"', found[0]))
