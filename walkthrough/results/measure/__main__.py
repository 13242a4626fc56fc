"""Measure again what stands between `<!-- measured NAME -->` and `<!-- /measured -->`."""

import re
from argparse import ArgumentParser
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from idcifs_ref.corpora.sources import cache_folder
from idcifs_ref.corpora.text_files import read_word_list
from idcifs_ref.experiments.journal import Journal
from idcifs_ref.experiments.parallel import process_pool
from idcifs_ref.output.files import write_text
from walkthrough.results.measure.study import Study

FOLDER = Path(__file__).parents[1]
PAGES = ("tables", "claims", "readings", "gaps")
BLOCK = re.compile(r"<!-- measured (\w+) -->\n.*?<!-- /measured -->", re.DOTALL)


def measurement(page: str, name: str) -> Callable[[Study], str]:
    """The function of this name, in the module that is named after the page."""
    function: Callable[[Study], str] = getattr(import_module(f"{__package__}.{page}"), name)
    return function


def update(page: str, study: Study) -> None:
    """Rewrite each measured block of a page."""

    def block(old: re.Match[str]) -> str:
        new = measurement(page, old[1])(study)
        return f"<!-- measured {old[1]} -->\n\n{new}\n\n<!-- /measured -->"

    path = FOLDER / f"{page}.md"
    write_text(path, BLOCK.sub(block, path.read_text("utf-8")))


def main() -> None:
    """Update the pages that are named."""
    parser = ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("pages", nargs="+", choices=PAGES)
    parser.add_argument("--stop-words", metavar="FILE", required=True, help="the SMART stop list")
    parser.add_argument("--jobs", metavar="N", type=int, help="(default: one for each core)")
    options = parser.parse_args()
    with process_pool(options.jobs) as pool:
        study = Study(read_word_list(options.stop_words), pool, Journal(cache_folder() / "runs"))
        for page in options.pages:
            update(page, study)
            print(f"{page}.md is measured; run build.py, and reread the prose round what changed")


if __name__ == "__main__":
    main()
