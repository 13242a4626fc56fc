"""Build the site: stage the pages, run Sphinx, and add the lab and the notebooks."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.cmd.build import build_main

from idcifs_ref.errors import InputError
from walkthrough.builder.lab import sources
from walkthrough.builder.side_by_side import side_by_side
from walkthrough.builder.site.links import broken_links
from walkthrough.builder.site.notebooks import notebook
from walkthrough.builder.site.staging import CHAPTERS, LAB, Stage

MARKER = ".idcifs-site"  # Only a folder that holds this file is ever replaced.


def build_site(folder: Path) -> Path:
    """Write the whole site, and give its first page. A site with a broken link is not written."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        raise InputError("this folder holds other files: name a new or empty one")
    with TemporaryDirectory() as scratch:
        pages, site, cache = (Path(scratch, name) for name in ("pages", "site", "cache"))
        Stage(pages)
        options = ["--quiet", "--fail-on-warning", "-c", Path(__file__).parent, "-d", cache]
        if build_main(list(map(str, [*options, pages, site]))):
            raise InputError("Sphinx found the faults above")
        _add_our_own_files(site)
        if broken := broken_links(site):
            raise InputError("\n  ".join(["these links are broken:", *broken]))
        for old in folder.glob("*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        shutil.copytree(site, folder, dirs_exist_ok=True)
    return folder / "index.html"


def _add_our_own_files(site: Path) -> None:
    book = site / LAB.parent.name
    (site / MARKER).touch()
    shutil.copyfile(site / "README.html", site / "index.html")
    (book / LAB.name).write_text(side_by_side(in_site=True), "utf-8")
    (book / "lab").mkdir(exist_ok=True)
    (book / "lab" / "sources.js").write_text(sources(), "utf-8")
    for chapter in CHAPTERS:
        (book / f"{chapter.stem}.ipynb").write_text(notebook(chapter), "utf-8")
