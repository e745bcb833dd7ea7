"""The crew, their yacht, a voyage and an ambush under Starships d20."""

from campaigns import belongings, sheets, talk, treasury, worlds
from campaigns.models import Campaign
from combat import encounters, roster
from combat.stage import Stage
from hosting.demo.table import D20, GM, Table
from rules.engine.actions import Command
from rules.engine.pages import CHART
from ships import fleet, shipyard
from ships.play import actions


def crew_a_ship(table: Table) -> str:
    make, by = table.character, table.by
    sheets.add_counter(by(), "Luck", "character", 3, 5)
    sheets.add_counter(by(), "Favours owed", "ship", 0, 10)
    hacker = {
        "first_trait": "wire-whisperer",
        "third_trait": "archivist",
        "first_item": "intrusion-deck",
    }
    gunner = {
        "third_trait": "light-armour-training",
        "weapon": "rifle",
        "first_item": "padded-suit",
    }
    crew = {
        "pilot-1": make(
            "iria",
            "Iria",
            "Flew the mail until the mail shot back.",
            {"first_item": "scrap"},
            (16, 11, 12, 9, "Courier"),
        ),
        "matrix-1": make(
            "okoro",
            "Okoro",
            "Trusts numbers, and few people.",
            {**hacker},
            (9, 15, 10, 12, "Navigator"),
        ),
        "gunner-1": make(
            "sable",
            "Sable",
            "Keeps a tally on the turret wall.",
            {**gunner},
            (12, 9, 14, 10, "Gunner"),
        ),
        "aboard": make(
            GM, "The Quiet Passenger", "Paid for nobody to ask.", {}, (11, 16, 13, 14), secret=True
        ),
    }
    make(
        GM,
        "Envoy Tal",
        "Has talked down two mutinies.",
        {"third_trait": "silver-tongue"},
        (9, 12, 10, 16, "Envoy", True),
        ready_made=True,
    )
    belongings.add_item(by("iria"), crew["pilot-1"], "Flare pistol", 1, "Two shots left")
    ship = shipyard.buy(by(), "helix", "Wayfarer")
    belongings.add_item(by(), ship, "Crate of seed grain", 12)
    for post, character in crew.items():
        fleet.assign(by(), ship, character, post)
    treasury.adjust(by(), 11_200, "Salvage from the ice run")
    shipyard.ask_to_buy(by("sable"), "interceptor", "Magpie")
    travel(table, ship)
    return ship


def travel(table: Table, ship: str) -> None:
    """A chart, a cruise out to the belt, and a second ship that is free to go anywhere."""
    actions.do(table.by(), D20, CHART, "add-place", {"name": "Cold Harbour"})

    def charted(name: str) -> str:
        chart = worlds.chart_of(Campaign.objects.get(pk=table.by().campaign))
        return next(place.id for place in chart.places if place.name == name)

    for name, yard, other, length, unit in (
        ("The Belt", False, "Cold Harbour", 14_000, "au"),
        ("Tannhaus", True, "Cold Harbour", 1, "light-years"),
        ("Meridian", True, "The Belt", 3, "cycles"),
        ("Far Lantern", False, "Meridian", 7, "cycles"),
    ):
        route = {"other": charted(other), "length": length, "unit": unit}
        actions.do(table.by(), D20, CHART, "add-place", {"name": name, "yard": yard} | route)
    tender = shipyard.buy(table.by(), "explorer", "Petrel", free=True)
    for each in (ship, tender):
        actions.do(table.by(), D20, each, "put", {"where": charted("Cold Harbour")})
    actions.do(table.by(), D20, ship, f"cruise-{charted('The Belt')}")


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
