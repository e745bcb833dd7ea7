import io
from functools import wraps
from pathlib import PurePath
from typing import ParamSpec
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import FileResponse, HttpRequest, HttpResponse

from accounts.views import View
from campaigns import words
from campaigns.web.problems import problem
from rules.core.text import Refusal

P = ParamSpec("P")


def refusing(view: View[P]) -> View[P]:
    """Outside a campaign, it shows a refusal as `member_view` does inside one."""

    @wraps(view)
    def shown(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return problem(request, words.plain(refusal.reason), 409)

    return shown


def download(data: bytes, name: str) -> FileResponse:
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)


def download_parts(parts: list[bytes], name: str) -> FileResponse:
    """Several come as one ZIP."""
    if len(parts) == 1:
        return download(parts[0], name)
    whole, file = PurePath(name), io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number, data in enumerate(parts, 1):
            archive.writestr(f"{whole.stem}-{number}{whole.suffix}", data)
    return download(file.getvalue(), f"{whole.stem}.zip")
