"""A campaign in mid-play, made by playing it through the same services as a table would."""

import os
from datetime import timedelta
from functools import partial

from django.contrib.auth.hashers import make_password
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import characters, founding, sheets, talk, treasury
from campaigns.log.write import Ticket
from campaigns.models import Campaign, Member
from campaigns.models.campaign import Role
from combat import encounters, moves
from combat.models import Combat
from combat.stage import load
from config.data import kept_secret
from enclave import harvests, settlement
from rules.dice import SeededDice
from rules.fields import Value
from rules.moves import Command
from ships import fleet, shipyard

SLUG = "demo"
GM = "gm"
USERNAMES = (GM, "iria", "okoro", "sable")
RULES = "starships-d20"
SEED = 3


def install() -> str:
    """Adds the demo if it is missing, and returns its accounts' password."""
    password = os.environ.get("STARHOLD_DEMO_PASSWORD") or kept_secret("demo-password", 9)
    with transaction.atomic():
        if not Campaign.objects.filter(slug=SLUG).exists():
            Table(accounts()).play()
        demo_accounts = User.objects.filter(is_demo=True)
        first = demo_accounts.first()
        if first and not (first.password and first.check_password(password)):
            demo_accounts.update(password=make_password(password))
    return password


def accounts() -> dict[str, User]:
    for name in USERNAMES:
        if User.objects.filter(username__iexact=name).exists():
            raise CommandError(
                f"The demo needs the username {name}, which is taken. "
                "Serve without --demo, or set STARHOLD_DATA_DIR to another folder."
            )
    return {name: User.objects.create(username=name, is_demo=True) for name in USERNAMES}


class Table:
    def __init__(self, users: dict[str, User]) -> None:
        self.campaign = founding.found(
            users[GM],
            slug=SLUG,
            name="The Long Drift",
            description="Three strangers, one borrowed yacht, and a station that needs feeding.",
            rulesets=[RULES],
            typed_dice=True,
            credits=80_000,
        )
        for name in USERNAMES[1:]:
            Member.objects.create(
                campaign=self.campaign, user=users[name], name=name, role=Role.PLAYER
            )
        self.members = {member.name: member for member in Member.seated(self.campaign)}
        self.dice = SeededDice(SEED)

    def by(self, name: str = GM) -> Ticket:
        return Ticket(self.campaign.pk, self.members[name].pk, dice=self.dice)

    def play(self) -> None:
        ship = self.crew_a_ship()
        self.tend_the_enclave()
        shipyard.ask_to_buy(self.by("sable"), "interceptor", "Magpie")
        self.fight(ship)

    def character(self, by: str, name: str, biography: str, *figures: Value, **values: bool) -> str:
        keys = ("agility", "mind", "intuition", "presence", "occupation", "diplomat")
        sheet = {RULES: dict(zip(keys, figures, strict=False))}
        return characters.create(self.by(by), sheet, name=name, biography=biography, **values)

    def crew_a_ship(self) -> str:
        sheets.add_counter(self.by(), "Health", "character", 8, 8)
        sheets.add_counter(self.by(), "Passengers", "ship", 0, 40)
        make = self.character
        crew = {
            "pilot-1": make(
                "iria", "Iria", "Flew the mail until the mail shot back.", 16, 11, 12, 9, "Courier"
            ),
            "matrix-1": make(
                "okoro", "Okoro", "Trusts numbers, and few people.", 9, 15, 10, 12, "Navigator"
            ),
            "gunner-1": make(
                "sable", "Sable", "Keeps a tally on the turret wall.", 12, 9, 14, 10, "Gunner"
            ),
            "aboard": make(
                GM, "The Quiet Passenger", "Paid for nobody to ask.", 11, 16, 13, 14, secret=True
            ),
        }
        make(
            GM,
            "Envoy Tal",
            "Has talked down two mutinies.",
            9,
            12,
            10,
            16,
            "Envoy",
            True,
            ready_made=True,
        )
        sheets.add_item(self.by("iria"), crew["pilot-1"], "Flare pistol", 1, "Two shots left")
        ship = shipyard.buy(self.by(), "helix", "Wayfarer")
        sheets.add_item(self.by(), ship, "Crate of seed grain", 12)
        for post, character in crew.items():
            fleet.assign(self.by(), ship, character, post)
        treasury.adjust(self.by(), 11_200, "Salvage from the ice run")
        return ship

    def tend_the_enclave(self) -> None:
        scores: dict[str, Value] = {"population": 4, "food": 6, "reserve": 12, "madness": 0}
        settlement.override(self.by(), scores, name="Last Light Station")
        for plan in ("command", "hydroponics", "scrapyard", "turrets", "silo"):
            settlement.add_building(self.by(), plan)
        turn = partial(settlement.enclave_of, self.campaign)
        for _harvest in range(5):
            harvests.run_now(self.by(), turn().turn)
        evening = (timezone.now() + timedelta(days=3)).replace(
            hour=18, minute=0, second=0, microsecond=0
        )
        harvests.schedule(self.by(), evening, 20, "days", "UTC")

    def fight(self, ship: str) -> None:
        uid = encounters.prepare(self.by(), "Ambush at the belt", RULES, [ship])
        encounters.add_enemies(self.by(), uid, "light-fighter", "Raider", 2)
        encounters.begin(self.by(), uid)
        while True:
            stage = load(Combat.objects.get(uid=uid))
            progress = stage.rules.progress(stage.scene)
            if (progress.round, progress.phase) >= (3, 2):
                break
            actor = stage.rules.awaited(stage.scene)[0]
            player = stage.player(actor)
            command = stage.rules.default_move(stage.scene, actor)
            if progress.round == 2 and stage.scene.actor(actor).name == "Raider 2":
                command = Command(actor, "fleeing")
                talk.speak(self.by("okoro"), "Hold her steady. One more pass.", topic=uid)
            moves.play(self.by(player.name if player else GM), uid, stage.combat.turn, command)
