"""The values that people edit."""

from rules.fading_suns.blueprint import GUNNER, LESSER, PILOT, STARSHIP
from rules.fading_suns.state import STANDARD
from rules.fields import Field, Number, Pick, Words
from rules.text import _, phrase

DEXTERITY = phrase("suns.dexterity", "Dexterity")()
PILOTING = phrase("suns.piloting", "Space piloting")()
GUNNERY = phrase("suns.gunnery", "Space gunnery")()
SPEED = phrase("suns.speed", "Speed")()
MANOEUVRABILITY = phrase("suns.manoeuvrability", "Manoeuvrability")()
SCREENS = phrase("suns.screens", "Screens")()
VITALITY = phrase("suns.vitality", "Vitality")()
DAMAGE = phrase("suns.damage", "Damage")()

KINDS = {STARSHIP: _("Starship"), LESSER: _("Lesser craft")}
HIGHEST_TRAIT = 20
HIGHEST_CODE = 50

SHEET: tuple[Field, ...] = (
    Number(
        "dexterity",
        DEXTERITY,
        STANDARD.dexterity,
        most=HIGHEST_TRAIT,
        help=_("For shots and evasions."),
    ),
    Number(
        "piloting",
        PILOTING,
        STANDARD.piloting,
        most=HIGHEST_TRAIT,
        help=_("For chases and evasions."),
    ),
    Number("gunnery", GUNNERY, STANDARD.gunnery, most=HIGHEST_TRAIT, help=_("For a ship's guns.")),
)

REFIT: tuple[Field, ...] = (
    Number("speed", SPEED, 4, most=HIGHEST_CODE),
    Number("manoeuvrability", MANOEUVRABILITY, 1, most=HIGHEST_CODE),
    Number("screens", SCREENS, 1, most=HIGHEST_CODE),
    Number("vitality", phrase("suns.full_vitality", "Full vitality")(), 10, least=1),
    Number("crew", phrase("suns.crew", "Crew needed")(), 1, least=1),
    Number("passengers", phrase("suns.passengers", "Passengers")()),
    Number("cargo", phrase("suns.cargo", "Cargo in tonnes")(), most=9_999_999),
    Number("endurance", phrase("suns.endurance", "Endurance in days")(), 30),
)

DESIGN: tuple[Field, ...] = (
    *REFIT,
    Pick(
        "kind",
        _("Kind"),
        tuple(KINDS.items()),
        help=_("A starship's guns do half as much damage again to a lesser craft."),
    ),
)

WEAPON: tuple[Field, ...] = (
    Words("name", _("Name"), required=True),
    Number("fire_control", _("Fire control"), 2, most=HIGHEST_CODE),
    Number("damage", DAMAGE, 6, least=1, most=HIGHEST_CODE),
    Pick("post", _("Fired by"), ((GUNNER, _("Gunners")), (PILOT, _("Pilot")))),
    Number("count", _("How many"), 1, least=1, most=20),
)

ENEMY_ONLY = _("Only while the ship is an enemy.")
HULL: tuple[Field, ...] = (
    Number("vitality", VITALITY),
    Number(
        "modifier",
        phrase("suns.gm_modifier", "GM's modifier")(),
        least=-20,
        most=20,
        help=_("On every goal aboard, until the fight ends."),
    ),
    Number("fire_control", phrase("suns.refit.control", "Added to fire control")(), 0, -20, 20),
    Number("damage", phrase("suns.refit.damage", "Added to damage")(), 0, -20, 20),
    *(
        Number(key, label, getattr(STANDARD, key), most=HIGHEST_TRAIT, help=ENEMY_ONLY)
        for key, label in (
            ("dexterity", phrase("suns.crew.dexterity", "Crew's Dexterity")()),
            ("piloting", phrase("suns.crew.piloting", "Crew's piloting")()),
            ("gunnery", phrase("suns.crew.gunnery", "Crew's gunnery")()),
        )
    ),
)

OPTIONS: tuple[Field, ...] = (
    Pick(
        "repairs",
        phrase("suns.option.repairs", "Repairs are ordered by")(),
        (
            ("anyone", phrase("suns.option.repairs.anyone", "any player")()),
            ("gm", phrase("suns.option.repairs.gm", "the GM only")()),
        ),
        help=_("Who may spend the treasury on mending a ship, or call the work off."),
    ),
)
