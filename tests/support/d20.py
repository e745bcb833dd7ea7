"""A Starships d20 battle with no database."""

from msgspec.structs import replace

from rules.dice import ListedDice
from rules.moves import Command
from rules.registry import RULESETS
from rules.scene import ENEMY, PARTY, Person, Scene, Vessel
from rules.starships_d20.state import Fight, Options, Sheet
from rules.viewer import ALL_SEEING

RULES = RULESETS["starships-d20"]
DESIGNS = {design.slug: design for design in RULES.catalogue}
ABLE = Sheet(agility=16, mind=15, intuition=12, presence=14)


def vessel(uid, slug, side=PARTY, **hull):
    blueprint = RULES.blueprint(DESIGNS[slug])
    return Vessel(uid, uid, blueprint, replace(RULES.commission(blueprint), **hull), side)


class Battle:
    """The party's `ship` against `raider`. Each of the crew is named after their post."""

    def __init__(
        self,
        slug="helix",
        posts=("pilot-1",),
        enemy="light-fighter",
        scan=20,
        hull=None,
        sheet=ABLE,
        **options,
    ):
        ships = [vessel("ship", slug, **hull or {}), vessel("raider", enemy, ENEMY)]
        people = {post: Person(post, post, sheet, PARTY, "ship", post) for post in posts}
        scene = Scene(Fight(), {each.id: each for each in ships}, people, Options(**options))
        self.scene, self.events = RULES.combat.settle(scene, ListedDice([scan]))

    def play(self, actor, move, *faces, **inputs):
        dice = ListedDice(faces)
        self.scene, self.events = RULES.combat.play(self.scene, Command(actor, move, inputs), dice)
        assert not dice.left, "The move used fewer dice than the example."
        return self

    def pass_until(self, phase):
        while self.scene.fight.phase != phase:
            self.play(self.awaited[0], "pass")
        return self

    def move(self, actor, key, viewer=ALL_SEEING):
        return {move.key: move for move in RULES.combat.moves(self.scene, actor, viewer)}[key]

    def chance(self, actor, key):
        return round(self.move(actor, key).choices[0].odds.chance, 9)

    @property
    def awaited(self):
        return RULES.combat.awaited(self.scene)

    @property
    def result(self):
        result = RULES.combat.progress(self.scene).result
        return result and result.key

    def hull(self, uid="ship"):
        return self.scene.ships[uid].hull
