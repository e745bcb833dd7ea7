"""Points lost and regained, whether by a salvo or by the GM's ruling."""

from rules.core.events import Note, Roll
from rules.core.scene import Person
from rules.core.text import Text, phrase
from rules.games.simulacres.mechanics import field, people, shots
from rules.games.simulacres.state import BREATH, LIFE, Body, Harm, Play, Scene

LOSES = phrase("simulacres.loses", "{target} loses {harm}")
LEFT = phrase("simulacres.left", "{points} left")
DESTROYED = phrase("simulacres.destroyed", "{target} loses {harm} and is destroyed")
FALLS = phrase("simulacres.falls", "{target} loses {harm} and falls")
STUNNED = phrase("simulacres.stunned", "{target} loses {harm} and passes out")
RULED_DESTROYED = phrase("simulacres.ruled.destroyed", "{target} is destroyed")
RULED_DOWN = phrase("simulacres.ruled.falls", "{target} falls")
PAST_MENDING = phrase("simulacres.ruled.past_mending", "{target} is past mending")


def health(scene: Scene, body: str) -> int:
    own = scene.actor(body)
    return people.left(own.sheet, LIFE) if isinstance(own, Person) else own.hull.shock


def take(play: Play, target: Body, harm: Harm) -> int:
    """It gives the points that are left."""
    if isinstance(target, Person):
        people.drain(play, target.id, LIFE, harm.points)
        people.drain(play, target.id, BREATH, harm.breath)
    else:
        play.hull(target.id, shock=max(target.hull.shock - harm.points, 0))
    return health(play.scene, target.id)


def remainder(target: Body, left: int) -> Note:
    return Note(LEFT(points=shots.amount(target, Harm(left))), field.audience(target))


def suffer(play: Play, target: Body, harm: Harm) -> None:
    left, lost = take(play, target, harm), shots.amount(target, harm)
    if not left:
        play.tell((FALLS if shots.living(target) else DESTROYED)(target=target.named, harm=lost))
        return
    stunned = isinstance(target, Person) and not people.able(play.scene.people[target.id])
    wording = STUNNED if stunned else LOSES
    play.tell(wording(target=target.named, harm=lost), remainder(target, left))


def hurt(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    """It lands at once, and does not wait for a salvo."""
    target, had = play.scene.actor(body), health(play.scene, body)
    left = take(play, target, Harm(amount))
    play.tell(text, *working, remainder(target, left))
    if had and not left:
        play.tell((RULED_DOWN if shots.living(target) else RULED_DESTROYED)(target=target.named))


def mend(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    """Someone who has fallen gets up. A machine that is destroyed stays so."""
    target, had = play.scene.actor(body), health(play.scene, body)
    if (isinstance(target, Person) and target.dead) or not (had or shots.living(target)):
        play.tell(PAST_MENDING(target=target.named), *working)
        return
    if isinstance(target, Person):
        people.set_left(play, body, LIFE, min(had + amount, target.sheet.life))
    else:
        play.hull(body, shock=min(had + amount, target.blueprint.shock))
    play.tell(text, *working, remainder(target, health(play.scene, body)))
