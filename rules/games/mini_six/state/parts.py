"""What a hit can land on. Each weapon is a system too."""

from rules.core.text import phrase

MANOEUVRABILITY, SYSTEM, STRUCTURE = "manoeuvrability", "system", "structure"
COMMON_SYSTEMS = ("propulsion", "steering", "sensors", "comms", "armour")
PROPULSION, STEERING, SENSORS, COMMS, ARMOUR = COMMON_SYSTEMS
SHIELDS, MIND = "shields", "mind"
PARTS = {
    MANOEUVRABILITY: phrase("six.part.manoeuvrability", "Manoeuvrability")(),
    STRUCTURE: phrase("six.part.structure", "Structure")(),
    PROPULSION: phrase("six.part.propulsion", "Propulsion")(),
    STEERING: phrase("six.part.steering", "Steering")(),
    SENSORS: phrase("six.part.sensors", "Sensors")(),
    COMMS: phrase("six.part.comms", "Comms")(),
    ARMOUR: phrase("six.part.armour", "Armour")(),
    SHIELDS: phrase("six.part.shields", "Shields")(),
    MIND: phrase("six.part.mind", "Autopilot")(),
}
