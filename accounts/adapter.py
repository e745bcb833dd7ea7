from collections.abc import Callable
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from accounts import links
from accounts.models import LONGEST_ADDRESS, AccessLink, User

# The session's key for the admin's invitation that a visitor has opened.
GM_INVITATION = "gm-invitation"
# Each says whether this visitor has been invited. Higher apps add theirs.
INVITED: list[Callable[[HttpRequest], bool]] = []


class Adapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        as_gm = links.is_valid(AccessLink.Purpose.GM, request.session.get(GM_INVITATION, ""))
        return settings.OPEN_SIGNUP or as_gm or any(invited(request) for invited in INVITED)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(LONGEST_ADDRESS)(email)
        return email

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Failures count against one password, whatever host name the site was asked for by."""
        name = credentials.get("username", "")
        passwords = User.objects.filter(username__iexact=name).values_list("password", flat=True)
        return passwords.first() or name.lower()

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        template = args[0] if args else kwargs.get("message_template", "")
        # The page that follows says that well enough.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, *args, **kwargs)
