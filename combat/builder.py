"""The forms that put an encounter together. They list only what can fight under its rules."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns import games, words
from campaigns.models import Campaign, Character
from campaigns.web.forms.base import Form, Line, Whole
from combat import encounters, opponents
from combat.forms import by_name
from combat.stage import Stage
from rules.core.scene import AnyScene
from rules.core.text import Term, Text
from rules.core.viewer import ALL_SEEING
from rules.engine.capabilities import Foe
from rules.engine.ruleset import AnyRuleset
from rules.forecasts import matching
from rules.forecasts.matching import Enemy
from ships import fleet
from ships.models import Crew, Ship


def ticks(label: Any) -> forms.Field:
    unlisted = _("One that you ticked cannot join this fight. Here are those that can.")
    return forms.MultipleChoiceField(
        label=label,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        error_messages={"invalid_choice": unlisted},
    )


def hindrance(ship: Ship) -> Text | None:
    return fleet.unavailable(ship) or ship.rules.unfit(ship.vessel())


def ships_of(campaign: Campaign) -> list[Ship]:
    """The party's that can fight, now or once they are mended, with the crewed and ready first."""
    ours = (e for e in Ship.all_in(campaign, party=True) if e.ruleset in campaign.rulesets)
    whole = (each for each in ours if not each.rules.past_repair(each.vessel()))
    return sorted(whole, key=lambda e: (not Crew.aboard(campaign, [e.pk]), bool(hindrance(e))))


class PartyForm(Form):
    ships = ticks(_("Ships and machines, with their crews"))
    characters = ticks(_("On foot"))

    def offer(self, campaign: Campaign, rules: AnyRuleset, stage: Stage | None = None) -> None:
        """A draft may be for later, so it takes those who are not ready now, and says why.

        Each such reason names the ship.
        """
        present = {*stage.ships, *stage.characters} if stage else set()
        running = stage.combat if stage and stage.combat.running else None
        owned = [each for each in ships_of(campaign) if each.ruleset == rules.id]
        ships = [
            (each.uid, words.plain(why) if why else words.name(each.name))
            for each in owned
            for why in [hindrance(each)]
            if each.uid not in present and not (running and why)
        ]
        walkers = [
            each
            for each in Character.all_in(campaign, party=True, secret=False)
            if rules.on_foot.allowed and each.active and each.uid not in present
            if rules in games.played(each, ALL_SEEING)
            if not (running and encounters.fighting_elsewhere(running, [each]))
        ]
        self.set_choices("ships", ships)
        self.set_choices("characters", by_name(walkers))
        if not walkers:
            del self.fields["characters"]
        if not ships:
            self.fields["ships"].help_text = (
                _("The party has no other that can join.")
                if owned
                else _("The party has none for these rules. Visit the shipyard.")
            )


class EncounterForm(PartyForm):
    name = Line(label=_("Name"), max_length=80, help_text=_("The players see it once it begins."))
    ruleset = forms.ChoiceField(label=_("Rules"))
    field_order = ["name", "ruleset"]

    def __init__(self, data: Any, campaign: Campaign, asked: str = "") -> None:
        ships = ships_of(campaign)
        wishes = (data.get("ruleset") if data else asked, *(each.ruleset for each in ships))
        played = {each.id: each for each in campaign.rules}
        rules = next(played[each] for each in (*wishes, *played) if each in played)
        super().__init__(data, initial={"ruleset": rules.id})
        self.set_choices("ruleset", [(each.id, each.name) for each in campaign.rules])
        self.offer(campaign, rules)
        if not rules.on_foot.allowed:
            self.initial["ships"] = [each.uid for each in ships if each.ruleset == rules.id][:1]
        if len(played) == 1:
            self.fields["ruleset"].widget = forms.HiddenInput()
            return
        # Other rules bring other lists, and leave the name as it is being typed.
        self.fields["name"].widget.attrs["hx-preserve"] = True
        self.fields["ruleset"].widget.attrs |= {
            "hx-get": reverse("prepare", args=[campaign.slug]),
            "hx-select": ".fields",
            "hx-target": "closest .fields",
            "hx-swap": "outerHTML",
            "hx-sync": "this:replace",
        }


def described(rules: AnyRuleset, enemy: Enemy) -> str:
    if isinstance(enemy, Foe):
        summary = enemy.summary
    else:
        card = rules.design_card(rules.blueprint(enemy))
        summary = (card.caption, *card.notes)
    return f"{words.plain(Term(enemy.name))} ({words.plain(summary)})"


def menu(rules: AnyRuleset, party: AnyScene, enemies: Mapping[str, Enemy], first: str) -> list[Any]:
    """From the likeliest down: the party's own kind, the other kinds, then those with no weapon."""
    foes = [key for key, each in enemies.items() if isinstance(each, Foe)]
    groups = [
        (_("Suggested"), [first] if first else []),
        (_("On the party's scale"), matching.peers(rules, party, enemies) if party.ships else []),
        (_("On foot"), foes),
        (_("Ships and machines"), [k for k, e in enemies.items() if matching.armed(rules, e)]),
        (_("Unarmed"), list(enemies)),
    ]
    left = dict(enemies)
    listed = [
        (label, [(key, described(rules, left.pop(key))) for key in keys if key in left])
        for label, keys in groups
    ]
    return [group for group in listed if group[1]]


class EnemiesForm(Form):
    design = forms.ChoiceField(
        label=_("Enemy"),
        error_messages={"invalid_choice": _("That enemy cannot join this fight. Pick another.")},
    )
    name = Line(
        label=_("The players know them as"),
        help_text=_("Left empty, a ship or machine is “Raider”, which hides its design."),
        max_length=70,
        required=False,
    )
    count = Whole(label=_("How many"), initial=1, min_value=1, max_value=12)
    secret = forms.BooleanField(
        label=_("Hidden"),
        help_text=_("The players do not know that they are there."),
        required=False,
    )

    def __init__(self, data: Any, stage: Stage, search: str = "") -> None:
        super().__init__(data)
        chosen = data.get("design", "") if data else ""
        enemies, self.has_more = opponents.on_offer(stage, search, chosen)
        party, first = opponents.party_of(stage), ""
        if search:
            # Only designs are searched, so one of those is what is wanted.
            found = (key for key, each in enemies.items() if not isinstance(each, Foe))
            self.initial["design"] = next(found, None)
        elif not self.is_bound:
            first, self.fields["count"].initial = opponents.first(stage, party, enemies)
            self.initial["design"] = first
        self.set_choices("design", menu(stage.ruleset, party, enemies, first))
