"""A Tiny D6 scene with listed dice. Each step must roll exactly the faces that it is given."""

from msgspec.structs import replace

from campaigns import words
from rules.core.events import Note
from rules.core.scene import ENEMY, PARTY, Person, Scene, Setting, Vessel
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import ListedDice
from rules.engine.actions import Command
from rules.engine.pages import offers_in
from rules.games.tiny_d6.mechanics import gear, library
from rules.games.tiny_d6.ruleset import RULESET
from rules.games.tiny_d6.state import Blueprint, Fight, Options, Sheet, World
from rules.games.tiny_d6.state.things import GROUPS
from tests.support.contract import told

COMBAT = RULESET.combat
ITEMS, SYSTEMS = library.items(World()), library.systems(World())
TRAITS = library.traits(World()) | library.mutations(World())
ADJACENT, NEAR, FAR = 0, 1, 2
HIT, MISS = (5, 2), (2, 3)


def numbered(things):
    return {str(number): each for number, each in enumerate(things, 1)}


def person(uid, *having, side=PARTY, at=("", ""), **figures):
    """`having` names traits and items, or is an Item. Armour is worn, and every group known."""
    held = [gear.fresh(ITEMS.get(each, each)) for each in having if each not in TRAITS]
    sheet = Sheet(
        made=True,
        traits=numbered(TRAITS[each] for each in having if each in TRAITS),
        gear=numbered(replace(each, worn="armour" in each.item.kind) for each in held),
        **{"groups": GROUPS} | figures,
    )
    return Person(uid, uid, sheet, side, *at, berths=dict([at]) if at[0] else {})


def foe(uid="foe", *having, **figures):
    return person(uid, *having, side=ENEMY, **figures)


def machine(uid, kind, *systems, full=(8, 5), side=PARTY, speed=1, titan=None, crew=6, **hull):
    titan = kind != "vehicle" if titan is None else titan
    blueprint = Blueprint(kind, *full, 5, speed, crew, titan, tuple(map(SYSTEMS.get, systems)))
    return Vessel(uid, uid, blueprint, replace(RULESET.commission(blueprint), **hull), side)


class Watched(ListedDice):
    """It notes whose each roll is."""

    def __init__(self, faces):
        super().__init__(faces)
        self.rollers = []

    def roll(self, count, sides, by=""):
        self.rollers.append(by)
        return super().roll(count, sides, by)


class Game:
    def __init__(self, *everyone, stores=None, **options):
        self.scene = Scene(
            None,
            {each.id: each for each in everyone if isinstance(each, Vessel)},
            {each.id: each for each in everyone if isinstance(each, Person)},
            Options(**options),
            Setting(World(), stores=stores or {}),
        )
        self.events = []

    def step(self, action, faces):
        dice = Watched(faces)
        self.done, self.rollers = action(dice), dice.rollers
        self.scene, self.events = told(self.done)
        assert not dice.left, "Fewer dice were rolled than the rule asks for."
        return self

    def open(self, *faces, **fight):
        return self.step(
            lambda dice: COMBAT.settle(self.scene.with_fight(Fight(**fight)), dice), faces
        )

    def fight(self, band=NEAR, first=PARTY, **fight):
        order = (PARTY, ENEMY) if first == PARTY else (ENEMY, PARTY)
        return self.open(order=order, spotted=True, opening=band, **fight)

    def play(self, actor, move, *faces, **inputs):
        command = Command(actor, move, inputs)
        return self.step(lambda dice: COMBAT.play(self.scene, command, dice), faces)

    def attack(self, actor, target, *faces, weapon="1"):
        return self.play(actor, "attack", *faces, target=target, weapon=weapon)

    def rule(self, key, **values):
        ruling = next(each for each in COMBAT.rulings(self.scene) if each.key == key)
        return self.step(lambda dice: COMBAT.rule(self.scene, ruling, values, dice), ())

    def place(self, who, moves, beside):
        """So many moves from another, on their own side of them."""
        way = -1 if self.scene.actor(who).side == PARTY else 1
        spot = self.scene.fight.stances[beside].place + way * moves

        def dropped(dice):
            COMBAT.place(play := COMBAT.play_type(self.scene, dice), who, f":{spot}")
            COMBAT.carry_on(play)
            return play

        return self.step(dropped, ())

    def next_turn(self):
        scene = self.scene
        for actor in self.awaited:
            scene = COMBAT.skip(scene, actor)
        return self.step(lambda dice: COMBAT.settle(scene, dice), ())

    def finish(self, *faces):
        self.step(lambda dice: COMBAT.finish(self.scene, dice), faces)
        self.scene = self.scene.with_fight(None)
        return self

    def moves(self, actor):
        return {each.key: each for each in COMBAT.offers(self.scene, actor, ALL_SEEING)}

    def chance(self, actor, move, **inputs):
        """None if that choice is not offered."""
        choices = self.moves(actor)[move].choices
        return next((each.odds.chance for each in choices if each.inputs == inputs), None)

    def inputs(self, actor, move, viewer=ALL_SEEING):
        offers = COMBAT.offers(self.scene, actor, viewer)
        return [one.inputs for each in offers if each.key == move for one in each.choices]

    def why_not(self, actor, move):
        return words.plain(self.moves(actor)[move].barred)

    def buttons(self, subject, viewer=ALL_SEEING):
        found = offers_in(RULESET.page(self.scene, subject, viewer))
        return {each.key: each for each in found if viewer.is_in(each.by)}

    def barred(self, subject, key):
        reason = self.buttons(subject)[key].barred
        return reason and words.plain(reason)

    def do(self, subject, key, *faces, viewer=ALL_SEEING, **values):
        button = self.buttons(subject, viewer)[key]
        return self.step(lambda dice: RULESET.act(self.scene, button, values, dice), faces)

    def face(self, kind, **values):
        """The GM prepares an obstacle or a hack, and reveals it."""
        return self.do("table", kind, **values).do("table", "reveal-1")

    def begin(self, unit, *faces):
        return self.step(lambda dice: RULESET.begin(unit, self.scene, dice), faces)

    def wait(self, hours):
        scene, self.events = told(RULESET.pass_time(self.scene, hours))
        self.scene = replace(scene, setting=replace(scene.setting, hour=scene.setting.hour + hours))
        return self

    def sheet(self, uid):
        return self.scene.people[uid].sheet

    def gear(self, uid, key="1"):
        return self.sheet(uid).gear.get(key)

    def hull(self, uid):
        return self.scene.ships[uid].hull

    def figures(self, uid):
        return self.hull(uid).structure, self.hull(uid).energy

    def gap(self, one, other):
        stances = self.scene.fight.stances
        return abs(stances[one].place - stances[other].place)

    @property
    def awaited(self):
        return COMBAT.awaited(self.scene)

    @property
    def outcome(self):
        return COMBAT.progress(self.scene).outcome

    @property
    def player(self):
        everyone = [*self.scene.ships.values(), *self.scene.people.values()]
        known = frozenset(each.id for each in everyone if each.side == PARTY)
        seen = frozenset(each.id for each in everyone if not each.hidden)
        return Viewer(visible=seen, known=known & seen)

    def told(self, viewer=ALL_SEEING):
        """The last step's sentences and notes."""
        said = []
        for event in filter(viewer.witnesses, self.events):
            notes = [each for each in event.working if isinstance(each, Note)]
            said += [event.text, *(each.text for each in notes if viewer.is_in(each.audience))]
        return words.plain(tuple(said))
