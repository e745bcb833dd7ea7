"""A Tiny D6 campaign: Iria plays Ada, and Okoro plays Bo."""

from campaigns import characters
from campaigns.models import Character
from combat import encounters, roster
from rules.registry import RULESETS
from ships import fleet, shipyard
from ships.play import actions
from tests.support.table import TINY, Table


class TinyTable(Table):
    def __init__(self, rulesets=(TINY,)):
        super().__init__(rulesets)
        self.ada, self.bo = self.character("iria", "Ada"), self.character("okoro", "Bo")

    def character(self, by, name, sheet=None, **values):
        """By default with a mastered pistol, a medical kit, a tool roll and a satchel."""
        return characters.create(self.by(by), {TINY: sheet or {}}, name=name, **values)

    def sheet(self, uid):
        return self.get(Character, uid).section(RULESETS[TINY])

    def do(self, who, subject, key, *faces, **values):
        return actions.do(self.by(who, *faces), TINY, subject, key, values)

    def press(self, who, subject, offer, **data):
        return self.post(who, "action", TINY, subject, offer, **data)

    def mark(self, uid, **changed):
        characters.edit(self.by(), uid, {}, **changed)

    def piloted(self, design, name="Lantern"):
        ship = shipyard.buy(self.by(), f"tiny-{design}", name, free=True)
        fleet.assign(self.by("iria"), ship, self.ada, "helm")
        return ship

    def skirmish(self, enemy="foe:raider", count=1, ships=(), faces=(6, 1), name="Thug"):
        """The party wins the initiative."""
        walkers = [] if ships else [self.ada]
        self.combat = roster.prepare(self.by(), "Scrap", TINY, ships, walkers)
        roster.add_enemies(self.by(), self.combat, enemy, name, count)
        encounters.begin(self.by("gm", *faces), self.combat)
        return self.enemies

    @property
    def enemies(self):
        stage = self.stage
        return [uid for uid, each in (stage.ships | stage.characters).items() if not each.party]
