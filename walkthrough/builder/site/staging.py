"""The pages as Sphinx needs them. The Markdown in the repository is written for a forge."""

import re
import shutil
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, find_lexer_class_for_filename

from idcifs_ref.errors import InputError
from walkthrough.builder.site.markdown import Link, with_links_replaced
from walkthrough.builder.source import ROOT

HOME = ROOT / "README.md"
CONTENTS = ROOT / "walkthrough" / "README.md"
LAB = ROOT / "walkthrough" / "side-by-side.html"
CHAPTERS = sorted(CONTENTS.parent.glob("[0-9]*.md"))
NOT_IN_THE_MENU = "---\norphan: true\nnosearch: true\n---\n"
LAB_FOR_THE_MENU = """# The lab

The paper and the code, side by side. Step through each algorithm on your own documents, answer as
the user, edit a function or switch on a mistake.
"""  # The search reads this, and then the real page takes its place.


class Stage:
    """A folder that mirrors the repository, filled by following the links from its README."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seen: set[Path] = set()
        self.menu = _menu()
        self._write(LAB.with_suffix(".md"), LAB_FOR_THE_MENU)
        self.add(HOME)
        self.add(CONTENTS)

    def add(self, file: Path) -> None:
        """Stage a page, with all that it leads to. Any other file or folder gets a page too."""
        if file in self.seen:
            return
        self.seen.add(file)
        if file.suffix != ".md":
            body = self._folder(file) if file.is_dir() else _listing(file)
            title = f"# `{file.relative_to(ROOT).as_posix()}`"
            self._write(file.with_name(f"{file.name}.md"), f"{NOT_IN_THE_MENU}{title}\n\n{body}")
            return
        text = with_links_replaced(file, self._link)
        if file == HOME:
            text += "".join(_toctree(caption, pages) for caption, pages in self.menu.items())
        elif file in CHAPTERS:
            button = f'<a class="notebook" href="{file.stem}.ipynb" download>Download as a notebook'
            text = text.replace("\n", f"\n\n<p>{button}</a></p>\n", 1)
        elif not any(file in pages for pages in self.menu.values()):
            text = NOT_IN_THE_MENU + text
        self._write(file, text)

    def _link(self, link: Link) -> str | None:
        if not link.file.exists() or not link.file.is_relative_to(ROOT):
            raise InputError(f"a link leads to {link.path}, which is not in the repository")
        if link.is_image:
            shutil.copyfile(link.file, self._place(link.file))
            return None
        if link.file == LAB:
            address, anchor = link.path, link.anchor
        else:
            self.add(link.file)
            if link.file.suffix == ".md":
                return None
            address, anchor = f"{link.path.rstrip('/')}.html", _line_of(link.title, link.file)
        return f"[{link.text}]({address}{'#' if anchor else ''}{anchor}){{.external}}"

    def _folder(self, folder: Path) -> str:
        files = [file for file in sorted(folder.iterdir()) if file.is_file()]
        links = (
            Link(False, f"`{file.name}`", f"{folder.name}/{file.name}", "", "", file)
            for file in files
        )
        return "".join(f"- {self._link(x) or f'[{x.text}]({x.path})'}\n" for x in links)

    def _place(self, file: Path) -> Path:
        place = self.folder / file.relative_to(ROOT)
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def _write(self, file: Path, text: str) -> None:
        self._place(file).write_text(text, "utf-8")


def _menu() -> dict[str, list[Path]]:
    """The pages under each heading of the contents, in their order there."""
    menu = {"Start here": [CONTENTS, LAB.with_suffix(".md")]}
    opening, *sections = CONTENTS.read_text("utf-8").split("\n## ")
    for section in [*sections, f"Start here\n{opening}"]:
        pages = menu.setdefault(section.partition("\n")[0], [])
        for path in re.findall(r"\]\(([\w/-]+\.md)\)", section):
            if not any(CONTENTS.parent / path in listed for listed in menu.values()):
                pages.append(CONTENTS.parent / path)
    return {caption: pages for caption, pages in menu.items() if pages}


def _toctree(caption: str, pages: list[Path]) -> str:
    names = "\n".join(page.relative_to(ROOT).as_posix() for page in pages)
    return f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{names}\n```\n"


def _listing(file: Path) -> str:
    """A file's text in colour, with an anchor for each line."""
    lexer = (find_lexer_class_for_filename(file.name) or TextLexer)(stripnl=False)
    html = highlight(file.read_text("utf-8"), lexer, HtmlFormatter(linespans="line"))
    return f'```{{raw}} html\n<div class="listing">{html.replace("`", "&#96;")}</div>\n```\n'


def _line_of(name: str, file: Path) -> str:
    """The anchor of the line that defines a name. The index gives one as each link's title."""
    text = file.read_text("utf-8") if name else ""
    found = re.search(rf"^ *(def |class )?{re.escape(name.split('.')[-1])}\b[(: ]", text, re.M)
    return f"line-{len(text[: found.start()].splitlines()) + 1}" if found else ""
