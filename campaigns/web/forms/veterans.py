import hashlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns import belongings, veterans, words, worlds
from campaigns.access import MemberRequest
from campaigns.web.forms.base import Listing
from campaigns.web.forms.belongings import known_names
from campaigns.web.forms.sheets import CharacterForm
from rules.core.text import Term
from rules.core.text import _ as passing
from rules.engine.fields import Flag, defaults
from rules.engine.ruleset import AnyRuleset
from rules.files.folding import bare

MOST_NEW = 20
PLAIN = Flag("plain", passing("Only a line on the sheet, with no figures"))


class VeteranForm(CharacterForm):
    """A name that the library lacks brings the form back, with that thing's own fields added."""

    def __init__(self, request: MemberRequest, data: Any) -> None:
        super().__init__(request, data and data.copy())
        self.fields["carried"] = Listing(known_names(self.campaign), label=_("Belongings"))
        self.groups["belongings"] = (_("Belongings"), ["carried"])
        # By their groups' keys.
        self.new: dict[str, veterans.Addition] = {}
        self.unseen: list[str] = []
        for ruleset, pack, name, optional in self.lacking() if data else ():
            self.add_new(ruleset, pack, name, optional)

    def add_section(self, ruleset: AnyRuleset, world: Any) -> None:
        self.add_group(ruleset.id, ruleset.name, veterans.fields_for(ruleset), {})
        for each in ruleset.careers.veteran_lists(world):
            known = sorted({words.plain(Term(name)) for name in each.known}, key=words.in_order)
            name, label = f"{ruleset.id}-{each.key}", words.plain(each.label)
            self.fields[name] = Listing(known, label=label, help_text=_("One to a line."))
            self.groups[ruleset.id][1].append(name)

    def typed(self, field: str) -> list[str]:
        try:
            return [name for name, _count in self.fields[field].clean(self.data.get(field, ""))]
        except forms.ValidationError:
            return []

    def lacking(self) -> Iterator[tuple[AnyRuleset, str, str, bool]]:
        """Each name's ruleset and pack, and whether it could do without them."""
        for ruleset in (each for each in self.campaign.rules if each.id not in self.left_out):
            known = veterans.stored_names(self.campaign, ruleset)
            for each in ruleset.careers.veteran_lists(worlds.world_of(self.campaign, ruleset)):
                for name in self.typed(f"{ruleset.id}-{each.key}") if each.pack else ():
                    if bare(name) and bare(name) not in known[each.pack]:
                        yield ruleset, each.pack, name, False
            for name in self.typed("carried") if ruleset.kit.pack else ():
                if bare(name) and bare(name) not in belongings.catalogue(self.campaign):
                    yield ruleset, ruleset.kit.pack, name, True

    def add_new(self, ruleset: AnyRuleset, key: str, name: str, optional: bool) -> None:
        # By its name, so that what was filled in survives a change to the lists.
        group = "new" + hashlib.sha256(f"{ruleset.id} {key} {bare(name)}".encode()).hexdigest()[:8]
        if group in self.new:
            return
        self.new[group] = veterans.Addition(ruleset.id, key, {"name": name})
        if len(self.new) > MOST_NEW:
            return
        pack = veterans.pack_of(self.campaign, ruleset, key)
        asked = [*[PLAIN] * optional, *(each for each in pack.fields if each.key != "name")]
        title = _("New in %(kind)s: %(name)s") % {"kind": words.plain(pack.title), "name": name}
        self.add_group(group, title, asked, {})
        self.fields[seen := f"{group}-seen"] = forms.CharField(widget=forms.HiddenInput)
        if seen not in self.data:
            self.unseen.append(name)
            first = {f"{group}-{k}": str(v) for k, v in defaults(asked).items() if v is not False}
            self.data.update(first | {seen: "1"})  # type: ignore[attr-defined]

    def clean(self) -> None:
        super().clean()
        if len(self.new) > MOST_NEW:
            said = _("That is over %(most)s new things at once. Add some to the library first.")
            raise forms.ValidationError(said % {"most": MOST_NEW})
        if self.unseen:
            said = _("The library lacks: %(names)s. Give each its figures below, or mend the name.")
            raise forms.ValidationError(said % {"names": ", ".join(self.unseen)})

    @property
    def additions(self) -> list[veterans.Addition]:
        given = self.group_values()
        return [
            each._replace(values=given[group] | each.values)
            for group, each in self.new.items()
            if not given[group].get(PLAIN.key)
        ]
