"""Everything that the pages offer someone, as offers beside the services that carry them out."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404

from accounts.columns import as_json
from api.calls import Call, filled_in
from api.shapes import joined
from campaigns import access, extras, games, panels, petitions, talk
from campaigns.models import Character, Counter, Petition, Sheet
from combat import encounters, moves, rulings
from combat.forms import NarrationForm
from combat.models import Combat, PendingRoll
from combat.panels.hands import choices
from combat.panels.seats import seats
from combat.stage import Stage, load
from enclave import orders, settlement, windows
from enclave.panels.hand import rolls
from rules.core.text import Param, _
from rules.dice import Odds
from rules.enclave.works import PASS, REBUILD, Work
from rules.engine.actions import Choice, Command, Inputs, Offer
from rules.engine.fields import Pick, Values, Words
from rules.engine.pages import LIBRARY, PLACES
from ships import shipyard
from ships.models import Order, Ship
from ships.play import actions
from ships.play.panels import drawn

REQUESTS, ENCLAVE = "requests", "enclave"
NARRATION = Words("narration", _("Narration"), long=True)


class Opening(NamedTuple):
    offer: Offer
    # It takes the inputs of one of the offer's choices, and the values of its fields.
    take: Callable[[Inputs, Values], object]
    # The id of whoever acts.
    actor: str = ""
    # What else it holds only for, such as a turn.
    terms: object = None
    # It is the obvious move of someone of theirs who is awaited.
    suggested: bool = False
    # What it stands beside on its page, and is known by.
    beside: Param = ""


def button(
    key: str, label: Param, act: Callable[..., object], odds: Odds | None = None, **terms: Any
) -> Opening:
    """For what a page offers outside the rules' own offers."""
    offer = Offer(key, key, label, choices=(Choice(odds=odds),), fields=terms.pop("fields", ()))
    return Opening(offer, lambda inputs, values: act(**values), **terms)


def moves_of(call: Call, stage: Stage, actor: str) -> Iterator[Opening]:
    write, uid, turn = call.write, stage.combat.uid, stage.combat.turn
    theirs = call.member in stage.players(actor) or not stage.player(actor)
    terms: dict[str, Any] = {"actor": actor, "terms": turn}

    def play(move: str, inputs: Inputs, values: Values) -> None:
        story = filled_in(NarrationForm, values).cleaned_data
        moves.play(write, uid, turn, Command(actor, move, inputs), **story)

    if pending := PendingRoll.of(stage.combat, actor):
        give = partial(moves.give_faces, write, uid, turn, actor)
        faces = Words("faces", _("Real dice"), required=True)
        dice = f"{pending.count}d{pending.sides}"
        yield button("faces", faces.label, give, fields=(faces,), beside=dice, **terms)
        give_up = partial(moves.give_up, write, uid, turn, actor)
        yield button("give-up", _("Give up"), give_up, **terms)
        return
    if owed := rulings.owed(stage, actor):
        text, check = owed
        roll, odds = partial(rulings.roll, write, uid, actor), panels.odds_of(check.expression)
        ruled = terms | {"terms": (turn, check.expression), "beside": text}
        yield button("roll", check.label, roll, odds, suggested=theirs, **ruled)
        return
    open_, barred = choices(stage, actor, call.viewer)
    for place, offer in enumerate([*open_, *barred]):
        first = theirs and actor in stage.awaited and not place and not offer.barred
        told = msgspec.structs.replace(offer, fields=(NARRATION,))
        yield Opening(told, partial(play, offer.key), suggested=first, **terms)


def in_fight(call: Call, combat: Combat) -> Iterator[Opening]:
    if combat.status == Combat.Status.OVER:
        return
    stage, write, uid, turn = load(combat), call.write, combat.uid, combat.turn
    for actor in seats(stage, call.member, "").mine:
        yield from moves_of(call, stage, actor)
    if not call.member.is_gm:
        return

    def rule(key: str, inputs: Inputs, values: Values) -> None:
        encounters.do(write, uid, key, values)

    for offer in stage.rules.rulings(stage.scene):
        yield Opening(offer, partial(rule, offer.key))
    if not combat.running:
        yield button("begin", _("Begin the fight"), partial(encounters.begin, write, uid))
        return
    if not all(map(stage.player, stage.awaited)):
        defaults = partial(moves.play_defaults, write, uid, turn)
        yield button("defaults", _("Play all mine"), defaults, terms=turn)
    yield button("move-on", _("Move on"), partial(encounters.move_on, write, uid, turn), terms=turn)
    endings = tuple((key, each.text) for key, each in encounters.ENDINGS.items())
    how = Pick("ending", _("How it ends"), endings, initial="")
    yield button("end", _("End the fight"), partial(encounters.end, write, uid), fields=(how,))


def on_page(call: Call, subject: str, row: Character | Ship | None = None) -> Iterator[Opening]:
    def press(ruleset: str, key: str, inputs: Inputs, values: Values) -> None:
        actions.do(call.write, ruleset, subject, key, values)

    for each in drawn(call.panel(row or call.campaign), subject, row)["sections"]:
        section, actor = each.section, row.uid if row else ""
        for beside, offers in (
            (section.title, section.offers),
            *((line.label, line.offers) for line in section.rows),
        ):
            for offer in (e for e in offers if not (e.barred and e.minor)):
                take, terms = partial(press, each.ruleset, offer.key), (each.ruleset, offer.figures)
                yield Opening(offer, take, actor, terms, beside=beside)


def on_sheet(call: Call, row: Sheet) -> Iterator[Opening]:
    assert isinstance(row, Character | Ship)
    if isinstance(row, Character) and row.active:
        played = {each.id for each in games.played(row, call.viewer)}
        for key, check in talk.sheet_checks(row).items():
            if key.partition(".")[0] in played:
                odds = panels.odds_of(talk.readied(row, check)[0].expression)
                roll = partial(talk.roll_from_sheet, call.write, row.uid, key)
                yield button(key, check.label, roll, odds, actor=row.uid)
    for each in extras.on(row):
        if each.row.kind == Counter.Kind.ROLL and not each.fault:
            roll = partial(extras.roll, call.write, row.uid, each.row.uid)
            yield button(
                each.row.uid, each.row.name, roll, panels.odds_of(each.value), actor=row.uid
            )
    yield from on_page(call, row.uid, row)


def requested(call: Call) -> Iterator[Opening]:
    """The checks that the GM has asked for, and what players have asked of the GM."""
    waiting, write = panels.prompts(call.panel(call.campaign)) or {}, call.write
    for each in waiting.get("requests", ()):
        if each["own"] or call.member.is_gm:
            label = _("{what}: {score}", what=each["whom"], score=each["what"])
            answer = partial(talk.answer, write, each["uid"])
            yield button("answer", label, answer, each["odds"], terms=each["uid"])
    if not call.member.is_gm:
        return
    asks: list[tuple[str, Param, Any, Any]] = [
        (e.uid, joined(e.member.named, e.label, *e.details), petitions.grant, petitions.drop)
        for e in Petition.waiting(call.campaign)
    ]
    for order in Order.waiting(call.campaign):
        text = _("{who} asks to buy {name}", who=order.member.name, name=order.name)
        asks.append((order.uid, text, shipyard.approve, shipyard.decline))
    for uid, what, grant, drop in asks:
        yield button("approve", _("Approve"), partial(grant, write, uid), terms=uid, beside=what)
        yield button("decline", _("Decline"), partial(drop, write, uid), terms=uid, beside=what)


def in_enclave(call: Call, only_open: bool = False) -> Iterator[Opening]:
    """While a window is shut, a choice is left as an order for when it opens."""

    def work(window: str, is_open: bool, inputs: Inputs, values: Values) -> None:
        act = windows.roll if is_open else orders.leave
        act(call.write, window, msgspec.convert(inputs, Work))

    if not (enclave := settlement.find(call.campaign)):
        return
    for each in rolls(call.panel(enclave))["hands"]:
        window, is_open = each["window"], each["open"]
        if is_open or not only_open:
            take = partial(work, window, is_open)
            yield from (Opening(o, take, terms=(window, is_open, t)) for o, t in each["moves"])
            passing = partial(take, as_json(Work(PASS)), {})
            name = _("Rebuild") if window == REBUILD else _("Build")
            yield button(PASS, _("Pass"), passing, terms=(window, is_open), beside=name)


def about(call: Call, subject: str) -> Iterator[Opening]:
    if subject == REQUESTS:
        return requested(call)
    if subject == ENCLAVE:
        return in_enclave(call)
    if subject in PLACES:
        if subject == LIBRARY and not call.member.is_gm:
            raise PermissionDenied
        return on_page(call, subject)
    try:
        return in_fight(call, access.fetch(call, Combat, subject))
    except Http404:
        return on_sheet(call, access.editable_sheet(call, subject))


def pressing(call: Call) -> Iterator[tuple[str, Opening]]:
    """Each with what it is about."""
    for combat in Combat.under_way(call.campaign):
        yield from ((combat.uid, each) for each in in_fight(call, combat))
    yield from ((REQUESTS, each) for each in requested(call))
    yield from ((ENCLAVE, each) for each in in_enclave(call, only_open=True))
