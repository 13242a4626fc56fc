import pytest

from idcifs_ref import InputError, cluster, read_corpus
from idcifs_ref.consensus.classes import ScaledModel
from idcifs_ref.metrics import accuracy, nmi
from idcifs_ref.steering import resume


@pytest.fixture
def steered(start, small):
    return start(small.documents, 3, consensus=True, topics={"Pets": "cats", "Fruit": "apple"})


def test_a_run_starts_where_cluster_ends_with_the_same_topics(steered, small):
    expected = cluster(small.documents, 3, consensus=True, topics={"a": "cats", "b": "apple"})
    assert steered.assignments == expected.assignments == (1,) * 4 + (2,) * 4 + (0,) * 4
    assert steered.confidence == expected.confidence
    assert list(map(steered.state.name, range(3))) == ["Pets", "Fruit", ""]
    assert "cat" not in steered.asked


def test_every_round_is_leave_one_out_em_on_every_word_but_the_rejected(start, small):
    session = start(small.documents, 3, consensus=True, m=2)
    session.answer("reject", "dog")
    session.move("a0", 1)
    session = resume(session.path, small.documents)
    session.recluster()
    model = session.state.current.round.model
    assert isinstance(model, ScaledModel) and session.assignments[0] == 1
    assert set(model.weights) == set(small.documents.corpus.vocabulary) - {"dog"}


def test_topics_need_the_consensus(start, small):
    with pytest.raises(InputError, match="add --consensus"):
        start(small.documents, 3, topics={"Pets": "cat"})


def test_a_given_word_follows_a_merge_and_goes_with_its_answer(steered):
    steered.give("fruit", "pears")
    steered.merge(2, "fruit")
    assert steered.state.controls.given_to(2) == ["appl", "pear"]
    steered.answer("reject", "pear")
    steered.recluster()
    assert steered.state.controls.topics == {"cat": (0,), "appl": (2,)}


def test_giving_a_word_to_each_cluster_changes_the_view(start, vehicles):
    session = start(vehicles, 2, consensus=True)
    assert accuracy(session.assignments, vehicles.labels) < 0.6
    session.give(1, "runway")
    session.give(0, "road")
    session.recluster()
    assert accuracy(session.assignments, vehicles.labels) > 0.9
    assert session.scene.offer("wing").cluster == 1


@pytest.mark.slow
def test_accepting_words_of_another_view_turns_to_it(start, vehicles):
    session = start(vehicles, 2, consensus=True, m=100)
    session.answer("accept", "runway", "wing", "pilot", "road", "tyres", "driver")
    session.recluster()
    assert accuracy(session.assignments, vehicles.labels) > 0.9


@pytest.mark.slow
def test_accepting_the_first_ten_words_does_no_harm_to_real_messages(start, data_file):
    data_file("20news-18828.tar.gz")
    messages = read_corpus("news-diff")
    session = start(messages, 3, consensus=True)
    before = nmi(session.assignments, messages.labels)
    session.answer("accept", *(offer.word for offer in session.offered[:10]))
    session.recluster()
    assert nmi(session.assignments, messages.labels) > before - 0.04


@pytest.mark.parametrize(("name", "cause"), [("1", "is no number"), ("PETS", "already called")])
def test_a_topic_cannot_have_a_name_that_means_another_cluster(start, small, name, cause):
    with pytest.raises(InputError, match=cause):
        start(small.documents, 3, consensus=True, topics={name: "apple", "Pets": "cat"})


def test_an_unknown_cluster_is_answered_with_the_names_as_they_are_typed(steered):
    steered.rename(1, "2024")
    with pytest.raises(InputError, match='0 "Pets", 1 "2024", 2$'):
        steered.give("Pet", "dog")
