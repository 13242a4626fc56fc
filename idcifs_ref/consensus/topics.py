"""Topics as people give them: a name and a few words for each cluster that they have in mind."""

import re
from collections.abc import Iterable, Mapping

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.text_files import read_text
from idcifs_ref.errors import InputError, require_strings, warn
from idcifs_ref.output.files import AnyPath
from idcifs_ref.output.text import one_line, short_list

NamedTopics = Mapping[str, str | Iterable[str]]  # each name's words, as a list or in one string


def read_topics(path: AnyPath, encoding: str = "utf-8") -> dict[str, list[str]]:
    """The topics in a file that has a line such as `sport: match goal` for each."""
    topics: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(path, encoding).splitlines(), start=1):
        name, _, words = re.sub(r"^\s*#.*|\s#\s.*", "", line).partition(":")
        name, entries = " ".join(name.split()).strip(' ",;'), re.findall(r'[^\s,;"]+', words)
        if name in topics:
            raise InputError(f"{path}, line {number}: there is already a topic {name!r}")
        if name and entries and ":" not in words:
            topics[name] = entries
        elif re.search(r'[^\s,;"]', name + words):
            raise InputError(
                f"{path}, line {number} is not a name, a colon and words: {one_line(line, 60)!r}"
            )
    if not topics:
        raise InputError(f"{path} has no line such as 'sport: match goal'")
    return topics


def stems_of_topics(
    topics: NamedTopics, documents: Documents, k: int
) -> dict[str, tuple[str, ...]]:
    """Each topic's words as the stems of these documents.

    >>> stems_of_topics({"air": "Wings flying"}, Documents(["flying wing", "road"]), 2)
    {'air': ('wing', 'fly')}
    """
    if not isinstance(topics, Mapping) or not all(isinstance(x, str) and x for x in topics):
        raise InputError("topics must be a dict from names to words; read_topics reads a file")
    if len(topics) > k:
        raise InputError(f"there are {len(topics)} topics, but K is only {k}")
    found: dict[str, tuple[str, ...]] = {}
    for name, words in topics.items():
        listed = words.split() if isinstance(words, str) else require_strings(name, words)
        stems = {entry: documents.stems(entry) for entry in listed}
        unknown = short_list(entry for entry in stems if not stems[entry])
        own = tuple(dict.fromkeys(word for each in stems.values() for word in each))
        if not own:
            raise InputError(f"no word of the topic {name!r} is in the documents: {unknown}")
        if twin := [other for other in found if set(found[other]) == set(own)]:
            raise InputError(f"the topics {twin[0]!r} and {name!r} have the same words")
        if unknown:
            warn(f"words of {name!r} that are in no document, or are stop words: {unknown}")
        found[name] = own
    return found
