"""Starships d20: a yacht with a full crew, a voyage, and an ambush in its third round."""

from campaigns import belongings, extras, talk, treasury
from combat import encounters, roster
from combat.stage import Stage
from hosting.demo.table import GM, Figures, Table, Users
from rules.engine.actions import Command
from ships import fleet, shipyard
from ships.play import actions

D20 = "starships-d20"
PREMISE = "Starships d20. Your salvage is worth a fortune, and two raiders in the belt know it."
ROUTES = (
    ("Port Ember", "The Belt", 14_000, "au"),
    ("Port Ember", "Tannhaus", 1, "light-years"),
    ("The Belt", "Meridian", 3, "cycles"),
    ("Meridian", "Far Lantern", 7, "cycles"),
)


def sheet(*figures: int | str) -> Figures:
    keys = ("agility", "mind", "intuition", "presence", "occupation", "diplomat")
    return dict(zip(keys, figures, strict=False))


def play(users: Users, slug: str) -> None:
    table = Table(
        users, slug, D20, name="The Ice Run", description=PREMISE, accent="teal", credits=80_000
    )
    ship = crew_a_ship(table)
    travel(table, ship)
    ambush(table, ship)


def crew_a_ship(table: Table) -> str:
    by = table.by
    extras.add(by(), name="Luck", sheets="character", start=3, most=5)
    extras.add(by(), name="Favours owed", sheets="ship", start=0, most=10)
    ship = shipyard.buy(by(), "helix", "Halcyon")
    crew = {
        "Iria": ("pilot-1", sheet(16, 11, 12, 9, "Courier")),
        "Okoro": ("matrix-1", sheet(9, 15, 10, 12, "Navigator")),
        "Sable": ("gunner-1", sheet(12, 9, 14, 10, "Gunner")),
    }
    table.crew(ship, crew)
    spy = table.character(GM, "The Stowaway", "Told the raiders.", sheet(11, 16), secret=True)
    fleet.assign(by(), ship, spy, "aboard")
    envoy = sheet(9, 12, 10, 16, "Envoy", True)
    table.character(GM, "Envoy Tal", "Has talked down two mutinies.", envoy, ready_made=True)
    belongings.add_item(by("iria"), table.characters["Iria"], "Flare pistol", 1, "Two shots left")
    treasury.adjust(by(), 11_200, "Salvage from the ice run")
    shipyard.ask_to_buy(by("sable"), "interceptor", "Magpie")
    return ship


def travel(table: Table, ship: str) -> None:
    """A cruise out to the belt, and a second ship that is free to go anywhere."""
    places = table.chart(ROUTES, yards=("Tannhaus", "Meridian"))
    tender = shipyard.buy(table.by(), "explorer", "Petrel", free=True)
    for each in (ship, tender):
        actions.do(table.by(), D20, each, "put", {"where": places["Port Ember"]})
    actions.do(table.by(), D20, ship, f"cruise-{places['The Belt']}")


def ambush(table: Table, ship: str) -> None:
    def scripted(stage: Stage, actor: str) -> Command | None:
        # The default is defensive, which would leave the raiders nothing to do.
        if stage.rules.progress(stage.scene).phase == 0:
            return Command(actor, "offensive")
        if (
            stage.rules.progress(stage.scene).round != 2
            or stage.scene.actor(actor).name != "Raider 2"
        ):
            return None
        talk.speak(table.by("okoro"), "Hold her steady. One more pass.", topic=uid)
        return Command(actor, "fleeing")

    table.reseed(3)
    uid = roster.prepare(table.by(), "Ambush at the belt", D20, [ship])
    roster.add_enemies(table.by(), uid, "light-fighter", "Raider", 2)
    encounters.begin(table.by(), uid)
    table.fight_on(uid, lambda stage: stage.rules.progress(stage.scene).moment >= (3, 2), scripted)
