"""The methods of `cluster` that are not the paper's: pairwise feedback and the consensus."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from idcifs_ref.api.result import Result
from idcifs_ref.consensus.committee import RUNS, Committee
from idcifs_ref.consensus.questions import with_pairs, with_words
from idcifs_ref.constraints.em import annealed_em, best_of_starts, without_lone_words
from idcifs_ref.constraints.links import NO_CONSTRAINTS, Constraints
from idcifs_ref.constraints.placement import MAX_CANNOT_LINKS, require_consistent
from idcifs_ref.constraints.reading import Link, constraints_of
from idcifs_ref.constraints.simulation import criticised, simulated_judge
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError, require_count, warn
from idcifs_ref.feedback import User, total_shown
from idcifs_ref.kmeans import Seed, Start
from idcifs_ref.methods import Method, Run
from idcifs_ref.output.text import counted
from idcifs_ref.trace import Round


@dataclass(frozen=True, repr=False)
class ConstrainedResult(Result):
    """A result with the constraints that were given or simulated, all of which it meets."""

    constraints: Constraints = NO_CONSTRAINTS

    @property
    def links(self) -> list[Link]:
        """The constraints by id, as `cluster` takes them."""
        ids, given = self.documents.ids, self.constraints
        kinds = {"must": given.must, "cannot": given.cannot}
        return [(kind, ids[a], ids[b]) for kind, pairs in kinds.items() for a, b in pairs]

    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | ({"constraints": self.links} if self.constraints else {})

    def __repr__(self) -> str:
        must, cannot = len(self.constraints.must), len(self.constraints.cannot)
        met = f"\n\nMeets {counted(must, 'must-link')} and {counted(cannot, 'cannot-link')}"
        return super().__repr__() + (met if self.constraints else "")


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

    def by_em(self) -> Result:
        """The slides' EM, annealed, under given constraints or a simulated critic's."""
        corpus, given = self._prepare()
        k, s, labels = self.seed.k, self.seed.s, self.documents.labels
        rounds: list[Round] = []
        if self.pairs and labels:
            for current, so_far in criticised(corpus, k, labels, self.pairs, s, annealed_em):
                rounds.append(self._reported(current))
                given = so_far
        else:
            rounds.append(self._reported(best_of_starts(corpus, k, given, s)))
        return self._result("annealed EM with learned word weights", rounds, None, given)

    def by_consensus(self, method: Method, user: User, answers: int | None) -> Result:
        """The consensus. It asks about words first, f of them by default, and then about pairs."""
        corpus, given = self._prepare()
        committee = Committee(corpus, self.seed.k, self.seed.s, method.m, method.g, given)
        asks, labels = method.features == "interactive", self.documents.labels
        budget = (method.f if answers is None else answers) if asks else 0
        rounds = [self._reported(each) for each in with_words(committee, user, method.f, budget)]
        if self.pairs and labels:
            last, given = with_pairs(rounds[-1], simulated_judge(labels), self.pairs)
            rounds.append(self._reported(last))
        name = f"the consensus method, best of {RUNS} runs (ours, not the paper's)"
        return self._result(name, rounds, total_shown(rounds) if asks else None, given)

    def _prepare(self) -> tuple[Corpus, Constraints]:
        """The counts to cluster on, and the given constraints, if the request can be met."""
        corpus, links = self.documents.corpus, self.constraints
        if self.pairs is not None:
            self._require_simulation(self.pairs)
        given = NO_CONSTRAINTS if links is None else constraints_of(links, self.documents)
        require_consistent(given, self.seed.k, self.documents.ids)
        return without_lone_words(corpus), given

    def _require_simulation(self, pairs: int) -> None:
        require_count("pairs", pairs, least=0)
        if self.constraints is not None:
            raise InputError("give either constraints or a number of pairs to simulate, not both")
        if pairs > MAX_CANNOT_LINKS:
            raise InputError(f"pairs must be at most {MAX_CANNOT_LINKS:,}, not {pairs:,}")
        if self.documents.labels is None:
            raise InputError("simulating pairs needs labels; give your own with --constraints")
        if (n := len(set(self.documents.labels))) > self.seed.k:
            raise InputError(f"the simulated user keeps {n} labels apart, but K is {self.seed.k}")

    def _reported(self, current: Round) -> Round:
        if self.on_round:
            self.on_round(current)
        return current

    def _result(
        self, method: str, rounds: list[Round], shown: int | None, given: Constraints
    ) -> Result:
        return ConstrainedResult(self.documents, Run(tuple(rounds)), method, shown, given)
