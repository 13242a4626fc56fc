"""The public archives behind the paper's datasets: whose they are, and where they are kept."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.errors import InputError, require_one_of

GLASGOW = "https://ir.dcs.gla.ac.uk/resources/test_collections"
SMART = "Cornell's SMART project, via the Glasgow IR group"


@dataclass(frozen=True)
class Source:
    """An archive at its official address, with the size and the SHA-256 of the file there."""

    name: str
    contents: str
    credit: str
    url: str
    size: int
    sha256: str

    @property
    def path(self) -> Path:
        """Where the archive is, or would be."""
        return data_folder() / self.url.rpartition("/")[2]

    def require(self) -> Path:
        """The archive, which is used as it is. Nothing is downloaded unasked."""
        if not self.path.is_file():
            raise InputError(
                f"{self.path} is missing: run 'idcifs data get', "
                "or set IDCIFS_DATA to the folder that holds it"
            )
        return self.path


SOURCES = {
    source.name: source
    for source in (
        Source(
            "20news",
            "20 Newsgroups, 18,828 messages",
            "Ken Lang; edition by Jason Rennie",
            "http://qwone.com/~jason/20Newsgroups/20news-18828.tar.gz",
            14_666_916,
            "380962ab5174e64eb8fee393d539d0793e03eb2b59a69df2318398935f4a48e2",
        ),
        Source(
            "cisi",
            "CISI, 1,460 abstracts on information science",
            SMART,
            f"{GLASGOW}/cisi/cisi.tar.gz",
            775_144,
            "bddb284e19369d153dad90770ae897e19221b0bc50e1329b5a702aa56f5e8483",
        ),
        Source(
            "cran",
            "Cranfield, 1,398 abstracts on aerodynamics",
            SMART,
            f"{GLASGOW}/cran/cran.tar.gz",
            506_960,
            "8c48a8412e4a7e6e0dd5af99c959f8d75fdf88135602adc1a56aa22770652d64",
        ),
        Source(
            "med",
            "Medlars, 1,033 abstracts on medicine",
            SMART,
            f"{GLASGOW}/medl/med.tar.gz",
            375_183,
            "07478afc5370ba3dfa66c8c1994ea56a2341cea8584af619a63eb51c31f26f1e",
        ),
    )
}


def sources_named(names: Iterable[str]) -> list[Source]:
    """The archives with these names, and those that the datasets with these names are drawn from.

    >>> [source.name for source in sources_named(["news-diff", "med", "3-classic"])]
    ['20news', 'med', 'cisi', 'cran']
    """
    found = []
    for name in map(str.lower, names):
        require_one_of("the name", name, [*SOURCES, *DATASETS])
        found += [SOURCES.get(label, SOURCES["20news"]) for label in DATASETS.get(name, [name])]
    return list(dict.fromkeys(found))


def cache_folder() -> Path:
    """This program's folder in the user's cache."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(base), "idcifs")


def data_folder() -> Path:
    """The folder of the archives: IDCIFS_DATA, which may be read-only, or else the cache."""
    return Path(os.path.expanduser(os.environ.get("IDCIFS_DATA") or cache_folder()))
