"""Who calls, and their way onto the pages' forms and write path."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Annotated, Any, TypeVar

import msgspec
from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404, HttpRequest, QueryDict
from django.utils import timezone, translation
from ninja import Header, Router
from ninja.security import HttpBearer

from accounts.views import signed_in
from accounts.zones import zone_names
from api.errors import CODES, Failed
from api.models import Token, digest_of
from api.shapes import Done, Error, told
from campaigns import access, limits
from campaigns.live.screens import PanelContext, Subject
from campaigns.log.write import WriteRequest
from campaigns.models import Entry
from campaigns.secrecy import secrets_of
from campaigns.web.confirming import digest
from campaigns.web.forms.base import Whole
from rules.core.viewer import Viewer

F = TypeVar("F", bound=forms.Form)
S = TypeVar("S", bound=Subject)
# A token's last use is noted no more exactly, which spares most requests a write.
LATELY = timedelta(minutes=10)
Key = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        max_length=200,
        description="The same request with the same key acts once, however often it is sent.",
    ),
]


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        held = Token.objects.filter(digest=digest_of(token), user__is_active=True)
        if not (found := held.select_related("user").first()):
            return None
        request.user = user = found.user
        if user.language:
            translation.activate(user.language)
        timezone.activate(user.time_zone if user.time_zone in zone_names() else "UTC")
        limits.check_pace(user.pk, "api")
        if not found.used or found.used < timezone.now() - LATELY:
            held.update(used=timezone.now())
        if request.method != "GET":
            if found.read_only:
                raise Failed("read-only")
            limits.check_pace(user.pk, "changes")
        return found


def token_of(request: Any) -> Token:
    token: Token = request.auth
    return token


class Routes(Router):
    """Any of them may answer with any error."""

    def add_api_operation(self, *args: Any, response: Any = None, **terms: Any) -> None:
        failures = frozenset(status for status, _meaning in CODES.values())
        super().add_api_operation(*args, response={200: response, failures: Error}, **terms)


@dataclass(frozen=True)
class Call(access.MemberRequest):
    given_key: str = ""

    @classmethod
    def to(cls, request: HttpRequest, slug: str, key: str = "") -> "Call":
        seat = access.seat_of(request, slug)
        if token_of(request).campaign_id not in (None, seat.campaign_id):
            raise Http404
        return cls(request, seat.campaign, seat, seat, key or secrets.token_hex())

    @cached_property
    def key(self) -> str:
        # As on the pages, a corrected request that reuses its key is a new one.
        body = msgspec.json.encode(msgspec.json.decode(self.http.body or b"{}"), order="sorted")
        return digest((self.http.path, body, self.given_key)) + "-api"

    @property
    def write(self) -> WriteRequest:
        return WriteRequest(self.campaign.pk, self.member.pk, self.key)

    @property
    def viewer(self) -> Viewer:
        return secrets_of(self.campaign).viewer(self.member)

    @property
    def account(self) -> int:
        return signed_in(self.http).pk

    def panel(self, subject: S) -> PanelContext[S]:
        return PanelContext(self.campaign, subject, self.viewer, self.member)

    def once(self, act: Callable[[], object]) -> Done:
        """A retry gets the first answer, though what it asks may no longer be possible."""
        if not self.repeated:
            act()
        after = Call.to(self.http, self.campaign.slug)
        entry = Entry.of(self.campaign).filter(key=f"{self.member.uid}:{self.key}").first()
        if not entry:
            return Done(id=None, log=None)
        return Done(id=entry.result or None, log=told(entry, after.viewer))


def check_kind(bound: forms.BoundField, value: object) -> None:
    """A form would take 0 for a tick, and −2 for two fewer."""
    field = bound.field
    if isinstance(field, forms.BooleanField) != isinstance(value, bool):
        kind = "It is not a flag." if isinstance(value, bool) else "It must be true or false."
        raise Failed("bad-input", kind, bound.name)
    if isinstance(field, Whole) and isinstance(value, int) and field.adjusts(value):
        raise Failed("bad-input", f"It must be at least {field.min_value}.", bound.name)


def filled_in(make: Callable[[Any], F], given: Mapping[str, Any]) -> F:
    """A page's form, sent as a browser would with these fields changed."""
    blank, data = make(None), QueryDict(mutable=True)
    for name in given.keys() - blank.fields.keys():
        raise Failed("bad-input", "You cannot set that here.", name)
    for bound in blank:
        shown, field = bound.value(), bound.field
        if bound.name in given:
            check_kind(bound, given[bound.name])
        if shown is None and isinstance(field, forms.ChoiceField) and field.required:
            shown = next(iter(dict(field.widget.choices)), None)
        for name, value in (
            (bound.html_name, given.get(bound.name, shown)),
            (bound.html_initial_name, shown),
        ):
            values = value if isinstance(value, list) else [value]
            data.setlist(name, [str(each) for each in values if each is not None])
    form = make(data)
    for name, errors in form.errors.items():
        raise Failed("bad-input", " ".join(map(str, errors)), name * (name != NON_FIELD_ERRORS))
    return form
