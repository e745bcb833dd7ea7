from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from campaigns.prepared import prepared
from notices.models import Notice


@prepared
def latest_unread(user: User) -> QuerySet[Notice, int]:
    return Notice.of(user).filter(read=False).values_list("pk", flat=True)[:10]


def unread(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}
    return {"unread": lambda: len(latest_unread(user))}
