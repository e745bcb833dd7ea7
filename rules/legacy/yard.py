from rules.core.clock import span
from rules.core.events import Event
from rules.core.text import _
from rules.engine.repairs import WAITS
from rules.legacy.deeds import Deed, Done


def waiting(scene, ship, hours):
    return Deed(
        "wait",
        _("Wait for the work"),
        lambda _values, _dice: Done(
            scene, [Event(WAITS(ship=scene.ships[ship].named))], hours=hours
        ),
        ship,
        detail=(_("Moves the campaign's clock on by {span}.", span=span(hours)),),
        takes_time=True,
    )
