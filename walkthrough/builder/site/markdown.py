"""The little that the site and the notebooks need to know about a page's Markdown."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

FENCE = r"^ *```(?P<language>\w*)\n(?P<body>(?s:.*?))^ *```$"
LINK = (
    r"(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\](?:\([^()]*\))?)*)\]"
    r'\((?P<target>[^)\s]+)(?:\s+"(?P<title>[^"]*)")?\)'
)
LINK_OR_CODE = re.compile(f"{FENCE}|`[^`\n]*`|{LINK}", re.MULTILINE)


class Link(NamedTuple):
    """A link or a picture whose target is a file of the repository."""

    is_image: bool
    text: str
    path: str  # as written, without the anchor
    anchor: str
    title: str
    file: Path


def with_links_replaced(page: Path, replace: Callable[[Link], str | None]) -> str:
    """A page's text, with each relative link that is not inside code replaced, or left if None."""

    def one(match: re.Match[str]) -> str:
        if not match["target"] or re.match(r"\w+:", match["target"]):
            return match[0]
        path, _, anchor = match["target"].partition("#")
        file = (page.parent / unquote(path)).resolve() if path else page
        text = LINK_OR_CODE.sub(one, match["text"])  # a picture may be a link's text
        link = Link(bool(match["image"]), text, path, anchor, match["title"] or "", file)
        return replace(link) or match[0]

    return LINK_OR_CODE.sub(one, page.read_text("utf-8"))
