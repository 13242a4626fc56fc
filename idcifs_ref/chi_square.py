"""Class-based feature selection by χ² (section 3.2.2), with the clusters as the classes."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, repeat

from idcifs_ref.corpus import Corpus
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import exact_mean, ranked
from idcifs_ref.trace import by_cluster


@lru_cache(maxsize=2**14)  # Most words are rare, so the same few tables come up again and again.
def table_chi_square(a: int, b: int, c: int, d: int) -> Fraction:
    """Eq. 5 for one word and one cluster, with its four terms added up. Documents are counted so:

                        in the cluster    not in it
        has the word          a               b
        lacks it              c               d

    A table with an empty row or column scores 0.
    """
    n = a + b + c + d
    margins = (a + b) * (c + d) * (a + c) * (b + d)
    return Fraction(n * (a * d - b * c) ** 2, margins) if margins else Fraction(0)


def chi_square(present: Sequence[int], sizes: Sequence[int]) -> float:
    """Eq. 5 for one word, averaged over the K clusters.

    Cluster j has `sizes[j]` documents (N_c), of which `present[j]` hold the word. Each cluster is
    scored against all the others together.

    >>> chi_square(present=[2, 0], sizes=[2, 2])
    4.0
    """
    n, df = sum(sizes), sum(present)
    scores = []
    for a, size in zip(present, sizes, strict=True):
        b, c = df - a, size - a
        d = n - a - b - c
        scores.append(table_chi_square(a, b, c, d))
    return exact_mean(scores)


def presence(corpus: Corpus, assignments: Sequence[int], k: int) -> list[tuple[int, ...]]:
    """For each word of the vocabulary, how many documents of each cluster hold it."""
    clusters = by_cluster(corpus.counts, assignments, k)
    tallies = [Counter(chain.from_iterable(documents)) for documents in clusters]
    columns = [map(tally.get, corpus.vocabulary, repeat(0)) for tally in tallies]
    return list(zip(*columns, strict=True))


def chi_square_scores(corpus: Corpus, assignments: Sequence[int], k: int) -> Vector:
    """Every word's χ². Words with the same counts in every cluster are scored once."""
    sizes = [assignments.count(j) for j in range(k)]
    tables = presence(corpus, assignments, k)
    score = {table: chi_square(table, sizes) for table in dict.fromkeys(tables)}
    return dict(zip(corpus.vocabulary, map(score.__getitem__, tables), strict=True))


def rank_by_chi_square(corpus: Corpus, assignments: Sequence[int], k: int) -> list[str]:
    """FL^all: every word, from the one that tells the clusters apart best."""
    return ranked(chi_square_scores(corpus, assignments, k))
