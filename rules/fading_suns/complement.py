"""Who is aboard, against the crew that a ship needs and the passengers that it can take."""

from rules.deeds import Section
from rules.display import Badge, Card, Figure
from rules.fading_suns.state import Port, Ship
from rules.text import _


def complement(port: Port, ship: Ship) -> Section:
    """It only warns: a ship may carry hands who have no sheet."""
    aboard = sum(ship.id in each.berths for each in port.people.values())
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
