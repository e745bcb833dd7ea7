"""What goes wrong, under codes that stay the same whatever the wording."""

from django.http import JsonResponse

# Each code's status and meaning.
CODES = {
    "unreadable": (400, "The body is not JSON, or is too large."),
    "unauthenticated": (401, "Send a valid token, as Authorization: Bearer TOKEN."),
    "forbidden": (403, "That is not yours to do."),
    "read-only": (403, "This token can only read."),
    "not-found": (404, "There is no such thing, or none that you may know of."),
    "wrong-method": (405, "This address does not take that method."),
    "refused": (409, "The game does not allow that now."),
    "barred": (409, "The action is listed, with the reason why it cannot be taken."),
    "not-offered": (409, "That action is no longer open on those terms. List the actions again."),
    "crossed": (409, "Someone else has changed the same lines. Read the entry again."),
    "bad-input": (422, "A value is missing or wrong."),
    "too-fast": (429, "Wait for as many seconds as Retry-After says."),
}


class Failed(Exception):
    def __init__(self, code: str, message: str = "", field: str = "") -> None:
        super().__init__(code, message, field)


def reply(
    code: str, message: str = "", field: str = "", headers: dict[str, str] | None = None
) -> JsonResponse:
    status, meaning = CODES[code]
    said = {"code": code, "message": message or meaning, "field": field or None}
    return JsonResponse(said, status=status, headers=headers)
