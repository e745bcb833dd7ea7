"""The demo's campaign, and the people who play it."""

from collections.abc import Callable

from accounts.models import User
from campaigns import characters, founding
from campaigns.log.write import WriteRequest
from campaigns.models import Member
from campaigns.models.campaign import Role
from combat import moves
from combat.models import Combat
from combat.stage import Stage, load
from rules.dice import SeededDice
from rules.engine.actions import Command
from rules.engine.fields import Value
from rules.registry import RULESETS

SLUG = "demo"
GM = "gm"
USERNAMES = (GM, "iria", "okoro", "sable")
TINY, D20 = "tiny-d6", "starships-d20"


class Table:
    def __init__(self, users: dict[str, User]) -> None:
        self.campaign = founding.found(
            users[GM],
            slug=SLUG,
            name="The Long Drift",
            description="Three strangers, one borrowed yacht, and a station that needs feeding.",
            rulesets=list(RULESETS),
            typed_dice=True,
            credits=80_000,
        )
        for name in USERNAMES[1:]:
            Member.objects.create(
                campaign=self.campaign, user=users[name], name=name, role=Role.PLAYER
            )
        self.members = {member.name: member for member in Member.seated(self.campaign)}
        self.characters: dict[str, str] = {}
        self.reseed(1)

    def reseed(self, seed: int) -> None:
        """Each part has its own dice, so that a change to one leaves the others as they were."""
        self.dice = SeededDice(seed)

    def by(self, name: str = GM) -> WriteRequest:
        return WriteRequest(self.campaign.pk, self.members[name].pk, dice=self.dice)

    def character(
        self,
        by: str,
        name: str,
        biography: str,
        tiny: dict[str, Value],
        figures: tuple[Value, ...] = (),
        **values: bool,
    ) -> str:
        keys = ("agility", "mind", "intuition", "presence", "occupation", "diplomat")
        sheet = {TINY: tiny, D20: dict(zip(keys, figures, strict=False))}
        self.characters[name] = characters.create(
            self.by(by), sheet, name=name, biography=biography, **values
        )
        return self.characters[name]

    def fight_on(
        self,
        uid: str,
        until: Callable[[Stage], bool],
        instead: Callable[[Stage, str], Command | None] | None = None,
    ) -> None:
        while not until(stage := load(Combat.objects.get(uid=uid))):
            actor = stage.rules.awaited(stage.scene)[0]
            player = stage.player(actor)
            command = (instead and instead(stage, actor)) or stage.rules.default_move(
                stage.scene, actor
            )
            moves.play(self.by(player.name if player else GM), uid, stage.combat.turn, command)
