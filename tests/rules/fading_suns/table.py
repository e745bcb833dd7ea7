"""Small fights, played with listed dice. The party's ship is `ship` and the enemy is `foe`."""

from msgspec.structs import replace

from campaigns import words
from rules.core.events import Note, Roll
from rules.core.scene import ENEMY, PARTY, Person, Scene, Setting, Vessel
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import ListedDice
from rules.engine.actions import Command
from rules.engine.pages import offers_in
from rules.games.fading_suns.mechanics import ranges
from rules.games.fading_suns.ruleset import RULESET
from rules.games.fading_suns.state import MEDIUM, Fight, Options, Sheet, Weapon
from tests.support.contract import told

RULES = RULESET.combat
DESIGNS = {each.slug.removeprefix("suns-"): each for each in RULESET.catalogue}
# The dice in the tests are worked out for these figures, whatever the catalogue's become.
FIXED_GUN = Weapon("Heavy machine gun", 2, 6, "pilot")
PINNED = {
    "fighter": {"screens": 1, "vitality": 10, "crew": 1, "weapons": (FIXED_GUN,)},
    "light-freighter": {"screens": 2, "vitality": 16},
    "armed-skimmer": {"vitality": 12},
}
PLAYER = Viewer(
    visible=frozenset({"ship", "pilot", "gunner", "foe", "foe2"}),
    known=frozenset({"ship", "pilot", "gunner"}),
)


def vessel(uid, design, hull=None, hidden=False, **codes):
    blueprint = replace(RULESET.blueprint(DESIGNS[design]), **PINNED.get(design, {}) | codes)
    state = replace(RULESET.commission(blueprint), **hull or {})
    return Vessel(uid, uid, blueprint, state, PARTY if uid == "ship" else ENEMY, hidden)


def freighter(**changes):
    return vessel("ship", "light-freighter", **changes)


def fighter(uid="foe", hull=None, **changes):
    """The examples' pilot: piloting 4, and 11 with Dexterity."""
    return vessel(uid, "fighter", {"dexterity": 7, "piloting": 4} | (hull or {}), **changes)


# The examples' crew: piloting 8, and 12 in Dexterity and gunnery.
PILOT = Person("pilot", "pilot", Sheet(6, 8, 3), ship="ship", post="pilot")
GUNNER = Person("gunner", "gunner", Sheet(7, 0, 5), ship="ship", post="gunner-1")


def port(ship, credits=10_000):
    people = {each.id: replace(each, berths={ship.id: each.post}) for each in (PILOT, GUNNER)}
    return Scene(None, {ship.id: ship}, people, Options(), Setting(credits=credits))


def deed(scene, key, viewer=ALL_SEEING):
    offered = offers_in(RULESET.page(scene, "ship", viewer))
    return next((each for each in offered if each.key == key), None)


def do(scene, key, *faces, **values):
    dice = ListedDice(faces)
    done = RULESET.act(scene, deed(scene, key), values, dice)
    assert not dice.left
    return done


class Duel:
    def __init__(self, ship=None, *foes, crew=(PILOT, GUNNER), at=MEDIUM):
        ships = {each.id: each for each in (ship or freighter(), *(foes or [fighter()]))}
        self.log = []
        self.settle(Scene(Fight(opening=at), ships, {each.id: each for each in crew}, Options()))

    def run(self, step, faces):
        """Every listed face must be used."""
        dice = ListedDice(faces)
        self.scene, self.events = told(step(dice))
        self.log += self.events
        assert not dice.left
        return self

    def settle(self, scene, *faces):
        return self.run(lambda dice: RULES.settle(scene, dice), faces)

    def play(self, actor, move, *faces, **inputs):
        command = Command(actor, move, inputs)
        return self.run(lambda dice: RULES.play(self.scene, command, dice), faces)

    def steer(self, actor, course, *faces, shots=0, evasions=0, only="all"):
        return self.play(actor, course, *faces, actions=f"{shots}-{evasions}", only=only)

    def skip(self, actor, *faces):
        return self.settle(RULES.skip(self.scene, actor), *faces)

    def orders(self, ours="close", theirs="close", shots=0, **foe):
        """With no shots, the gunner is skipped."""
        self.play("gunner", "declare", shots=str(shots)) if shots else self.skip("gunner")
        return self.steer("pilot", ours).steer("foe", theirs, **foe)

    def fire(self, *faces, actor="gunner", move="fire", target="foe"):
        post = "gunner-1" if actor == "gunner" else "pilot"
        return self.play(actor, move, *faces, post=post, gun="0", target=target)

    def move(self, actor, key, viewer=ALL_SEEING):
        return next(each for each in RULES.offers(self.scene, actor, viewer) if each.key == key)

    def range(self, foe="foe"):
        return ranges.between(self.scene, self.scene.ships["ship"], self.scene.ships[foe])

    def bands(self, viewer=PLAYER, eye=""):
        bands = RULES.board(self.scene, viewer, eye).bands
        return [[each.id for each in band.tokens] for band in bands]

    def vitality(self, uid="foe"):
        return self.scene.ships[uid].hull.vitality

    @property
    def awaited(self):
        return RULES.awaited(self.scene)

    @property
    def outcome(self):
        return RULES.progress(self.scene).outcome

    @property
    def rolls(self):
        return [step for event in self.events for step in event.working if isinstance(step, Roll)]

    def told(self, viewer=ALL_SEEING):
        """The whole log as that reader gets it."""
        texts = []
        for event in filter(viewer.witnesses, self.log):
            steps = [each for each in event.working if viewer.is_in(each.audience)]
            texts += [event.text, *(s.text if isinstance(s, Note) else s.needed for s in steps)]
        return "\n".join(words.plain(each, viewer) for each in texts if each)
