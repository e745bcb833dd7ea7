"""Obstacles and hacks: the GM prepares one in secret, and reveals it to be rolled against."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core.display import Badge
from rules.core.events import GM, Note
from rules.core.text import Param, Refusal, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice.pools import Pool
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.games.tiny_d6 import gear, health
from rules.games.tiny_d6.fields import NAME
from rules.games.tiny_d6.fight import damage
from rules.games.tiny_d6.life.buttons import at_hand, deed, party, pick_person
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import ADVANTAGE, DISADVANTAGE, Test, saving, trying, worn_armour
from rules.games.tiny_d6.state import Character, Obstacle, Table, in_order, next_key, without
from rules.games.tiny_d6.vocabulary import ACTIVITIES, EDGES
from rules.legacy.deeds import Deed, Row, Section

MOST = 20
MOST_BUTTONS = 3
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
OBSTACLE: tuple[Field, ...] = (
    NAME,
    SEEN,
    Pick("on", _("It tests"), tuple(ACTIVITIES.items())),
    Pick("edge", _("With"), tuple(EDGES.items())),
    Number("needed", _("Successes needed"), 1, most=20, help=_("At 0 it never ends.")),
    Number("harm", _("Damage"), most=9, help=_("Above 0 it is active, and strikes back.")),
    *REWARDS,
)
HACK: tuple[Field, ...] = (
    NAME,
    SEEN,
    Pick("edge", _("Firewall"), tuple(FIREWALLS.items())),
    Pick(
        "feedback",
        _("Feedback"),
        (("1", _("Weak: 1 damage")), ("2", _("Medium: 2 damage")), ("3", _("Strong: 3 damage"))),
    ),
    Flag("harms_gear", _("Feedback hits their gear first")),
    Number("needed", _("Successes needed"), 1, least=1, most=20),
    *REWARDS,
)


def store(play: Play, key: str, obstacle: Obstacle | None) -> None:
    every = play.scene.setting.world.obstacles
    play.world(obstacles={**every, key: obstacle} if obstacle else without(every, key))


def set_up(play: Play, feedback: str = "", **values: Any) -> None:
    world = play.scene.setting.world
    if len(world.obstacles) + len(world.prepared) >= MOST:
        raise Refusal(_("At most {most} can be prepared or open at once.", most=MOST))
    obstacle = Obstacle(**values, hack=True, harm=int(feedback)) if feedback else Obstacle(**values)
    play.world(prepared={**world.prepared, next_key(world.prepared): obstacle})
    play.tell(PREPARED(obstacle=obstacle.name), audience=GM)


def reveal(play: Play, key: str, obstacle: Obstacle) -> None:
    world = play.world(prepared=without(play.scene.setting.world.prepared, key))
    store(play, next_key(world.obstacles), obstacle)
    play.tell(SET(obstacle=obstacle.name))


def discard(play: Play, key: str, obstacle: Obstacle) -> None:
    play.world(prepared=without(play.scene.setting.world.prepared, key))
    play.tell(DISCARDED(obstacle=obstacle.name), audience=GM)


def clear(play: Play, key: str, obstacle: Obstacle) -> None:
    store(play, key, None)
    play.tell(GONE(obstacle=obstacle.name))


def test_against(person: Character, obstacle: Obstacle) -> Test:
    return trying(person.sheet, person.id, obstacle.on).plus(
        obstacle.edge, FIREWALL() if obstacle.hack else ITSELF()
    )


def rewards_of(obstacle: Obstacle) -> list[str]:
    return [line.strip() for line in obstacle.rewards.splitlines() if line.strip()]


def hurt(play: Play, uid: str, text: Text, working: damage.Working, amount: int) -> None:
    before = play.scene.people[uid]
    play.tell(text, *working, health.heal(play, uid, -amount))
    if amount:
        health.after_harm(play, before)


def strike(play: Play, obstacle: Obstacle, who: str, forces_a_save: bool = False) -> None:
    """It rolls against them or, when the GM sets it off, they save against it. Armour counts."""
    if forces_a_save:
        rolled = play.roll(saving(play.sheet(who), who, "save"))
        working, hits = rolled.working, not rolled.success
    else:
        roll = Pool(2).roll(play.dice)
        working, hits = (roll,), bool(roll.success)
    names: dict[str, Param] = {"who": play.name(who), "obstacle": obstacle.name}
    if not hits:
        play.tell(MISSES(**names), *working)
        return
    taken, armour = damage.armour(play, who, obstacle.harm)
    hurt(
        play,
        who,
        STRIKES(**names),
        (*working, Note(damage.DAMAGE(damage=obstacle.harm)), *armour),
        taken,
    )
    if worn := worn_armour(play.sheet(who)):
        gear.wear_roll(play, who, worn)


def attempt(play: Play, key: str, obstacle: Obstacle, uid: str) -> None:
    person = play.scene.people[uid]
    rolled = play.roll(test_against(person, obstacle))
    names: dict[str, Param] = {"who": person.named, "obstacle": obstacle.name}
    tools = [
        key
        for key, held in in_order(person.sheet.gear)
        if held.usable and held.item.edge and held.item.on == obstacle.on and held.wear
    ]
    if rolled.success:
        obstacle = replace(obstacle, progress=obstacle.progress + 1)
        beaten, rewards = obstacle.progress == obstacle.needed, rewards_of(obstacle)
        play.tell((BEATS if beaten else GAINS_ON)(**names), *rolled.working)
        if beaten and not (obstacle.choose and len(rewards) > 1):
            claim(play, key, uid, *rewards)
        else:
            store(play, key, replace(obstacle, winner=uid if beaten else ""))
    else:
        play.tell(FAILS(**names), *rolled.working)
        if obstacle.harms_gear and tools:
            play.tell(
                FEEDBACK(who=person.named), gear.wear_down(play, uid, tools[0], obstacle.harm)
            )
        elif obstacle.hack:
            hurt(
                play,
                uid,
                FEEDBACK(who=person.named),
                (Note(damage.DAMAGE(damage=obstacle.harm)),),
                obstacle.harm,
            )
        elif obstacle.harm:
            strike(play, obstacle, uid)
    for each in tools:
        gear.wear_roll(play, uid, each)


def claim(play: Play, key: str, uid: str, *rewards: str) -> None:
    store(play, key, None)
    for reward in rewards:
        play.tell(REWARD(who=play.name(uid), reward=reward))


def picking(table: Table, key: str, obstacle: Obstacle) -> list[Deed]:
    if obstacle.winner not in table.people:
        return []
    rewards = rewards_of(obstacle)

    def pick(play: Play, reward: str) -> None:
        claim(play, key, obstacle.winner, rewards[int(reward)])

    asked = Pick(
        "reward", _("Reward"), tuple((str(number), each) for number, each in enumerate(rewards))
    )
    return [
        deed(
            table,
            f"reward-{key}",
            _("Pick a reward"),
            pick,
            by=obstacle.winner,
            fields=(asked,),
            urgent=True,
        )
    ]


def tries(table: Table, viewer: Viewer, key: str, obstacle: Obstacle) -> list[Deed]:
    """A button for each of the viewer's characters, or one form when they have a crowd."""
    trying_it = partial(attempt, key=key, obstacle=obstacle)
    tests = [(each, test_against(each, obstacle)) for each in at_hand(table, viewer)]
    if viewer.gm and len(tests) > MOST_BUTTONS:
        choices = tuple(
            (each.id, _("{name} ({rules})", name=each.named, rules=test.explained))
            for each, test in tests
        )
        asked = (Pick("uid", _("Who"), choices),)
        return [deed(table, f"try-{key}", _("Roll for someone"), trying_it, fields=asked)]
    return [
        deed(
            table,
            f"try-{key}-{each.id}",
            _("{who} tries", who=each.named),
            partial(trying_it, uid=each.id),
            test,
            by=each.id,
        )
        for each, test in tests
    ]


def row(viewer: Viewer, obstacle: Obstacle, deeds: list[Deed], *marks: Badge) -> Row:
    badges = [
        *marks,
        Badge(FIREWALLS[obstacle.edge] if obstacle.hack else ACTIVITIES[obstacle.on], "accent"),
    ]
    if obstacle.harm:
        harm = (
            _("Feedback {damage}", damage=obstacle.harm)
            if obstacle.hack
            else _("Active: {damage} damage", damage=obstacle.harm)
        )
        badges.append(Badge(harm, "bad"))
    if obstacle.needed:
        badges.append(
            Badge(
                _("Successes {now}/{full}", now=obstacle.progress, full=obstacle.needed),
                "good" if obstacle.winner else "plain",
            )
        )
    hidden = (
        _("Rewards: {rewards}", rewards="; ".join(rewards_of(obstacle)))
        if viewer.gm and obstacle.rewards
        else ""
    )
    # Keys are used again, so the name tells a stale button from one of its successor's.
    name = _("{obstacle}", obstacle=obstacle.name)
    named = tuple(replace(each, detail=(name, *each.detail)) for each in deeds)
    return Row(obstacle.name, obstacle.text, hidden, tuple(badges), named)


def prepared_row(table: Table, viewer: Viewer, key: str, obstacle: Obstacle) -> Row:
    which: dict[str, Any] = {"key": key, "obstacle": obstacle}
    deeds = [
        deed(table, f"reveal-{key}", _("Reveal"), partial(reveal, **which)),
        deed(table, f"discard-{key}", _("Remove"), partial(discard, **which), quiet=True),
    ]
    return row(viewer, obstacle, deeds, Badge(_("Secret"), "warn"))


def open_row(table: Table, viewer: Viewer, key: str, obstacle: Obstacle) -> Row:
    deeds = (
        picking(table, key, obstacle) if obstacle.winner else tries(table, viewer, key, obstacle)
    )
    if obstacle.harm and not obstacle.hack and party(table):
        whom = pick_person("who", _("Who must save"), party(table))
        deeds.append(
            deed(
                table,
                f"strike-{key}",
                _("Set it off"),
                partial(strike, obstacle=obstacle, forces_a_save=True),
                fields=(whom,),
                quiet=True,
            )
        )
    deeds.append(
        deed(
            table,
            f"clear-{key}",
            _("Remove"),
            partial(clear, key=key, obstacle=obstacle),
            quiet=True,
        )
    )
    return row(viewer, obstacle, deeds)


def section(table: Table, viewer: Viewer) -> Section:
    world = table.setting.world
    rows = [open_row(table, viewer, *each) for each in in_order(world.obstacles)]
    if viewer.gm:
        rows += [prepared_row(table, viewer, *each) for each in in_order(world.prepared)]
    secret = (_("The players see nothing of it until you reveal it."),)
    deeds = (
        deed(table, "obstacle", _("Prepare an obstacle"), set_up, fields=OBSTACLE, detail=secret),
        deed(table, "hack", _("Prepare a hack"), set_up, fields=HACK, detail=secret),
    )
    return Section(_("Obstacles and hacks"), rows=tuple(rows), deeds=deeds, wide=True)
