"""Where a run of changed code first departs from the same run of the paper's."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from typing import NamedTuple

from idcifs_ref.sparse import Vector
from idcifs_ref.trace import EMStep, KMeansStep, Round
from walkthrough.lab.runs import Runs

Values = Mapping[str, float | str]
TOLERANCE = 1e-9  # A formula written another way may round another way, and is no departure.
MEASURES = {"accuracy": "eq6", "nmi": "eq7", "jaccard": "eq8"}


class Fact(NamedTuple):
    """Something that a run works out."""

    place: str  # an anchor of the page
    what: str
    values: Values
    stepper: str = ""  # the algorithm whose stepper shows it, and the name of the frame
    moment: str = ""


class Departure(NamedTuple):
    """The first fact that differs, and each of its values that does: the paper's, the reader's."""

    fact: Fact
    differences: list[tuple[str, float | str, float | str]]


def first_departure(paper: Runs, changed: Runs) -> Departure | None:
    """Two runs have the same facts in the same order until one differs, since stops are facts."""
    for right, other in zip(facts(paper), facts(changed), strict=False):
        names = {**right.values, **other.values}
        pairs = [(name, right.values.get(name, 0), other.values.get(name, 0)) for name in names]
        if differences := [pair for pair in pairs if not _same(*pair[1:])]:
            return Departure(other, differences)
    return None


def _same(a: float | str, b: float | str) -> bool:
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    return isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def facts(runs: Runs) -> Iterator[Fact]:
    """All that the chosen run works out, each thing after those that it depends on."""
    ids, tfidf, rounds = runs.ids, runs.code["tfidf"], runs.chosen.rounds
    asks = runs.method.features == "interactive"
    outer = "alg5" if asks else "alg3"
    kept = map(runs.code["tokenizer"].content_words, runs.documents.texts)
    yield Fact("words", "the words kept", dict(zip(ids, map(" ".join, kept), strict=True)))
    yield Fact("stems", "the counts of the stems", _cells(ids, runs.corpus.counts))
    idf = tfidf.inverse_document_frequencies(runs.corpus, runs.corpus.vocabulary)
    yield Fact("tfidf", "each word's idf", idf)
    yield Fact("mean-tfidf", "each word's mean TF-IDF", tfidf.mean_tfidf(runs.corpus))
    first = _listing("features", rounds[0].features)
    yield Fact(f"{outer}-line1", "the features of round 0", first, outer, "0")
    yield from _clustering(runs, rounds[0], "alg1", "alg1-line1")
    for previous, current in zip(rounds, rounds[1:], strict=False):
        yield from _choosing(runs, previous, current, outer)
        yield from _clustering(runs, current, outer, "alg5-line9" if asks else "alg3-line5")
        t, until = current.number, "alg5-line12" if asks else "alg3-line8"
        result = dict(zip(ids, current.assignments, strict=True))
        taking = "alg5-line11" if asks else "alg3-line7"
        yield Fact(taking, f"the clusters of round {t}", result, outer, f"{t} result")
        stops = _verdict(current is rounds[-1])
        yield Fact(until, f"whether to stop after round {t}", stops, outer, f"{t} end")
    for name, value in runs.measures.items():
        yield Fact(MEASURES[name], "a measure of the result", {name: value})
    yield Fact(
        "eq9",
        "the user's effort",
        dict(zip(("shown", "accepted", "efficiency"), runs.effort, strict=True)),
    )


def _choosing(runs: Runs, previous: Round, current: Round, outer: str) -> Iterator[Fact]:
    t, scores, feedback = current.number, runs.chi_square(previous), current.feedback
    ranked = outer, f"{t} ranking"
    yield Fact("eq5", f"the χ² scores in round {t}", scores, *ranked)
    order = {f"place {n}": word for n, word in enumerate(scores, start=1)}
    yield Fact("eq5", f"the ranking in round {t}", order, *ranked)
    words = _listing("features", current.features)
    if outer == "alg3":
        yield Fact("alg3-line4", f"the features of round {t}", words, *ranked)
        return
    chosen = outer, f"{t} features"
    yield Fact(
        "alg4-line6", f"the words shown in round {t}", _listing("shown", feedback.shown), *chosen
    )
    answers = {**_listing("accepted", feedback.accepted), **_listing("rejected", feedback.rejected)}
    yield Fact("alg4", f"the answers after round {t}", answers, *chosen)
    yield Fact("feature-set", f"the features of round {t}", words, *chosen)
    yield Fact("eq11", f"the weights in round {t}", current.features, *chosen)


def _clustering(runs: Runs, current: Round, stepper: str, starting: str) -> Iterator[Fact]:
    """One round's run of Algorithm 1 or 2."""
    t, ids = current.number, runs.ids
    prefix = f"{t} " if t else ""
    for n, step in enumerate(current.steps):
        when, shown = f"in iteration {n + 1} of round {t}", (stepper, f"{prefix}step {n}")
        clusters = dict(zip(ids, step.assignments, strict=True))
        stops = _verdict(n == current.iterations - 1)
        if not n:
            for place, what, values in _start(runs, step, starting):
                yield Fact(place, f"{what} in round {t}", values, stepper, f"{prefix}start")
        if isinstance(step, KMeansStep):
            updated = stepper, f"{prefix}update {n}"
            j = runs.code["kmeans"].objective(step.vectors, step.assignments, step.centroids)
            yield Fact(
                "alg1-line4", f"the distances {when}", _grid(ids, "to μ", step.distances), *shown
            )
            yield Fact("alg1-line5", f"the clusters {when}", clusters, *shown)
            yield Fact(
                "alg1-line7", f"the centroids {when}", _columns("μ", step.centroids), *updated
            )
            yield Fact("eq1", f"the objective {when}", {"J": j}, *updated)
            ended = updated if t else (stepper, f"until {n}")
            yield Fact("alg1-line8", f"whether to stop {when}", stops, *ended)
        else:
            words = _columns("c", step.word_probabilities)
            equation = "eq10" if set(current.features.values()) - {1} else "eq3"
            priors = {f"c{j}": prior for j, prior in enumerate(step.priors)}
            yield Fact("eq2", f"the priors {when}", priors, *shown)
            yield Fact(equation, f"the word probabilities {when}", words, *shown)
            yield Fact("eq4", f"the posteriors {when}", _grid(ids, "in c", step.posteriors), *shown)
            yield Fact("alg2-line9", f"the clusters {when}", clusters, *shown)
            yield Fact("alg2-line11", f"whether to stop {when}", stops, *shown)


def _start(runs: Runs, step: KMeansStep | EMStep, line: str) -> Iterator[tuple[str, str, Values]]:
    if isinstance(step, KMeansStep):
        yield "tfidf", "the documents' vectors", _cells(runs.ids, step.vectors)
        yield line, "the first centroids", _columns("μ", step.before)
    else:
        yield line, "the first posteriors", _grid(runs.ids, "in c", step.before)


def _cells(names: Sequence[str], vectors: Sequence[Vector]) -> Values:
    pairs = zip(names, vectors, strict=True)
    return {f"{word} in {name}": value for name, x in pairs for word, value in x.items()}


def _columns(symbol: str, vectors: Sequence[Vector]) -> Values:
    return _cells([f"{symbol}{j}" for j in range(len(vectors))], vectors)


def _grid(ids: Sequence[str], relation: str, table: Sequence[Sequence[float]]) -> Values:
    rows = zip(ids, table, strict=True)
    return {f"{name} {relation}{j}": value for name, row in rows for j, value in enumerate(row)}


def _listing(name: str, words: Sequence[str] | Vector) -> Values:
    return {name: ", ".join(sorted(words)) or "none"}


def _verdict(stops: bool) -> Values:
    return {"the loop": "stops" if stops else "goes on"}
