"""Where a lower app calls a higher one. Each list runs, or is shown, in the order given here."""

from functools import partial

from allauth.account.signals import password_changed, password_reset
from django.apps import apps
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_migrate, post_save

import combat.decisions
import combat.panels
import combat.raids
import enclave.decisions
import enclave.panels
import enclave.raids
import game_sessions.panels
import ships.panels
import ships.play.decisions
import ships.play.panels
import world.panels
import world.views.maps
from accounts.adapter import INVITED
from accounts.models import User
from api import tokens
from campaigns import characters, decisions, erasure, hooks, membership, petitions, worlds
from campaigns.jobs import background
from campaigns.live import screens
from campaigns.log import unsaying, write
from campaigns.models import Character
from campaigns.prose import linking
from chronicle import panels as chronicle
from chronicle.models import Part, Post
from combat import aftermath, encounters, flow, intents, stage, unattended
from combat.models import Combat
from combat.moves import NARRATES
from combat.panels import first_steps
from combat.views import persons
from enclave import harvests, residents, schedule, settlement, stores, windows
from forecasts import runs
from forecasts.views import FORESIGHT
from forecasts.views import SHARED as SHARED_FORECAST
from game_sessions import dates, evenings
from game_sessions.models import GameSession, PlanItem
from hosting import nightly
from notices import devices
from rules.core.events import EVERYONE, GM
from rules.core.text import _
from rules.files import glossary
from ships import catalogue, fleet, shipyard
from ships.models import Ship
from ships.play import actions, clock, scenes
from transfer import designs, labels
from transfer.archive import carrying
from transfer.worlds import jobs as vaults
from world import (
    articles,
    batches,
    binding,
    finding,
    index,
    links,
    maps,
    people,
    places,
    seats,
    showing,
    traces,
)
from world.models import Showing
from world.tables import rolling


def play() -> None:
    hooks.SHEETS += [Ship, Character]
    write.AFTER_WRITE += [
        encounters.check_undo,
        intents.drop_with_the_loan,
        # A death in an entry can end a fight.
        people.follow_entries,
        flow.keep_fights_moving,
        combat.raids.report,
        settlement.found_if_wanted,
        windows.nobody_left,
        worlds.found_the_missing,
        membership.release_the_returned,
        batches.follow,
        people.follow_sheets,
        places.follow,
        showing.follow,
        # After whatever may write an entry.
        index.follow,
        binding.follow_renaming,
        binding.follow_writing,
    ]
    decisions.SOURCES += [
        combat.decisions.pending,
        enclave.decisions.pending,
        shipyard.pending,
        ships.play.decisions.pending,
        decisions.checks,
        petitions.pending,
        dates.pending,
        evenings.unpublished,
    ]
    hooks.PETITIONS |= {
        "action": actions.do_as_asked,
        "character": characters.hand_over,
        "seat": membership.give_seat,
    }
    hooks.ENGAGED.append(stage.engaged)
    hooks.BERTHS.append(ships.panels.berths)
    fleet.BUSY.append(encounters.in_a_fight)
    fleet.KEPT_OFF.append(encounters.cannot_join)
    fleet.PARTING.append(settlement.unhoused)
    scenes.STORES.append(stores)
    clock.FORESEEN.append(schedule.foreseen)
    clock.SHIFTED.append(schedule.keep_pace)
    enclave.raids.ARENAS.append(combat.raids.Arena())


def pages() -> None:
    hooks.SPOKEN += [*unsaying.SPOKEN, NARRATES.key]
    screens.BANNER_PANELS += [
        combat.panels.SUMMONS,
        world.panels.SHOWN,
        game_sessions.panels.DRAWER,
    ]
    screens.OVERVIEW_PANELS += [
        first_steps.PANEL,
        combat.panels.UNDER_WAY,
        ships.play.panels.IN_PLAY,
        game_sessions.panels.NEXT,
        game_sessions.panels.PREVIOUSLY,
        chronicle.OPEN_SCENES,
    ]
    screens.OVERVIEW_ASIDE.append(world.panels.QUESTS)
    screens.COVER_WORDS.append(chronicle.current_chapter)
    screens.CREW_PANELS.append(ships.play.panels.AT_THE_TABLE)
    screens.HOUSE_RULES_PANELS.append(ships.play.panels.LISTS)
    screens.CHARACTER_PANELS += [ships.play.panels.SHEET, world.panels.OWN_ENTRY]
    screens.CHRONICLE_PANELS += [chronicle.OUTLINE]
    combat.panels.UNDER_BOARD.append(FORESIGHT)
    enclave.panels.PAGE.append(SHARED_FORECAST)


def the_world() -> None:
    linking.DRESSERS.append(links.dressed)
    linking.MASKERS.append(links.masks)
    hooks.COMMANDS["/table"] = rolling.by_name
    hooks.SPOKEN += rolling.SPOKEN
    hooks.BROUGHT_ALONG.append(seats.bring_along)
    articles.IN_PLAY.append(residents.lives_here)
    links.TARGETS |= {
        Character: (_("Character"), {"party": True}),
        Ship: (_("Ship"), {"party": True}),
        Part: (_("Scene"), {"kind": Part.Kind.SCENE}),
        Combat: (_("Combat"), {}),
        GameSession: (_("Game session"), {}),
        Showing: ("", {}),
    }
    binding.SOURCES |= {
        Post: {"text": EVERYONE},
        Character: {"biography": EVERYONE, "notes": GM},
        Ship: {"notes": GM},
        GameSession: {"recap": EVERYONE, "draft": GM},
        PlanItem: {"text": GM},
    }
    finding.MENTIONERS += [chronicle.mentioning, finding.in_sheets, finding.in_chat]
    finding.MENTIONERS.append(game_sessions.panels.mentioning)
    world.panels.ASIDE += [
        persons.PANEL,
        enclave.panels.RESIDENCE,
        world.views.maps.SMALL,
        ships.play.panels.SHIPS_HERE,
    ]
    maps.FLEETS.append(lambda campaign, viewer: scenes.party_of(campaign).fleet(viewer))
    traces.MILESTONES += [
        "campaign.founded",
        "chronicle.begins",
        "combat.ends",
        "d20.cruise.arrives",
        "d20.jump.arrives",
        "enclave.falls",
        "harvest.ends",
        "resident.dies",
        "ship.sold",
        "shipyard.buys",
        "world.shows",
        "world.standing",
        "world.status.dead",
        "world.status.done",
        "world.status.failed",
    ]
    traces.TRACES += [
        *(each.key for each in aftermath.PHRASES),
        "d20.chart.placed",
        "post.posted",
        "post.whispered",
        "resident.added",
        "resident.post",
        "resident.removed",
        "world.clock",
        "world.objective.met",
        "world.status.alive",
        "world.status.open",
    ]
    post_migrate.connect(index.after_migrating, sender=apps.get_app_config("world"))


def jobs() -> None:
    hooks.DUE += [
        nightly.due,
        carrying.due,
        batches.due,
        unattended.due,
        harvests.due,
        erasure.due,
        background.due,
    ]
    background.KINDS |= {
        nightly.JOB: nightly.as_job,
        designs.JOB: designs.as_job,
        carrying.IMPORT: carrying.run_import,
        carrying.EXPORT: carrying.run_export,
        vaults.IMPORT: vaults.run_import,
        vaults.EXPORT: vaults.run_export,
        erasure.JOB: erasure.as_job,
        **runs.KINDS,
    }


def site() -> None:
    INVITED.append(membership.holds_invitation)
    glossary.TRANSLATORS.append(labels.translations)
    hooks.BEFORE_MIGRATING.append(partial(nightly.take, "before-upgrade"))
    post_migrate.connect(catalogue.stock, sender=apps.get_app_config("ships"))
    user_logged_out.connect(devices.forget)
    password_changed.connect(devices.forget_the_others)
    password_reset.connect(devices.forget_the_others)
    post_save.connect(tokens.revoke_with_the_password, sender=User)


def wire() -> None:
    play()
    pages()
    the_world()
    jobs()
    site()
