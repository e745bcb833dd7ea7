"""What must hold of every scene and event, whatever led to it."""

import re

import msgspec

from campaigns import words
from campaigns.log.write import storable
from rules.core.text import Text, phrase_of
from rules.core.viewer import ALL_SEEING


def survives_json(value):
    # Sorted, as PostgreSQL does not keep the order of keys.
    return (
        msgspec.json.decode(msgspec.json.encode(value, order="sorted"), type=type(value)) == value
    )


def check_sound(ruleset, scene, events):
    states = [
        scene.fight,
        scene.setting.world,
        *(each.hull for each in scene.ships.values()),
        *(each.sheet for each in scene.people.values()),
    ]
    assert all(survives_json(each) for each in states if each is not None)
    cards = [ruleset.ship_card(each, ALL_SEEING) for each in scene.ships.values()]
    cards += [ruleset.sheet_card(each) for each in scene.people.values()]
    for gauge in (gauge for card in cards if card for gauge in card.gauges):
        assert gauge.value >= 0
        assert gauge.value <= gauge.most or words.plain(gauge.label) == "Radiation"
    assert min(scene.setting.stores.values(), default=0) >= 0
    for event in events:
        assert survives_json(event)
        for text in (part for each in event.texts() for part in storable(each).walk()):
            if isinstance(text, Text):
                assert set(re.findall(r"{(\w+)}", phrase_of(text).wording)) <= text.params.keys()
