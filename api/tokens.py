"""The page on which someone makes and revokes their tokens."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views import signed_in
from api.models import Token
from campaigns.models import Member
from campaigns.web.forms.base import Form, Line
from campaigns.web.responses import attempt

# The session holds a new token until the next page, so that reloading makes no second one.
FRESH = "fresh-token"


class TokenForm(Form):
    name = Line(label=_("What it is for"), max_length=80)
    campaign = forms.ChoiceField(label=_("Campaign"), required=False)
    read_only = forms.BooleanField(label=_("It can only read"), required=False, initial=True)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        seats = Member.objects.filter(user=user, removed=None, campaign__deleted=None)
        self.campaigns = {e.campaign.slug: e.campaign for e in seats.select_related("campaign")}
        named = [(slug, each.name) for slug, each in self.campaigns.items()]
        self.set_choices("campaign", [*named, ("", _("All of mine"))])
        self.initial["campaign"] = next(iter(self.campaigns), "")

    def clean_campaign(self) -> Any:
        return self.campaigns.get(self.cleaned_data["campaign"])


def page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = TokenForm(request.POST if request.method == "POST" else None, user)
    made, secret = attempt(form, lambda: Token.make(user, **form.cleaned_data))
    if made:
        request.session[FRESH] = secret
        return redirect("tokens")
    tokens = Token.objects.filter(user=user).select_related("campaign").order_by("-pk")
    context = {"form": form, "tokens": tokens, "link": request.session.pop(FRESH, "")}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    Token.objects.filter(user=signed_in(request), pk=number).delete()
    return redirect("tokens")


def revoke_with_the_password(instance: User, **details: Any) -> None:
    """Whoever knew the old one may have made a token."""
    # Django holds a new password here while it saves it.
    if instance._password is not None:  # type: ignore[attr-defined]
        Token.objects.filter(user=instance).delete()
