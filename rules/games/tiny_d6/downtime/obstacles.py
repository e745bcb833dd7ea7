"""Obstacles and hacks: the GM prepares one in secret, and reveals it to be rolled against."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.events import GM, Note, Roll
from rules.core.text import Param, Refusal, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice.pools import Pool
from rules.engine.actions import Offer
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.engine.pages import Row, Section
from rules.games.tiny_d6.cards import flagged
from rules.games.tiny_d6.downtime.buttons import at_hand, party, pick_person
from rules.games.tiny_d6.mechanics import damage, gear, health
from rules.games.tiny_d6.mechanics.rolls import (
    ADVANTAGE,
    DISADVANTAGE,
    Test,
    saving,
    trying,
    worn_armour,
)
from rules.games.tiny_d6.state import (
    Character,
    Obstacle,
    Play,
    Scene,
    action,
    in_order,
    next_key,
    without,
)
from rules.games.tiny_d6.state.activities import Tests, label_of, listed
from rules.games.tiny_d6.state.forms import NAME
from rules.games.tiny_d6.state.vocabulary import EDGES

MOST = 20
MOST_BUTTONS = 3
HELP_A_HACK = ("noticing", "knowledge")
PREPARED = phrase("tiny.obstacle.prepared", "Prepared in secret: {obstacle}")
DISCARDED = phrase("tiny.obstacle.discarded", "Discarded unrevealed: {obstacle}")
SET = phrase("tiny.obstacle.set", "In the way: {obstacle}")
GONE = phrase("tiny.obstacle.gone", "No longer in the way: {obstacle}")
GAINS_ON = phrase("tiny.obstacle.progress", "{who} gets somewhere with {obstacle}")
BEATS = phrase("tiny.obstacle.beaten", "{who} overcomes {obstacle}")
FAILS = phrase("tiny.obstacle.fails", "{who} fails against {obstacle}")
STRIKES = phrase("tiny.obstacle.strikes", "{obstacle} hurts {who}")
MISSES = phrase("tiny.obstacle.misses", "{who} escapes {obstacle} unhurt")
FEEDBACK = phrase("tiny.hack.feedback", "Feedback hits {who}")
FIREWALL = phrase("tiny.hack.firewall", "the firewall")
ITSELF = phrase("tiny.obstacle.edge", "the obstacle")
REWARD = phrase("tiny.obstacle.reward", "{who} gets: {reward}")

FIREWALLS = {
    "": _("Medium firewall"),
    ADVANTAGE: _("Weak firewall"),
    DISADVANTAGE: _("Strong firewall"),
}
SEEN = Words("text", _("What the players see"), long=True)
REWARDS: tuple[Field, ...] = (
    Words(
        "rewards", _("Rewards, one to a line"), long=True, help=_("Hidden until it is overcome.")
    ),
    Flag("choose", _("The winner picks only one")),
)
DIFFICULTY: tuple[Field, ...] = (
    Pick("edge", _("With"), tuple(EDGES.items())),
    Number("needed", _("Successes needed"), 1, most=20, help=_("At 0 it never ends.")),
    Number("harm", _("Damage"), most=9, help=_("Above 0 it is active, and strikes back.")),
)
FEEDBACKS = (("1", _("Weak: 1 damage")), ("2", _("Medium: 2 damage")), ("3", _("Strong: 3 damage")))
HACK: tuple[Field, ...] = (
    NAME,
    SEEN,
    Pick("edge", _("Firewall"), tuple(FIREWALLS.items())),
    Pick("feedback", _("Feedback"), FEEDBACKS),
    Flag("harms_gear", _("Feedback hits their gear first")),
    Number("needed", _("Successes needed"), 1, least=1, most=20),
    *REWARDS,
)
SECRET = _("The players see nothing of it until you reveal it.")


def store(play: Play, key: str, obstacle: Obstacle | None) -> None:
    every = play.scene.setting.world.obstacles
    play.world(obstacles={**every, key: obstacle} if obstacle else without(every, key))


@action("obstacle", _("Prepare an obstacle"), detail=SECRET)
def set_up(play: Play, _subject: str, **values: Any) -> None:
    world, obstacle = play.scene.setting.world, Obstacle(**values)
    if len(world.obstacles) + len(world.prepared) >= MOST:
        raise Refusal(_("At most {most} can be prepared or open at once.", most=MOST))
    play.world(prepared={**world.prepared, next_key(world.prepared): obstacle})
    play.tell(PREPARED(obstacle=obstacle.name), audience=GM)


@action("hack", _("Prepare a hack"), detail=SECRET)
def set_up_hack(play: Play, subject: str, feedback: int, **values: Any) -> None:
    set_up(play, subject, hack=True, harm=feedback, **values)


def take_prepared(play: Play, key: str) -> Obstacle:
    prepared: dict[str, Obstacle] = play.scene.setting.world.prepared
    play.world(prepared=without(prepared, key))
    return prepared[key]


@action("reveal", _("Reveal"))
def reveal(play: Play, _subject: str, key: str) -> None:
    obstacle = take_prepared(play, key)
    store(play, next_key(play.scene.setting.world.obstacles), obstacle)
    play.tell(SET(obstacle=obstacle.name))


@action("discard", _("Remove"), minor=True)
def discard(play: Play, _subject: str, key: str) -> None:
    play.tell(DISCARDED(obstacle=take_prepared(play, key).name), audience=GM)


@action("clear", _("Remove"), minor=True)
def clear(play: Play, _subject: str, key: str) -> None:
    play.tell(GONE(obstacle=play.scene.setting.world.obstacles[key].name))
    store(play, key, None)


def test_against(person: Character, obstacle: Obstacle) -> Test:
    origin = FIREWALL() if obstacle.hack else ITSELF()
    test = trying(person, obstacle.on)
    if obstacle.hack:
        # They may be used, so one that would hinder is left out.
        traits = [*person.sheet.traits.values(), *person.sheet.mutations.values()]
        for each in traits:
            helps = (edge for edge, on in each.edges if on in HELP_A_HACK)
            for edge in dict.fromkeys(helps):
                if edge.startswith(ADVANTAGE):
                    test = test.plus(edge, each.term)
    return test.plus(obstacle.edge, origin)


def rewards_of(obstacle: Obstacle) -> list[str]:
    return [line.strip() for line in obstacle.rewards.splitlines() if line.strip()]


def hurt(play: Play, uid: str, text: Text, working: damage.Working, amount: int) -> None:
    before = play.scene.people[uid]
    play.tell(text, *working, health.heal(play, uid, -amount))
    if amount:
        health.after_harm(play, before)


def strike(play: Play, obstacle: Obstacle, who: str, hits: bool, *working: Roll | Note) -> None:
    """Armour counts."""
    names: dict[str, Param] = {"who": play.name(who), "obstacle": obstacle.name}
    if not hits:
        play.tell(MISSES(**names), *working)
        return
    taken, armour = damage.armour(play, who, obstacle.harm)
    working += (Note(damage.DAMAGE(damage=obstacle.harm)), *armour)
    hurt(play, who, STRIKES(**names), working, taken)
    if worn := worn_armour(play.sheet(who)):
        gear.wear_roll(play, who, worn)


@action("strike", _("Set it off"), minor=True)
def set_off(play: Play, _subject: str, key: str, who: str) -> None:
    """They save against it, where otherwise it would roll against them."""
    rolled = saving(play.scene.people[who], "save").roll(play)
    strike(play, play.scene.setting.world.obstacles[key], who, not rolled.success, *rolled.working)


@action("try", _("Roll for someone"))
def attempt(play: Play, _subject: str, key: str, uid: str) -> None:
    person, obstacle = play.scene.people[uid], play.scene.setting.world.obstacles[key]
    tools = [
        key
        for key, held in in_order(person.sheet.gear)
        if held.usable and held.wear
        if obstacle.on in (held.item.edge and held.item.on, held.item.tool_for)
    ]
    beaten, rewards = obstacle.progress + 1 == obstacle.needed, rewards_of(obstacle)
    test, success = test_against(person, obstacle), BEATS if beaten else GAINS_ON
    feedback, harm = FEEDBACK(who=person.named), obstacle.harm
    if test.attempt(play, success, FAILS, who=person.named, obstacle=obstacle.name):
        if beaten and not (obstacle.choose and len(rewards) > 1):
            claim(play, key, uid, *rewards)
        else:
            winner = uid if beaten else ""
            store(play, key, replace(obstacle, progress=obstacle.progress + 1, winner=winner))
    elif obstacle.harms_gear and tools:
        play.tell(feedback, gear.wear_down(play, uid, tools[0], harm))
    elif obstacle.hack:
        hurt(play, uid, feedback, (Note(damage.DAMAGE(damage=harm)),), harm)
    elif harm:
        roll = Pool(2).roll(play.dice)
        strike(play, obstacle, uid, bool(roll.success), roll)
    for each in tools:
        gear.wear_roll(play, uid, each)


def claim(play: Play, key: str, uid: str, *rewards: str) -> None:
    store(play, key, None)
    for reward in rewards:
        play.tell(REWARD(who=play.name(uid), reward=reward))


@action("reward", _("Pick a reward"), own=True)
def pick_reward(play: Play, uid: str, key: str, reward: int) -> None:
    claim(play, key, uid, rewards_of(play.scene.setting.world.obstacles[key])[reward])


def tries(scene: Scene, viewer: Viewer, key: str, obstacle: Obstacle) -> Iterator[Offer]:
    """A button for each of the viewer's characters, or one form when they have a crowd."""
    tests = [(each, test_against(each, obstacle)) for each in at_hand(scene, viewer)]
    if viewer.gm and len(tests) > MOST_BUTTONS:
        choices = tuple(
            (each.id, _("{name} ({rules})", name=each.named, rules=test.explained))
            for each, test in tests
        )
        yield attempt.button(ids={"key": key}, fields=(Pick("uid", _("Who"), choices),))
        return
    for each, test in tests:
        label, ids = _("{who} tries", who=each.named), {"key": key, "uid": each.id}
        yield attempt.button("", label, ids=ids, by=each.id, **test.terms)


def on_open(scene: Scene, viewer: Viewer, key: str, obstacle: Obstacle) -> Iterator[Offer]:
    ids = {"key": key}
    if not obstacle.winner:
        yield from tries(scene, viewer, key, obstacle)
    elif obstacle.winner in scene.people:
        rewards = tuple((str(number), each) for number, each in enumerate(rewards_of(obstacle)))
        asked = (Pick("reward", _("Reward"), rewards),)
        yield pick_reward.button(obstacle.winner, ids=ids, fields=asked, urgent=True)
    if obstacle.harm and not obstacle.hack and party(scene):
        whom = pick_person("who", _("Who must save"), party(scene))
        yield set_off.button(ids=ids, fields=(whom,))
    yield clear.button(ids=ids)


def row(
    tests: Tests, viewer: Viewer, obstacle: Obstacle, *offers: Offer, secret: bool = False
) -> Row:
    hack, harm = obstacle.hack, obstacle.harm
    progress = _("Successes {now}/{full}", now=obstacle.progress, full=obstacle.needed)
    badges = flagged(
        (secret, _("Secret"), "warn"),
        (True, FIREWALLS[obstacle.edge] if hack else label_of(tests, obstacle.on), "accent"),
        (harm and hack, _("Feedback {damage}", damage=harm), "bad"),
        (harm and not hack, _("Active: {damage} damage", damage=harm), "bad"),
        (obstacle.needed, progress, "good" if obstacle.winner else "plain"),
    )
    rewards = _("Rewards: {rewards}", rewards="; ".join(rewards_of(obstacle)))
    # Keys are used again, so the name tells a stale button from one of its successor's.
    name = _("{obstacle}", obstacle=obstacle.name)
    named = tuple(
        replace(each, choices=(replace(each.choices[0], detail=(name, *each.detail)),))
        for each in offers
    )
    aside = rewards if viewer.gm and obstacle.rewards else ""
    return Row(obstacle.name, obstacle.text, aside, badges, named, prepared=secret)


def section(scene: Scene, viewer: Viewer) -> Section:
    world, rows = scene.setting.world, []
    for key, each in in_order(world.obstacles):
        rows.append(row(world.tests, viewer, each, *on_open(scene, viewer, key, each)))
    for key, each in in_order(world.prepared) if viewer.gm else ():
        ids = {"key": key}
        rows.append(
            row(
                world.tests,
                viewer,
                each,
                reveal.button(ids=ids),
                discard.button(ids=ids),
                secret=True,
            )
        )
    tested = Pick("on", _("It tests"), tuple(listed(world.tests).items()))
    asked = (NAME, SEEN, tested, *DIFFICULTY, *REWARDS)
    offers = (set_up.button(fields=asked), set_up_hack.button(fields=HACK))
    return Section(_("Obstacles and hacks"), rows=tuple(rows), offers=offers, wide=True)
