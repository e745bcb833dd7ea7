"""Who is aboard, against the crew that a ship needs and the passengers that it can take."""

from rules.core.display import Badge, Card, Figure
from rules.core.text import _
from rules.engine.pages import Section
from rules.games.fading_suns.state import Scene, Ship


def complement(scene: Scene, ship: Ship) -> Section:
    """It only warns: a ship may carry hands who have no sheet."""
    aboard = sum(ship.id in each.berths for each in scene.people.values())
    needed, berths = ship.blueprint.crew, ship.blueprint.passengers
    crew = min(aboard, needed)
    warnings = [Badge(_("Short-handed"), "warn")] if crew < needed else []
    if aboard - crew > berths:
        warnings.append(Badge(_("Overcrowded"), "warn"))
    figures = (
        Figure(_("Crew"), f"{crew}/{needed}"),
        Figure(_("Passengers"), f"{aboard - crew}/{berths}"),
    )
    return Section(_("Complement"), Card(_("Aboard"), figures=figures, badges=tuple(warnings)))
