import pytest

from idcifs_ref import Documents, InputWarning, cluster
from idcifs_ref.metrics import accuracy
from idcifs_ref.steering import assign

pytestmark = pytest.mark.filterwarnings("ignore:no cluster fits")
# It shares "oil", "light" and "check" with the vehicles.
CAKE = (
    "Whisk the eggs, sugar and oil until light, fold in the flour and cocoa, and bake the cake "
    "in a lined tin. Check it with a skewer, then spread it with cream and sliced strawberries."
)


@pytest.mark.parametrize("method", [{}, {"algorithm": "emnb"}, {"consensus": True}])
def test_new_documents_go_where_the_run_was_steered(start, vehicles, method):
    old, new = vehicles.subset(range(80)), vehicles.subset(range(80, 128))
    session = start(old, 2, **method)
    assert accuracy(assign(session.path, new).assignments, new.labels) < 0.7
    session.different()
    session.recluster()
    found = assign(session.path, new).assignments
    assert accuracy(found, new.labels) > 0.85 and found.count(None) <= 2


def test_assigning_repeats_the_last_step_of_k_means(start, vehicles):
    session = start(vehicles, 4)
    session.set_g(9, "runway", "oil")
    session.recluster()
    found = assign(session.path, vehicles.texts).assignments
    assert all(j in (own, None) for j, own in zip(found, session.assignments, strict=True))
    assert found.count(None) <= 1


def test_assigning_uses_the_runs_numbers_and_leaves_its_own_documents_alone(small):
    small.merge(1, 0)
    small.move("a0", 2)
    again = Documents(["apple pear", "apple pear", "hamsters"], ["a0", "new", "newer"])
    assert assign(small.path, again).assignments == (2, 1, 2)


@pytest.mark.parametrize("consensus", [False, True])
def test_a_recipe_fits_no_cluster_of_a_result(vehicles, consensus):
    result = cluster(vehicles, 2, consensus=consensus)
    assert not set(result.features).isdisjoint(vehicles.stems(CAKE))
    with pytest.warns(InputWarning, match="no cluster fits 2 documents: 1, 2"):
        found = assign(result, [CAKE, "", vehicles.texts[7]])
    assert found.assignments == (None, None, result.assignments[7])


def test_a_result_gives_its_names_and_a_mixed_document_is_less_sure(small):
    topics = {"Fruit": "apple", "Trains": "rail", "Pets": "cat"}
    result = cluster(small.documents, 3, consensus=True, topics=topics)
    found = assign(result, ["dog hamster", "dog ticket"])
    assert found.rows()[1][:3] == ("1", 2, "Pets")
    assert found.confidence[0] > 0.6 and found.confidence[1] < 0.5


def test_a_saved_run_and_a_result_give_the_same_confidence(start, small):
    result = cluster(small.documents, 3, consensus=True)
    run, new = start(small.documents, 3, consensus=True).path, ["plum rail rail", "cat pear dog"]
    assert assign(run, new).to_dict() == assign(result, new).to_dict()


@pytest.mark.parametrize("consensus", [False, True])
def test_the_runs_own_documents_are_no_surer_than_they_were(start, small, consensus):
    old = small.documents
    session, result = start(old, 3, consensus=consensus), cluster(old, 3, consensus=consensus)
    session.move("a0", session.assignments[4])
    grown = Documents(["plum", *old.texts[::-1]], ["new", *old.ids[::-1]])
    assert assign(session.path, grown).confidence[:0:-1] == session.confidence
    assert assign(result, grown).confidence[:0:-1] == result.confidence
    part = assign(session.path, old.subset([0]))
    assert (part.assignments, part.confidence) == (session.assignments[:1], (None,))


@pytest.mark.filterwarnings("ignore:1 document with no usable word")
def test_a_document_without_words_fits_no_cluster_even_if_the_run_holds_it(start, small):
    texts = [*small.documents.texts, "the and of"]
    assert assign(start(texts, 3).path, texts).assignments[-1] is None
