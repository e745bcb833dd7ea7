from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY, Person
from rules.games.tiny_d6.mechanics import gear, library
from rules.games.tiny_d6.state import Obstacle, Sheet, World
from rules.games.tiny_d6.state.activities import Listing
from rules.games.tiny_d6.state.things import GUNS, KAIJU, MECHA, SHIP
from tests.rules.tiny_d6.game import (
    ADJACENT,
    FAR,
    ITEMS,
    SYSTEMS,
    Game,
    foe,
    machine,
    numbered,
    person,
)
from tests.support.chances import first_verdict, judging
from tests.support.contract import rolls_in


def having(things, *effects):
    return [next(key for key, each in things.items() if each.effect == one) for one in effects]


def boarding():
    ship = machine("ship", SHIP, *having(SYSTEMS, "medical-bay"), structure=5)
    posts = ("helm", "captain", "doctor", "engineer")
    crew = [person(post, at=("ship", post), hp=3) for post in posts]
    scene = Game(ship, *crew, machine("prey", SHIP, side=ENEMY)).fight(ADJACENT).scene
    yield scene
    yield scene.with_fight(replace(scene.fight, order=(), chooser="helm"))
    held = {"ship": "prey", "prey": "ship"}
    stances = {k: replace(v, grappled=held.get(k, "")) for k, v in scene.fight.stances.items()}
    yield scene.with_fight(replace(scene.fight, stances=stances))


def skirmish():
    ada = person("ada", "pistol", *having(ITEMS, "heals"), hp=4)
    game = Game(ada, person("bo"), foe("foe", "pistol")).fight(defender=PARTY)
    yield game.rule("set-cover", who="ada", size="mortal").scene
    yield game.fight(FAR).scene


def titans():
    systems = having(SYSTEMS, "combines", "regenerates", "sub-form")
    units = [machine(uid, MECHA, *systems, structure=5) for uid in ("one", "two")]
    pilots = [person(f"in-{each.id}", at=(each.id, "helm")) for each in units]
    game = Game(*units, *pilots, machine("beast", KAIJU, side=ENEMY)).fight()
    yield game.scene
    yield game.play("in-one", "combine", host="two").scene


def camp():
    kit = having(ITEMS, "tools", "materials", "medkit")
    mutations = numbered(list(library.mutations(World()).values())[:1])
    gun = next(key for key, each in ITEMS.items() if each.kind in GUNS and not each.uses)
    hurt = person("hurt", gun, hp=2, rest="short")
    empty = numbered([replace(gear.fresh(ITEMS[gun]), ammunition="out")])
    veteran = person("vet", *kit, gun, xp=30, rest="long", radiation=2, mutations=mutations)
    tools = gear.fresh(ITEMS[kit[0]])
    more = replace(tools, incomplete=True), replace(tools, wear=tools.wear - 2)
    carried = numbered([*veteran.sheet.gear.values(), *more])
    veteran = replace(veteran, sheet=replace(veteran.sheet, gear=carried))
    scene = Game(
        veteran,
        replace(hurt, sheet=replace(hurt.sheet, gear=empty)),
        person("dying", hp=0),
        Person("new", "new", Sheet()),
        machine("hulk", SHIP, structure=3, missing=2),
        stores={"workshop": 1},
    ).scene
    door = Obstacle("Door", rewards="Gold\nMaps", choose=True, progress=1, winner="vet")
    trap = Obstacle("Trap", harm=1)
    world = World(obstacles=numbered([door, trap]), tests={"agility": Listing(listed=False)})
    yield replace(scene, setting=replace(scene.setting, world=world))


def scenes():
    yield from (*boarding(), *skirmish(), *titans(), *camp())


def rolls_of(events, *phrases):
    return rolls_in([each for each in events if each.text.key.startswith(phrases)])


def searching(events):
    """Communications tries again."""
    rolls = rolls_of(events, "tiny.finds", "tiny.scans")
    return rolls, rolls[-1].success


def contest(events):
    """The other helms roll only if this one succeeds."""
    rolls = rolls_of(events, "tiny.chase", "tiny.grapples")
    return rolls, rolls[0].success and not any(each.success for each in rolls[1:])


def trial(step):
    verdicts = {"search": searching, "scan": searching, "move": contest, "grapple": contest}
    return judging(step, verdicts.get(step.offer.action, first_verdict))
