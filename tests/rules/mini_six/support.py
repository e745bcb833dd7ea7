"""Small fights with listed dice. The party's `ours` goes first, and `theirs` second."""

from msgspec.structs import replace

from campaigns import words
from rules.core.events import Note, Roll
from rules.core.scene import ENEMY, PARTY, Person, Scene, Vessel
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import ListedDice
from rules.engine.actions import Command
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.fight import SHORT, STEADY, Fight, Place
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.scene import Options
from rules.games.mini_six.state.sheet import Sheet

RULES = RULESET.combat
DESIGNS = {design.slug.removeprefix("six-"): design for design in RULESET.catalogue}
PLAYER = Viewer(visible=frozenset({"ours", "theirs", "ann"}), known=frozenset({"ours", "ann"}))


def vehicle(uid, slug, hull=None, guns=None, **stats):
    """`guns` changes each of its weapons."""
    weapons = tuple(each | (guns or {}) for each in DESIGNS[slug].weapons)
    design = replace(DESIGNS[slug], stats=DESIGNS[slug].stats | stats, weapons=weapons)
    side = PARTY if uid.startswith("ours") else ENEMY
    return Vessel(uid, uid, RULESET.blueprint(design), hull or Hull(), side)


def person(uid="ann", post="pilot", **sheet):
    return Person(uid, uid, Sheet(**sheet), ship="ours", post=post)


def fight(ours, theirs, *people, band=SHORT, stance=STEADY, more=(), **options):
    ships = [
        vehicle(uid, each) if isinstance(each, str) else each
        for uid, each in (("ours", ours), ("theirs", theirs))
    ]
    ships = {each.id: each for each in (*ships, *more)}
    places = {uid: Place(stance=stance) for uid in ships}
    state = Fight(order=tuple(ships), places=places, opening=band)
    scene = Scene(state, ships, {each.id: each for each in people}, Options(**options))
    return RULES.settle(scene, ListedDice([])).scene


def play(scene, actor, move, *faces, **inputs):
    """Every listed face must be used."""
    dice = ListedDice(faces)
    result = RULES.play(scene, Command(actor, move, inputs), dice)
    assert not dice.left
    return result.scene, result.events


def fire(scene, *faces, actor="ours", weapon=1, guns=1, plan="once", target="theirs"):
    return play(scene, actor, f"fire-{weapon}", *faces, target=target, guns=str(guns), plan=plan)


def rule(scene, key, **values):
    ruling = next(each for each in RULES.rulings(scene) if each.key == key)
    return RULESET.act(scene, ruling, values, None).scene


def wait(scene, until):
    """Everyone passes until that round begins."""
    while scene.fight.round < until:
        scene = play(scene, RULES.awaited(scene)[0], "end-turn")[0]
    return scene


def move(scene, actor, key, viewer=ALL_SEEING):
    return next(each for each in RULES.offers(scene, actor, viewer) if each.key == key)


def choice(scene, actor, key, viewer=ALL_SEEING, **inputs):
    choices = move(scene, actor, key, viewer).choices
    return next(each for each in choices if inputs.items() <= each.inputs.items())


def why_not(scene, actor, key):
    return words.plain(move(scene, actor, key).barred)


def said(events):
    return [words.plain(event.text) for event in events]


def working(events, viewer=ALL_SEEING):
    steps = [step for event in events for step in event.working if viewer.is_in(step.audience)]
    return [words.plain(step.text if isinstance(step, Note) else step.label) for step in steps]


def rolled(events):
    return [step for event in events for step in event.working if isinstance(step, Roll)]


def panel(scene, uid):
    card = RULES.card(scene, uid, ALL_SEEING)
    return {words.plain(each.label): words.plain(each.value) for each in card.figures + card.lines}


def band_of(scene, uid="theirs", viewer=ALL_SEEING, eye=""):
    """Which of the five stops it stands at, and that band's note."""
    bands = RULES.board(scene, viewer, eye).bands
    found = next(band for band in bands if any(each.id == uid for each in band.tokens))
    return int(found.key[-1]), words.plain(found.note)
