"""The one page on which a ship is entered as she now is."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import alphabetical
from campaigns import words, worlds
from campaigns.models import Campaign, Character
from rules.core.scene import ABOARD
from rules.core.text import Term
from rules.engine.design import Design as Plans
from ships import entering, fleet
from ships.forms.fleet import OrderForm, secret_field
from ships.market import Market


class EnteringForm(OrderForm):
    """Its groups are those of the design that is chosen, which `drawn` remembers."""

    design = forms.ChoiceField(label=_("Design"))
    owner = forms.ChoiceField(label=_("Owner"), required=False)
    place = forms.ChoiceField(label=_("Where she is"), required=False)
    secret = secret_field()
    field_order = ["design", "name"]

    def __init__(self, data: Any, campaign: Campaign, asked: Any) -> None:
        """`asked` may give a design, a search for one, and who is where among the crew."""
        chosen = asked.get("design", "")
        # Figures that were typed for one design are never read as another's.
        self.redrawn = bool(data) and data.get("drawn") != chosen
        kept = {name: asked[name] for name in self.base_fields if name in asked}
        super().__init__(None if self.redrawn else data, initial=kept)
        self.campaign = campaign
        designs = self.list_designs(chosen, asked.get("q", ""))
        self.drawn = self.initial["design"] = (
            chosen if chosen in designs else next(iter(designs), "")
        )
        party = [(e.uid, e.name) for e in Character.of_the_party(campaign) if e.active]
        self.set_choices("owner", [("", _("The party")), *party])
        places = [(each.id, each.name) for each in worlds.chart_of(campaign).places]
        self.set_choices("place", [("", _("Not on the chart")), *places])
        for name, choices in (("owner", party), ("place", places)):
            if not choices:
                del self.fields[name]
        if self.drawn:
            self.describe(designs[self.drawn], party, asked)

    def list_designs(self, chosen: str, search: str) -> dict[str, Plans]:
        market, self.has_more = Market(self.campaign, gm=True), False
        designs: dict[str, Plans] = {}
        for rules in self.campaign.rules:
            wares, more = market.shortlist(rules.id, search)
            designs |= {each.plans.slug: each.plans for each in wares}
            self.has_more |= more
        designs |= entering.in_library(self.campaign)
        if plans := entering.design_of(self.campaign, chosen):
            designs[chosen] = plans
        named = sorted(
            ((key, words.plain(Term(each.name))) for key, each in designs.items()),
            key=lambda pair: alphabetical(pair[1]),
        )
        groups = [
            (rules.name, [pair for pair in named if designs[pair[0]].ruleset == rules.id])
            for rules in self.campaign.rules
        ]
        self.set_choices("design", groups)
        return {key: designs[key] for _name, pairs in groups for key, _label in pairs}

    def describe(self, plans: Plans, party: list[tuple[str, str]], asked: Any) -> None:
        ship = entering.as_new(self.campaign, plans)
        rules, world = ship.rules, worlds.world_of(self.campaign, ship.rules)
        self.groups["crew"] = (str(_("Crew")), [])
        for key, post in fleet.posts(ship).items() if party else ():
            name, label = f"crew-{key}", words.plain(post.label)
            if key == ABOARD:
                self.fields[name] = forms.MultipleChoiceField(
                    label=label, choices=party, required=False, widget=forms.CheckboxSelectMultiple
                )
            else:
                choices = [("", "—"), *party]
                self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
            self.initial[name] = asked.getlist(name) if key == ABOARD else asked.get(name)
            self.groups["crew"][1].append(name)
        self.add_group("hull", str(_("Now")), rules.hull_fields, ship.state)
        self.add_group("parts", str(_("Her parts")), rules.part_fields(ship.vessel(), world), {})
        self.add_group("design", str(_("As built")), rules.refit_fields, rules.as_read(plans).stats)

    def crew(self) -> list[tuple[str, str]]:
        """Someone at a post is aboard, ticked or not."""
        names = self.groups["crew"][1] if self.drawn else []
        posts = {name.removeprefix("crew-"): self.cleaned_data.get(name) for name in names}
        aboard = posts.pop(ABOARD, None) or []
        posted = [(uid, post) for post, uid in posts.items() if uid]
        return posted + [(uid, ABOARD) for uid in aboard if uid not in posts.values()]

    def clean(self) -> None:
        crew = self.crew()
        held = Counter(uid for uid, _post in crew)
        for uid, post in crew:
            if held[uid] > 1:
                self.add_error(f"crew-{post}", _("One character holds one post."))

    def entered(self) -> dict[str, Any]:
        own = self.own_values()
        return {"key": own.pop("design"), **own, **self.group_values(), "crew": self.crew()}
