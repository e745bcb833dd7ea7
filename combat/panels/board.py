"""The board: the game's bands, with a token in them for everyone whom the reader may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec.json import encode
from msgspec.structs import replace

from campaigns import conditions
from campaigns.live.screens import PanelContext
from campaigns.secrecy import secrets_of
from campaigns.web.fragments import Slot, current_locale, fragment
from combat.models import Combat
from combat.panels.seats import seats_of
from combat.stage import Stage, load
from rules.core.display import Badge, Band, Board, Gauge, Token
from rules.core.scene import PARTY
from rules.core.text import _
from rules.core.viewer import ALL_SEEING, Viewer

TEMPLATE = "combat/board.html"
# Above so many, the tokens are drawn smaller.
CROWDS = ((16, "throng"), (8, "crowd"))


@dataclass(frozen=True)
class Hand:
    name: str
    face: str
    awaited: bool


@dataclass(frozen=True)
class Piece:
    """A token, ready to draw."""

    token: Token
    name: str
    face: str
    ship: bool
    secret: bool
    awaited: bool
    # Empty while their figures are hidden.
    gauges: tuple[Gauge, ...]
    states: list[Badge]
    # What the picture or the card says to those who see it.
    plain: list[Badge]
    crew: list[Hand]

    @property
    def fullness(self) -> int:
        """Of the ring, in hundredths."""
        health = self.gauges[0]
        return max(0, min(100, -(-100 * health.value // max(1, health.most))))


def in_sight(stage: Stage, viewer: Viewer) -> list[str]:
    bodies = filter(viewer.sees, stage.rules.bodies(stage.scene))
    return [uid for uid in bodies if viewer.gm or not stage.scene.actor(uid).hidden]


def held(stage: Stage, uid: str) -> list[conditions.Held]:
    scene = stage.scene
    return conditions.shown(scene.actor(uid).conditions, stage.rules.rounds_left(scene, uid))


def piece(stage: Stage, token: Token, viewer: Viewer, awaited: list[str]) -> Piece:
    uid, row = token.id, stage.sheet(token.id)
    card = stage.rules.card(stage.scene, uid, viewer)
    aboard = [
        e.id for e in stage.scene.crew(uid) if viewer.sees(e.id) and stage.body_of(e.id) == uid
    ]
    ruled = held(stage, uid)
    states = [Badge(each.name, each.tone) for each in ruled]
    states += [each for each in card.badges if each.tone != "plain"]
    return Piece(
        token,
        row.name,
        row.face,
        ship=uid in stage.ships,
        secret=row.secret,
        awaited=any(each in awaited for each in (uid, *aboard)),
        gauges=card.gauges[:2],
        states=sorted(states, key=lambda each: each.tone != "bad"),
        plain=[each for each in card.badges if each.tone == "plain"]
        + [Badge(each.text) for each in ruled if each.text != each.name],
        crew=[Hand(each.name, each.face, each.uid in awaited) for each in map(stage.sheet, aboard)],
    )


def by_side(tokens: Iterable[Token]) -> tuple[Band, ...]:
    ours = [each for each in tokens if each.side == PARTY]
    theirs = [each for each in tokens if each.side != PARTY]
    return Band(_("The party"), tuple(ours)), Band(_("Enemies"), tuple(theirs))


def laid_out(stage: Stage, viewer: Viewer, eye: str) -> Board:
    """Whoever the game has no place for is still there to tap."""
    seen, scene = in_sight(stage, viewer), stage.scene
    draft = stage.combat.status == Combat.Status.DRAFT
    drawn = Board() if draft else stage.rules.board(scene, viewer, eye)
    placed = {each.id for each in drawn.tokens}
    rest = [
        Token(
            uid,
            scene.actor(uid).side,
            2,
            out=uid in scene.ships and stage.ruleset.lost(scene.ships[uid]),
        )
        for uid in seen
        if uid not in placed
    ]
    bands = [
        replace(band, tokens=tuple(each for each in band.tokens if each.id in seen))
        for band in drawn.bands
    ]
    if not bands:
        return replace(drawn, bands=by_side(rest))
    return replace(drawn, bands=(*bands, *([Band(_("Elsewhere"), tuple(rest))] if rest else ())))


def drawn_band(band: Band, tokens: list[str], placing: bool) -> str:
    bare, held = replace(band, tokens=()), Slot(SafeString("".join(tokens)))
    return fragment(f"{TEMPLATE}#band", band=bare, count=len(tokens), tokens=held, placing=placing)


def board(panel: PanelContext[Combat]) -> dict[str, Any]:
    """It is the same for all players who look from the same place."""
    stage, combat, once = panel.once(load), panel.subject, panel.campaign.state.once
    viewer = ALL_SEEING if panel.viewer.gm else secrets_of(panel.campaign).public
    eye, placing = seats_of(panel).eye, viewer.gm and combat.running
    found, audience = laid_out(stage, viewer, eye), (combat.uid, viewer.gm, current_locale())

    def drawn(token: Token) -> str:
        figures = piece(stage, token, viewer, stage.awaited if combat.running else [])
        return fragment(f"{TEMPLATE}#token", piece=figures)

    def field() -> dict[str, Any]:
        track = stage.rules.progress(stage.scene).track
        address = [panel.campaign.slug, combat.uid, combat.backdrop]
        bands = (drawn_band(each, [*map(drawn, each.tokens)], placing) for each in found.bands)
        return {
            "fight": Slot(combat.uid),
            "placing": placing,
            "density": next((name for most, name in CROWDS if len(found.tokens) > most), ""),
            "backdrop": reverse("backdrop", args=address) if combat.backdrop else "",
            "bands": Slot(SafeString("".join(bands))),
            "timeline": found.timeline,
            "track": track,
            "notches": list(range(-track.reach, track.reach + 1)) if track else [],
        }

    # A crew all look from their ship.
    shared = once((*audience, encode(found)), field)
    return shared | {"eye": Slot(eye), "origin": Slot(eye and stage.body_of(eye))}
