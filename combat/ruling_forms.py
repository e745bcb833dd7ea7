"""A player's idea, and the GM's ruling."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaigns import conditions, words
from campaigns.panels import odds_of
from campaigns.templatetags.starhold import percent
from campaigns.web.forms.base import Form, Line, Offering, Prose, Whole, plain_dice
from combat import rulings
from combat.models import Attempt, Ruling
from combat.stage import Stage
from rules.core.conditions import Condition
from rules.core.scene import PARTY
from rules.engine.rulings import Effect

ROUNDS = (1, 2, 3, 4, 5, 10)
ROLL, FIGHT, LIFTED = "roll", "fight", "lifted"
USUAL: tuple[Any, ...] = (
    _("Blinded"),
    _("Stunned"),
    _("Prone"),
    _("Pinned"),
    _("On fire"),
    _("Inspired"),
)


class AttemptForm(Form):
    text = Prose(label=_("What do you try?"), max_length=1000)


def amount(label: Any) -> Line:
    return Line(label=label, required=False, max_length=40, validators=[plain_dice])


class RulingForm(Form):
    what = Line(label=_("What happens"), required=False, max_length=500)
    actor = forms.ChoiceField(label=_("Who does it"), required=False)
    takes_action = forms.BooleanField(label=_("It takes their action"), required=False)
    verdict = forms.ChoiceField(
        label=_("Your ruling"),
        widget=forms.RadioSelect,
        initial=rulings.WORKS,
        choices=[
            (rulings.WORKS, _("It goes ahead, and takes their action")),
            (rulings.FAILS, _("It fails, and takes their action")),
            (rulings.REFUSED, _("Not possible: they keep their action")),
        ],
    )
    check = forms.ChoiceField(label=_("They must roll"), required=False)
    edge = forms.ChoiceField(label=_("With"), required=False)
    difficulty = Whole(label=_("Difficulty"), required=False, min_value=1, max_value=99, initial=10)
    targets = forms.MultipleChoiceField(
        label=_("Whom it affects"), widget=forms.CheckboxSelectMultiple, required=False
    )
    damage = amount(_("Damage"))
    healing = amount(_("Healing"))
    condition = Line(label=_("Condition"), required=False, max_length=40, widget=Offering(USUAL))
    sway = forms.ChoiceField(label=_("On their rolls"), required=False)
    lasts = forms.ChoiceField(label=_("It lasts"), required=False, initial="1")
    reply = Line(label=_("What happens (optional)"), required=False, max_length=500)

    def __init__(self, data: Any, stage: Stage, idea: Attempt | None, target: str = "") -> None:
        super().__init__(data, initial={"targets": [target], "takes_action": True})
        self.stage, self.idea, scene = stage, idea, stage.scene
        self.edges = conditions.on_offer([stage.ruleset])
        people = [each for each in stage.rules.actors(scene) if each in scene.people]
        bodies = sorted(stage.rules.bodies(scene), key=lambda uid: scene.actor(uid).side == PARTY)
        edges = [(key, words.plain(each.effect)) for key, each in self.edges.items()]
        rounds = [
            (str(n), ngettext("%(count)s round", "%(count)s rounds", n) % {"count": n})
            for n in ROUNDS
        ]
        ends = [
            (ROLL, _("their next roll")),
            (FIGHT, _("the rest of the fight")),
            (LIFTED, _("until you lift it")),
        ]
        self.set_choices("actor", [("", _("Nobody")), *self.by_name(people)])
        self.set_choices("check", [("", _("No roll")), *self.checks(people)])
        self.set_choices("targets", self.by_name(bodies))
        self.set_choices("edge", [("", _("no edge")), *edges])
        self.set_choices("sway", [("", _("no effect")), *edges])
        self.set_choices("lasts", rounds + ends)
        self.fields["damage"].help_text = words.plain(stage.rules.points)
        self.fields["condition"].widget.attrs["placeholder"] = _("Such as Blinded")
        self.fields["healing"].help_text = _("A number, or dice such as 1d6.")
        for name in ("what", "actor", "takes_action") if idea else ("verdict", "reply"):
            del self.fields[name]

    def by_name(self, uids: list[str]) -> list[tuple[str, str]]:
        return [(uid, words.name(self.stage.scene.actor(uid).name)) for uid in uids]

    def checks(self, people: list[str]) -> list[tuple[str, str]]:
        """With their chances, where it is known who will roll."""
        stage, actor = self.stage, self.idea.character.uid if self.idea else ""
        plain = stage.ruleset.checks_in(stage.scene.setting.world, stage.ruleset.sheet_type())
        if all(odds_of(each.expression) for each in plain):
            del self.fields["difficulty"]
        found = []
        for each in plain:
            label = words.plain(each.label)
            if actor in people:
                own = rulings.called_for(
                    stage, rulings.opened(stage), actor, Ruling(check=each.key)
                )
                label = f"{label} {percent(odds_of(own.expression))}".strip()
            found.append((each.key, label))
        return found

    def hidden_by_answers(self) -> list[str]:
        """The fields that the style sheet hides, given the other answers."""
        given = self.cleaned_data
        if given.get("verdict", rulings.WORKS) != rulings.WORKS:
            return [name for name in self.fields if name not in ("verdict", "reply")]
        return ["edge", "difficulty"] if given.get("check") == "" else []

    def clean(self) -> None:
        given = self.cleaned_data
        # What is out of sight neither stops the ruling nor counts in it.
        for name in self.hidden_by_answers():
            self.errors.pop(name, None)
            given[name] = ""
        if self.errors or given.get("verdict", rulings.WORKS) != rulings.WORKS:
            return
        does = given["damage"] or given["healing"] or given["condition"]
        faults = {
            "targets": (does and not given["targets"], _("Pick whom it affects.")),
            "damage": (given["targets"] and not does, _("Give damage, healing or a condition.")),
            "condition": (given["sway"] and not given["condition"], _("Name the condition.")),
            "sway": (
                given["condition"] and given["lasts"] == ROLL and not given["sway"],
                _("Say what it does to that roll."),
            ),
            "actor": (given["check"] and not (self.idea or given["actor"]), _("Pick who rolls.")),
            "difficulty": (
                given["check"] and "difficulty" in given and not given["difficulty"],
                _("Give the number to reach."),
            ),
            "what": (
                not self.idea and not given["what"] and (given["actor"] or not does),
                _("Say what happens."),
            ),
        }
        for name, (faulty, message) in faults.items():
            if faulty:
                self.add_error(name, message)

    def terms(self) -> dict[str, Any]:
        """For `rulings.rule`."""
        given = self.cleaned_data
        sway, edge = (self.edges.get(given[name], Condition()) for name in ("sway", "edge"))
        lasts, condition = given["lasts"] or FIGHT, None
        if given["condition"]:
            fight = "" if lasts == LIFTED else self.stage.combat.uid
            condition = Condition(
                given["condition"], sway.edge, sway.modifier, lasts == ROLL, fight
            )
        rounds = int(lasts) if condition and lasts.isdecimal() else 0
        effect = Effect(
            tuple(given["targets"]), given["damage"], given["healing"], condition, rounds
        )
        difficulty, takes_action = given.get("difficulty") or 0, given.get("takes_action", True)
        ruling = Ruling(effect, given["check"], edge.edge, edge.modifier, difficulty, takes_action)
        said = {
            name: given[name] for name in ("what", "actor", "verdict", "reply") if name in given
        }
        return said | {"ruling": ruling, "tried": self.idea.uid if self.idea else ""}
