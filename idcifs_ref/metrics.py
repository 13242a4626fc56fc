"""The three measures of section 5.2. Each takes two sequences with one value per document."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb, fsum, log2

Labels = Sequence[Hashable]


def accuracy(clusters: Labels, classes: Labels) -> float:
    """Eq. 6: the share of documents that are of their cluster's commonest class.

    Two clusters may have the same commonest class, so this is what others call purity.

    >>> accuracy([0, 0, 0, 1], ["air", "air", "car", "car"])
    0.75
    """
    dominating: dict[Hashable, int] = {}
    for (cluster, _), n in Counter(zip(clusters, classes, strict=True)).items():
        dominating[cluster] = max(n, dominating.get(cluster, 0))
    return sum(dominating.values()) / len(clusters)


def entropy(labels: Labels) -> float:
    """H, in bits."""
    n = len(labels)
    return fsum(size / n * log2(n / size) for size in Counter(labels).values())


def mutual_information(clusters: Labels, classes: Labels) -> float:
    """I(S, L), in bits. Section 5.2 has a minus in front, which would make it negative."""
    n, n_s, n_l = len(clusters), Counter(clusters), Counter(classes)
    return fsum(
        both / n * log2(n * both / (n_s[cluster] * n_l[label]))
        for (cluster, label), both in Counter(zip(clusters, classes, strict=True)).items()
    )


def nmi(clusters: Labels, classes: Labels) -> float:
    """Eq. 7: I(S, L) over the mean of H(S) and H(L). Two undivided sets agree, and score 1."""
    mean_entropy = (entropy(clusters) + entropy(classes)) / 2
    return mutual_information(clusters, classes) / mean_entropy if mean_entropy else 1.0


def pairs_together(labels: Labels) -> int:
    """The number of pairs of documents that have the same label."""
    return sum(comb(size, 2) for size in Counter(labels).values())


def jaccard(first: Labels, second: Labels) -> float:
    """Eq. 8: of the pairs that either clustering puts together, the share that both do.

    If neither puts any pair together they agree, and score 1.
    """
    a = pairs_together(list(zip(first, second, strict=True)))
    b = pairs_together(first) - a
    c = pairs_together(second) - a
    return a / (a + b + c) if a + b + c else 1.0


MEASURES = {"nmi": nmi, "accuracy": accuracy, "jaccard": jaccard}
