"""Who acts in a fight, with what, and how far off their rivals are."""

from msgspec import Struct

from rules.core.conditions import Sways
from rules.defined import definition as d
from rules.defined.figures import Figures, Reader
from rules.defined.game import Game
from rules.defined.state import Scene

MOST_ACTIONS = 6


def bodies(scene: Scene) -> list[str]:
    return [*scene.ships, *(uid for uid, each in scene.people.items() if not each.ship)]


def kind_of(scene: Scene, body: str) -> str:
    return d.SHIPS if body in scene.ships else d.PEOPLE


def standing(game: Game, scene: Scene, uid: str) -> bool:
    dead = uid in scene.people and scene.people[uid].dead
    return not dead and not game.is_out(game.of(scene, uid))


def hands(game: Game, scene: Scene, body: str) -> list[str]:
    """Those who act for it. A ship with nobody fit aboard acts as one."""
    if not standing(game, scene, body):
        return []
    crew = scene.crew(body) if body in scene.ships else ()
    return [each.id for each in crew if standing(game, scene, each.id)] or [body]


def rivals(game: Game, scene: Scene, body: str) -> list[str]:
    """Those of its own kind whom it can see."""
    side, kind = scene.actor(body).side, kind_of(scene, body)
    others = (scene.actor(uid) for uid in bodies(scene) if kind_of(scene, uid) == kind)
    return [e.id for e in others if e.side != side and not e.hidden and standing(game, scene, e.id)]


def pair(one: str, other: str) -> str:
    return " ".join(sorted((one, other)))


def distance(game: Game, scene: Scene, one: str, other: str) -> int:
    """In bands, from 0."""
    arena = game.arena(kind_of(scene, one))
    away = scene.fight.ranges.get(pair(one, other), arena.start - 1)
    return max(0, min(len(arena.bands) - 1, away))


class Seat(Struct, frozen=True):
    game: Game
    scene: Scene
    id: str
    # Their ship, or themselves.
    body: str

    @classmethod
    def of(cls, game: Game, scene: Scene, actor: str) -> "Seat":
        person = scene.people.get(actor)
        return cls(game, scene, actor, (person and person.ship) or actor)

    @property
    def kind(self) -> str:
        return kind_of(self.scene, self.body)

    @property
    def figures(self) -> Figures:
        """Those of the person, or of the crew that a ship is taken to have."""
        person = self.scene.people.get(self.id)
        return self.game.person(person.sheet if person else self.game.stock_crew)

    @property
    def vessel(self) -> Figures | None:
        return self.game.of(self.scene, self.body) if self.kind == d.SHIPS else None

    @property
    def sways(self) -> Sways:
        own = self.scene.actor(self.id).sways
        return own if self.id == self.body else own + self.scene.ships[self.body].sways

    @property
    def actions(self) -> int:
        """The ships' formula is for one that acts alone. Each of a crew has one."""
        if self.id != self.body:
            return 1
        count = Reader(self.game.of(self.scene, self.id)).number(self.game.arena(self.kind).actions)
        return max(1, min(MOST_ACTIONS, count))

    @property
    def left(self) -> int:
        return max(0, self.actions - self.scene.fight.spent.get(self.id, 0))

    def stopped(self, for_good: bool) -> bool:
        """By a condition that wears off by itself or, with `for_good`, by one that does not."""
        held = (e for uid in {self.id, self.body} for e in self.game.held(self.scene, uid))
        stopping = (each for _key, each, status in held if status.stops)
        return any(for_good != self.game.runs_out(self.scene, each) for each in stopping)

    def mans(self, post: str) -> bool:
        """Anyone aboard can work a post that nobody fit is at."""
        if not post or self.id == self.body or self.scene.people[self.id].post == post:
            return True
        crew = hands(self.game, self.scene, self.body)
        return all(self.scene.people[each].post != post for each in crew if each != self.body)

    @property
    def steers(self) -> bool:
        """The first post is the helm."""
        posts = self.game.definition.posts
        return self.mans(posts[0].key if posts else "")
