"""The text that a person sees in a web page or a mail message."""

import re
from codecs import BOM_UTF8
from email import message_from_bytes, policy
from html.parser import HTMLParser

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
        subject, body = message.get("Subject", ""), message.get_body(("plain", "html"))
    except (LookupError, AttributeError, RecursionError, ValueError) as error:
        raise InputError(f"{name} is not mail that can be read: {error}") from None
    if body is None or not isinstance(payload := body.get_payload(decode=True), bytes):
        return str(subject)
    try:
        text = payload.decode(body.get_content_charset("unnamed"), "replace")
    except (LookupError, ValueError):
        text = decode(payload, name, encoding)
    if body.get_content_subtype() == "html":
        text = page_text(text, name)
    return f"{subject}\n\n{text}".replace("\r\n", "\n").strip()
