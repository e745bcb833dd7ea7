from typing import Any

from django.http import HttpRequest

from accounts.models import User
from notices.models import Notice


def unread(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}
    return {"unread": lambda: len(Notice.of(user).filter(read=False).values("pk")[:10])}
