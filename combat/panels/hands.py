"""The move panel: one actor's state and obvious move, with the others a tap away."""

from typing import Any

from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns import conditions, words
from campaigns.live.screens import PanelContext
from campaigns.panels import odds_of
from campaigns.web.fragments import Slot, fragment, picked
from combat import rulings, spoils
from combat.models import Attempt, Combat, Intent, PendingRoll
from combat.panels.board import held
from combat.panels.heading import awaited_names
from combat.panels.posts import berths
from combat.panels.seats import Seats, seats_of
from combat.stage import Stage, load
from rules.core.scene import PARTY
from rules.core.viewer import Viewer
from rules.engine.actions import Command, Offer
from ships import fleet

TEMPLATE, OFFERS = "combat/moves.html", "combat/offers.html"
MOST_SHORTCUTS = 4


def advised(offer: Offer, default: Command) -> Offer:
    """With the default's choice first. Not its target, which hidden figures may have picked."""
    if offer.key != default.move or offer.aim in default.inputs:
        return offer
    choices = sorted(offer.choices, key=lambda each: each.inputs != default.inputs)
    return replace(offer, choices=tuple(choices))


def part(panel: PanelContext[Combat], partial: str, **values: Any) -> Slot:
    """Each changes at its own pace, so each is remembered apart."""
    within = {"campaign_slug": Slot(panel.campaign.slug), "fight": Slot(panel.subject.uid)}
    return Slot(fragment(partial, gm=panel.viewer.gm, **within, **values))


def button(offer: Offer) -> dict[str, Any]:
    return picked(offer, "key label verb") | {"odds": offer.choices[0].odds}


def choices(stage: Stage, actor: str, viewer: Viewer) -> tuple[list[Offer], list[Offer]]:
    """The open moves, with the obvious one first, and the barred ones that are worth a word."""
    rules, awaited = stage.rules, actor in stage.awaited
    every = rules.offers(stage.scene, actor, viewer)
    default = rules.default_move(stage.scene, actor) if awaited else Command(actor, "")
    open_ = [advised(each, default) for each in every if not each.barred]
    open_.sort(key=lambda each: (each.key != default.move, each.minor))
    return open_, [each for each in every if each.barred and not each.minor]


def offers(panel: PanelContext[Combat], stage: Stage, actor: str) -> dict[str, Any]:
    """A form for each open move, of which the obvious one shows, and buttons for the others."""
    rules, awaited = stage.rules, actor in stage.awaited
    open_, barred = choices(stage, actor, panel.viewer)
    forms = (
        part(panel, f"{OFFERS}#move", move=each, shown=awaited and not place, actor=Slot(actor))
        for place, each in enumerate(open_)
    )
    buttons = [*map(button, open_)]
    return {
        "idle": not awaited,
        # Where the game gives one reason, such as the orders that they have sealed.
        "why_idle": not awaited and len(barred) == 1 and barred[0].barred,
        "forms": Slot(SafeString("".join(each.html for each in forms))),
        "buttons": part(
            panel,
            f"{OFFERS}#buttons",
            actor=Slot(actor),
            is_person=actor in stage.scene.people,
            has_player=bool(stage.player(actor)),
            open=buttons,
            # They hold the obvious one too, for when another has taken its place.
            shortcuts=[e for e in buttons if e["key"] != rules.passing][: MOST_SHORTCUTS + 1],
            ending=next((each for each in buttons if each["key"] == rules.passing), None),
            barred=[picked(each, "label barred") for each in barred],
        ),
    }


def own(panel: PanelContext[Combat], stage: Stage, actor: str) -> Slot:
    """Who they are, and how they and their ship stand."""
    rules, scene, body = stage.rules, stage.scene, stage.body_of(actor)
    card, row, player = (
        rules.card(scene, body, panel.viewer),
        stage.sheet(actor),
        stage.player(actor),
    )
    return part(
        panel,
        f"{TEMPLATE}#own",
        actor=Slot(actor),
        name=Slot(words.name(row.name)),
        face=Slot(row.face),
        body=Slot(body),
        body_name=Slot(words.name(stage.sheet(body).name)),
        post=body != actor and fleet.posts(stage.ships[body])[scene.people[actor].post].label,
        player=player and panel.viewer.gm and player.name,
        status=rules.status(scene, actor),
        gauges=card.gauges[:2],
        troubles=[each for each in card.badges if each.tone == "bad"],
        held=held(stage, actor),
    )


def hand(panel: PanelContext[Combat], stage: Stage, actor: str) -> dict[str, Any]:
    plans = stage.plans(actor, stage.scene.fight.round, panel.once(Intent.in_))
    plans = [each for each in plans if each.known_to(panel.member)]
    called = None
    if owed := rulings.owed(stage, actor):
        text, check = owed
        called = picked(check, "label why") | {"text": text, "odds": odds_of(check.expression)}
    pending = PendingRoll.of(stage.combat, actor)
    return {
        "actor": Slot(actor),
        "name": Slot(words.name(stage.sheet(actor).name)),
        "own": own(panel, stage, actor),
        **offers(panel, stage, actor),
        "has_player": bool(stage.player(actor)),
        "called": called,
        "pending": pending and picked(pending, "pk count sides"),
        "plans": [picked(each, "uid repeats label") for each in plans],
        "standing_orders": sum(each.repeats for each in plans),
        "edges": conditions.on_offer([stage.ruleset]),
    }


def others(panel: PanelContext[Combat], stage: Stage, seated: Seats) -> Slot:
    """While one of theirs is due, the page opens on nobody who is not."""
    buttons = []
    for uid in seated.mine:
        row, player, awaited = stage.sheet(uid), stage.player(uid), uid in stage.awaited
        if uid != seated.shown and (awaited or not seated.my_turn):
            buttons.append(
                fragment(
                    f"{TEMPLATE}#other",
                    uid=Slot(uid),
                    name=Slot(words.name(row.name)),
                    face=Slot(row.face),
                    player=Slot(player.name if player and panel.viewer.gm else ""),
                    awaited=awaited,
                )
            )
    return Slot(SafeString("".join(buttons)))


def moves(panel: PanelContext[Combat]) -> dict[str, Any]:
    stage, member = panel.once(load), panel.member
    combat, scene = stage.combat, stage.scene
    context = {
        "fight": Slot(combat.uid),
        "turn": Slot(combat.turn),
        "combat": picked(combat, "running result spoils_awarded by_post deadline paused"),
        "victim": member.is_gm and combat.halt and combat.halt.victim,
        "berths": berths(stage, member, panel.viewer),
        "rulings": stage.rules.rulings(scene) if member.is_gm and not combat.result else [],
    }
    if not combat.running:
        prizes = spoils.prizes(stage) if member.is_gm and combat.result else ()
        present: list[Any] = [*scene.ships.values(), *scene.people.values()]
        return context | {
            "opposed": any(each.side != PARTY for each in present),
            "prizes": [picked(stage.ships[uid], "uid name") for uid in prizes],
        }
    seated = seats_of(panel)
    ideas = [each for each in panel.once(Attempt.in_) if stage.controls(member, each.character.uid)]
    return context | {
        **(hand(panel, stage, seated.shown) if seated.shown else {}),
        "others": others(panel, stage, seated),
        "my_turn": seated.my_turn,
        "gms_turn": member.is_gm and not all(map(stage.player, stage.awaited)),
        "awaited": Slot(", ".join(awaited_names(stage, panel.viewer))),
        "attempts": [
            (each.uid, picked(each.character, "uid name"), each.text, bool(each.ruling))
            for each in ideas
            if not (each.ruling and each.character.uid == seated.shown)
        ],
    }
