"""The field in which a designer picks a silhouette. No rule reads it."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from rules.core.display import Outline, Shape
from rules.core.text import Text, _
from rules.engine.fields import edited

Look: TypeAlias = Shape | Literal[""]

LABEL = _("Drawn as")
SHAPES: dict[Shape, Text] = {
    "fighter": _("A starfighter"),
    "shuttle": _("A shuttle"),
    "courier": _("A courier or a yacht"),
    "freighter": _("A freighter"),
    "warship": _("A warship"),
    "capital": _("A capital ship"),
    "station": _("A space station"),
    "bike": _("A motorcycle"),
    "car": _("A car"),
    "rover": _("A rover"),
    "truck": _("A truck"),
    "tank": _("A tank"),
    "speeder": _("A hover bike"),
    "skimmer": _("A hovercraft"),
    "flyer": _("An aircraft"),
    "balloon": _("A balloon"),
    "sail": _("A sailing ship"),
    "walker": _("A walker"),
    "beast": _("A beast"),
    "serpent": _("A serpent"),
}
DRAWN_AS = edited(
    LABEL, refit=False, choices=(("", _("Whatever fits its name and figures")), *SHAPES.items())
)


def as_picked(look: Look, usual: Outline) -> Outline:
    return replace(usual, shape=look, picked=True) if look and look in SHAPES else usual
