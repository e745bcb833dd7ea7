import io
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import characters, pictures
from campaigns.models import Character


def drawn(size=(40, 30), kind="PNG", mode="RGB", **saving):
    output = io.BytesIO()
    Image.new(mode, size).save(output, kind, **saving)
    return output.getvalue()


@pytest.fixture
def ada(table):
    return table.character("iria", "Ada")


def upload(table, uid, data, who="iria"):
    return table.post(who, "change_picture", uid, picture=SimpleUploadedFile("me.png", data))


def fetch(table, who, picture):
    return table.client(who).get(table.url("picture", picture))


def picture_of(table, uid):
    return table.get(Character, uid).picture


def test_a_photograph_is_turned_upright_shrunk_and_stripped_of_its_details(table, ada):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    assert upload(table, ada, drawn((2048, 1024), "JPEG", exif=exif)).status_code == 204
    picture = picture_of(table, ada)
    assert table.url("picture", picture) in table.page("okoro", "crew")
    served = fetch(table, "okoro", picture)
    image = Image.open(io.BytesIO(served.content))
    assert (served["Content-Type"], image.format, image.size) == ("image/webp", "WEBP", (256, 512))
    assert b"Taken at home" not in served.content


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole", id="svg"),
        pytest.param(drawn(kind="BMP"), "not a whole", id="bmp"),
        pytest.param(drawn((900, 900))[:200], "not a whole", id="cut short"),
        pytest.param(b"", "empty", id="empty"),
        pytest.param(drawn((8000, 7000), mode="1"), "at most 25 megapixels", id="vast"),
        pytest.param(drawn((1, 200_000), mode="1"), "20,000 pixels", id="thin"),
        pytest.param(drawn((4000, 3500), "WEBP", method=0), "at most 13 megapixels", id="webp"),
        pytest.param(
            drawn(kind="JPEG", progressive=True) + b"\xff\xda" * 500, "not a whole", id="scans"
        ),
    ],
)
def test_a_bad_file_is_refused_in_the_form(table, ada, data, reason):
    answer = upload(table, ada, data)
    assert (answer.status_code, reason in answer.text, picture_of(table, ada)) == (422, True, "")


def test_a_phones_photograph_is_accepted(table, ada):
    assert upload(table, ada, drawn((5712, 4284), "JPEG")).status_code == 204


def test_six_vast_pictures_at_once_take_the_memory_of_one(tmp_path):
    (tmp_path / "blank.png").write_bytes(drawn((5000, 5000), mode="RGBA"))
    script = f"""
import django, re
django.setup()
from concurrent.futures import ThreadPoolExecutor
from campaigns import pictures
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
files = [open("{tmp_path}/blank.png", "rb") for _copy in range(6)]
with ThreadPoolExecutor(6) as threads:
    tries = [threads.submit(pictures.shrunk, each, 1) for each in files]
assert any(not each.exception() for each in tries)
print((peak() - before) // 1024)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    # One is 100 MB once it is decoded.
    assert int(ran.stdout) < 200


def test_five_megabytes_is_the_limit(table, ada):
    most = drawn().ljust(5 * 2**20, b"\0")
    assert "at most 5 MB" in upload(table, ada, most + b"\0").text
    assert upload(table, ada, most).status_code == 204


def test_only_its_player_and_the_gm_change_a_portrait(table, ada):
    answers = [upload(table, ada, drawn(), who).status_code for who in ("outsider", "okoro", "gm")]
    assert answers == [404, 403, 204]


def test_a_portrait_is_as_secret_as_its_character(table, ada):
    pictures.change(table.by("iria"), ada, drawn())
    characters.edit(table.by(), ada, {}, secret=True)
    picture = picture_of(table, ada)
    answers = [
        fetch(table, who, picture).status_code for who in ("gm", "iria", "okoro", "outsider")
    ]
    assert answers == [200, 200, 404, 404]


def test_a_removed_portrait_is_gone_until_undo_brings_it_back(table, ada):
    upload(table, ada, drawn())
    picture = picture_of(table, ada)
    table.post("iria", "change_picture", ada, remove="on")
    assert fetch(table, "iria", picture).status_code == 404
    table.undo()
    assert fetch(table, "iria", picture).status_code == 200
