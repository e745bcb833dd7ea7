from rules.games.simulacres.actions.chase import ESCAPES
from rules.games.simulacres.state import Fight
from tests.rules.simulacres.cast import Game, crew, hulk, pirate
from tests.support.chances import judging
from tests.support.contract import rolls_in

# The order of play shows how many manoeuvres a pilot has, and who goes first.
PUBLIC = ("handling", "pilot_talent")
BY_TOTAL = True


def scenes():
    yield Game(pirate(), crew("Ada", "pilot"), hulk(), quarry="party").scene
    # A deadlock: one has no gun, and the other none that can get through.
    game = Game(pirate(), crew("Ada", "pilot"), hulk(absorption=99), fight=False)
    yield game.scene.with_fight(Fight())


def escape(events):
    return rolls_in(events), events[0].text.key == ESCAPES.key


def trial(step):
    """Stock gunners roll later, with the rest of the salvo, so characters' shots are judged."""
    return judging(step, escape) if step.offer.action == "flee" else judging(step)
