"""Who may reach every address. An address that is not listed here fails the suite."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils.timezone import now

from accounts import links
from accounts.models import User
from campaigns import (
    belongings,
    characters,
    conditions,
    extras,
    founding,
    membership,
    pictures,
    talk,
)
from campaigns.models import (
    Character,
    CheckRequest,
    Counter,
    Entry,
    Invitation,
    Job,
    Member,
    Petition,
)
from campaigns.web import confirming
from chronicle import parts, posts
from chronicle.models import Post
from combat import intents, rulings
from combat import settings as pace
from combat.models import Attempt, Intent
from enclave import buildings, orders, outings, residents
from enclave.models import Building, Harvest, Outing, Resident, WorkOrder
from game_sessions import dates, evenings, plans
from game_sessions.models import GameSession, PlanItem
from notices.mail import unsubscribe_token
from own_games import changes
from rules.defined.files import starters
from rules.enclave.works import Work
from ships import catalogue, own_designs, shipyard, silhouette, trade
from ships.models import Design, Order, OwnDesign
from tests.support import world
from tests.support.enclave import harvest, hurried
from tests.support.table import D20, TINY
from transfer.archive import carrying
from transfer.worlds import jobs as vaults
from world import maps, showing, ties
from world.models import Article, Pin, Showing, Tie

pytestmark = pytest.mark.django_db

# The outsider is a curator.
PEOPLE = ("visitor", "outsider", "admin", "okoro", "iria", "gm")
SIGN_IN, ALLOWED = "sign in", "allowed"
# What each of PEOPLE gets. Iria owns whatever has an owner.
ANYONE = (ALLOWED,) * 6
SIGNED_IN = (SIGN_IN, *[ALLOWED] * 5)
ADMIN = (SIGN_IN, 403, ALLOWED, 403, 403, 403)
CURATOR = (SIGN_IN, ALLOWED, ALLOWED, 403, 403, 403)
IMPORTER = (SIGN_IN, 404, 404, 404, 404, ALLOWED)
UPLOADER = (SIGN_IN, 404, ALLOWED, 403, 403, 403)
MEMBER = (SIGN_IN, 404, 404, ALLOWED, ALLOWED, ALLOWED)
OWNER = (SIGN_IN, 404, 404, 403, ALLOWED, ALLOWED)
ADDRESSEE = (SIGN_IN, 404, 404, 404, ALLOWED, ALLOWED)
GM = (SIGN_IN, 404, 404, 403, 403, ALLOWED)
PLAYERS = (SIGN_IN, 404, 404, ALLOWED, ALLOWED, 403)
EXPORTER = (SIGN_IN, 404, 404, 404, ALLOWED, 404)
ADMIN_AT_THE_TABLE = (SIGN_IN, 403, 404, 403, 403, 403)
NOBODY = (404,) * 6

MATRIX = {
    ANYONE: """healthz credits join:token account_login account_logout account_signup
        account_inactive account_reset_password account_reset_password_done
        account_reset_password_from_key_done account_reset_password_from_key:uidb36:key manual
        manual_page:page unsubscribe:unsubscribe calendar:feed become_gm:welcome
        drawn_face:side:seed drawn_cover:accent:seed drawn_sky:accent:sky silhouette:drawing
        service_worker api_reference api_description""",
    # The admin exists, and no demo does.
    # The API's routes have a matrix of their own, by token.
    NOBODY: "first_admin:setup enter_demo:setup api:setup",
    SIGNED_IN: """home new_campaign profile account_change_password delete_account
        import_campaign illustration:digest admin_refused notices dice_odds ask_again
        confirm_address:token note:slug:article offline add_device remove_device:user tokens
        revoke_token:user""",
    ADMIN: """people reset_link:user toggle_role:user invite_gm status transfer_campaign:slug
        shelve_campaign:slug test_mail offered_games withdraw_game:game""",
    IMPORTER: "campaign_import:arrival",
    CURATOR: """catalogue new_design:ruleset edit_design:design design_status:design
        clone_design:design design_history:design revert_design:design:revision import_designs
        export_designs:format""",
    UPLOADER: "design_import:job",
    MEMBER: """overview crew new_character character:pilot claim:pilot speak chronicle treasury
        shipyard ask_to_buy:design fleet ship:ship edit_ship:ship assign:ship enclave
        picture:picture pay_upkeep:building combats combat:combat rules add_resident
        change_resident:resident harvest_report:harvest roll_work:window leave_order:window
        harvest_reports
        renovate compare away seen stop_viewing search copy_out:scene scene:scene write_post:scene
        terms combat_display:combat enclave_display design_picture:design:digest
        world world_branch name_options timeline new_article article:article map:article
        article_picture:article:overview map_tile:article:overview:square link_options
        quick_search preview_article add_picture export_world own_sheet roll_table:article
        sessions session:session session_event:session answer_date:session:date
        design_details:design face:pilot combatant:combat:ship backdrop:combat:backdrop
        own_game:game""",
    OWNER: """edit_character:pilot roll_check:pilot notes:pilot add_item:pilot
        change_item:pilot:item count:pilot:counter decline:order play:combat:pilot
        give_faces:combat:pilot change_picture:pilot hand_on:pilot action:tiny:pilot:offer
        give_up:combat:pilot something_else:combat:pilot cancel_order:work choose_outing
        join_outing:outing:pilot set_out:outing sell_ship:ship give_ship:ship
        export_character:pilot lend:pilot plan_move:combat:pilot drop_plan:combat:intent
        edit_post:post delete_post:post remove_character:pilot
        edit_article:article remove_article:article article_history:article
        revert_article:article:save meet_objective:article new_tie:article edit_tie:article:tie
        untie:tie change_map:article new_pin:article edit_pin:article:pin move_pin:article:pin
        unpin:pin move_item:pilot:item ready_item:pilot:item add_edge:pilot
        take_up:pilot:tiny lift_condition:pilot roll_for_ruling:combat:pilot""",
    PLAYERS: "leave",
    EXPORTER: "world_export:own_vault",
    ADDRESSEE: "answer:check drop_petition:petition take_back:line",
    GM: """plan_session record_session plan_drawer change_session:session remove_session:session
        offer_dates:session set_date:session choose_date:session:date add_to_plan:session
        add_parcel:session open_session:session close_session:session write_recap:session
        edit_box:box remove_box:box raise_box:box tick_box:box press_box:box enter_veteran move_in
        settings edit_settings change_cover change_accent house_rules:tiny invite
        invitation:invitation revoke:invitation
        remove_member:member add_counter remove_counter:counter change_role:member ask
        withdraw_check:check undo:entry adjust_treasury buy:design approve:order override:ship
        remove_ship:ship edit_enclave schedule run_harvest pause_harvests add_building
        change_building:building remove_building:building prepare add_enemies:combat
        add_party:combat take_out:combat:ship begin:combat discard:combat move_on:combat
        end_combat:combat library pass_time capture:ship ruling:combat:offer
        play_defaults:combat judge:combat:attempt spoils:combat clone_combat:combat dismiss_offer
        remove_resident:resident mourn:resident postpone next_step draw_card plan_raids settle_raid
        reserve_dice move_order:work reward_outing:outing set_story tell_story enclave_library
        new_piece:kind edit_piece:kind:card restore_piece:kind:card offer_seat:vacant
        recover_campaign delete_campaign
        archive_campaign export_campaign tables copy_tables import_table:tiny:pack
        export_table:tiny:pack:format show_house:tiny:pack design_terms:design
        clone_own_design:design new_own_design:ruleset edit_own_design:own remove_own_design:own
        offer_design:own view_as:member set_pace:combat pause_combat:combat extend_deadline:combat
        rule_on_halt:combat webhook begin_part:part change_part:scene remove_part:scene
        forecast_fight:combat glance_at_fight:combat balance_fight:combat
        forecast_enclave withdraw_forecast forecast:forecast add_balanced:forecast
        campaign_export:export share_forecast:outlook grant_petition:petition redraw_card
        enter_ship enter_enclave set_clock import_character
        prepare_raid world_calendar show_article:article take_down:showing
        reveal_passage:article:passage tick_clock:article chart_place:article
        bring_to_fight:article import_world world_import:vault import_random_table
        rule:combat place_token:combat change_backdrop:combat change_counter:counter
        new_game import_game export_game:game remove_game:game edit_part:game:list
        edit_piece:game:list:piece remove_piece:game:list:piece""",
    # Only a GM who is the admin too.
    ADMIN_AT_THE_TABLE: "offer_game:slug:game",
}
ROUTES = [(route, expected) for expected, routes in MATRIX.items() for route in routes.split()]


def names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        # tests/config/test_admin.py covers Django's own.
        elif pattern.namespace != "admin":
            yield from names(pattern.url_patterns)


def test_every_address_is_listed():
    listed = [route.split(":")[0] for route, _expected in ROUTES]
    assert sorted(names(get_resolver().url_patterns)) == sorted(listed)


def furnish(table):
    setup = links.first_admin_path().split("/")[-2]
    table.users["admin"] = User.objects.create(username="admin", is_staff=True, is_superuser=True)
    table.fight()
    trade.give(table.by(), table.ship, table.pilot)
    extras.add(table.by(), name="Luck", sheets="character", start=1, most=None)
    belongings.add_item(table.by(), table.pilot, "Rope", 1)
    shipyard.ask_to_buy(table.by("iria"), "tethys", "Moth")
    buildings.add(table.by(), "silo")
    residents.add(table.by("iria"), name="Pike")
    harvest(hurried(table))
    outings.choose(table.by("iria"), "duct-hunt", table.pilot, outings.WAIT)
    orders.leave(table.by("iria"), "build", Work("build", plan="silo"))
    rulings.attempt(table.by("iria"), table.combat, table.pilot, "Wave")
    invitation = table.get(Invitation, membership.invite(table.by(), "player", 7))
    talk.ask(table.by(), [table.pilot], talk.Ask(expression="d6"))
    founding.change_settings(table.by(), rulesets=[D20, TINY])
    changes.add(table.by(), starters()["tracker"])
    pictures.change(table.by(), table.pilot, b"a picture")
    pace.change_backdrop(table.by(), table.combat, b"a backdrop")
    User.objects.filter(username="outsider").update(is_curator=True)
    digest = catalogue.keep_picture(b"a picture")
    helix = catalogue.save(Design.objects.get(slug="helix"), "admin", picture=digest)
    own_designs.save(table.by(), "", D20, name="Mine", price=1, stats=helix.stats)
    asked = {"write": False}
    Job.objects.create(kind="import-designs", user=table.users["admin"], request=asked)
    vacant = Member.objects.create(campaign=table.campaign, name="vacant", role="player")
    job = Job.objects.get().uid
    scene = parts.begin(table.by(), "scene", title="Dock")
    posts.write(table.by("iria"), scene, "Hello", table.pilot)
    article = world.write(table, "Known", "Open. %%Not so.%%", by="iria", to="all", kind="person")
    world.change(table, article, title="Well known")
    save = table.last.uid
    world.tiled(table, article, b"an overview", b"a square")
    ties.tie(table.by("iria"), article, label="flies with", target=table.pilot, audience="")
    maps.pin(table.by("iria"), article, label="Here", x=1, y=1, audience="")
    showing.show(table.by(), article, "")
    known = table.get(Article, article)
    intents.plan(table.by("iria"), table.combat, table.pilot, "pass", {}, True)
    table.post("gm", "balance_fight", table.combat, design="helix", wanted=70)
    forecast = Job.objects.last().uid
    table.post("gm", "forecast_enclave", harvests=1)
    User.objects.filter(username="iria").update(calendar_token="feed")
    characters.claim(table.by("iria"), table.character("gm", "Left", player=vacant))
    talk.speak(table.by("iria"), "Oops")
    line = table.last.uid
    outlook = Job.objects.last().uid
    arrival = Job.objects.create(
        kind=carrying.IMPORT, user=table.users["gm"], request={"name": "x"}
    )
    export = carrying.start_export(table.campaign, table.users["gm"])
    vault = Job.objects.create(
        kind=vaults.IMPORT,
        user=table.users["gm"],
        key=vaults.key_of(table.members["gm"]),
        request={"name": "x", "choices": {}},
    )
    dates.settle(table.by(), session := evenings.plan(table.by()), now() + timedelta(days=3))
    plans.add(table.by(), session, [{"text": "Ambush"}])
    rows = {
        "session": GameSession,
        "box": PlanItem,
        "petition": Petition,
        "own": OwnDesign,
        "post": Post,
        "tie": Tie,
        "pin": Pin,
        "showing": Showing,
        "intent": Intent,
        "counter": Counter,
        "order": Order,
        "building": Building,
        "resident": Resident,
        "outing": Outing,
        "work": WorkOrder,
        "harvest": Harvest,
        "attempt": Attempt,
        "check": CheckRequest,
    }
    return {name: model.objects.get().uid for name, model in rows.items()} | {
        "picture": table.get(Character, table.pilot).picture,
        "backdrop": table.stage.combat.backdrop,
        "article": article,
        "date": 1,
        "save": save,
        "vault": vault.uid,
        "own_vault": vaults.start_export(table.members["iria"], table.users["iria"]).uid,
        "overview": known.map,
        "square": "0/0/0",
        "passage": confirming.digest((1, known.body[1])),
        "token": invitation.token,
        "invitation": invitation.uid,
        "setup": setup,
        "uidb36": "1",
        "key": "stale",
        "user": table.users["iria"].pk,
        "ruleset": D20,
        "tiny": TINY,
        "game": "tracker",
        "list": "fields",
        "piece": "abilities",
        "pack": "traits",
        "job": job,
        "scene": scene,
        "part": "scene",
        "forecast": forecast,
        "outlook": outlook,
        "arrival": arrival.uid,
        "export": export.uid,
        "side": "foe",
        "seed": "abc123",
        "accent": "teal",
        "sky": "stars",
        "drawing": next(iter(silhouette.files())),
        "page": "dice",
        "feed": "feed",
        "unsubscribe": unsubscribe_token(table.users["iria"]),
        "welcome": links.issue("gm"),
        "slug": table.campaign.slug,
        "format": "csv",
        "digest": digest,
        "revision": helix.revisions.first().pk,
        "vacant": vacant.uid,
        "line": line,
        "window": "build",
        "kind": "cards",
        "card": "vermin",
        "offer": "expose",
        "design": "helix",
        "pilot": table.pilot,
        "ship": table.ship,
        "combat": table.combat,
        "item": next(iter(table.get(Character, table.pilot).inventory)),
        "member": table.members["okoro"].uid,
        "entry": table.last.uid,
    }


def outcome(response):
    if response.status_code == 302 and response.url.startswith("/accounts/login/?next="):
        return SIGN_IN
    return response.status_code if response.status_code in (403, 404, 500) else ALLOWED


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.sqlite_will_do
def test_everyone_gets_what_the_matrix_says(table, half):
    things, wrong = furnish(table), []
    # Enough for a form to reach its service, where permission is checked again.
    data = {
        "turn": table.stage.combat.turn,
        "faces": "3",
        "move": "pass",
        "text": "x",
        "character": table.pilot,
        "x": 2,
        "y": 2,
        "filled": 1,
        "condition": conditions.CLAIMED,
    }
    entries = Entry.objects.count()
    client = Client()
    cookies = {who: (client if who == "visitor" else table.client(who)).cookies for who in PEOPLE}
    for route, expected in ROUTES[half::2]:
        name, *needs = route.split(":")
        in_campaign = expected in (MEMBER, OWNER, PLAYERS, ADDRESSEE, GM, EXPORTER)
        args = [things[need] for need in needs]
        address = table.url(name, *args) if in_campaign else reverse(name, args=args)
        for who, should in zip(PEOPLE, expected, strict=True):
            for method in ("get", "post"):
                with transaction.atomic():
                    client.cookies = deepcopy(cookies[who])
                    response = (
                        client.post(address, data) if method == "post" else client.get(address)
                    )
                    got = outcome(response)
                    wrote = Entry.objects.count() != entries
                    transaction.set_rollback(True)
                if wrote and (method == "get" or should != ALLOWED):
                    wrong.append(f"{method} {name} as {who} changed the game")
                if response.status_code != 405 and got != should:
                    wrong.append(f"{method} {name} as {who}: {got}, not {should}")
    assert not wrong


def test_a_row_cannot_be_reached_through_another_campaign(table):
    things = furnish(table)
    client = table.client("outsider")
    client.post("/campaigns/new/", {"name": "Mine", "rulesets": [D20], "credits": 0})
    for name, thing in (
        ("character", "pilot"),
        ("override", "ship"),
        ("combat", "combat"),
        ("face", "pilot"),
        ("undo", "entry"),
        ("article", "article"),
        ("map", "article"),
    ):
        assert client.get(reverse(name, args=["mine", things[thing]])).status_code == 404
    for name, holder, thing in (
        ("article_picture", "article", "overview"),
        ("combatant", "combat", "ship"),
        ("backdrop", "combat", "backdrop"),
    ):
        address = reverse(name, args=["mine", things[holder], things[thing]])
        assert client.get(address).status_code == 404
