"""Lets a game that is not yet on the engine run under it."""

from typing import Any

from msgspec.structs import asdict

from rules.engine import capabilities, pages
from rules.engine.actions import Choice, Offer
from rules.engine.combat import CombatRules
from rules.engine.ruleset import Ruleset


class Wrapped(Offer, frozen=True):
    deed: Any = None


def button(d):
    return Wrapped(
        d.key,
        d.key,
        d.label,
        choices=(Choice({}, "", d.odds, d.detail),),
        barred=d.barred,
        minor=d.quiet,
        urgent=d.urgent,
        by=d.by,
        fields=d.fields,
        initial=d.shown,
        warning=d.warning,
        takes_time=d.takes_time,
        deed=d,
    )


def with_offers(kind, old, **more):
    values = asdict(old) | more
    return kind(offers=tuple(map(button, values.pop("deeds"))), **values)


def keep(play, told):
    play.scene = told[0]
    play.events += told[1]


class Combat(CombatRules):
    def __init__(self, old):
        self.old = old
        for name in [
            "fight_type",
            "tactics",
            "actors",
            "has_acted",
            "default_move",
            "board",
            "card",
            "status",
            "has_sides",
            "on_foot",
            "deadlocked",
            "unsealed",
            "got_away",
            "awaited",
            "progress",
            "skip",
            "spend_action",
        ]:
            setattr(self, name, getattr(old, name))

    def offers(self, scene, actor, viewer):
        return [Offer(action=m.key, **asdict(m)) for m in self.old.moves(scene, actor, viewer)]

    def rulings(self, scene):
        return [*map(button, self.old.deeds(scene))]

    def carry_on(self, play):
        keep(play, told := self.old.next_turn(play.scene, play.dice))
        return told[2]

    def resolve(self, play, command):
        keep(play, self.old.resolve(play.scene, command, play.dice))

    def aftermath(self, play):
        keep(play, self.old.finish(play.scene, play.dice))

    def press(self, play, offer, values):
        offer.admit(values)
        done = offer.deed.do(values, play.dice)
        keep(play, (done.scene, done.events))
        play.launched += done.launched
        play.credits += done.credits
        play.hours = done.hours


Combat.__abstractmethods__ = frozenset()


class Adapted(Ruleset):
    def __init__(self, old):
        self.old, self.combat = old, Combat(old.combat)
        self.package = type(old).__module__.rpartition(".")[0]
        for name in dir(old):
            if not name.startswith("_") and name not in ("combat", "sections", "pass_time"):
                setattr(self, name, getattr(old, name))
        self.past_repair = old.combat.past_repair
        self.on_foot, self.careers, self.library = (
            capabilities.OnFoot(),
            capabilities.Careers(),
            capabilities.Library(),
        )
        vars(self.on_foot).update(
            allowed=old.fights_on_foot,
            raider=old.raider,
            foes=old.foes,
            harm=old.hurt,
            defending=old.combat.defending,
        )
        vars(self.careers).update(award=old.award, with_item=old.with_item, bequeath=old.bequeath)
        vars(self.library).update(packs=old.shelves, stocked=old.shelved, designs=old.own_designs)

    def sections(self, scene, subject, viewer):
        return [
            with_offers(pages.Section, s, rows=tuple(with_offers(pages.Row, r) for r in s.rows))
            for s in self.old.sections(scene, subject, viewer)
        ]

    def time_passes(self, play, hours):
        keep(play, self.old.pass_time(play.scene, hours))


Adapted.__abstractmethods__ = frozenset()
