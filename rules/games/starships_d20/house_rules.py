"""The options that a GM sets for a campaign."""

from rules.core.text import _, phrase
from rules.engine.fields import Field, Number, Pick

OPTIONS: tuple[Field, ...] = (
    Pick(
        "armour",
        phrase("d20.option.armour", "Armour protects")(),
        (
            ("everything", phrase("d20.option.armour.everything", "shields and structure")()),
            ("structure", phrase("d20.option.armour.structure", "structure only")()),
        ),
        help=_("Armour comes off each hit before the shields do, or only off what gets past them."),
    ),
    Pick(
        "critical",
        phrase("d20.option.critical", "A critical shot deals")(),
        (
            ("normal", phrase("d20.option.critical.normal", "normal damage")()),
            ("double", phrase("d20.option.critical.double", "double damage")()),
        ),
        help=_("A natural 20 always hits. This decides whether it also hurts more."),
    ),
    Pick(
        "superior",
        phrase("d20.option.superior", "A superior enemy gives")(),
        (
            ("none", phrase("d20.option.superior.none", "no penalty")()),
            ("size", phrase("d20.option.superior.size", "−1 per size above yours")()),
            ("level", phrase("d20.option.superior.level", "−1 per level above yours")()),
        ),
        help=_("It applies to firing at that ship and to evading it."),
    ),
    Pick(
        "failed_jump",
        phrase("d20.option.failed_jump", "Failing to force a jump")(),
        (
            ("deviate", phrase("d20.option.failed_jump.deviate", "sends the ship astray")()),
            ("choose", phrase("d20.option.failed_jump.choose", "lets the operator give up")()),
        ),
        help=_("Whoever goes ahead after a failed Matrix check rolls on the deviation table."),
    ),
    Pick(
        "jump_range",
        phrase("d20.option.jump_range", "A jump reaches as far as")(),
        (
            ("matrix", phrase("d20.option.jump_range.matrix", "the ship's Matrix")()),
            ("level", phrase("d20.option.jump_range.level", "the ship's level")()),
        ),
        help=_("In sector cycles. A design that states its own range keeps it."),
    ),
    Pick(
        "beam",
        phrase("d20.option.beam", "The planet-breaker strikes")(),
        (
            ("all", phrase("d20.option.beam.all", "every opposing ship")()),
            ("one", phrase("d20.option.beam.one", "one ship")()),
        ),
        help=_("It sweeps whatever lies ahead. This decides how much that is."),
    ),
    Pick(
        "lull",
        phrase("d20.option.lull", "The Interval after a fight passes")(),
        (
            ("at-once", phrase("d20.option.lull.at_once", "as the fight ends")()),
            ("played", phrase("d20.option.lull.played", "when the crew waits it out")()),
        ),
        help=_("Shields are full again after it. Play it out if fights can come back to back."),
    ),
    Number(
        "repair_price",
        phrase("d20.option.repair_price", "Price of a structure point")(),
        5,
        most=1000,
        help=_("In thousandths of the ship's list price: 5 is half of one per cent."),
    ),
    Number(
        "repair_pace",
        phrase("d20.option.repair_pace", "Structure repaired in a day")(),
        10,
        least=1,
        help=_("For ordinary damage. The destruction table gives its own days."),
    ),
    Number(
        "fuel_price",
        phrase("d20.option.fuel_price", "Price of a step of fuel")(),
        100,
        most=1_000_000,
        help=_("In credits, multiplied by the ship's size."),
    ),
    Number(
        "bomb_price",
        phrase("d20.option.bomb_price", "Price of a bomb")(),
        500,
        most=1_000_000,
        help=_("In credits, when a ship rearms at a yard."),
    ),
)
