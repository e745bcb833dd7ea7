"""The dartboard and the combatants' cards."""

from msgspec.structs import replace

from rules.core.display import Badge, Board, Card, Gauge, Token
from rules.core.scene import PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.games.tiny_d6 import cards, fields
from rules.games.tiny_d6.fight import field
from rules.games.tiny_d6.state import Table


def centre(table: Table, deck: str) -> int:
    """Where most of the party stands."""
    places = [
        field.stance(table, each).place
        for each in field.bodies(table)
        if field.side_of(table, each) == PARTY
        and not table.actor(each).hidden
        and field.stance(table, each).deck == deck
    ]
    return max(places, key=places.count, default=0)


def board(table: Table, viewer: Viewer) -> Board:
    seen = [
        each
        for each in field.bodies(table)
        if viewer.sees(each) and not field.stance(table, each).fled
    ]
    tokens = []
    for uid in seen:
        own, body, out = field.stance(table, uid), table.actor(uid), not field.present(table, uid)
        tokens.append(
            Token(
                uid,
                body.name,
                body.side,
                ring=min(field.FAR, abs(own.place - centre(table, own.deck))),
                size=4 if field.is_titan(table, uid) else 1,
                shielded=(own.evading or own.cover) and not out,
                out=out,
                on_foot=uid in table.people,
                aims_at=own.target if own.target in seen and not out else "",
            )
        )
    return Board(field.BANDS, tuple(tokens))


def distance(table: Table, body: str, viewer: Viewer) -> int | None:
    """In moves, to the nearest of the other side that anyone can see."""
    gaps = [
        field.gap(table, body, each) for each in field.targets(table, body) if viewer.sees(each)
    ]
    return min(gaps, default=None)


def badges(table: Table, uid: str, viewer: Viewer) -> tuple[Badge, ...]:
    own = field.stance(table, field.body_of(table, uid))
    if own.fled:
        return (Badge(_("Got away")),)
    if not table.fight.stances or not field.present(table, field.body_of(table, uid)):
        return ()
    gap = distance(table, field.body_of(table, uid), viewer)
    where = field.BANDS[min(field.FAR, gap or 0)]
    if gap and gap > field.FAR:
        where = _("far: {moves} moves", moves=gap)
    return cards.flagged(
        (gap is not None, where, "plain"),
        (own.deck, _("On deck"), "plain"),
        (own.evading, _("Evading"), "accent"),
        (own.cover, _("In cover"), "accent"),
        (own.concealed, _("Hiding"), "accent"),
        (own.suppressing, _("Suppressing"), "warn"),
        (own.focus, _("Focused"), "warn"),
        (own.jammed, _("Must reload"), "bad"),
        (own.grappled, _("Grappled"), "warn"),
        (own.escaping, _("Escaping"), "warn"),
        (own.boost, _("+1 damage"), "warn"),
        (field.union_of(table, uid), _("Combined"), "good"),
    )


def card(table: Table, uid: str, viewer: Viewer) -> Card:
    person = table.people.get(uid)
    plain = (
        cards.person_card(person, viewer)
        if person
        else cards.machine_card(table.ships[uid], viewer)
    )
    if plain.gauges and (union := field.union_of(table, uid)):
        pools = (
            Gauge(fields.VITALITY, union.structure, union.full[0]),
            Gauge(fields.ENERGY, union.energy, union.full[1], "accent"),
        )
        plain = replace(plain, gauges=pools)
    return replace(plain, badges=plain.badges + badges(table, uid, viewer))
