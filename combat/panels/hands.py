"""The move panel: one actor's state and obvious move, with the others a tap away."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from campaigns import conditions
from campaigns.live.screens import PanelContext
from campaigns.panels import odds_of
from combat import rulings, spoils
from combat.models import Attempt, Combat, Intent, PendingRoll
from combat.panels.board import held
from combat.panels.heading import awaited_names
from combat.panels.posts import berths
from combat.panels.seats import seats
from combat.stage import Stage, load
from rules.core.scene import PARTY
from rules.core.text import Text
from rules.engine.actions import Command, Offer
from ships import fleet

MOST_SHORTCUTS = 4


@dataclass(frozen=True)
class Offers:
    """What one actor may do. It is often the same from round to round."""

    actor: str
    is_person: bool
    has_player: bool
    # The first is the obvious one, if they are awaited.
    open: list[Offer]
    barred: list[Offer]
    awaited: bool
    passing: str

    @property
    def forms(self) -> list[tuple[Offer, bool]]:
        """Each with whether it shows at first."""
        return [(each, self.awaited and not place) for place, each in enumerate(self.open)]

    @property
    def shortcuts(self) -> list[Offer]:
        """It holds the obvious one too, for when another has taken its place."""
        others = [each for each in self.open if each.key != self.passing]
        return others[: MOST_SHORTCUTS + 1]

    @property
    def why_idle(self) -> Text | None:
        """Where the game gives one reason, such as the orders that they have sealed."""
        return self.barred[0].barred if len(self.barred) == 1 else None

    @property
    def ending(self) -> Offer | None:
        return next((each for each in self.open if each.key == self.passing), None)


def advised(offer: Offer, default: Command) -> Offer:
    """With the default's choice first. Not its target, which hidden figures may have picked."""
    if offer.key != default.move or offer.aim in default.inputs:
        return offer
    choices = sorted(offer.choices, key=lambda each: each.inputs != default.inputs)
    return replace(offer, choices=tuple(choices))


def offers_of(panel: PanelContext[Combat], stage: Stage, actor: str) -> Offers:
    rules, scene = stage.rules, stage.scene
    every, awaited = rules.offers(scene, actor, panel.viewer), actor in rules.awaited(scene)
    default = rules.default_move(scene, actor) if awaited else Command(actor, "")
    open_ = [advised(each, default) for each in every if not each.barred]
    open_.sort(key=lambda each: (each.key != default.move, each.minor))
    barred = [each for each in every if each.barred and not each.minor]
    has_player = bool(stage.player(actor))
    return Offers(actor, actor in scene.people, has_player, open_, barred, awaited, rules.passing)


def hand(panel: PanelContext[Combat], stage: Stage, actor: str) -> dict[str, Any]:
    rules, scene, body = stage.rules, stage.scene, stage.body_of(actor)
    plans = stage.plans(actor, rules.progress(scene).round, panel.once(Intent.in_))
    plans = [each for each in plans if each.known_to(panel.member)]
    card, idea, called = rules.card(scene, body, panel.viewer), rulings.idea_of(stage, actor), None
    if idea and idea.ruling:
        check = rulings.called_for(stage, rulings.opened(stage), actor, idea.ruling)
        called = {"text": idea.text, "check": check, "odds": odds_of(check.expression)}
    return {
        "actor": actor,
        "row": stage.sheet(actor),
        "body": stage.sheet(body),
        "post": body != actor and fleet.posts(stage.ships[body])[scene.people[actor].post].label,
        "status": rules.status(scene, actor),
        "gauges": card.gauges[:2],
        "troubles": [each for each in card.badges if each.tone == "bad"],
        "held": held(stage, actor),
        "player": stage.player(actor),
        "offers": offers_of(panel, stage, actor),
        "called": called,
        "pending": PendingRoll.of(stage.combat, actor),
        "plans": plans,
        "standing_orders": sum(each.repeats for each in plans),
    }


def moves(panel: PanelContext[Combat]) -> dict[str, Any]:
    stage, member = panel.once(load), panel.member
    combat, scene = stage.combat, stage.scene
    context = {
        "combat": combat,
        "berths": berths(stage, member, panel.viewer),
        "rulings": stage.rules.rulings(scene) if member.is_gm and not combat.result else [],
    }
    if not combat.running:
        prizes = spoils.prizes(stage) if member.is_gm and combat.result else ()
        present: list[Any] = [*scene.ships.values(), *scene.people.values()]
        opposed = any(each.side != PARTY for each in present)
        return context | {"opposed": opposed, "prizes": [stage.ships[uid] for uid in prizes]}
    awaited, seated = stage.rules.awaited(scene), seats(stage, member, panel.chosen)
    ideas = [each for each in panel.once(Attempt.in_) if stage.controls(member, each.character.uid)]
    return context | {
        "hand": seated.shown and hand(panel, stage, seated.shown),
        "others": [
            (stage.sheet(each), stage.player(each), each in awaited)
            for each in seated.mine
            # While one of theirs is due, the page opens on nobody who is not.
            if each != seated.shown and (each in awaited or not seated.my_turn)
        ],
        "my_turn": seated.my_turn,
        "gms_turn": member.is_gm and not all(map(stage.player, awaited)),
        "awaited": awaited_names(stage, panel.viewer),
        "attempts": [e for e in ideas if not (e.ruling and e.character.uid == seated.shown)],
        "edges": conditions.on_offer([stage.ruleset]),
    }
