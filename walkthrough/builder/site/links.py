"""Check the links of a built site, as a browser would follow them."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    """A page's anchors, and all that it links to or loads."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.anchors, self.targets = {""}, set[str]()
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors.update(value for name, value in attrs if value and name == "id")
        self.targets.update(value for name, value in attrs if value and name in ("href", "src"))


def broken_links(site: Path) -> list[str]:
    """A line for each link to a file or an anchor that the site lacks. Other sites are let be."""
    site = site.resolve()
    pages = {file: _Page(file) for file in sorted(site.rglob("*.html"))}
    broken = []
    for file, page in pages.items():
        for target in sorted(page.targets):
            address = urlsplit(target)
            if address.scheme or address.netloc:
                continue
            reached = (file.parent / unquote(address.path)).resolve() if address.path else file
            found = reached.is_file() and reached.is_relative_to(site)
            if found and reached in pages:
                found = unquote(address.fragment) in pages[reached].anchors
            if not found:
                broken.append(f"{file.relative_to(site).as_posix()} links to {target}")
    return broken
