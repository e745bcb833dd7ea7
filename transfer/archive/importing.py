"""Making a new campaign from an archive."""

from collections.abc import Callable
from typing import IO
from zoneinfo import ZoneInfo

from django.apps import apps
from django.db import DataError, IntegrityError, transaction
from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import User
from campaigns import erasure, founding, lifecycle, limits, words, worlds
from campaigns.jobs import scheduler
from campaigns.log.write import Operation, WriteRequest, operation
from campaigns.models import Campaign, Character, Entry, LedgerLine, Member
from campaigns.models.campaign import Role
from combat.models import Combat
from combat.stage import load
from enclave.models import Enclave, settlement_of
from game_sessions.models import GameSession, moment_of
from rules.core.text import Refusal, _, phrase
from rules.defined.mistakes import mistakes
from rules.enclave.harvest import ORDER
from rules.registry import RULESETS
from ships.models import OwnDesign, Ship
from transfer.archive import layout, loading, older, reading
from world import index

IMPORTED = phrase("campaign.imported", "The campaign is imported, with its schedule paused")


def check_playable(campaign: Campaign) -> None:
    """Loads what each ruleset stores. Any error here means that the archive is unsound."""
    worlds.chart_of(campaign)
    worlds.calendar_of(campaign).date(0)
    for key, game in campaign.own_games.items():
        if found := mistakes(game.definition):
            raise ValueError(words.plain(found[0].placed))
        if key != game.id:
            raise ValueError(key)
    if unknown := {*campaign.rulesets} - {*RULESETS, *campaign.own_games}:
        raise ValueError(min(unknown))
    for ruleset in campaign.rules:
        worlds.world_of(campaign, ruleset)
        founding.house_rules(campaign, ruleset.id, ruleset.options_type)
        for character in Character.of(campaign).iterator(100):
            character.section(ruleset)
    for ship in Ship.of(campaign).iterator(100):
        ship.rules.outline(ship.vessel().blueprint)
    for model in (Character, Ship):
        for sheet in model.of(campaign).iterator(100):
            for item in sheet.inventory.values():
                if item.figures:
                    rules = campaign.ruleset(item.ruleset)
                    rules.kit.described(item.figures, worlds.world_of(campaign, rules))
    for design in OwnDesign.of(campaign).iterator(100):
        campaign.ruleset(design.details.ruleset).blueprint(design.details)
    for combat in Combat.standing(campaign).iterator(100):
        stage = load(combat)
        stage.rules.progress(stage.scene)
    for enclave in Enclave.standing(campaign):
        (
            settlement_of(enclave),
            enclave.library,
            enclave.options,
            enclave.harvest_after(timezone.now()),
        )
        if any(each.step not in ORDER for each in enclave.harvests()) or not enclave.every:
            raise ValueError("harvests")
    for session in GameSession.of(campaign).iterator(100):
        ZoneInfo(session.zone), session.due, [*map(moment_of, session.offered)]
    ledger = LedgerLine.objects.filter(campaign=campaign).aggregate(sum=Sum("amount"))["sum"] or 0
    latest = Entry.of(campaign).aggregate(last=Max("number"))["last"] or 0
    if ledger != campaign.credits or latest > campaign.revision or not campaign.rulesets:
        raise ValueError("the ledger and the log")


@operation
def hand_over(op: Operation, gm: User) -> None:
    """The importer takes the founder's seat. Every other seat stays vacant."""
    seats = Member.seated(op.campaign)
    seat = seats.filter(role=Role.GM).order_by("-is_owner", "pk").first() or Member(
        campaign=op.campaign
    )
    Member.of(op.campaign).update(is_owner=False)
    seat.user, seat.name, seat.role, seat.is_owner = gm, gm.username, Role.GM, True
    seat.save()
    Campaign.of(op.campaign).update(archived=False, deleted=None)
    for combat in Combat.standing(op.campaign).filter(status=Combat.Status.RUNNING):
        if combat.by_post or combat.enemies_play_themselves:
            op.update(combat, paused=True)
        # So that it is moved along, if a rule has been corrected since and nobody is awaited.
        op.touched.append(combat)
    op.entry.undoable = False
    op.tell(IMPORTED())


def put_off_erasure(campaign: Campaign) -> None:
    """Until whole it is just past recovery, so nobody sees it and a kill's remains are erased."""
    just_past = timezone.now() - lifecycle.RECOVERABLE
    untouched = Campaign.of(campaign).filter(deleted__gt=just_past - erasure.GRACE / 2)
    if not untouched.update(deleted=just_past):
        raise Refusal(_("The server stopped before this was finished. Try again."))


def upgrade(campaign: Campaign, version: int) -> None:
    for later in range(version + 1, layout.VERSION + 1):
        for step in layout.UPGRADES.get(later, ()):
            import_string(step)(apps, None, campaign=campaign)


def finish(campaign: Campaign, version: int, gm: User) -> None:
    try:
        upgrade(campaign, version)
        check_playable(campaign)
        for _batch in index.catch_up(campaign=campaign):
            put_off_erasure(campaign)
            scheduler.give_way()
    except Exception as error:
        raise reading.damaged(campaign.name, f"{type(error).__name__} {error}"[:200]) from None
    with transaction.atomic():
        limits.check_campaigns(gm)
        put_off_erasure(campaign)
        hand_over(WriteRequest(campaign.pk, None, even_if_archived=True), gm)


def import_campaign(
    file: IO[bytes], gm: User, progress: Callable[[float], None] = lambda share: None
) -> Campaign:
    limits.check_campaigns(gm)
    with reading.opened(file) as written, older.upgraded(*written) as (archive, manifest):
        [[values]] = reading.batches(archive, manifest, layout.MODELS[0])
        now = timezone.now()
        values |= {"created": now, "archived": True, "deleted": now - lifecycle.RECOVERABLE}
        founding.insert(campaign := Campaign(**values), "")
        try:
            for share in loading.load(campaign, archive, manifest):
                put_off_erasure(campaign)
                progress(share)
                scheduler.give_way()
            finish(campaign, manifest.version, gm)
        except Exception as error:
            erasure.erase(campaign.pk)
            if isinstance(error, IntegrityError | DataError):
                raise reading.damaged(campaign.name, _("Its rows contradict each other.")) from None
            raise
    campaign.refresh_from_db()
    return campaign
