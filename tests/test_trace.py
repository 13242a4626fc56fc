from random import Random

import pytest
from pytest import approx

from idcifs_ref.dcifs import dcifs
from idcifs_ref.em_nb import resume_em_nb
from idcifs_ref.errors import InputError
from idcifs_ref.kmeans import Seed, resume_kmeans
from idcifs_ref.trace import SMALL, finish

either_algorithm = pytest.mark.parametrize("clusterer", [resume_kmeans, resume_em_nb])


def watched_run(corpus, clusterer):
    """The rounds after round 0, and the steps of each call of the underlying algorithm."""
    calls = []

    def watched(*arguments):
        calls.append(list(clusterer(*arguments)))
        return calls[-1]

    return list(dcifs(corpus, watched, Seed(3), m=12))[1:], calls


@either_algorithm
@pytest.mark.parametrize("documents", [SMALL, SMALL + 1])
def test_a_round_gives_the_steps_that_made_it(clusterer, documents, random_corpus):
    rounds, calls = watched_run(random_corpus(Random(1), documents), clusterer)
    for each, steps in zip(rounds, calls[:], strict=True):
        assert list(each.steps) == steps and len(each.steps) == each.iterations
        assert (each.steps[-1], list(each.steps[1:])) == (steps[-1], steps[1:])
        assert each.model == steps[-1].model


@pytest.mark.parametrize(("documents", "reruns"), [(SMALL, 0), (SMALL + 1, 1)])
def test_only_a_small_round_holds_its_steps(documents, reruns, random_corpus):
    rounds, calls = watched_run(random_corpus(Random(1), documents), resume_kmeans)
    assert rounds[0].model and rounds[0].iterations and len(calls) == len(rounds)
    list(rounds[0].steps)
    assert len(calls) == len(rounds) + reruns


def test_each_step_begins_where_the_last_one_ended(random_corpus):
    first, second, *_ = dcifs(random_corpus(Random(2), 60), resume_em_nb, Seed(3), m=12)
    assert [step.before for step in first.steps[1:]] == [s.centroids for s in first.steps[:-1]]
    assert [row.index(1.0) for row in second.steps[0].before] == list(first.assignments)


def test_the_fitted_centroids_are_the_means_of_the_final_clusters(random_corpus):
    *_, last = dcifs(random_corpus(Random(3)), resume_kmeans, Seed(3), m=12)
    pairs = list(zip(last.steps[-1].vectors, last.assignments, strict=True))
    for j, centroid in enumerate(last.model.profiles):
        members = [x for x, own in pairs if own == j]
        for word in last.features:
            total = sum(x.get(word, 0) for x in members)
            assert centroid.get(word, 0) == approx(total / len(members))


def test_an_algorithm_that_yields_nothing_is_named():
    with pytest.raises(InputError, match="at least one step"):
        finish([], 1, 2, {})
