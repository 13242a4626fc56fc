"""The four datasets of section 5.1 that can be rebuilt from public archives."""

import re
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

from idcifs_ref.corpora.archives import DAMAGE
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.folders import is_clutter
from idcifs_ref.corpora.named import DATASETS
from idcifs_ref.corpora.sources import SOURCES, Source
from idcifs_ref.corpora.text_files import decode, require_within_limit
from idcifs_ref.errors import InputError, require_count, require_one_of

PER_CLASS = 100
SMART_FILES = {"cisi": "CISI.ALL", "cran": "cran.all.1400", "med": "MED.ALL"}
Classes = Mapping[str, Mapping[str, str]]  # for each label, its documents' texts by name


def read_dataset(
    name: str, sample_seed: int = 0, stop_words: Iterable[str] | None = None
) -> Documents:
    """One sample of news-diff, news-related, news-similar or 3-classic: 3 × 100 documents."""
    require_one_of("the dataset", name.lower(), DATASETS)
    labels = DATASETS[name.lower()]
    classes = abstracts(labels) if labels[0] in SMART_FILES else newsgroups(labels)
    return draw(classes, PER_CLASS, sample_seed, stop_words)


def draw(
    classes: Classes, per_class: int, seed: int, stop_words: Iterable[str] | None = None
) -> Documents:
    """So many documents of each class, drawn from sorted names: the archive's order is no matter.

    >>> draw({"air": {"b": "Wings", "a": "Pilots"}, "car": {"c": "Roads", "d": "Tyres"}}, 2, 0).ids
    ('air/a', 'air/b', 'car/c', 'car/d')
    """
    require_count("the sample seed", seed, least=0)
    random, drawn = Random(seed), []
    for label, texts in sorted(classes.items()):
        if len(texts) < per_class:
            raise InputError(f"{label} has {len(texts)} documents, and a sample takes {per_class}")
        names = sorted(random.sample(sorted(texts), per_class))
        drawn += [(texts[name], f"{label}/{name}", label) for name in names]
    contents, ids, labels = zip(*drawn, strict=True)
    return Documents(contents, ids, labels, stop_words)


def newsgroups(groups: Sequence[str]) -> Classes:
    """Every message of these newsgroups, with its From and Subject lines."""
    files = _files(SOURCES["20news"], groups)
    return {
        group: {name: text for (folder, name), text in files.items() if folder == group}
        for group in groups
    }


def abstracts(collections: Sequence[str]) -> Classes:
    """Every abstract of these SMART collections."""
    return {
        name: parse_smart("\n".join(_files(SOURCES[name], [SMART_FILES[name]]).values()))
        for name in collections
    }


def parse_smart(text: str) -> dict[str, str]:
    r"""The title and the abstract of each record that has any, by its number.

    A marker that a record has had already starts no new field: Cranfield has some in mid-abstract.
    An abstract that begins with its title, as Cranfield's do, is not given the title again.

    >>> parse_smart(".I 7\n.T\nWings\n.A\nAn Author\n.W\nLift and\n.A\ndrag\n.I 8\n.W\n")
    {'7': 'Wings\nLift and\ndrag'}
    """
    _, *parts = re.split(r"^\.I +(\d+) *$", text, flags=re.MULTILINE)
    records = {}
    for number, body in zip(parts[::2], parts[1::2], strict=True):
        fields: dict[str, list[str]] = {}
        lines: list[str] = []
        for line in map(str.rstrip, body.split("\n")):
            if not re.fullmatch(r"\.[A-Z]", line):
                lines.append(line)
            elif line not in fields:
                lines = fields[line] = []
        title, abstract = ("\n".join(fields.get(marker, ())).strip() for marker in (".T", ".W"))
        records[number] = abstract if abstract.startswith(title) else f"{title}\n{abstract}"
    return {number: record for number, record in records.items() if record}


def _files(source: Source, wanted: Sequence[str]) -> Mapping[tuple[str, str], str]:
    """The archive's files that have a wanted name or folder, by folder and name."""
    path = source.require()
    try:
        return _scan(path, path.stat().st_mtime_ns, frozenset(wanted))
    except DAMAGE as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        raise InputError(
            f"{path} cannot be read ({reason}): delete it and run 'idcifs data get'"
        ) from None


@lru_cache(maxsize=8)
def _scan(path: Path, _modified: int, wanted: frozenset[str]) -> Mapping[tuple[str, str], str]:
    """One pass through the archive, remembered so that further samples cost nothing."""
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            require_within_limit(path, member.offset_data + member.size)
            *_, folder, name = f"/{member.name}".split("/")
            if wanted.isdisjoint((folder, name)) or is_clutter(member.name):
                continue
            if member.isfile() and (file := archive.extractfile(member)):
                files[folder, name] = decode(file.read(), member.name, "latin-1")
    return files
