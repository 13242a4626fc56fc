import pytest

from idcifs_ref import InputError
from idcifs_ref.steering.statements import Contradiction


def refusal(session, step, *arguments):
    with pytest.raises(Contradiction) as caught:
        getattr(session, step)(*arguments)
    return caught.value


@pytest.mark.parametrize(
    "step",
    ["apart a0 a1", "split 0", "merge 0 1", "merge 1 0", "move a0 1", "move b0 0", "eject a0"],
)
def test_no_critique_changes_a_kept_cluster_until_that_is_withdrawn(small, step):
    small.rename(0, "Fruit")
    small.keep(0)
    before, (name, *arguments) = small.assignments, step.split()
    earlier = refusal(small, name, *arguments).earlier
    assert earlier == {1: "cluster 0 (Fruit) is to be kept as it is"}
    small.withdraw(1)
    getattr(small, name)(*arguments)
    assert small.assignments != before


def test_a_link_does_not_pull_a_document_into_or_out_of_a_kept_cluster(small):
    small.keep(0)
    assert list(refusal(small, "together", "a0", "b0").earlier) == [1]


def test_a_merge_does_not_put_a_document_back_where_it_does_not_belong(small):
    small.eject("a0")
    earlier = refusal(small, "merge", small.assignments[0], 0).earlier
    assert list(earlier.values()) == ["a0 does not belong in cluster 0"]


def test_a_merge_of_other_clusters_leaves_an_ejection_standing(small):
    small.eject("c0")
    small.merge(0, 1)
    assert small.statements_about(8) == ["c0 does not belong in cluster 2"]


def test_only_the_statements_in_the_way_are_quoted(small):
    small.together("c0", "c1")
    small.together("a0", "a1")
    small.move("c2", 1)
    small.move("a1", 0)
    found = refusal(small, "move", "a0", 2)
    assert found.earlier == {2: "a0 belongs with a1", 4: "a1 belongs in cluster 0"}
    assert "clusters" not in found.reason


def test_a_refusal_says_when_one_more_cluster_would_do(small):
    for number in (0, 1):
        small.move("a0", number)
        small.eject("a0")
    assert refusal(small, "eject", "a0").reason.startswith("with only 3 clusters")


def test_one_cluster_has_no_room_for_two_documents_apart(start):
    with pytest.raises(InputError, match="only one cluster"):
        start(["cat", "dog"], 1).apart(1, 2)
