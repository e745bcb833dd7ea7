"""A harvest happens exactly once, against real processes on each database."""

import json
import subprocess

from tests.support.programs import wait_until
from tests.support.site import PREPARE, ROOT, Site, mostly_on

# Whatever the dice do, a harvest of this enclave eats 9 food and changes nothing else of note.
# It fell due every day through an outage of three.
SET_UP = """
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from campaigns import founding
from campaigns.log.write import WriteRequest
from campaigns.models import Member
from enclave import settlement
from enclave.models import Enclave
from rules.enclave.library import HOUSE

campaign = founding.found(User.objects.create(username="gm"), name="C", rulesets=["tiny-d6"])
scores = {"population": 9, "food": 100, "madness": 0, "defence": 50}
settlement.override(WriteRequest(campaign.pk, Member.objects.get().pk), scores)
due = timezone.now() - timedelta(days=3, minutes=5)
edits = {"cards": {card.id: {"hidden": True} for card in HOUSE.deck}}
Enclave.objects.update(edits=edits, every=1, first_harvest=due, next_harvest=due)
"""
STATE = """
import json
from campaigns.models import Change
from enclave.models import Enclave, Harvest
print(json.dumps({
    "steps": list(Harvest.objects.values_list("step", flat=True)),
    "food": Enclave.objects.get().state.food,
    "entries": Change.objects.filter(path=["report"]).count(),
}))
"""
# The opening and eleven steps.
ONCE = {"steps": [""], "food": 91, "entries": 12}

# Each child sweeps until the same point, and is killed there. The next takes over.
KILLED_AT_EVERY_STEP = """
import os, signal
from django.db import connection
from campaigns.jobs import scheduler
from campaigns.live import wake
from enclave.models import Harvest

def die(*args):
    os.kill(os.getpid(), signal.SIGKILL)

def sweep_until(module, name):
    connection.close()
    getattr(connection, "close_pool", lambda: None)()
    if not (child := os.fork()):
        setattr(module, name, die)
        scheduler.sweep()
        os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])

kills = 0
while not Harvest.objects.filter(step="").exists():
    # Once with a step written and not committed, then once between two steps.
    kills += sweep_until(wake, "announce") + sweep_until(scheduler, "give_way")
print(kills)
"""


def test_kill_9_inside_and_between_every_two_steps(either_site):
    site = either_site
    kills, state = site.shell(PREPARE + SET_UP + KILLED_AT_EVERY_STEP + STATE).splitlines()
    assert (int(kills), json.loads(state)) == (22, ONCE)


@mostly_on("postgresql")
def test_two_workers_and_a_message_delivered_twice_after_an_outage(either_site):
    site, alive = either_site.start(), either_site.folder / "alive"
    with Site(site.folder) as second:
        second.env, second.log = site.env, site.folder / "second.log"
        if "REDIS_URL" in site.env:
            command = [*site.command, "worker", "game"]
            with second.log.open("w") as log:
                second.process = subprocess.Popen(
                    command,
                    env=site.env | {"STARHOLD_ALIVE_FILE": str(alive)},
                    cwd=ROOT,
                    stderr=log,
                    stdout=log,
                )
            wait_until(alive.exists, "the second worker to be ready")
        else:
            second.start()
        # On SQLite each process has a broker of its own, so this one runs the task itself.
        send = "sweep.delay" if "REDIS_URL" in site.env else "sweep"
        site.shell(f"{SET_UP}from campaigns.tasks import sweep\n{send}()\n{send}()")
        wait_until(lambda: json.loads(site.shell(STATE))["steps"][:1] == [""], "the harvest")
        assert (
            json.loads(
                site.shell(f"from campaigns.jobs import scheduler\nscheduler.sweep(){STATE}")
            )
            == ONCE
        )
        assert "Traceback" not in site.output + second.output
