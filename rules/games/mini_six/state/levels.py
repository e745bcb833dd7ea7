"""The damage levels, which are the same for people and vehicles."""

from rules.core.text import phrase

CONDITIONS = ("sound", "wounded", "severely-wounded", "incapacitated", "mortally-wounded", "dead")
LEVELS = {condition: level for level, condition in enumerate(CONDITIONS)}
SOUND, WOUNDED, SEVERELY_WOUNDED, INCAPACITATED, STOPPED, DESTROYED = range(6)
LEVEL_NAMES = (
    phrase("six.level.sound", "Sound")(),
    phrase("six.level.wounded", "Wounded −1D")(),
    phrase("six.level.severely_wounded", "Severely wounded −2D")(),
    phrase("six.level.incapacitated", "Incapacitated −3D")(),
    phrase("six.level.stopped", "Stopped")(),
    phrase("six.level.destroyed", "Destroyed")(),
)
WOUNDS = dict(zip(CONDITIONS, LEVEL_NAMES[:3], strict=False)) | {
    "incapacitated": phrase("six.wounds.incapacitated", "Incapacitated")(),
    "mortally-wounded": phrase("six.wounds.mortally_wounded", "Mortally wounded")(),
}
