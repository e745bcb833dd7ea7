"""A forecast's question as JSON. It holds the whole state, so it is also the cache's key."""

import hashlib
from typing import Any

import msgspec

from accounts.columns import as_json
from combat.stage import Stage
from enclave.models import Enclave, settlement_of
from rules.core.conditions import Condition
from rules.core.scene import AnyScene, Person, Scene, Setting, Vessel
from rules.defined.ruleset import Defined, ruleset_of
from rules.enclave.harvest import Losses
from rules.enclave.library import library
from rules.enclave.options import Options
from rules.enclave.state import Settlement
from rules.enclave.unattended import Conditions
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from rules.forecasts.battle import in_the_open
from rules.registry import RULESETS

Question = dict[str, Any]
SEED = 1


def key_of(kind: str, question: Question) -> str:
    return hashlib.sha256(msgspec.json.encode([kind, question], order="sorted")).hexdigest()


def about_fight(stage: Stage) -> Question:
    """Lists, since the order of those in a fight counts and a database may sort keys."""
    scene = in_the_open(stage.rules.unsealed(stage.scene))
    ships = [
        as_json(each) | {"blueprint": stage.ships[uid].design} for uid, each in scene.ships.items()
    ]
    rest = {"ruleset": stage.ruleset.id, "ships": ships, "people": list(scene.people.values())}
    question: Question = as_json(msgspec.structs.asdict(scene) | rest)
    if isinstance(stage.ruleset, Defined):
        question["definition"] = as_json(stage.ruleset.definition)
    return question | {"seed": SEED, "combat": stage.combat.uid}


def conditions_of(body: dict[str, Any]) -> dict[str, Condition]:
    return msgspec.convert(body.get("conditions", {}), dict[str, Condition])


def rules_of(question: Question) -> AnyRuleset:
    return RULESETS.get(question["ruleset"]) or ruleset_of(question["definition"])


def fight_of(question: Question) -> tuple[AnyRuleset, AnyScene]:
    ruleset, convert = rules_of(question), msgspec.convert
    ships = [
        Vessel(
            **each
            | {
                "blueprint": ruleset.blueprint(convert(each["blueprint"], Design)),
                "hull": convert(each["hull"], ruleset.hull_type),
                "conditions": conditions_of(each),
            }
        )
        for each in question["ships"]
    ]
    people = [
        Person(
            **each
            | {
                "sheet": convert(each["sheet"], ruleset.sheet_type),
                "conditions": conditions_of(each),
            }
        )
        for each in question["people"]
    ]
    world = ruleset.world_type and convert(question["setting"]["world"], ruleset.world_type)
    return ruleset, Scene(
        convert(question["fight"], ruleset.combat.fight_type),
        {each.id: each for each in ships},
        {each.id: each for each in people},
        convert(question["options"], ruleset.options_type),
        msgspec.structs.replace(convert(question["setting"], Setting), world=world),
    )


def about_enclave(enclave: Enclave, public: bool) -> Question:
    """A public one leaves out the GM's own cards and what their raids cost."""
    edits = {kind: own for kind, own in enclave.edits.items() if kind != "cards" or not public}
    return {
        "enclave": as_json(settlement_of(enclave)),
        "options": as_json(enclave.options),
        "edits": edits,
        "losses": {} if public else as_json(enclave.losses),
        "public": public,
    }


def enclave_of(question: Question) -> tuple[Settlement, Conditions]:
    given = Conditions(
        msgspec.convert(question["options"], Options),
        library(question["edits"]),
        msgspec.convert(question["losses"], Losses),
        players=question["players"],
    )
    return msgspec.convert(question["enclave"], Settlement), given
