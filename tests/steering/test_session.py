from random import Random

import pytest

from idcifs_ref import Documents, InputError, cluster, read_corpus
from idcifs_ref.consensus.clusterer import first_consensus
from idcifs_ref.feedback import ideal_features, simulated_user
from idcifs_ref.meta.views import meta_cluster
from idcifs_ref.metrics import accuracy
from idcifs_ref.steering import resume
from idcifs_ref.steering.history import compare, history

METHODS = [{"algorithm": "kmeans"}, {"algorithm": "emnb"}, {"consensus": True}]
GROUPS = (0,) * 4 + (1,) * 4 + (2,) * 4


def features(session):
    return session.state.current.round.features


def where(session, *names):
    return [session.assignments[session.documents.index(name)] for name in names]


def kept_members(session):
    current = session.state.current
    placed = list(enumerate(current.round.assignments))
    return {current.numbers[j]: [i for i, own in placed if own == j] for j in current.kept}


def answer_as_simulated(session, m, otherwise):
    documents = session.documents
    user = simulated_user(ideal_features(documents.corpus, documents.labels, m), otherwise)
    while not session.scene.progress and session.state.current.round.number < 30:
        for reply in ("accept", otherwise):
            session.answer(reply, *(o.word for o in session.offered if user(o.stem) == reply))
        session.recluster()


@pytest.mark.parametrize("algorithm", ["kmeans", "emnb"])
@pytest.mark.parametrize(
    ("seed", "otherwise"),
    [
        (0, "reject"),
        (1, "dont-know"),
        *(pytest.param(seed, "reject", marks=pytest.mark.slow) for seed in range(2, 12)),
    ],
)
def test_the_simulated_users_answers_give_its_every_round(
    start, vehicles, algorithm, seed, otherwise
):
    settings = {"algorithm": algorithm, "seed": seed, "m": 100, "f": 15}
    expected = cluster(vehicles, 3, features="interactive", otherwise=otherwise, **settings).run
    session = start(vehicles, 3, **settings)
    answer_as_simulated(session, 100, otherwise)
    assert tuple(each.round for each in session.state.snapshots) == expected.rounds
    assert session.scene.progress == expected.stopped


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["kmeans", "emnb"])
def test_they_do_on_300_real_messages_too(start, data_file, algorithm):
    data_file("20news-18828.tar.gz")
    messages = read_corpus("news-related")
    session = start(messages, 3, algorithm=algorithm)
    answer_as_simulated(session, 600, "reject")
    expected = cluster(messages, 3, features="interactive", algorithm=algorithm)
    assert session.assignments == expected.assignments


def test_an_offer_says_where_a_word_points_and_shows_it_in_use(small):
    offer = small.scene.offer("appl")
    assert (offer.word, offer.cluster, offer.inside, offer.outside) == ("apple", 0, 4, 0)
    assert (offer.document, offer.context) == ("a3", ("pear plum ", "apple", " apple"))
    assert small.offered[0] == offer  # No other word is in all of one cluster and nowhere else.


def test_a_word_that_was_not_offered_can_be_accepted_in_any_form(small):
    assert "ticket" not in small.asked
    small.answer("accept", "Tickets")
    small.recluster()
    assert features(small)["ticket"] == 5


def test_an_earlier_answer_can_be_changed_or_taken_back(small):
    small.answer("reject", "apple")
    small.recluster()
    assert "appl" not in features(small) and "appl" not in small.asked
    small.answer("accept", "apple")
    small.recluster()
    assert features(small)["appl"] == 5
    small.answer("dont-know", "apple")
    small.answer("reject", last := small.asked[-1])
    small.recluster()
    assert features(small)["appl"] == 1 and small.asked[0] == "appl"
    assert last not in features(small)


def test_f_changes_this_round_and_no_answer_is_lost_by_it(small):
    small.answer("accept", third := small.asked[2])
    small.set_f(1)
    assert len(small.offered) == 1
    small.recluster()
    assert features(small)[third] == 5
    small.set_f(1000)
    assert len(small.offered) == 9 - 1


def test_g_is_set_overall_or_for_one_word(small):
    small.answer("accept", "apple")
    small.set_g(9, "cats")
    small.set_g(2)
    small.recluster()
    assert [features(small)[stem] for stem in ("appl", "cat", "dog")] == [2, 9, 1]


def test_the_person_may_go_on_after_convergence(small):
    small.recluster()
    assert small.scene.progress == "converged"
    small.recluster()
    assert small.state.current.round.number == 2


def test_rolling_back_restores_a_snapshot_and_shelves_unfinished_answers(small):
    small.answer("accept", "apple")
    small.set_g(7)
    small.move("a0", 1)
    small.answer("reject", "dog")
    small.roll_back(0)
    assert small.assignments == GROUPS
    assert (small.state.controls.g, small.state.controls.answers) == (5, {})
    small.recluster()
    assert [line.parent for line in history(small.state)] == [None, 0, 1, 0]
    small.roll_back(2)
    assert small.state.controls.answers == {"appl": "accept", "dog": "reject"}


def test_undoing_a_round_keeps_its_answers_for_correction(small):
    small.answer("reject", "apple")
    small.recluster()
    small.undo()
    assert (small.state.at, small.asked[0]) == (0, "appl")
    assert small.state.controls.answers == {"appl": "reject"}


@pytest.mark.parametrize(
    ("step", "arguments", "words"),
    [
        ("answer", ("reject", "apple"), "reject apple"),
        ("set_f", (7,), "set f to 7"),
        ("set_g", (2, "rail"), "set the g of rail to 2"),
        ("rename", (1, "Trains"), "name cluster 1 'Trains'"),
        ("roll_back", (0,), "roll back to snapshot 0"),
        ("merge", (0, 1), "cluster 1 into 0"),
        ("recluster", (), "round 2"),
    ],
)
def test_undo_takes_back_the_last_step_alone_also_after_resuming(small, step, arguments, words):
    small.recluster()
    small.set_g(9, "apple")
    before = small.state
    getattr(small, step)(*arguments)
    again = resume(small.path, small.documents)
    assert again.undo() == f"Undone: {words}"
    after = again.state
    assert (after.at, after.controls, after.names) == (1, before.controls, {})
    assert again.undo() == "Undone: set the g of apple to 9"


def test_a_words_own_g_is_cleared_and_it_follows_the_overall_g_again(small):
    small.set_g(9, "apple")
    small.set_g(None, "apple")
    small.set_g(2)
    assert small.state.controls.accepted == {"appl": 2}


@pytest.mark.parametrize(
    ("query", "ids"),
    [("B", "b0 b1 b2 b3"), ("1", "a1 b1 c1"), ("c2", "c2"), ("the plums pear", "a1 a3")],
)
def test_documents_are_found_by_part_of_an_id_or_by_words(small, query, ids):
    assert [small.documents.ids[i] for i in small.find(query)] == ids.split()


def test_a_search_names_its_unknown_word(small):
    with pytest.raises(InputError, match=r"stop word: 'zebra'$"):
        small.find("apple zebra")


def test_a_different_clustering_leaves_names_behind_except_on_kept_clusters(start, vehicles):
    session = start(vehicles.subset(range(40)), 3)
    for number, name in enumerate("ABC"):
        session.rename(number, name)
    session.keep(2)
    session.answer("accept", "runway")
    assert "1 accepted word, 2 cluster names" in session.different()
    session.rename(0, "New")
    assert list(map(session.state.name, range(3))) == ["New", "", "C"]
    session.roll_back(0)
    assert list(map(session.state.name, range(3))) == ["A", "B", "C"]


def test_any_two_snapshots_are_compared(small):
    small.set_g(3, "rail")
    small.move("a0", 1)
    small.merge(2, 0)
    found = compare(small.documents, small.snapshot(0), small.snapshot(2))
    assert (found.rows, found.columns) == ((0, 1, 2), (1, 2))
    assert found.shared == [[1, 3], [4, 0], [0, 4]]
    assert found.jaccard == (3 + 6 + 6) / (18 + (10 + 21) - 15)
    assert [move.document for move in found.moves] == ["a0", "a1", "a2", "a3"]
    assert found.controls == [("rail", "no answer", "accepted, g 3")]


def test_critiques_of_documents_hold_in_later_rounds_until_they_are_forgotten(small):
    small.together("a0", "b0")
    small.apart("c0", "c1")
    small.move("a1", 2)
    small.eject("b1")
    for _ in range(2):
        a0, b0, c0, c1, a1, b1 = where(small, "a0", "b0", "c0", "c1", "a1", "b1")
        assert a0 == b0 and c0 != c1 and a1 == 2 and b1 != 1
        small.recluster()
    small.forget("a1")
    small.recluster()
    assert where(small, "a1") == where(small, "a2")


def test_a_moved_document_draws_its_like_after_it(start):
    texts = ["cat"] * 6 + ["dog"] + ["fish chips", "fish peas"]
    session = start(texts + ["cat fish"], 2, start_documents=[1, 7])
    session.move(8, 0 if where(session, 8) == [1] else 1)
    before = where(session, 8, 9)
    session.recluster()
    assert before[0] != before[1] and where(session, 8, 9) == [before[0]] * 2


@pytest.mark.parametrize("method", [*METHODS[:2], pytest.param(METHODS[2], marks=pytest.mark.slow)])
def test_a_kept_cluster_neither_gains_nor_loses(start, vehicles, method):
    def members_after(keeping):
        session = start(vehicles, 3, m=100, **method)
        for name, j in zip(vehicles.ids[:6], (0, 1, 2) * 2, strict=True):
            session.move(name, j)
            session.forget(name)
        session.keep(1, kept=keeping)
        before = [j == 1 for j in session.assignments]
        session.recluster()
        return before == [j == 1 for j in session.assignments]

    assert members_after(keeping=True) and not members_after(keeping=False)


def test_clusters_keep_their_numbers_and_names_through_merges_and_splits(small):
    small.rename(2, "Pets")
    small.merge(0, 1)
    small.recluster()
    assert small.assignments == (0,) * 8 + (2,) * 4
    small.split(0)
    small.recluster()
    assert {small.assignments[:8]} < {(0,) * 4 + (3,) * 4, (3,) * 4 + (0,) * 4}
    small.move("a0", "pets")
    assert where(small, "a0", "c0") == [2, 2]


def test_a_different_clustering_is_the_other_view_and_rounds_stay_with_it(start, vehicles):
    session = start(vehicles, 2)
    assert accuracy(session.assignments, vehicles.labels) < 0.6
    session.answer("accept", *(offer.word for offer in session.offered[:10]))
    session.different()
    session.recluster()
    assert accuracy(session.assignments, vehicles.labels) > 0.9
    session.undo()
    session.undo()
    assert len(session.state.controls.accepted) == 10


def test_a_run_starts_from_the_consensus_or_from_a_view(start):
    pencil = read_corpus("pencil")
    view = meta_cluster(pencil, 2, clusterings=8).choose(2)
    assert start(pencil, 2, view=view).assignments == view.assignments
    consensus = first_consensus(pencil.corpus, 2).assignments
    assert start(pencil, 2, consensus=True).assignments == consensus
    with pytest.raises(InputError, match="same documents"):
        start(Documents(pencil.texts[1:]), 2, view=view)


@pytest.mark.parametrize(
    ("step", "arguments", "cause"),
    [
        ("answer", ("accept", "apple", "zebra"), "in no document.*zebra"),
        ("answer", ("maybe", "apple"), "a reply must be"),
        ("set_f", (0,), "f must be"),
        ("set_g", (0.5,), "g must be"),
        ("set_g", (float("nan"), "apple"), "g must be"),
        ("move", ("zz", 0), "no document has the id"),
        ("move", ("a0", 7), "no cluster 7"),
        ("together", ("a0", "a0"), "two documents"),
        ("together", ("a1", "b0"), "a0 belongs with a1.*a0 belongs apart from b0"),
        ("merge", (0, 1), "earlier: a0 belongs apart from b0"),
        ("merge", (2, 2), "with itself"),
        ("rename", (0, "2"), "is no number"),
        ("forget", ("c0",), "nothing was said"),
        ("give", (0, "apple"), "with --consensus"),
        ("withdraw", (3,), "no statement 3"),
        ("roll_back", (-1,), "no snapshot -1"),
    ],
)
def test_a_refused_step_changes_nothing(small, step, arguments, cause):
    small.together("a0", "a1")
    small.apart("a0", "b0")
    state, saved = small.state, small.path.read_bytes()
    with pytest.raises(InputError, match=cause):
        getattr(small, step)(*arguments)
    assert small.state is state and small.path.read_bytes() == saved


def test_a_round_with_every_word_rejected_is_refused(small):
    small.answer("reject", *small.documents.corpus.vocabulary)
    with pytest.raises(InputError, match="every feature was rejected"):
        small.recluster()


def test_identical_documents_cannot_be_split(start):
    with pytest.raises(InputError, match="too few distinct"):
        start(["cat", "cat", "dog"], 2, start_documents=[1, 3]).split(0)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 40))]
)
def test_after_any_steps_the_critiques_hold_and_the_file_is_the_run(start, vehicles, seed):
    random, documents = Random(seed), vehicles.subset(range(14))
    session = start(documents, 3, m=30, f=5, **METHODS[seed % 3])
    for _ in range(40):
        a, b = random.sample(documents.ids, 2)
        j, other = random.choices(session.state.current.numbers, k=2)
        word = random.choice(list(documents.spelling.values())[-20:])
        step, *arguments = random.choice(
            [
                *[["recluster"], ["answer", random.choice(["accept", "reject"]), word]] * 3,
                *(["answer", "dont-know", word], ["set_g", 3, word], ["set_f", 7], ["undo"]),
                *(["together", a, b], ["apart", a, b], ["move", a, j], ["eject", a]),
                *(["keep", j], ["keep", j, False], ["split", j], ["merge", j, other]),
                *(["give", j, word], ["withdraw", 1]),
                *(["different"], ["roll_back", random.randrange(len(session.state.snapshots))]),
            ]
        )
        kept = kept_members(session)
        try:
            getattr(session, step)(*arguments)
        except InputError:
            assert step not in ("recluster", "answer", "keep", "roll_back")
        current, scene = session.state.current, session.scene
        assert not current.constraints.broken_by(current.round.assignments)
        may_release = step in ("keep", "withdraw", "undo", "roll_back")
        assert may_release or kept_members(session) == kept
        assert sum(each.size for each in scene.clusters) == len(scene.points) == 14
        assert len(scene.moves) == history(session.state)[session.state.at].moved
    assert resume(session.path, documents).state == session.state


@pytest.mark.parametrize(("rejected", "partner"), [("red blue", 2), ("cat dog", 1)])
def test_a_split_does_not_go_by_rejected_words(start, rejected, partner):
    session = start(["red cat", "red dog", "blue cat", "blue dog"] * 4, 2)
    session.merge(0, 1)
    session.answer("reject", rejected)
    session.split(0)
    assert session.assignments[0] == session.assignments[partner] != session.assignments[3]


def test_an_unnamed_cluster_takes_the_name_of_one_that_joins_it(small):
    small.rename(1, "Trains")
    small.rename(2, "Pets")
    small.merge(0, "Pets")
    small.merge(0, "Trains")
    assert small.state.name(0) == "Pets"
    small.roll_back(0)
    assert list(map(small.state.name, range(3))) == ["", "Trains", "Pets"]
