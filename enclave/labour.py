"""A work as it stands for one member, ships included, which the pure rules do not know."""

from msgspec.structs import replace

from campaigns.log.write import Operation
from campaigns.models import Member
from campaigns.models.base import new_uid
from enclave.models import Enclave, Harvest
from rules.core.text import Refusal, Text, phrase
from rules.dice import Odds
from rules.enclave import works
from rules.enclave.state import Settlement
from rules.enclave.works import Job, Work, Worker
from rules.engine.fields import Number, Values, defaults
from ships import fleet
from ships.models import Ship

IN_WORDS = phrase("works.in_words", "{words}")
BUSY = phrase("works.busy", "{ship} is in a fight.")


def worker(member: Member, harvest: Harvest | None) -> Worker:
    return Worker(member.uid, member.named, harvest.rolled.get(member.uid, ()) if harvest else ())


def vehicles(enclave: Enclave) -> dict[str, Ship]:
    """No wrecks, and only those that every player knows, since everyone sees the orders."""
    known = [ship for ship in Ship.of_the_party(enclave.campaign) if not ship.secret]
    return {ship.uid: ship for ship in known if not ship.rules.lost(ship.vessel())}


def as_built(ship: Ship) -> Values:
    """Her copy of the design may be older than some of the game's figures."""
    return defaults(ship.rules.refit_fields) | ship.design.stats


def figures(ship: Ship) -> dict[str, Text]:
    """Those that a renovation can raise. A page asks again for each of them."""

    def found() -> dict[str, Text]:
        stats = as_built(ship)
        return {
            each.key: each.label
            for each in ship.rules.refit_fields
            if isinstance(each, Number)
            and int(stats[each.key]) < each.most
            and (stats[each.key] or not each.usual_at_zero)
        }

    return ship.campaign.state.once((figures, ship.uid), found)


def change_to(ship: Ship, work: Work) -> Text:
    if work.score:
        return works.BETTER(score=figures(ship)[work.score])
    return IN_WORDS(words=work.change)


def job(
    work: Work, enclave: Enclave, now: Settlement, by: Worker, ships: dict[str, Ship] | None = None
) -> Job:
    if not work.ship:
        return works.job(work, now, by, enclave.library, enclave.options, new_uid())
    ship = (vehicles(enclave) if ships is None else ships).get(work.ship)
    if not ship or work.kind != works.RENOVATE or work.score not in ("", *figures(ship)):
        raise Refusal(works.GONE())
    return works.renovation(ship.named, change_to(ship, work), by)


def terms(work: Work, job: Job) -> tuple[Work, int, int, Odds]:
    """What someone agrees to by choosing it."""
    return work, job.cost, job.loss, job.odds


def check_free(enclave: Enclave, work: Work) -> None:
    if work.ship and fleet.busy(ship := vehicles(enclave)[work.ship]):
        raise Refusal(BUSY(ship=ship.named))


def refit(op: Operation, enclave: Enclave, work: Work) -> None:
    ship = vehicles(enclave)[work.ship]
    stats, change = ship.design.stats, change_to(ship, work)
    if work.score:
        bettered = stats | {work.score: int(as_built(ship)[work.score]) + 1}
        op.update(ship, design=replace(ship.design, stats=bettered))
    op.update(ship, renovations=[*ship.renovations, change])
