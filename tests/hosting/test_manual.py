import re
from pathlib import Path

import pytest
from django.utils.text import slugify

from hosting import manual
from tests.support.table import text_of

ROOT = Path(__file__).parents[2]
DOCS = sorted((ROOT / "docs").glob("*.md"))


def test_the_readme_lists_every_page_under_its_title():
    titles = {each.stem: each.read_text("utf-8").partition("\n")[0] for each in DOCS}
    assert {name: f"# {page.title}" for name, page in manual.pages().items()} == titles


@pytest.mark.django_db
def test_the_index_groups_the_pages_by_reader(client):
    index = client.get("/manual/dice/").text.partition("</article>")[2].partition("</nav>")[0]
    groups = [text_of(each).strip() for each in index.split('<h3 lang="en">')[1:]]
    starts = (
        "For players Playing On your phone",
        "For GMs Running a campaign",
        "For hosts Hosting",
        "For developers Architecture",
    )
    for group, start in zip(groups, starts, strict=True):
        assert group.startswith(start)
    assert re.findall(r'href="/manual/([-\w]+)/"', index) == list(manual.pages())
    assert re.findall(r'href="([^"]+)" aria-current', index) == ["/manual/dice/"]


@pytest.mark.django_db
def test_a_page_that_is_not_listed_is_not_found(client):
    assert client.get("/manual/images/").status_code == 404


def dead_links(source):
    tokens = manual.markdown.parse(source.read_text("utf-8"))
    for span in (each for token in tokens for each in token.children or ()):
        link = span.attrs.get("href") or span.attrs.get("src")
        if link and "://" not in link:
            path, _, anchor = link.partition("#")
            target = source.parent / path if path else source
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                yield f"{source.name}: {link}"


def anchors_in(page):
    return map(slugify, re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE))


def test_every_link_leads_to_a_file_and_a_heading():
    sources = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]
    assert [link for each in sources for link in dead_links(each)] == []
