"""How far apart two clusterings are. The slides name two measures and define neither."""

from math import comb, dist, sqrt

from idcifs_ref.meta.hierarchy import Tree
from idcifs_ref.metrics import Labels, pairs_together


def overlap_distance(first: Labels, second: Labels) -> float:
    """Pairwise overlap: the share of pairs that one clustering puts together and the other apart.

    It is 1 minus the Rand index.

    >>> round(overlap_distance("aabb", "xyxy"), 3)
    0.667
    """
    both = pairs_together(list(zip(first, second, strict=True)))
    disputed = pairs_together(first) + pairs_together(second) - 2 * both
    return disputed / comb(len(first), 2) if disputed else 0.0


def hop_distance(first: Tree, second: Tree) -> float:
    """By how many edges the path between two leaves differs from one tree to the other.

    It is the root mean square over the pairs of leaves that both trees hold.
    """
    shared = sorted(first.hops.keys() & second.hops.keys())
    here, there = (
        [hops for a in shared for hops in map(tree.hops[a].__getitem__, shared)]
        for tree in (first, second)
    )
    return dist(here, there) / sqrt(2 * comb(len(shared), 2)) if len(shared) > 1 else 0.0
