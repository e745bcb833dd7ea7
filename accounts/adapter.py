import logging
from collections.abc import Callable
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import links
from accounts.models import AccessLink

logger = logging.getLogger(__name__)

# The session's key for the admin's invitation that a visitor has opened.
GM_INVITATION = "gm-invitation"
# Each says whether this visitor has been invited. Higher apps add theirs.
INVITED: list[Callable[[HttpRequest], bool]] = []


class Adapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        as_gm = links.is_valid(AccessLink.Purpose.GM, request.session.get(GM_INVITATION, ""))
        return settings.OPEN_SIGNUP or as_gm or any(invited(request) for invited in INVITED)

    def get_reset_password_from_key_url(self, key: str) -> str:
        url: str = super().get_reset_password_from_key_url(key)
        return links.absolute(context.request, url[url.index("/accounts/") :])

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, details)
        except OSError as error:
            logger.error("Mail could not be sent: %s", error)
            message = _("The mail could not be sent. Ask the admin for a reset link.")
            page = render(context.request, "problem.html", {"message": message}, status=503)
            raise ImmediateHttpResponse(page) from None

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        template = args[0] if args else kwargs.get("message_template", "")
        # The page that follows says that well enough.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, *args, **kwargs)
