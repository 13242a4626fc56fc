"""Simulated users who give constraints. Only they see the labels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from random import Random

from idcifs_ref.constraints.em import EM, cluster_with
from idcifs_ref.constraints.links import Constraints, Pair
from idcifs_ref.corpus import Corpus
from idcifs_ref.metrics import Labels
from idcifs_ref.trace import MAX_ROUNDS, Round

Judge = Callable[[int, int], Constraints]  # is shown two documents, and links them


def simulated_judge(labels: Labels) -> Judge:
    """A user who says whether two documents belong together."""

    def judge(a: int, b: int) -> Constraints:
        pair = ((a, b),)
        return Constraints(must=pair) if labels[a] == labels[b] else Constraints(cannot=pair)

    return judge


def mistakes(assignments: Sequence[int], labels: Labels, random: Random) -> Iterator[Pair]:
    """Random pairs that share a cluster but not a label. No document is in two of them.

    >>> [sorted(pair) for pair in mistakes([0, 0, 1, 1], "abbb", Random(0))]
    [[0, 1]]
    """
    unpaired: dict[int, list[int]] = {}  # in each cluster. They have one label, or they would pair.
    for i in random.sample(range(len(labels)), len(labels)):
        waiting = unpaired.setdefault(assignments[i], [])
        if waiting and labels[waiting[-1]] != labels[i]:
            yield waiting.pop(), i
        else:
            waiting.append(i)


def criticised(
    corpus: Corpus, k: int, labels: Labels, pairs: int, seed: int, em: EM, batch: int = 1
) -> Iterator[tuple[Round, Constraints]]:
    """The slides' loop: cluster, be told of two documents that belong apart, and cluster again.

    Cannot-links come `batch` a round, or more if that would take over 30 rounds. If no cluster
    mixes labels the user has nothing to add, so the next round is the same, and is the last.
    """
    so_far, random = Constraints(), Random(f"critic {seed}")
    batch = max(batch, ceil(pairs / MAX_ROUNDS))
    for number in range(pairs + 1):
        current = cluster_with(corpus, k, so_far, seed, em, number)
        yield current, so_far
        if len(so_far) == pairs:
            return
        found = mistakes(current.assignments, labels, random)
        if not (new := tuple(islice(found, min(batch, pairs - len(so_far))))):
            yield replace(current, number=number + 1), so_far
            return
        so_far += Constraints(cannot=new)
