"""DCIFS (section 4.1): Algorithm 3, in which the clusters choose their own features."""

from collections.abc import Iterator
from functools import partial

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.corpus import Corpus
from idcifs_ref.kmeans import Start, first_kmeans
from idcifs_ref.tfidf import rank_by_mean_tfidf
from idcifs_ref.trace import MAX_ROUNDS, Clusterer, Ranker, Round, finish, unweighted


def dcifs(
    corpus: Corpus,
    clusterer: Clusterer,
    start: Start | Round,
    m: int,
    *,
    ranker: Ranker = rank_by_chi_square,
) -> Iterator[Round]:
    """Algorithm 3: cluster, choose m features from the clusters, and repeat.

    `current` is y^c and `words` is FS^m. The paper leaves two choices open: the underlying
    algorithm, which is `resume_kmeans` or `resume_em_nb`, and the class-based ranking.
    """
    # fmt: off
    current = initial_clustering(corpus, start, m)                  # Alg. 3, lines 1-2
    yield current
    for _ in range(MAX_ROUNDS):                                     # Alg. 3, line 3
        words = ranker(corpus, current.assignments, current.k)[:m]  # Alg. 3, line 4
        features, t = unweighted(words), current.number + 1
        underlying = partial(clusterer, corpus, features, current)  # Alg. 3, line 5
        new = finish(underlying, t, current.k, features)            # Alg. 3, line 6
        previous, current = current, new                            # Alg. 3, line 7
        yield current
        if current.assignments == previous.assignments:             # Alg. 3, line 8
            return
    # fmt: on


def initial_clustering(corpus: Corpus, start: Start | Round, m: int) -> Round:
    """y^c_initial: K-Means on the m best words by mean-TFIDF.

    A round given as the start is taken as it is. That is how a run goes on from a snapshot.
    """
    if isinstance(start, Round):
        return start
    return first_kmeans(corpus, unweighted(rank_by_mean_tfidf(corpus)[:m]), start)
