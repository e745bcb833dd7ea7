"""The manual's pages, served by the site itself. The README's tables are its index."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import metadata
from itertools import pairwise

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    title: str
    group: str

    def __str__(self) -> str:
        return self.title


def readme() -> str:
    """A wheel has it only as its description, which in a checkout can be out of date."""
    file = settings.SITE_DIR / "README.md"
    return file.read_text("utf-8") if file.exists() else metadata("starhold")["Description"]


@cache
def pages() -> dict[str, Page]:
    """By name, in the README's order."""
    return {
        name: Page(title, section.partition("\n")[0])
        for section in readme().split("\n### ")[1:]
        for title, name in re.findall(r"^\| \[(.+?)\]\(docs/([-\w]+)\.md\)", section, re.MULTILINE)
    }


@cache
def html(name: str) -> SafeString:
    tokens = markdown.parse((settings.SITE_DIR / "docs" / f"{name}.md").read_text("utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        # What scrolls must be within the keyboard's reach.
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")
        # The site's policy allows no inline style.
        token.attrs.pop("style", None)
    rendered = markdown.renderer.render(tokens, markdown.options, {})
    return SafeString(re.sub(r'href="([-\w]+)\.md', r'href="../\1/', rendered))
