import io
import re
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import characters, pictures
from campaigns.models import Character
from rules.core.text import Refusal
from tests.support.table import together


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
        pytest.param(b"", "empty", id="empty"),
        pytest.param(drawn((1, 200_000), mode="1"), "20,000 pixels", id="thin"),
    ],
)
def test_a_bad_file_is_refused_in_the_form(table, ada, data, reason):
    answer = upload(table, ada, data)
    assert (answer.status_code, reason in answer.text, picture_of(table, ada)) == (422, True, "")


def test_sixty_megabytes_is_the_limit(table, ada):
    most = drawn(kind="JPEG").ljust(60 * 2**20, b"\0")
    assert "at most 60 MB" in upload(table, ada, most + b"\0").text
    assert upload(table, ada, most).status_code == 204


def test_pictures_take_turns_and_a_crowd_of_them_is_sent_away(db, monkeypatch):
    inside, most, crowded = [], [], threading.Event()

    def redrawn(upload, side):
        inside.append(upload)
        assert crowded.wait(30)
        most.append(len(inside))
        inside.pop()

    def send():
        try:
            pictures.shrunk(io.BytesIO(), 1)
        except Refusal:
            crowded.set()

    monkeypatch.setattr(pictures.redrawing, "redrawn", redrawn)
    together(*[send] * 5)
    assert most == [1] * 4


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


def face_of(table, uid):
    return table.get(Character, uid).face


def test_a_drawn_face_outlasts_a_new_name_and_gives_way_to_a_portrait(table, ada):
    face = face_of(table, ada)
    assert face.startswith("/art/faces/friend/")
    characters.edit(table.by(), ada, {}, name="Ida")
    assert face in table.page("okoro", "crew")
    pictures.change(table.by("iria"), ada, drawn())
    assert face_of(table, ada) == table.url("picture", picture_of(table, ada))


def test_a_face_that_is_picked_replaces_the_portrait_until_an_undo(table, ada):
    pictures.change(table.by("iria"), ada, drawn())
    portrait = face_of(table, ada)
    offered = re.findall(r'name="look" value="(\w+)"', table.page("iria", "change_picture", ada))
    assert table.post("iria", "change_picture", ada, look="../../").status_code == 422
    assert table.post("iria", "change_picture", ada, look=offered[-1]).status_code == 204
    assert f"/art/faces/friend/{offered[-1]}.svg" in table.page("okoro", "crew")
    assert "iria gives Ada a new picture" in table.text("okoro", "chronicle")
    table.undo()
    assert face_of(table, ada) == portrait
