"""Every action of every game can be taken, and the chance that it shows is true."""

from tests.support.chances import exact_chance
from tests.support.contract import each_game
from tests.support.tour import tour_of

# For each action: the different chances to check, and the resolutions to spend on them. More are
# spent, up to the last figure, while none has been checked.
CHANCES, RUNS, MOST_RUNS = 8, 6000, 20_000


@each_game()
def test_every_action_is_offered_and_taken_and_leaves_a_sound_scene(ruleset):
    missed = tour_of(ruleset).missed
    assert not missed, f"Never reached: {', '.join(sorted(missed))}. Add to the game's `scenes`."


def verified(steps):
    """A sure thing or a lost cause proves little, and counts only if nothing else was shown."""
    doubtful = {each.choice.odds.chance for each in steps} - {0, 1}
    checked, spent = set(), 0
    for step in steps:
        odds, proven = step.choice.odds, checked & doubtful if doubtful else checked
        budget = (RUNS if proven else MOST_RUNS) - spent
        if budget <= 0 or len(proven) == CHANCES:
            break
        if odds.partial or odds.estimate or odds.chance in checked:
            continue
        bounds, runs = exact_chance(step, budget)
        spent += runs
        if bounds:
            assert bounds[0] - 1e-9 <= odds.chance <= bounds[1] + 1e-9, (
                f"{step.offer.action} {step.choice.inputs} shows {odds.chance}, not {bounds[0]}."
            )
            checked.add(odds.chance)
    return checked & doubtful if doubtful else checked


@each_game()
def test_every_action_that_shows_a_chance_shows_the_exact_chance(ruleset):
    shown = tour_of(ruleset).shown
    assert shown
    missed = [key for key, steps in sorted(shown.items()) if not verified(steps)]
    assert not missed, f"Showed odds that were never verified: {', '.join(missed)}."
