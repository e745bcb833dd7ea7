"""A character's page."""

from functools import partial

from msgspec.structs import replace

from rules.core.events import GM
from rules.core.text import _
from rules.games.tiny_d6.life import belongings, care, creation, growth
from rules.games.tiny_d6.life.buttons import deed
from rules.games.tiny_d6.state import Character, Table
from rules.legacy.deeds import Section, barring


def sections(table: Table, person: Character) -> list[Section]:
    uid = person.id
    found = [
        care.section(table, person),
        *care.treating(table, person),
        belongings.section(table, person),
        *growth.sections(table, person),
    ]
    if person.dead:
        return [
            replace(each, deeds=tuple(one for one in each.deeds if one.by == GM))
            for each in barring(found, _("They are dead"))
        ]
    if not person.sheet.hp:
        return [found[0], *barring(found[1:], _("They are down"))]
    if person.sheet.made:
        return found
    asked = creation.fields(table.setting.world)
    making = deed(
        table,
        "make",
        _("Make the sheet"),
        partial(creation.make, uid=uid),
        by=uid,
        fields=asked,
        urgent=True,
    )
    return [
        Section(
            _("Tiny D6"),
            deeds=(making,),
            empty=_("Pick traits, a weapon and some gear."),
            wide=True,
        ),
        found[0],
    ]
