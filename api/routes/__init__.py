"""The API: a thin layer over what the pages read, and over the services that they call."""

import time
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from api import errors
from api.calls import Bearer
from api.routes import actions, campaigns, designs, entries, fights, sheets, story, trade
from campaigns import words
from campaigns.limits import TOO_FAST
from rules.core.text import Refusal

PLAIN = {
    AuthenticationError: "unauthenticated",
    PermissionDenied: "forbidden",
    Http404: "not-found",
    HttpError: "unreadable",
    RequestDataTooBig: "unreadable",
    TooManyFieldsSent: "unreadable",
}


class Strict(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # The standard library lets through half a surrogate pair, which no database stores.
        return msgspec.json.decode(request.body)


api = NinjaAPI(
    title="Starhold's API",
    version="1",
    description="It shows and does what the token's owner can on the pages, and no more.",
    auth=Bearer(),
    parser=Strict(),
    docs_url=None,
    openapi_url=None,
)


def plainly(request: HttpRequest, error: Any) -> HttpResponse:
    code = next(code for kind, code in PLAIN.items() if isinstance(error, kind))
    challenge = {"WWW-Authenticate": "Bearer"} if code == "unauthenticated" else None
    return errors.reply(code, headers=challenge)


@api.exception_handler(errors.Failed)
def failed(request: HttpRequest, error: errors.Failed) -> HttpResponse:
    return errors.reply(*error.args)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    # A body's place begins with the name of the view's argument.
    place = first["loc"][2 if first["loc"][0] == "body" else 1 :]
    return errors.reply("bad-input", f"{first['msg']}.", ".".join(map(str, place)))


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    code = refusal.code if refusal.code in errors.CODES else "refused"
    # Requests are counted afresh each minute.
    wait = {"Retry-After": str(60 - int(time.time()) % 60)} if code == TOO_FAST else None
    return errors.reply(code, words.plain(refusal.reason), refusal.field, wait)


for kind in PLAIN:
    api.add_exception_handler(kind, plainly)
for module in (campaigns, actions, sheets, fights, trade, entries, story, designs):
    api.add_router("", module.routes)

urlpatterns = api.urls[0]
