"""Constraints as people give them: by document id, in Python or in a file."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from idcifs_ref.constraints.links import Constraints, Pair
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import one_line

Link = tuple[str, object, object]  # "must" or "cannot", and two ids, or an id and a topic
KINDS = {
    **dict.fromkeys(("must", "mustlink", "together"), "must"),
    **dict.fromkeys(("cannot", "cannotlink", "apart"), "cannot"),
}
DELIMITERS = "\t,;| "
MAX_LINE = 10_000


def constraints_of(
    links: Iterable[Link], documents: Documents, topics: Sequence[str] = ()
) -> Constraints:
    """Links between ids, as links between positions. One that is given twice counts once.

    One of a link's two ids may be the name of one of the `topics`, which are clusters 0, 1, ...

    >>> given = constraints_of([("must", 1, 3), ("must", "3", "1")], Documents(["a", "b", "c"]))
    >>> given.must
    ((0, 2),)
    """
    if isinstance(links, str) or not isinstance(links, Iterable):
        raise InputError("constraints must be a list of links; read_constraints reads a file")
    pairs: dict[str, dict[Pair, None]] = {"must": {}, "cannot": {}}
    places: dict[str, dict[Pair, None]] = {"must": {}, "cannot": {}}
    names = [name for name in topics if name not in documents.ids]
    for link in links:
        match link:
            case (str(word), first, second) if kind := _kind(word):
                if first in names:
                    first, second = second, first
                if second in names:
                    places[kind][documents.index(first), topics.index(second)] = None
                else:
                    a, b = sorted(map(documents.index, (first, second)))
                    pairs[kind][a, b] = None
            case _:
                raise InputError(f"a constraint is ('must' or 'cannot', id, id), not {link!r}")
    return Constraints(*map(tuple, (*pairs.values(), *places.values())))


def read_constraints(
    path: AnyPath, documents: Documents, encoding: str = "utf-8", topics: Iterable[str] = ()
) -> list[Link]:
    """The links in a file that has one on each line, such as `cannot d007 d012`."""
    return parse_constraints(read_text(path, encoding), str(path), documents, topics)


def parse_constraints(
    text: str, name: str, documents: Documents, topics: Iterable[str] = ()
) -> list[Link]:
    """Lines above the first link that name no document are a title or a header.

    `#` begins a comment, unless it begins an id.
    """
    links: list[Link] = []
    ids = {*documents.ids, *topics}
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        where = f"{name}, line {number}"
        if len(line) > MAX_LINE:
            raise InputError(f"{where} is longer than the limit of {MAX_LINE:,} characters")
        splits = list(_splits(re.sub(r"\s#\s.*", "", line), ids))
        if not all(splits) or (line.startswith("#") and ids.isdisjoint(s[0] for s in splits)):
            continue
        if link := next(filter(None, map(_link, splits)), None):
            if unknown := [each for each in link[1:] if each not in ids]:
                raise InputError(f"{where}: no document has the id {unknown[0]!r}")
            links.append(link)
        elif links or any(ids.intersection(cells) for cells in splits):
            raise InputError(
                f"{where} is not 'must' or 'cannot' and two ids: {one_line(line, 60)!r}"
            )
    if not links:
        raise InputError(f"{name} has no line such as 'must ID ID' or 'cannot ID ID'")
    return links


def _splits(line: str, ids: set[str]) -> Iterator[list[str]]:
    """The cells of a line that are not blank, for each delimiter that it might have.

    A table's columns after the third are notes, unless they name a document.
    """
    for delimiter in DELIMITERS:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        cells = list(filter(None, map(str.strip, row)))
        yield cells[:3] if delimiter != " " and ids.isdisjoint(cells[3:]) else cells


def _link(cells: list[str]) -> Link | None:
    """The kind may come first or last."""
    match cells:
        case [word, a, b] if kind := _kind(word):
            return kind, a, b
        case [a, b, word] if kind := _kind(word):
            return kind, a, b
    return None


def _kind(word: str) -> str | None:
    return KINDS.get(re.sub(r"[\W_]", "", word).casefold())
