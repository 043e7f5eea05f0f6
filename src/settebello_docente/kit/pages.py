"""Markdown as one file that opens with a double click, even from inside a zip."""

import base64
import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from settebello_docente.kit.templates import template

_PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def pictures_in(markdown: str) -> list[str]:
    """The local pictures that the text shows, as relative paths."""
    paths = (_local_path(image, "src") for image in _inline(_PARSER.parse(markdown), "image"))
    return [path for path in paths if _picture_type(path)]


def page_of(
    markdown: str, title: str, pictures: Mapping[str, bytes], pages: Mapping[str, str]
) -> bytes:
    return template("page.html", title=html.escape(title), body=html_of(markdown, pictures, pages))


def html_of(markdown: str, pictures: Mapping[str, bytes], pages: Mapping[str, str]) -> str:
    """`pages` tells what each linked Markdown file is called in the kit."""
    tokens = _PARSER.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            # GitHub's anchors, which the text's own links use.
            words = re.sub(r"[^\w\- ]", "", tokens[index + 1].content.lower())
            token.attrSet("id", words.replace(" ", "-"))
    for image in _inline(tokens, "image"):
        if (path := _local_path(image, "src")) in pictures and (kind := _picture_type(path)):
            image.attrSet("src", f"data:{kind};base64,{base64.b64encode(pictures[path]).decode()}")
    for link in _inline(tokens, "link_open"):
        if (path := _local_path(link, "href")) in pages:
            link.attrSet("href", str(link.attrs["href"]).replace(path, pages[path]))
        elif path:
            del link.attrs["href"]  # its target is not in the kit
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _inline(tokens: list[Token], kind: str) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or () if child.type == kind)


def _local_path(token: Token, attribute: str) -> str:
    address = urlsplit(str(token.attrs[attribute]))
    is_local = address.path and not (address.scheme or address.netloc)
    return posixpath.normpath(unquote(address.path)) if is_local else ""


def _picture_type(path: str) -> str | None:
    return _PICTURE_TYPES.get(posixpath.splitext(path)[1].lower())
