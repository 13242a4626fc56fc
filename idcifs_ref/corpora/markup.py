"""The text that a person sees in a web page or a mail message."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import Message
from html.parser import HTMLParser
from itertools import islice
from typing import cast

from idcifs_ref.corpora.text_files import decode
from idcifs_ref.errors import InputError

UNSEEN = {"script", "style", "template", "noscript", "svg", "xml"}
INSIDE_WORDS = {"a", "b", "em", "font", "i", "mark", "small", "span", "strong", "u", "wbr"}


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hiding: list[str] = []  # the open tag that hides its content, and its like inside it

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        hidden = "hidden" in given or re.search(r"display:\s*none", given.get("style") or "")
        # Only tags that are always closed may hide, or the rest of the page would go too.
        hides = tag in UNSEEN or (hidden and tag in ("div", "span"))
        if tag in self._hiding or (hides and not self._hiding):
            self._hiding.append(tag)
        self.handle_data("" if tag in INSIDE_WORDS else " ")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._hiding:
            self._hiding.pop()
        self.handle_data("" if tag in INSIDE_WORDS else " ")

    def handle_data(self, data: str) -> None:
        if not self._hiding:
            self.parts.append(data)


def page_text(html: str, name: str) -> str:
    """A page's title and visible text.

    >>> page_text("<style>p {}</style><p><b>R</b>ockets<p>&amp; cars", "page")
    'Rockets & cars'
    """
    parser = _VisibleText()
    try:
        parser.feed(html + "\n")  # `close` would take quadratic time over tags that never end.
    except AssertionError as error:  # how html.parser gives up
        raise InputError(f"{name} is not HTML that can be read: {error}") from None
    return " ".join("".join(parser.parts).split())


def mail_text(data: bytes, name: str, encoding: str) -> str:
    """A message's subject and decoded body. `encoding` is for a body that names no known one."""
    try:
        message = message_from_bytes(data.removeprefix(BOM_UTF8), policy=policy.default)
        parts = [str(message.get("Subject", "")), *_bodies(message, name, encoding)]
    except InputError:
        raise
    except (LookupError, AttributeError, RecursionError, ValueError) as error:
        raise InputError(f"{name} is not mail that can be read: {error}") from None
    return "\n\n".join(parts).replace("\r\n", "\n").strip()


def _bodies(part: Message, name: str, encoding: str) -> Iterator[str]:
    """The texts that a mail program shows, in order. A picture may divide the body in two."""
    if part.get_content_disposition() == "attachment":
        return
    if part.is_multipart():
        shown = (
            text
            for inner in cast("list[Message]", part.get_payload())
            if not inner.get_filename()
            for text in _bodies(inner, name, encoding)
        )
        one_text = part.get_content_subtype() in ("alternative", "related")
        yield from islice(shown, 1 if one_text else None)
    # A multipart whose boundary never comes is one plain text.
    elif part.get_content_type().startswith(("text/plain", "text/html", "multipart/")):
        payload = cast("bytes", part.get_payload(decode=True))
        charset = part.get_content_charset("unnamed")
        try:  # Many programs say ASCII and send UTF-8, which includes it.
            text = payload.decode("utf-8" if charset == "us-ascii" else charset, "replace")
        except (LookupError, ValueError):
            text = decode(payload, name, encoding)
        if part.get_content_subtype() == "html":
            text = page_text(text, name)
        if text.strip():
            yield text
