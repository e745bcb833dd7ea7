"""A character's page."""

from msgspec.structs import replace

from rules.core.events import GM
from rules.core.text import _
from rules.engine.pages import Section, barring
from rules.games.tiny_d6.downtime import belongings, care, creation, focus, growth
from rules.games.tiny_d6.state import Character, Scene


def sections(scene: Scene, person: Character) -> list[Section]:
    found = [
        care.section(scene, person),
        *care.treating(scene, person),
        focus.section(person, scene.setting.world.tests),
        belongings.section(scene, person),
        *growth.sections(scene, person),
    ]
    if person.dead:
        return [
            replace(each, offers=tuple(one for one in each.offers if one.by == GM))
            for each in barring(found, _("They are dead"))
        ]
    if not person.sheet.hp:
        return [found[0], *barring(found[1:], _("They are down"))]
    if person.sheet.made:
        return found
    asked = creation.fields(scene.setting.world)
    making = creation.make.button(person.id, fields=asked, urgent=True)
    hint = _("Pick traits, a weapon and some gear.")
    carried = [each for each in found if each.belongings and (each.rows or person.sheet.money)]
    return [Section(_("Tiny D6"), offers=(making,), empty=hint, wide=True), found[0], *carried]
