"""Every relative link, picture and anchor in the Markdown files leads somewhere."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(page for folder in ("docs", "esercizi", "tests") for page in (ROOT / folder).rglob("*.md")),
]


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them."""
    titles = (text.content for tag, text in pairwise(tokens(page)) if tag.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline)):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = page.parent / unquote(address.path) if address.path else page
        anchor = unquote(address.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_every_link_resolves():
    assert [(page, link) for page in PAGES for link in broken_links(page)] == []


def test_a_missing_page_picture_or_anchor_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# Più `x`\n[a](a.md#più-x) [b](b.md) ![c](c.png) [d](#meno)", "utf-8")
    assert list(broken_links(page)) == ["b.md", "c.png", "#meno"]
