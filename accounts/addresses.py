"""An address is only a claim until its owner confirms it. Any number of accounts may claim one."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import letters
from accounts.models import Letter, User


def change(request: HttpRequest, user: User, address: str) -> None:
    """The confirmed address serves until another is confirmed, or the field is emptied."""
    if not address:
        user.email = ""
    user.unconfirmed_email = "" if address == user.email.lower() else address
    user.save(update_fields=["email", "unconfirmed_email"])
    ask_to_confirm(request, user)


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    if not user.unconfirmed_email:
        return
    if not ratelimit.consume(request, action="manage_email", user=user):
        messages.error(request, _("You have asked for too many links. Try again tomorrow."))
        return
    letters.queue(request, Letter.Kind.CONFIRM, user.unconfirmed_email)
    if settings.EMAIL_URL:
        wording = _("A link is on its way to %(address)s. Open it to confirm the address.")
        messages.info(request, wording % {"address": user.unconfirmed_email})


def confirm(user: User, address: str) -> None:
    claiming = User.objects.filter(pk=user.pk, unconfirmed_email=address)
    claiming.update(email=address, unconfirmed_email="")
