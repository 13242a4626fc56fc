"""The methods of `cluster` that are not the paper's: pairwise feedback and the consensus."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from idcifs_ref.api.result import Result
from idcifs_ref.consensus.choosing_k import ChoiceOfK, choose_k
from idcifs_ref.consensus.clusterer import LeaveOneOut, first_consensus
from idcifs_ref.consensus.questions import with_pairs
from idcifs_ref.consensus.topics import NamedTopics, stems_of_topics
from idcifs_ref.constraints.em import annealed_em, best_of_starts, without_lone_words
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.constraints.placement import MAX_CANNOT_LINKS, require_consistent
from idcifs_ref.constraints.reading import Link, constraints_of
from idcifs_ref.constraints.simulation import criticised, simulated_judge
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError, require_count, warn
from idcifs_ref.feedback import User, total_shown
from idcifs_ref.kmeans import Seed, Start
from idcifs_ref.methods import Method, Run, rounds_of, run_to_end
from idcifs_ref.output.text import counted
from idcifs_ref.trace import Round

LINKS_A_ROUND = 3  # Each round anneals from the start. Links that come singly do no better.


@dataclass(frozen=True, repr=False)
class ConstrainedResult(Result):
    """A result with the constraints that were given or simulated, all of which it meets.

    `topics` has the stems of each named cluster, in the clusters' order.
    """

    constraints: Constraints = NO_CONSTRAINTS
    topics: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    choice_of_k: ChoiceOfK | None = None

    @property
    def links(self) -> list[Link]:
        """The constraints by id, as `cluster` takes them."""
        ids, given = self.documents.ids, self.constraints
        kinds = {"must": given.must, "cannot": given.cannot}
        places = {"must": given.inside, "cannot": given.outside}
        return [
            *((kind, ids[a], ids[b]) for kind, pairs in kinds.items() for a, b in pairs),
            *((kind, ids[i], self.names[j]) for kind, pairs in places.items() for i, j in pairs),
        ]

    def to_dict(self) -> dict[str, object]:
        found = super().to_dict() | ({"constraints": self.links} if self.constraints else {})
        if choice := self.choice_of_k:
            scores = [{"k": k, "score": round(choice.scores[k], 6)} for k in choice.candidates]
            found["choice_of_k"] = {"k": choice.k, "knee": choice.is_knee, "scores": scores}
        return found

    def __repr__(self) -> str:
        must = sum(kind == "must" for kind, _, _ in self.links)
        cannot = len(self.links) - must
        met = f"\n\nMeets {counted(must, 'must-link')} and {counted(cannot, 'cannot-link')}"
        choice = f"{self.choice_of_k}\n\n" if self.choice_of_k else ""
        return choice + super().__repr__() + (met if self.constraints else "")


def own_start(consensus: bool, algorithm: object, features: str, start: Start) -> Seed:
    """The seed. These methods choose their own start, words and algorithm, and take no other."""
    name = "the consensus" if consensus else "the slides' EM"
    if not isinstance(start, Seed):
        raise InputError(f"{name} starts at random: give it a seed, not start documents")
    if features == "interactive" and not consensus:
        raise InputError("to give both constraints and answers about words, add --consensus")
    if features not in (Method.features, "interactive"):
        raise InputError(f"{name} chooses its own words, and cannot use the {features} feature set")
    if algorithm not in (None, "emnb"):
        chosen = getattr(algorithm, "__name__", algorithm)
        warn(f"{name} is a kind of EM-NB, so the algorithm {chosen} is not used")
    return start


@dataclass(frozen=True)
class Request:
    """The arguments of `cluster` that both methods take."""

    documents: Documents
    seed: Seed
    constraints: Iterable[Link] | None
    pairs: int | None
    on_round: Callable[[Round], object] | None
    candidates: range | None = None  # for K, of which the seed has the largest

    def by_em(self) -> Result:
        """The slides' EM, annealed, under given constraints or a simulated critic's."""
        corpus, given = without_lone_words(self.documents.corpus), self._given(self.seed.k)
        k, s, labels = self.seed.k, self.seed.s, self.documents.labels
        rounds: list[Round] = []
        if self.pairs and labels:
            steps = criticised(corpus, k, labels, self.pairs, s, annealed_em, LINKS_A_ROUND)
            for current, so_far in steps:
                rounds.append(self._reported(current))
                given = so_far
        else:
            rounds.append(self._reported(best_of_starts(corpus, k, given, s)))
        name = "annealed EM with learned word weights"
        return ConstrainedResult(self.documents, Run(tuple(rounds)), name, constraints=given)

    def by_consensus(
        self, method: Method, user: User, answers: int | None, topics: NamedTopics | None
    ) -> Result:
        """The consensus, then Algorithm 5 if there is a user (f words by default), then pairs."""
        corpus, labels = self.documents.corpus, self.documents.labels
        k = self.candidates[0] if self.candidates else self.seed.k  # The fewest must be enough.
        named = {} if topics is None else stems_of_topics(topics, self.documents, k)
        given = self._given(k, *named)
        choice = choose_k(corpus, self.candidates, self.seed.s) if self.candidates else None
        k = choice.k if choice else k
        clusterer = LeaveOneOut(tuple(named.values()), given)
        rounds: Iterable[Round] = [first := first_consensus(corpus, k, self.seed.s, clusterer)]
        budget = method.f if answers is None else answers
        if (asks := method.features == "interactive") and budget:
            on_every_word = replace(
                method, algorithm=clusterer, m=len(corpus.vocabulary), ranker=None
            )
            rounds = rounds_of(on_every_word, corpus, first, user=user, answers=budget)
        run = run_to_end(rounds, self.on_round)
        if self.pairs and labels:
            last, given = with_pairs(
                corpus, clusterer, run.final, simulated_judge(labels), self.pairs
            )
            run = Run((*run.rounds, self._reported(last)))
        name = f"the consensus method, {clusterer} (ours, not the paper's)"
        shown = total_shown(run.rounds) if asks else None
        names = (*named, *[""] * (k - len(named))) if named else ()
        return ConstrainedResult(
            self.documents,
            run,
            name,
            shown,
            names,
            constraints=given,
            topics=named,
            choice_of_k=choice,
        )

    def _given(self, k: int, *topics: str) -> Constraints:
        """The given constraints, if the request can be met."""
        links = self.constraints
        if self.pairs is not None:
            self._require_simulation(k, self.pairs)
        given = NO_CONSTRAINTS if links is None else constraints_of(links, self.documents, topics)
        require_consistent(given, k, self.documents.ids)
        return given

    def _require_simulation(self, k: int, pairs: int) -> None:
        require_count("pairs", pairs, least=0)
        if self.constraints is not None:
            raise InputError("give either constraints or a number of pairs to simulate, not both")
        if pairs > MAX_CANNOT_LINKS:
            raise InputError(f"pairs must be at most {MAX_CANNOT_LINKS:,}, not {pairs:,}")
        if self.documents.labels is None:
            raise InputError("simulating pairs needs labels; give your own with --constraints")
        if (n := len(set(self.documents.labels))) > k:
            raise InputError(f"the simulated user keeps {n} labels apart, but K is {k}")

    def _reported(self, current: Round) -> Round:
        if self.on_round:
            self.on_round(current)
        return current
