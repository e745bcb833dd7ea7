"""Who is aboard, against the crew that a ship needs and the passengers that it can take."""

from rules.deeds import Row, Section
from rules.display import Badge
from rules.fading_suns.state import Port, Ship
from rules.text import _


def complement(port: Port, ship: Ship) -> Section:
    """It only warns: a ship may carry hands who have no sheet."""
    aboard = sum(ship.id in each.berths for each in port.people.values())
    needed, berths = ship.blueprint.crew, ship.blueprint.passengers
    crew = min(aboard, needed)
    short = (Badge(_("Short-handed"), "warn"),) if crew < needed else ()
    crowded = (Badge(_("Overcrowded"), "warn"),) if aboard - crew > berths else ()
    rows = (
        Row(_("Crew"), _("{count} of {most}", count=crew, most=needed), badges=short),
        Row(
            _("Passengers"),
            _("{count} of {most}", count=aboard - crew, most=berths),
            badges=crowded,
        ),
    )
    return Section(_("Complement"), rows=rows)
