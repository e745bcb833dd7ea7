"""One of the demo's campaigns, and the people who play it."""

import secrets
from collections.abc import Callable, Container, Sequence
from typing import Any

from accounts.models import User
from campaigns import characters, founding, pictures, worlds
from campaigns.log.write import WriteRequest
from campaigns.models import Member
from campaigns.models.campaign import Role
from combat import moves
from combat.models import Combat
from combat.panels.start_here import SCRIPTED
from combat.stage import Stage, load
from hosting.demo import portraits
from rules.dice import SeededDice
from rules.engine.actions import Command
from rules.engine.fields import Value
from rules.engine.pages import CHART
from ships import fleet
from ships.play import actions

GM = "gm"
USERNAMES = (GM, "iria", "okoro", "sable")
TINY = "tiny-d6"
Users = dict[str, User]
Figures = dict[str, Value]
# From, to, how far, and in what unit.
Route = tuple[str, str, int, str]
# Each player has a character of their own name in most of the campaigns.
BIOGRAPHIES = {
    "Iria": "Flew the mail until the mail shot back.",
    "Okoro": "Trusts engines, and few people.",
    "Sable": "Keeps a tally on the turret wall.",
}


class Table:
    def __init__(self, users: Users, slug: str, ruleset: str, **settings: Any) -> None:
        settings = {"has_enclave": False, "typed_dice": True, "credits": 5_000} | settings
        self.campaign = founding.found(users[GM], slug=slug, rulesets=[ruleset], **settings)
        for name in USERNAMES[1:]:
            Member.objects.create(
                campaign=self.campaign, user=users[name], name=name, role=Role.PLAYER
            )
        self.members = {member.name: member for member in Member.seated(self.campaign)}
        self.ruleset = ruleset
        self.characters: dict[str, str] = {}
        self.reseed(1)

    def reseed(self, seed: int) -> None:
        """Each part has its own dice, so that a change to one leaves the others as they were."""
        self.dice = SeededDice(seed)

    def by(self, name: str = GM) -> WriteRequest:
        key = SCRIPTED + secrets.token_hex()
        return WriteRequest(self.campaign.pk, self.members[name].pk, key, self.dice)

    def character(self, by: str, name: str, biography: str, sheet: Figures, **values: bool) -> str:
        uid = self.characters[name] = characters.create(
            self.by(by), {self.ruleset: sheet}, name=name, biography=biography, **values
        )
        pictures.change(self.by(by), uid, portraits.of(name))
        return uid

    def crew(self, ship: str, posts: dict[str, tuple[str, Figures]]) -> None:
        """The players make their characters, by name, and take these posts."""
        for name, (post, sheet) in posts.items():
            uid = self.character(name.lower(), name, BIOGRAPHIES[name], sheet)
            fleet.assign(self.by(), ship, uid, post)

    def chart(self, routes: Sequence[Route], yards: Container[str]) -> dict[str, str]:
        """Each route leads to a new place. Returns the places' ids, by name."""

        def add(name: str, **route: Value) -> dict[str, str]:
            values = {"name": name, "yard": name in yards, **route}
            actions.do(self.by(), self.ruleset, CHART, "add-place", values)
            self.campaign.refresh_from_db()
            return {place.name: place.id for place in worlds.chart_of(self.campaign).places}

        places = add(routes[0][0])
        for start, end, length, unit in routes:
            places = add(end, other=places[start], length=length, unit=unit)
        return places

    def fight_on(
        self,
        uid: str,
        until: Callable[[Stage], bool],
        instead: Callable[[Stage, str], Command | None] | None = None,
    ) -> None:
        while not until(stage := load(Combat.objects.get(uid=uid))):
            actor = stage.awaited[0]
            player = stage.player(actor)
            command = (instead and instead(stage, actor)) or stage.rules.default_move(
                stage.scene, actor
            )
            moves.play(self.by(player.name if player else GM), uid, stage.combat.turn, command)
