"""Holding, and what anyone may do out of turn: use the Force, direct the guns or change post."""

from rules.core.scene import ABOARD
from rules.core.text import Param, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.engine.posts import CHANGE_POST, open_posts, take_post
from rules.games.simulacres import state
from rules.games.simulacres.mechanics import field, force, people, stations
from rules.games.simulacres.mechanics.blueprint import posts
from rules.games.simulacres.mechanics.passes import Seat, turn
from rules.games.simulacres.state import MANOEUVRES, SALVO, Play, Scene, action, pair

BEST = "best"

HOLDS_COURSE = phrase("simulacres.holds_course", "{who} holds course")
HOLDS_FIRE = phrase("simulacres.holds_fire", "{who} holds fire")
DIRECTS = phrase("simulacres.directs", "{who} turns the unattended guns on {target}")
FREES = phrase("simulacres.frees", "{who} lets the unattended guns pick their own targets")
MOVES_TO = phrase("simulacres.change_post", "{who} changes post: {post}")


def holding(scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    return [hold.offer(label=_("Hold fire")) if seat.due[0].arm else hold.offer()]


@turn("hold", _("Hold course"), MANOEUVRES, SALVO, minor=True, offers=holding)
def hold(play: Play, seat: Seat) -> None:
    stations.use(play, *seat.due)
    play.tell((HOLDS_FIRE if seat.due[0].arm else HOLDS_COURSE)(who=play.name(seat.due[0].hand)))


def powers(scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    if not (person := scene.people.get(seat.id)) or not (uses := force.uses(person.sheet)):
        return []
    cost = (_("It costs 1 EP, and no action"),)
    choices = (Choice({"use": use}, label, detail=cost) for use, label in uses.items())
    return [use_force.offer(choices, force.barred(person.sheet))]


@action("force", state.FORCE, minor=True, offers=powers)
def use_force(play: Play, seat: Seat, use: str) -> None:
    force.draw(play, seat.id, use, field.audience(play.scene.people[seat.id]))


def berth(scene: Scene, seat: Seat) -> str:
    """The id of the actor's ship, if they have one."""
    return scene.people[seat.id].ship if seat.id in scene.people else seat.id


def marks(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    if not (ship := scene.ships.get(berth(scene, seat))):
        return []
    foes = field.foes(scene, ship)
    if len(foes) < 2 or not any(e.arm and not e.actor for e in stations.aboard(scene, ship)):
        return []
    names: dict[str, Param] = {foe.id: foe.named for foe in foes} | {BEST: _("The easiest target")}
    chosen = scene.fight.targets.get(ship.id, BEST)
    return [Choice({"target": key}, name) for key, name in names.items() if key != chosen]


@action("direct-guns", _("Direct the guns"), minor=True, choices=marks)
def direct_guns(play: Play, seat: Seat, target: str) -> None:
    ship, who = berth(play.scene, seat), play.name(seat.id)
    play.fight(targets={uid: each for uid, each in play.scene.fight.targets.items() if uid != ship})
    if target == BEST:
        play.tell(FREES(who=who), audience=ship)
    else:
        play.record("targets", {ship: target})
        play.tell(DIRECTS(who=who, target=play.name(target)), audience=ship)


def vacancies(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    if not (person := scene.people.get(seat.id)) or person.ship not in scene.ships:
        return []
    every = posts(scene.ships[person.ship].blueprint).values()
    return open_posts(scene, person, every, _("It takes the rest of this pass"), people.able)


@action("change-post", CHANGE_POST, minor=True, choices=vacancies)
def change_post(play: Play, seat: Seat, post: str) -> None:
    """Both posts stand idle for the rest of the pass."""
    person = play.scene.people[seat.id]
    ship = play.scene.ships[person.ship]
    play.record("acted", {pair(ship.id, each): 1 for each in (person.post, post) if each != ABOARD})
    take_post(play, person.id, post)
    play.tell(MOVES_TO(who=person.named, post=posts(ship.blueprint)[post].label))
