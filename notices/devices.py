"""Turning push on and off for a device."""

from base64 import urlsafe_b64decode
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views import signed_in
from campaigns.web.forms.base import Form, Line
from notices import push
from notices.models import Device

MOST_DEVICES = 20
# The session's key for the endpoint of the device that it is on.
THIS_DEVICE = "device"


def decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


class DeviceForm(Form):
    endpoint = Line(max_length=2000)
    key = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?$")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}={0,2}$")
    name = Line(max_length=60)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push.allowed(endpoint):
            raise forms.ValidationError(
                _("This site does not know your browser's push service. Its admin can allow it.")
            )
        return endpoint

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), decoded(key))
        except ValueError:
            raise forms.ValidationError(_("Your browser sent a key that cannot be used.")) from None
        return key


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form, user = DeviceForm(request.POST), signed_in(request)
    if not form.is_valid():
        said = " ".join(str(each) for errors in form.errors.values() for each in errors)
        return HttpResponse(said, "text/plain; charset=utf-8", status=422)
    values = form.cleaned_data
    Device.objects.update_or_create(endpoint=values["endpoint"], defaults=values | {"user": user})
    oldest = Device.objects.filter(user=user).order_by("-pk")[MOST_DEVICES:]
    Device.objects.filter(pk__in=[each.pk for each in oldest]).delete()
    request.session[THIS_DEVICE] = values["endpoint"]
    return HttpResponse(status=204)


@require_POST
def remove(request: HttpRequest, number: int) -> HttpResponse:
    Device.objects.filter(user=signed_in(request), pk=number).delete()
    return redirect(reverse("notices") + "#push")


def forget(request: HttpRequest, **details: Any) -> None:
    """Whoever next uses this device is not told of the games of the one who signs out."""
    if endpoint := request.session.get(THIS_DEVICE):
        Device.objects.filter(endpoint=endpoint).delete()


def forget_the_others(request: HttpRequest, user: User, **details: Any) -> None:
    """A new password signs them out."""
    Device.objects.filter(user=user).exclude(endpoint=request.session.get(THIS_DEVICE, "")).delete()
