"""Bring the walkthrough up to date with the code, check that it is, or build its site."""

import sys
from argparse import ArgumentParser
from difflib import unified_diff
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # this clone, installed or not

from idcifs_ref.output.files import write_text
from walkthrough.builder.pages import every_page, fresh
from walkthrough.builder.source import ROOT


def update(page: Path, check: bool) -> bool:
    """Rebuild one page, or with `check` only show what would change. Was it stale?"""
    old = page.read_text("utf-8") if page.exists() else ""
    new = fresh(page)
    if new == old:
        return False
    if check:
        changes = unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm="")
        print(f"{page} is stale:", *(ascii(line[:100]) for line in list(changes)[3:9]), sep="\n  ")
    else:
        write_text(page, new)
        print(f"{page} is rebuilt")
    return True


def site(folder: Path) -> int:
    """Build the static site, which alone needs more than the standard library."""
    try:
        from walkthrough.builder.site.building import build_site

        print(f"The site is built. Open {build_site(folder)}")
    except ModuleNotFoundError as error:
        print(f'The site needs {error.name}: run pip install ".[site]"', file=sys.stderr)
        return 2
    except (ValueError, OSError) as error:
        print(f"{folder}: {error}", file=sys.stderr)
        return 2
    return 0


def main() -> int:
    """Exit with 1 if --check finds a stale page, and with 2 if a page cannot be built."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="(default: all)")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    parser.add_argument(
        "--site",
        nargs="?",
        type=Path,
        const=ROOT / "dist" / "site",
        metavar="FOLDER",
        help="build the pages as they stand into a static site (default: dist/site)",
    )
    options = parser.parse_args()
    if options.site:
        if options.check or options.pages:
            parser.error("--site builds every page, and takes neither pages nor --check")
        return site(options.site)
    status = 0
    for page in options.pages or every_page():
        try:
            if update(page, options.check) and options.check:
                status = max(status, 1)
        except (ValueError, OSError) as error:
            print(f"{page}: {error}", file=sys.stderr)
            status = 2
    if status == 1:
        print("Run python walkthrough/build.py, then reread the prose round what changed.")
    return status


if __name__ == "__main__":
    sys.exit(main())
