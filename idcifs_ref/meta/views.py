"""Meta clustering: cluster the clusterings, and let each group of them offer one view."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import fsum

from idcifs_ref.api.clustering import prepared
from idcifs_ref.consensus.numbering import renumbered
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import dcifs
from idcifs_ref.errors import InputError, require_count, require_one_of
from idcifs_ref.kmeans import resume_kmeans
from idcifs_ref.meta.distances import hop_distance, overlap_distance
from idcifs_ref.meta.hierarchy import MAX_LEAVES, Matrix, agglomerate
from idcifs_ref.meta.pairing import agreement, merge
from idcifs_ref.meta.result import MetaResult, View
from idcifs_ref.meta.variety import Candidate, candidates
from idcifs_ref.methods import Method
from idcifs_ref.metrics import nmi
from idcifs_ref.trace import Assignments, Round

CLUSTERINGS, MAX_CLUSTERINGS = 60, 500
MAX_K = MAX_LEAVES // 5  # A bagged hierarchy has up to 5K leaves.
VIEWS = 4
DISTANCES = ("overlap", "hop")
SETTLING_ROUNDS = 2  # of Algorithm 3, which let a view choose its own words
SAME_VIEW = 0.85  # Two views that agree on a larger share of the documents are one.


def meta_cluster(
    documents: Documents | Iterable[str],
    k: int,
    *,
    clusterings: int = CLUSTERINGS,
    views: int = VIEWS,
    distance: str = "overlap",
    seed: int = 0,
    on_clustering: Callable[[int], object] | None = None,
) -> MetaResult:
    """Make so many clusterings into K clusters, and offer at most so many different views.

    Only hierarchies have a hop distance, so with that one every clustering is a bagged hierarchy.
    Labels play no part. `on_clustering` is told how many clusterings have been made.
    """
    require_count("clusterings", clusterings, least=2)
    require_count("views", views)
    require_count("the seed", seed, least=0)
    require_one_of("distance", distance, DISTANCES)
    if clusterings > MAX_CLUSTERINGS:
        raise InputError(f"the limit is {MAX_CLUSTERINGS} clusterings, not {clusterings:,}")
    require_count("K", k)
    if k > MAX_K:
        raise InputError(f"meta clustering takes a K of at most {MAX_K}, not {k:,}")
    documents = prepared(documents, k)
    endless = candidates(documents.corpus, k, int(seed), hierarchies=distance == "hop")
    made = []
    for candidate in islice(endless, clusterings):
        made.append(candidate)
        if on_clustering:
            on_clustering(len(made))
    squared = squared_distances(made, distance)
    tree = agglomerate(squared)
    groups = [central_first(group.leaves, squared) for group in tree.cut(views)]
    offered = distinct([_view(documents.corpus, k, group, made) for group in groups])
    return MetaResult(documents, tuple(made), distance, squared, tree, offered, seed)


def squared_distances(made: Sequence[Candidate], distance: str) -> Matrix:
    """Between all pairs of clusterings.

    The overlap distance counts the places where two lists of 0s and 1s differ, one place for each
    pair of documents. That is a squared Euclidean distance already, as Ward's method and MDS need.
    """
    trees = [each.tree for each in made if each.tree]
    table = [[0.0] * len(made) for _ in made]
    for a in range(len(made)):
        for b in range(a):
            table[a][b] = table[b][a] = (
                hop_distance(trees[a], trees[b]) ** 2
                if distance == "hop"
                else overlap_distance(made[a].assignments, made[b].assignments)
            )
    return table


def central_first(group: Sequence[int], squared: Matrix) -> list[int]:
    """The members of a group, from the one that is nearest to all the others."""
    return sorted(group, key=lambda a: fsum(squared[a][b] for b in group))


def settled(corpus: Corpus, k: int, assignments: Assignments) -> Round:
    """A clustering after a little of Algorithm 3, as a round 0."""
    rounds = dcifs(corpus, resume_kmeans, Round(0, k, assignments, {}), Method.m)
    *_, last = islice(rounds, 1 + SETTLING_ROUNDS)
    return Round(0, k, renumbered(last.assignments), last.features, iterations=last.iterations)


def _view(corpus: Corpus, k: int, group: Sequence[int], made: Sequence[Candidate]) -> View:
    members = [made[a].assignments for a in group]
    clustering = settled(corpus, k, merge(members, k))
    support = fsum(nmi(clustering.assignments, member) for member in members)
    return View(clustering, tuple(group), support)


def distinct(views: Iterable[View]) -> tuple[View, ...]:
    """The views, best supported first. One that repeats another gives it its members."""
    kept: list[View] = []
    for view in sorted(views, key=lambda each: -each.support):
        for i, other in enumerate(kept):
            if agreement(view.clustering, other.clustering) > SAME_VIEW:
                members, support = other.members + view.members, other.support + view.support
                kept[i] = View(other.clustering, members, support)
                break
        else:
            kept.append(view)
    return tuple(sorted(kept, key=lambda each: -each.support))
