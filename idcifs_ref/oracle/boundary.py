"""The boundary cases, which boundary.toml describes: each is large in one direction, or extreme."""

import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, product, repeat
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

from idcifs_ref.oracle.cases import Recipe
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.generate import random_word
from idcifs_ref.sparse import normalized

PER_DOCUMENT = ("documents", "vectors", "posteriors", "assignments", "clusters", "classes")
MAX_DISTINCT = 5_000  # documents or words that are made with care. Any more are made quickly.
ASCII_GAPS = [chr(code) for code in range(128) if not chr(code).isalpha()]


def boundary_cases(seed: int) -> list[Recipe]:
    """Every boundary case. Those that share their data come together, so that it is made once."""
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

    @lru_cache(maxsize=1)
    def data(name: str) -> Json:
        entry = entries[name]
        (kind,) = entry.keys() & MAKERS
        return MAKERS[kind](Random(f"{entry.get('seed', seed)}/{name}"), **entry[kind])

    def fields(name: str, algorithm: str) -> Json:
        return data(name) | {"algorithm": algorithm}

    recipes = []
    for name, entry in entries.items():
        for task in entry["for"].split():
            op, _, algorithm = task.partition("/")
            maker = partial(fields, name, algorithm)
            recipes.append(Recipe(f"boundary/{task}/{name}", entry["about"], op, maker))
    return recipes


def listed(_random: Random, copies: Sequence[int] = (), **fields: Any) -> Json:
    """The fields as given, with so many `copies` of each document."""
    for name in fields.keys() & PER_DOCUMENT if copies else ():
        fields[name] = list(chain.from_iterable(map(repeat, fields[name], copies)))
    return fields


def dominoes(
    random: Random, n: int, links: tuple[int, int], wing: int, fillers: int = 0, **fields: Any
) -> Json:
    """Listed documents, and among them n in cluster 1 that go over to cluster 0 one at a time.

    Each shares a word with the one before and a word with the one after; `links` has their counts.
    The word "wing" pulls it to cluster 0, but not hard enough until the one before has gone. One
    more document holds `fillers`: words to take the place of links that are no longer features.
    """
    fields, words = (
        listed(random, **fields),
        _different(n + 3 + fillers, ("wing", "road"), random)[2:],
    )
    documents, posteriors = list(fields["documents"]), list(fields["posteriors"])
    documents[0] = documents[0] | {words[0]: links[1]}
    rows = [{words[i]: links[0], words[i + 1]: links[1], "wing": wing} for i in range(n)]
    for counts in filter(None, [*rows, dict.fromkeys(words[n + 1 :], 1)]):
        documents.insert(i := random.randint(2, len(documents)), counts)
        posteriors.insert(i, [0, 1])
    features = dict.fromkeys(chain.from_iterable(documents), 1)
    return fields | {"documents": documents, "posteriors": posteriors, "features": features}


def topics(
    random: Random,
    size: tuple[int, int, int],
    m: int,
    length: tuple[int, int] = (8, 30),
    noise: float = 0.2,
    factors: Sequence[int] = (1,),
    first_count: int = 1,
    wrong: float = 0.2,
    names: Sequence[str] = (),
    f: int = 5,
    g: float = 2.3,
    answered: int = 2,
) -> Json:
    """n documents on v words and k topics of unequal sizes, where `size` is (n, v, k).

    A document draws `length` words by Zipf's law, those of other topics `noise` times as often as
    its own, and multiplies each count by one of the `factors`. The first document has every word
    `first_count` times. It starts a cluster, so that hardly any document begins with a tie.
    The given assignments and posteriors are guesses, of which a share are `wrong`.
    """
    n, v, k = size
    vocabulary = _different(v, names, random)
    zipf = [
        list(accumulate((1 if w % k == j else noise) / (1 + w // k) for w in range(v)))
        for j in range(k)
    ]
    distinct = min(n, MAX_DISTINCT)
    labels = [0, *random.choices(range(k), range(k, 2 * k), k=distinct - k), *range(1, k)]
    documents = [dict.fromkeys(random.sample(vocabulary, v), first_count)]
    for j in labels[1:]:
        drawn = Counter(random.choices(vocabulary, cum_weights=zipf[j], k=random.randint(*length)))
        documents.append({w: min(c * random.choice(factors), 10**6) for w, c in drawn.items()})
    guesses = [random.randrange(k) if random.random() < wrong else j for j in labels]
    odds = [[random.random() + k * k * (j == guess) for j in range(k)] for guess in guesses]
    rows: dict[str, Sequence[object]] = {
        "documents": documents,
        "vectors": list(map(normalized, documents)),
        "posteriors": [[p / total for p in row] for row in odds for total in [sum(row)]],
        "assignments": guesses,
        "clusters": guesses,
        "classes": labels,
    }
    order = [0, *random.choices(range(1, distinct), k=n - distinct), *range(1, distinct)]
    start = random.sample([0, *range(n - k + 1, n)], k)
    features = {word: g if w % 3 == 1 else 1 for w, word in enumerate(vocabulary[:m])}
    return {name: [row[i] for i in order] for name, row in rows.items()} | {
        "features": dict(random.sample(list(features.items()), len(features))),
        "centroids": [_shortened(normalized(documents[order[i]]), random) for i in start],
        "accepted": vocabulary[:answered:2],
        "rejected": vocabulary[1:answered:2],
        "replies": {w: random.choice(("accept", "reject")) for w in vocabulary[1:2_000] if w > "f"},
        "k": k,
        "start": start,
        "m": m,
        "f": f,
        "g": g,
    }


def labels(random: Random, n: int, clusters: int, classes: int, step: int = 1) -> Json:
    """Two labellings that mostly go together. Each is used, and they are numbered `step` apart."""
    first = [i % clusters for i in random.sample(range(n), n)]
    second = [j % classes if random.random() < 0.7 else random.randrange(classes) for j in first]
    return {"clusters": [j * step for j in first], "classes": [j * step for j in second]}


def suffixed(_random: Random, parts: Sequence[str]) -> Json:
    """Every word that takes one entry from each of the parts. An entry "-" stands for nothing."""
    choices = product(*map(str.split, parts))
    return {"words": sorted({"".join(choice).replace("-", "") for choice in choices} - {""})}


def text(
    random: Random,
    distinct: int,
    stop: int,
    prefix: int = 0,
    names: Sequence[str] = (),
    repeats: int = 1,
    spellings: dict[str, str] | None = None,
    gaps: Sequence[str] = ASCII_GAPS,
) -> Json:
    """Made-up words with real endings, which share the start of a `prefix` of so many letters.

    The text has each word twice, and the first `repeats` times more. Some are in capitals, and in
    some, letters have other `spellings`.
    """
    shared, table = (
        "".join(random.choices(ascii_lowercase, k=prefix)),
        str.maketrans(spellings or {}),
    )
    words = _different(distinct, names, random, shared)
    forms = (str, str, str.upper, str.title, lambda word: word.translate(table))
    tokens = [random.choice(forms)(word) for word in 2 * words + repeats * words[:1]]
    random.shuffle(tokens)
    joined = "".join(random.choice(gaps) + token for token in tokens) + " last"
    return {"words": words, "text": joined, "stop_words": words[1::2][:stop]}


def _different(n: int, given: Sequence[str], random: Random, prefix: str = "") -> list[str]:
    """n different words: the given ones, and then made-up ones that begin with some of `prefix`."""
    words = dict.fromkeys(given)
    while len(words) < min(n, MAX_DISTINCT):
        words[prefix[: random.randint(0, len(prefix))] + random_word(random)] = None
    while len(words) < n:
        words["".join(random.choices(ascii_lowercase, k=6))] = None
    return list(words)


def _shortened(x: Any, random: Random) -> Json:
    """Centroids of different lengths are never equally far from a document."""
    share = random.uniform(0.5, 0.6)
    return {word: share * value for word, value in x.items()}


MAKERS: dict[str, Callable[..., Json]] = {
    f.__name__: f for f in (listed, dominoes, topics, labels, suffixed, text)
}
