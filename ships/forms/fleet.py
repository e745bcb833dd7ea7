from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.columns import as_json
from campaigns import words
from campaigns.access import MemberRequest
from campaigns.log.write import MOST_CREDITS
from campaigns.models import Character
from campaigns.web.forms.base import Form, Line, Whole
from rules.core.scene import ABOARD
from ships import cargo, fleet
from ships.models import Ship


def secret_field() -> forms.Field:
    return forms.BooleanField(
        label=_("Secret"), help_text=_("The players do not know of it."), required=False
    )


class OrderForm(Form):
    name = Line(label=_("The ship's name"), max_length=80)


class BuyForm(OrderForm):
    free = forms.BooleanField(
        label=_("Grant it free of charge"),
        help_text=_("A secret ship is always free, since the ledger would give it away."),
        required=False,
    )
    secret = secret_field()


class DeclineForm(Form):
    reason = Line(label=_("Why (optional)"), required=False, max_length=200)


class ShipForm(OrderForm):
    secret = secret_field()

    def __init__(self, request: MemberRequest, data: Any, ship: Ship) -> None:
        super().__init__(data)
        if not request.member.is_gm:
            del self.fields["secret"]
        self.initial = {name: getattr(ship, name) for name in self.fields}
        self.track_changes()


class PartingForm(Form):
    """For a ship that leaves the fleet: where its cargo goes, and a warning of what cannot stay."""

    hold = forms.ChoiceField(label=_("The cargo goes to"), required=False)

    def __init__(self, request: MemberRequest, data: Any, ship: Ship) -> None:
        super().__init__(data)
        items = ", ".join(
            f"{words.number(each.quantity)} × {words.name(each.name)}"
            for each in sorted(ship.inventory.values(), key=lambda item: words.in_order(item.name))
        )
        holds = [(uid, words.name(each.name)) for uid, each in cargo.holds(request, ship).items()]
        lost = [words.plain(text) for warning in fleet.PARTING if (text := warning(ship))]
        if items and holds:
            self.set_choices("hold", [*holds, (cargo.LEFT_ABOARD, _("Nobody: it is lost"))])
            self.fields["hold"].help_text = items
        else:
            del self.fields["hold"]
        if items and not holds:
            lost.append(
                _("Nobody can take the cargo, so it is lost: %(items)s.") % {"items": items}
            )
        if ship.notes:
            lost.append(str(_("The ship's notes go with it.")))
        self.warning = " ".join(lost)


class SaleForm(PartingForm):
    price = Whole(
        label=_("Another price"),
        help_text=_("Leave it empty to take the yard's offer."),
        required=False,
        min_value=0,
        max_value=MOST_CREDITS,
    )

    def __init__(self, request: MemberRequest, data: Any, ship: Ship) -> None:
        super().__init__(request, data, ship)
        if not request.member.is_gm:
            del self.fields["price"]


class OwnerForm(Form):
    owner = forms.ChoiceField(label=_("To"), required=False)

    def __init__(self, request: MemberRequest, data: Any, ship: Ship) -> None:
        super().__init__(data, initial={"owner": ship.owner.uid if ship.owner else ""})
        party = Character.standing(request.campaign).filter(party=True)
        seen = [
            (each.uid, each.name)
            for each in party
            if each.active and each.visible_to(request.member)
        ]
        self.set_choices("owner", [("", _("The party")), *seen])


class OverrideForm(Form):
    def __init__(self, data: Any, ship: Ship) -> None:
        super().__init__(data)
        self.add_group("hull", str(_("Now")), ship.rules.hull_fields, as_json(ship.vessel().hull))
        built = ship.rules.as_read(ship.design).stats
        self.add_group("design", str(_("As built")), ship.rules.refit_fields, built)
        self.track_changes()


class PostForm(Form):
    character = forms.ChoiceField(
        label=_("Who"), error_messages={"required": _("Make or claim a character first.")}
    )
    post = forms.ChoiceField(label=_("Post"), required=False)

    def __init__(self, request: MemberRequest, data: Any, ship: Ship) -> None:
        super().__init__(data, initial={"post": request.http.GET.get("post", ABOARD)})
        everyone = Character.standing(request.campaign).filter(party=True).order_by("status", "pk")
        theirs = [each for each in everyone if each.editable_by(request.member)]
        if not request.member.is_gm:
            theirs.sort(key=lambda each: (not each.active, bool(fleet.kept_off(ship, each))))
        own = [(each.uid, each.name) for each in theirs]
        posts = [(key, words.plain(post.label)) for key, post in fleet.posts(ship).items()]
        self.set_choices("character", own)
        self.set_choices("post", [*posts, ("", _("Off the ship"))])
