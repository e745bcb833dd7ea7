"""What the GM can set in a fight: the devastation track, and where everyone stands."""

from rules.core.scene import ENEMY, PARTY
from rules.core.text import Refusal, _, phrase, signed
from rules.engine.actions import Offer
from rules.engine.fields import Number, Pick
from rules.games.tiny_d6.mechanics import cover, devastation, field
from rules.games.tiny_d6.state import Play, Scene, action
from rules.games.tiny_d6.state.vocabulary import SIDES

TRACK_SET = phrase("tiny.devastation.set", "The GM sets devastation to {value}")
TRACK_OFF = phrase("tiny.devastation.off", "The GM puts the devastation track away")
PLACED = phrase("tiny.placed", "The GM places {who}")
OPENING_SET = phrase("tiny.opening_set", "The GM sets the opening distance: {band}")
COVER_SET = phrase("tiny.cover_set", "The GM sets cover ({who}): {size}")
SIZES = {
    cover.MORTAL: phrase("tiny.cover.mortal", "enough for a mortal")(),
    cover.TITAN: phrase("tiny.cover.titan", "enough for a titan")(),
    "": phrase("tiny.cover.none", "nothing to shelter behind")(),
}


@action("devastation", _("Devastation"))
def set_track(play: Play, _subject: str, defender: str, devastation: int) -> None:
    play.fight(defender=defender, devastation=devastation)
    play.tell(TRACK_SET(value=signed(devastation)) if defender else TRACK_OFF())


@action("opening", _("Distance"))
def set_opening(play: Play, _subject: str, opening: int, stretch: int) -> None:
    play.fight(opening=opening, stretch=stretch)
    play.tell(OPENING_SET(band=field.BANDS[opening]))


def place(play: Play, body: str, band: str) -> None:
    deck, _colon, spot = band.partition(":")
    if deck and body not in play.scene.people:
        raise Refusal(_("Only someone on foot can stand on a deck."))
    body = field.body_of(play.scene, body)
    play.stance(body, place=int(spot), deck=deck, cover=False, fled=False)
    play.tell(PLACED(who=play.name(body)))


@action("set-cover", _("Cover"))
def set_cover(play: Play, _subject: str, who: str, size: str) -> None:
    cover.put(play, who if who in SIDES else cover.spot(play.scene, who), size)
    play.tell(COVER_SET(who=SIDES.get(who) or play.name(who), size=SIZES[size]))


def offers(scene: Scene) -> list[Offer]:
    fight = scene.fight
    start = devastation.starting_point(scene.setting.stores.get("defence", 0))
    uses = (
        (PARTY, _("The party defends a place")),
        (ENEMY, _("The party assaults a place")),
        ("", _("No track")),
    )
    defender = Pick("defender", _("The fight"), uses, fight.defender or PARTY)
    value = fight.devastation if fight.defender else start
    track = Number("devastation", _("Devastation"), value, -9, 9)
    found = [set_track.button(fields=(defender, track))]
    if not fight.stances:
        bands = tuple((str(number), label) for number, label in enumerate(field.BANDS))
        opening = Pick("opening", _("The sides begin"), bands, str(fight.opening))
        stretch = Number("stretch", _("Moves from far to near"), fight.stretch, 1, 9)
        found.append(set_opening.button(fields=(opening, stretch)))
    spots = SIDES if not fight.order else {e: scene.actor(e).named for e in field.bodies(scene)}
    if spots:
        size = Pick("size", _("Cover"), tuple(SIZES.items()))
        found.append(
            set_cover.button(fields=(Pick("who", _("Beside"), tuple(spots.items())), size))
        )
    return found
