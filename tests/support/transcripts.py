"""Seeded play of a game, written out in full, to show that a change to its code changes no rule.

    python -m tests.support.transcripts FOLDER [RULESET ...]

Run it before and after, and compare the two folders.
"""

import json
import random
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rules.core.conditions import from_the_gm
from rules.core.scene import ENEMY, PARTY, Vessel
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import SeededDice
from rules.engine.actions import Command
from rules.engine.pages import PLACES, offers_in
from rules.registry import RULESETS
from tests.support.contract import player_of, random_scene, random_values

FIGHTS, LIVES, STEPS = 150, 40, 120


def by_key(things):
    return sorted(things, key=lambda each: each.key)


def of_move(offer):
    return (
        offer.key,
        offer.label,
        offer.barred,
        offer.minor,
        offer.controls,
        offer.choices,
        offer.verb,
    )


def of_button(offer):
    terms = offer.key, offer.label, offer.barred, offer.minor, offer.urgent, offer.by, offer.odds
    return *terms, offer.detail, offer.fields, offer.initial, offer.warning, offer.takes_time


def of_section(section):
    rows = [(r.label, r.text, r.aside, r.badges, [*map(of_button, r.offers)]) for r in section.rows]
    looks = section.title, section.card, section.empty, section.chart, section.wide, section.folded
    return *looks, rows, [*map(of_button, section.offers)]


def of_result(result):
    scene = result.scene
    ships = {uid: each.hull for uid, each in scene.ships.items()}
    state = scene.fight, ships, scene.people, scene.setting.world, scene.setting.stores
    return result.events, state, result.launched, result.credits, result.hours


def as_seen(rules, scene, viewer):
    actors = sorted(rules.actors(scene))
    bodies = [*scene.ships, *(uid for uid in scene.people if rules.on_foot(scene, uid))]
    return (
        [[*map(of_move, rules.offers(scene, each, viewer))] for each in actors],
        [(rules.status(scene, each), rules.has_acted(scene, each)) for each in actors],
        [rules.card(scene, uid, viewer) for uid in bodies],
        rules.board(scene, viewer),
    )


def with_a_change_of_cast(ruleset, scene, rng):
    enemies = [uid for uid, each in scene.ships.items() if each.side == ENEMY]
    if len(enemies) > 1 and not scene.crew(enemies[-1]) and rng.random() < 0.5:
        return replace(scene, ships={k: v for k, v in scene.ships.items() if k != enemies[-1]})
    blueprint, uid = ruleset.blueprint(rng.choice(ruleset.catalogue)), f"late{rng.randrange(10**6)}"
    ship = Vessel(uid, uid, blueprint, ruleset.commission(blueprint), ENEMY, rng.random() < 0.3)
    return replace(scene, ships=scene.ships | {uid: ship})


def one_step(ruleset, scene, rng, dice):
    rules, chance = ruleset.combat, rng.random()
    actor = rng.choice(rules.awaited(scene))
    if chance < 0.03:
        return rules.settle(rules.skip(scene, actor), dice)
    if chance < 0.06:
        return rules.settle(rules.spend_action(scene, actor), dice)
    if chance < 0.075:
        return rules.settle(with_a_change_of_cast(ruleset, scene, rng), dice)
    if chance < 0.1 and (rulings := [e for e in by_key(rules.rulings(scene)) if not e.barred]):
        ruling = rng.choice(rulings)
        with suppress(Refusal):
            return rules.rule(scene, ruling, random_values(ruling.fields, rng), dice)
    if chance < 0.5:
        return rules.play(scene, rules.default_move(scene, actor), dice)
    other = rng.choice(sorted(rules.actors(scene))) if chance < 0.6 else actor
    for each in (other, actor):
        if legal := [e for e in by_key(rules.offers(scene, each, ALL_SEEING)) if not e.barred]:
            offer = rng.choice(legal)
            return rules.play(
                scene, Command(each, offer.key, rng.choice(offer.choices).inputs), dice
            )
    raise AssertionError("Someone is awaited who has no move.")


def fight(ruleset, seed):
    rng, dice, rules = random.Random(seed), SeededDice(seed), ruleset.combat
    scene = random_scene(ruleset, rng)
    yield "rulings", [*map(of_button, rules.rulings(scene))], rules.has_sides(scene)
    result = rules.settle(scene, dice)
    for listed in by_key(rules.rulings(scene)):
        ruling = next((each for each in rules.rulings(scene) if each.key == listed.key), None)
        if ruling and not ruling.barred and rng.random() < 0.5:
            scene = ruleset.act(scene, ruling, random_values(ruling.fields, rng), dice).scene
            result = rules.settle(scene, dice)
    for step in range(STEPS):
        scene = result.scene
        yield "result", of_result(result), rules.progress(scene), rules.awaited(scene)
        if rules.progress(scene).result:
            break
        if step % 5 == seed % 5:
            yield "seen", as_seen(rules, scene, player_of(scene) if step % 2 else ALL_SEEING)
            yield "more", [*map(of_button, rules.rulings(scene))], rules.deadlocked(scene)
        living = {uid: each for uid, each in scene.people.items() if not (each.dead and each.ship)}
        result = rules.settle(replace(scene, people=living), dice)
        yield "settled", result.events
        if rules.awaited(result.scene):
            result = one_step(ruleset, result.scene, rng, dice)
    result = rules.finish(scene, dice)
    yield "finished", of_result(result), [rules.got_away(scene, uid) for uid in scene.ships]
    crew = [each for each in result.scene.people.values() if each.side == PARTY]
    people = {e.id: replace(e, ship="", post="", berths={e.ship: e.post}) for e in crew}
    yield from life(ruleset, replace(result.scene, fight=None, people=people), rng, dice, 12)


def of_ship(ruleset, ship, options):
    figures = ruleset.harm(ship), ruleset.lost(ship), ruleset.repair_bill(ship, options)
    said = ruleset.unfit(ship), ruleset.laid_up(ship), ruleset.ship_card(ship, ALL_SEEING)
    try:
        return figures, said, ruleset.captured(ship), ruleset.overridden(ship)
    except Refusal as refusal:
        return figures, said, refusal.reason


def life(ruleset, scene, rng, dice, steps):
    for _step in range(steps):
        subject = rng.choice([*PLACES, *scene.people, *scene.ships, *scene.ships])
        sections = ruleset.page(scene, subject, rng.choice([ALL_SEEING, player_of(scene)]))
        yield "page", subject, [*map(of_section, sections)]
        if ship := scene.ships.get(subject):
            yield "ship", of_ship(ruleset, ship, scene.options)
        if offered := [each for each in by_key(offers_in(sections)) if not each.barred]:
            offer = rng.choice(offered)
            try:
                result = ruleset.act(scene, offer, random_values(offer.fields, rng), dice)
                scene = result.scene
                yield "done", offer.key, of_result(result)
            except Refusal as refusal:
                yield "refused", offer.key, refusal.reason, refusal.field
        if rng.random() < 0.15:
            result = ruleset.pass_time(scene, hours := rng.choice([1, 3, 30]))
            setting = replace(result.scene.setting, hour=scene.setting.hour + hours)
            scene = replace(result.scene, setting=setting)
            yield "time", of_result(result)


def described(ruleset):
    for kind in ("option", "sheet", "hull", "design", "weapon", "refit"):
        for each in getattr(ruleset, f"{kind}_fields"):
            yield (
                kind,
                type(each).__name__,
                each.default,
                replace(each, **NO_INITIAL.get(type(each).__name__, {})),
            )
    for design in ruleset.catalogue:
        blueprint, sheet = ruleset.blueprint(design), ruleset.sheet_type()
        yield (
            "design",
            design,
            ruleset.design_card(blueprint),
            [*ruleset.design_warnings(blueprint)],
        )
        posts = [(p, ruleset.at_post(blueprint, p.key, sheet)) for p in ruleset.posts(blueprint)]
        yield "ship", ruleset.commission(blueprint), ruleset.outline(blueprint), posts
        yield (
            "crew",
            ruleset.standard_crew(blueprint),
            ruleset.sheet_checks(sheet, from_the_gm(-1, 1)),
        )


NO_INITIAL = {"Pick": {"initial": None}}


def transcripts(ruleset):
    yield "described", described(ruleset)
    for seed in range(FIGHTS):
        yield f"fight-{seed:03}", fight(ruleset, seed)
    for seed in range(LIVES):
        rng = random.Random(seed)
        scene = random_scene(ruleset, rng, fight=False)
        yield f"life-{seed:03}", life(ruleset, scene, rng, SeededDice(seed), STEPS)


def main(folder, *keys):
    for key in keys or RULESETS:
        (own := Path(folder) / key).mkdir(parents=True, exist_ok=True)
        for name, lines in transcripts(RULESETS[key]):
            plain = (json.dumps(msgspec.to_builtins(each), sort_keys=True) for each in lines)
            (own / name).write_text("\n".join(plain) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
