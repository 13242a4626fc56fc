"""The reference as a candidate: the protocol's operations, on a copy of the paper's modules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from itertools import chain
from typing import Any

from idcifs_ref.corpora.documents import as_in_version_1
from idcifs_ref.corpus import Corpus
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.copies import Copy
from idcifs_ref.trace import KMeansStep, Round, Step

MAX_TABLE = 30_000  # Distances or posteriors with more numbers than this are not reported.


@dataclass(frozen=True)
class Script:
    """A user whose replies are written down. To any other word it says "don't know"."""

    replies: Mapping[str, str]

    def __call__(self, word: str) -> str:
        return self.replies.get(word, "dont-know")


class Implementation:
    """Answers requests with a copy of the paper's modules, which may have a mistake in it."""

    def __init__(self, paper: Copy) -> None:
        self.paper = paper

    def answer(self, request: Json) -> Json:
        """The reply to a valid request."""
        arguments = {name: value for name, value in request.items() if name != "op"}
        if "documents" in arguments:
            arguments["corpus"] = Corpus(arguments.pop("documents"))
        reply: Json = getattr(self, f"_{request['op']}")(**arguments)
        return reply

    def _words(self, text: str, stop_words: list[str]) -> Json:
        text = as_in_version_1(text)
        return {"words": self.paper["tokenizer"].content_words(text, frozenset(stop_words))}

    def _stems(self, words: list[str]) -> Json:
        return {"stems": list(map(self.paper["porter"].stem, words))}

    def _term_counts(self, text: str, stop_words: list[str]) -> Json:
        text = as_in_version_1(text)
        return {"counts": self.paper["tokenizer"].term_counts(text, frozenset(stop_words))}

    def _tfidf(self, corpus: Corpus, features: Json) -> Json:
        return {"vectors": self.paper["tfidf"].document_vectors(corpus, features)}

    def _mean_tfidf(self, corpus: Corpus) -> Json:
        module = self.paper["tfidf"]
        return {"scores": module.mean_tfidf(corpus), "ranking": module.rank_by_mean_tfidf(corpus)}

    def _chi_square(self, corpus: Corpus, assignments: list[int], k: int) -> Json:
        module = self.paper["chi_square"]
        scores = module.chi_square_scores(corpus, assignments, k)
        return {"scores": scores, "ranking": module.rank_by_chi_square(corpus, assignments, k)}

    def _kmeans(self, vectors: list[Json], centroids: list[Json]) -> Json:
        return _clustering(self.paper["kmeans"].kmeans(vectors, centroids))

    def _objective(
        self, vectors: list[Json], assignments: list[int], centroids: list[Json]
    ) -> Json:
        return {"value": self.paper["kmeans"].objective(vectors, assignments, centroids)}

    def _em_nb(self, corpus: Corpus, features: Json, posteriors: Any) -> Json:
        previous = Round(0, len(posteriors[0]), (), {}, posteriors=posteriors)
        return _clustering(self.paper["em_nb"].resume_em_nb(corpus, features, previous))

    def _select_features(
        self, corpus: Corpus, assignments: list[int], k: int, **given: Any
    ) -> Json:
        before = self.paper["trace"].Feedback(tuple(given["accepted"]), tuple(given["rejected"]))
        current, user = Round(0, k, tuple(assignments), {}, before), Script(given["replies"])
        select = self.paper["feedback"].select_features
        words, feedback = select(corpus, current, user, given["m"], given["f"])
        features = self.paper["em_nb"].feature_weights(words, set(feedback.accepted), given["g"])
        return _record(feedback) | {"features": features}

    def _accuracy(self, clusters: list[int], classes: list[int]) -> Json:
        return {"value": self.paper["metrics"].accuracy(clusters, classes)}

    def _nmi(self, clusters: list[int], classes: list[int]) -> Json:
        return {"value": self.paper["metrics"].nmi(clusters, classes)}

    def _jaccard(self, clusters: list[int], classes: list[int]) -> Json:
        return {"value": self.paper["metrics"].jaccard(clusters, classes)}

    def _efficiency(self, f_accepted: int, f_total: int) -> Json:
        return {"value": self.paper["feedback"].effort_efficiency(f_accepted, f_total)}

    def _dcifs(self, corpus: Corpus, algorithm: str, start: list[int], m: int) -> Json:
        rounds = self.paper["dcifs"].dcifs(corpus, self._clusterer(algorithm), start, m)
        return _run(list(map(_round, rounds)))

    def _idcifs(self, corpus: Corpus, algorithm: str, start: list[int], **given: Any) -> Json:
        clusterer, user = self._clusterer(algorithm), Script(given.pop("replies"))
        rounds = self.paper["idcifs"].idcifs(corpus, clusterer, start, user, **given)
        return _run([_record(each.feedback) | _round(each) for each in rounds])

    def _clusterer(self, algorithm: str) -> Any:
        kmeans, em_nb = self.paper["kmeans"], self.paper["em_nb"]
        return kmeans.resume_kmeans if algorithm == "kmeans" else em_nb.resume_em_nb


@cache
def reference() -> Implementation:
    """The paper's modules as they are."""
    return Implementation(Copy({}))


def _listed(value: Any) -> Any:
    if not isinstance(value, tuple | list):
        return value
    return [list(item) if isinstance(item, tuple) else item for item in value]


def _record(value: Any, without: object = None) -> Json:
    named = {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
    return {name: _listed(item) for name, item in named.items() if item is not without}


def _step(step: Step) -> Json:
    table = step.distances if isinstance(step, KMeansStep) else step.posteriors
    return _record(step, without=table if len(table) * len(table[0]) > MAX_TABLE else None)


def _clustering(steps: Iterable[Step]) -> Json:
    records = list(map(_step, steps))
    return {"assignments": records[-1]["assignments"], "steps": records}


def _round(at: Round) -> Json:
    steps = iter(at.steps)
    first = next(steps)
    vectors = {"vectors": list(first.vectors)} if isinstance(first, KMeansStep) else {}
    start = {"features": at.features, **vectors, "initial": _listed(first.before)}
    return start | _clustering(chain([first], steps))


def _run(rounds: list[Json]) -> Json:
    return {"assignments": rounds[-1]["assignments"], "rounds": rounds}
