"""Definitions made at random, each with every part that a game can have."""

import random

import msgspec

from rules.defined import files
from rules.defined.definition import FORMAT, VERSION, Definition

CHECKS = [
    {
        "dice": "1d8 + Aim",
        "hit": "6 + target.Guard",
        "partial": "6",
        "critical": "8",
        "natural": True,
    },
    {"kind": "under", "dice": "1d12", "hit": "6 + Aim - target.Guard", "critical": "1"},
    {"kind": "count", "dice": "(1 + Aim / 2)d6", "face": "4", "hit": "2", "partial": "1"},
    {"kind": "highest", "dice": "(Aim)d6", "hit": "5", "partial": "4", "critical": "7"},
    {"kind": "opposed", "dice": "1d6 + Aim", "against": "1d4 + target.Guard", "critical": "4"},
]


def generated(seed):
    rng = random.Random(seed)
    pick, maybe = rng.choice, lambda: rng.random() < 0.5

    def fights(health):
        return {
            "health": health,
            "order": ["each", "side", "free"][seed % 3],
            "initiative": pick(["", "1d6", "1d6 + Guard"]),
            "actions": pick(["", "2", "1 + Guard / 2"]),
            "armour": pick(["", "1", "1d2 - 1"]),
            "fatal": maybe(),
            "bands": ["Near", "Middling", "Far"][: pick([2, 3])],
            "start": pick([1, 2, 3]),
        }

    def attack(by):
        extras = [
            {"when": "critical", "amount": "margin + 1"},
            {"when": "hit", "does": "impose", "condition": pick(["dazed", "burning", "held"])},
            {"when": "miss", "to": "self", "gauge": "strain", "amount": "1"},
            {"when": "partial", "to": "self", "amount": "1"},
        ]
        return {
            "name": f"Attack by {by}",
            "by": by,
            "check": "attack",
            "actions": pick([1, 1, 2]),
            "reach": pick(["1", "2", "item.Power"]),
            "pierces": maybe(),
            "effects": [{"amount": "1d4 + item.Power"}, *rng.sample(extras, 2)],
        }

    helping = [{"does": "restore", "amount": "1d4"}, {"does": "lift", "condition": "burning"}]
    game = {
        "format": FORMAT,
        "version": VERSION,
        "id": f"generated-{seed}",
        "name": f"Generated {seed}",
        "fights": fights("vigour") | {"out": pick(["", "Strain >= 4"])},
        "ship_fights": fights("hull") | {"crew": pick(["", "brute"])},
        "fields": [
            {"name": "Aim", "start": 1, "most": 3},
            {"name": "Guard", "start": 1, "most": 3},
            {"name": "Vigour", "kind": "gauge", "formula": "4 + Guard", "fills": maybe()},
            {"name": "Strain", "kind": "gauge", "start": 4, "least": 4, "fills": True},
            {"name": "Sang-froid", "kind": "formula", "formula": "max(Aim, items.Power) - Strain"},
            {"name": "Trade", "kind": "choice", "options": ["Pilot = 1", "Cook"]},
            {"name": "Knack", "kind": "code", "dice": "1D+1"},
            {"name": "Friends", "kind": "list"},
            {"name": "Power", "on": "items", "start": 1},
            {"name": "Charges", "on": "items", "kind": "gauge", "start": 2},
            {"name": "Hull", "on": "ships", "kind": "gauge", "start": 9, "fills": maybe()},
            {"key": "screens", "name": "Guard", "on": "ships", "start": 1},
            {"key": "calibre", "name": "Power", "on": "weapons", "start": 2},
        ],
        "checks": [
            {"name": "Attack", "advantage": pick(["keep", "die", "two"])}
            | CHECKS[seed % len(CHECKS)],
            {"name": "Nerve", "dice": "Knack + Sang-froid + Trade", "hit": "5"},
        ],
        "conditions": [
            {"name": "Dazed", "modifier": -1, "edge_against": "advantage", "rounds": pick([1, 2])},
            {"name": "Burning", "harm": "1d2", "lasts": pick(["rounds", "fight"])},
            {"name": "Held", "stops": True},
        ],
        "rests": [
            {"name": "Sleep", "lifts": True},
            {"name": "Recharge", "hours": 0, "gauge": "charges"},
        ],
        "moves": [
            attack("people"),
            attack("ships") | {"post": pick(["", "guns"])},
            {
                "name": "Help",
                "aim": "ally",
                "check": "nerve",
                "spends": "charges",
                "effects": helping,
            },
        ],
        "posts": [{"name": "Helm"}, {"name": "Guns"}],
        "items": [{"name": "Stick", "starting": True}, {"name": "Gun", "values": {"power": 3}}],
        "enemies": [
            {"name": "Minion", "carries": ["Stick"], "values": {"vigour__stated": 2}},
            {"name": "Brute", "carries": ["Gun", "Stick"], "values": {"aim": 2, "guard": 2}},
        ],
        "weapons": [{"name": "Cannon"}],
        "ships": [
            {"name": "Skiff", "price": 1000, "carries": ["Cannon"]},
            {"name": "Cutter", "price": 9000, "carries": ["2 × Cannon"], "values": {"hull": 14}},
            {"name": "Barge", "price": 500},
        ],
    }
    return files.with_keys(msgspec.convert(game, Definition))
