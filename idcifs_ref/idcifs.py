"""IDCIFS (section 4.2): Algorithm 5, which is DCIFS with a user who vets the features."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.em_nb import feature_weights
from idcifs_ref.feedback import User, select_features
from idcifs_ref.kmeans import Start
from idcifs_ref.trace import MAX_ROUNDS, Clusterer, Ranker, Round, finish


def idcifs(
    corpus: Corpus,
    clusterer: Clusterer,
    start: Start | Round,
    user: User,
    m: int,
    f: int,
    g: float | Mapping[str, float],
    *,
    ranker: Ranker = rank_by_chi_square,
) -> Iterator[Round]:
    """Algorithm 5: cluster, ask the user about f words, cluster on m words, and repeat.

    The round `current` holds y^c, t, FS_accepted and FS_rejected together. So one statement sets
    up all four: the initial clustering is round 0, in which both sets are empty. The weight g is
    on no numbered line of the paper: it enters with the features.
    """
    # fmt: off
    current = initial_clustering(corpus, start, m)                  # Alg. 5, lines 1-5
    yield current
    for _ in range(MAX_ROUNDS):                                     # Alg. 5, line 6
        t = current.number + 1                                      # Alg. 5, line 7
        words, feedback = select_features(                          # Alg. 5, line 8
            corpus, current, user, m, f, ranker=ranker
        )
        features = feature_weights(words, set(feedback.accepted), g)
        underlying = partial(clusterer, corpus, features, current)  # Alg. 5, line 9
        new = finish(underlying, t, current.k, features)            # Alg. 5, line 10
        previous, current = current, replace(new, feedback=feedback)  # Alg. 5, line 11
        yield current
        if current.assignments == previous.assignments:             # Alg. 5, line 12
            return
    # fmt: on
