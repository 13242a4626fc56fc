"""What a person must be told before they trust a clustering: that it is hardly one, and why."""

from collections import Counter
from statistics import median_low

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.output.text import counted
from idcifs_ref.trace import Round

FEWEST_DOCUMENTS = 10  # Among fewer, a lopsided clustering is plain to see.
FEW_FEATURES = 10


def featureless(documents: Documents, at: Round) -> int:
    """How many documents have none of the round's features."""
    return sum(at.features.keys().isdisjoint(counts) for counts in documents.corpus.counts)


def is_degenerate(at: Round) -> bool:
    """Whether the other clusters hold under a quarter of what equal clusters would give them.

    The largest then has over 87.5% of the documents for K = 2, and over 80% for K = 5.
    """
    n, largest = len(at.assignments), max(Counter(at.assignments).values())
    return n >= FEWEST_DOCUMENTS and 4 * (n - largest) < n * (1 - 1 / at.k)


def notes(documents: Documents, at: Round, by_consensus: bool) -> list[str]:
    """A few sentences on what is wrong with the clustering, if anything is."""
    found = []
    if is_degenerate(at):
        ((largest, size),) = Counter(at.assignments).most_common(1)
        features = at.features.keys()
        usual = median_low(len(features & counts.keys()) for counts in documents.corpus.counts)
        why = (
            f"A typical document has only {counted(usual, 'selected feature')}, so most share "
            "none with a small cluster, and fall to the large one."
            if usual < FEW_FEATURES
            else "The other clusters formed round a few unusual documents, unless one topic "
            "really is this large."
        )
        better = "" if by_consensus else "--consensus, which seldom does this, or "
        found.append(
            f"This clustering is degenerate: cluster {largest} holds "
            f"{size:,} of the {len(documents):,} documents ({size / len(documents):.0%}). "
            f"{why} Try {better}{'longer texts' if usual < FEW_FEATURES else 'another --seed'}."
        )
    if n := featureless(documents, at):
        found.append(
            f"{counted(n, 'document')} with no selected feature, whose cluster means nothing."
        )
    return found
