"""Drawn faces and skies, and the colours that a campaign can take."""

import re
from datetime import UTC, datetime
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from PIL import ImageColor

from campaigns import words
from campaigns.art import addresses, faces
from campaigns.models.campaign import Accent
from ships import silhouette

CSS = (Path(__file__).parents[2] / "static/css/base.css").read_text()
SEEDS = [addresses.seed_of(str(number)) for number in range(200)]


def test_drawings_are_kept_for_good_and_take_no_query(table, django_assert_num_queries):
    client = table.client("iria")
    skies = re.findall(r'url\("(/art/[^"]+)"\)', CSS)
    assert all(each.endswith(f"?{addresses.EDITION}") for each in skies)
    assert {addresses.backdrop(each) for each in Accent} < {*skies}
    covers = [addresses.cover(each, "abc123") for each in Accent]
    ship = reverse("silhouette", args=[next(iter(silhouette.files()))])
    for address in (*skies, *covers, addresses.face("abc123"), ship):
        with django_assert_num_queries(0):
            reply = client.get(address)
        assert ElementTree.fromstring(reply.content).tag.endswith("svg")
        assert reply["Cache-Control"] == "public, max-age=31536000, immutable"
        assert "Cookie" not in reply.get("Vary", "")
    assert client.get("/art/skies/plaid/stars.svg").status_code == 404


@pytest.mark.parametrize("hostile", [False, True])
def test_two_hundred_people_hardly_share_a_face(hostile):
    drawn = {faces.svg(faces.look_of(seed, hostile)) for seed in SEEDS}
    assert len(drawn) > 180
    assert all(len(ElementTree.fromstring(each)) > 8 and len(each) < 4000 for each in drawn)


def test_someone_who_changes_sides_keeps_their_features_and_not_their_colours():
    for seed in SEEDS:
        friend, foe = faces.look_of(seed, False), faces.look_of(seed, True)
        assert (friend.skin, friend.hair, friend.cut) == (foe.skin, foe.hair, foe.cut)
        assert foe.ground not in faces.FRIENDLY


def contrast(*colours):
    """As WCAG defines it."""

    def luminance(colour):
        parts = (each / 255 for each in ImageColor.getrgb(colour))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("accent", Accent.values)
def test_each_accent_can_be_read_in_both_themes(accent):
    pair = re.search(rf'"{accent}"\] {{ --bright: (#\w+); --deep: (#\w+);', CSS).groups()
    for ground in ("page", "panel", "raised", "on-accent"):
        themes = re.findall(rf"--{ground}: (#\w+);", CSS)
        assert all(contrast(*each) >= 4.5 for each in zip(pair, themes, strict=True))


def test_dates_have_their_year():
    moment = datetime(2031, 3, 4, 18, 30, tzinfo=UTC)
    assert (words.when(moment), words.day(moment)) == ("Tue 4 Mar 2031, 18:30", "4 Mar 2031")
