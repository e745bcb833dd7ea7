import io
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import FileResponse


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
