"""The pictures and tables of one round, as HTML. `n` is an iteration, counting from 0."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from math import ceil

from idcifs_ref.output.page import text
from idcifs_ref.output.svg import Point
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import argmax
from idcifs_ref.trace import Assignments, EMStep, Feedback, KMeansStep, Round, by_cluster
from walkthrough.builder.run_pictures import document_map, posterior_bars, projected, word_bars
from walkthrough.lab.markup import Rows, figure, moved, number, question, table
from walkthrough.lab.runs import Runs

MOST_NAMED, MOST_LANDMARKS, MOST_BARS = 30, 24, 12


class RoundView:
    """What every round can show, whichever algorithm made it."""

    def __init__(self, runs: Runs, current: Round, previous: Round | None) -> None:
        self.runs, self.round, self.previous = runs, current, previous
        self.ids, self.began_with = runs.ids, previous.assignments if previous else None

    def clusters_before(self, n: int) -> Assignments | None:
        """The clusters that an iteration began with."""
        return self.round.steps[n - 1].assignments if n else self.began_with

    @cached_property
    def vectors(self) -> Sequence[Vector]:
        """The documents on this round's features."""
        return list(self.runs.code["tfidf"].document_vectors(self.runs.corpus, self.round.features))

    def _placed(self, vectors: Sequence[Vector]) -> list[Point]:
        """Points on the plane that best shows this round's documents."""
        every = ceil(len(self.vectors) / MOST_LANDMARKS)
        return projected(self.vectors[::every], vectors)

    @cached_property
    def _points(self) -> list[Point]:
        return self._placed(self.vectors)

    def _map(
        self,
        title: str,
        clusters: Assignments | None,
        earlier: Assignments | None = None,
        centroids: Sequence[Point] = (),
        before: Sequence[Point] = (),
    ) -> str:
        names = self.ids if len(self.ids) <= MOST_NAMED else ()
        ringed = moved(earlier, clusters) if clusters else ()
        return document_map(
            title, self._points, clusters, names, centroids=centroids, before=before, moved=ringed
        )

    def result_map(self) -> str:
        """The clusters that the round ended with."""
        title = f"The clusters of round {self.round.number}"
        return self._map(title, self.round.assignments, self.began_with)

    def compared_map(self, title: str, other: Assignments | None = None) -> str:
        """The round's clusters, with a halo on each document that `other` has elsewhere."""
        return self._map(title, self.round.assignments, other)

    def previous_map(self) -> str:
        """The clusters that the round began with."""
        assert self.previous
        return RoundView(self.runs, self.previous, None).result_map()

    def clusters(self) -> str:
        """The round's clusters, with the documents that it moved marked."""
        return self.members(self.round.assignments, self.began_with)

    def members(self, clusters: Assignments, earlier: Assignments | None = None) -> str:
        """Each cluster's documents, with those that were elsewhere `earlier` marked."""
        movers = moved(earlier, clusters)
        names = [f"<mark>{d}</mark>" if i in movers else d for i, d in enumerate(self.ids)]
        lists = enumerate(by_cluster(names, clusters, self.round.k))
        return _lists("Clusters", {f"cluster {j}": " ".join(ids) for j, ids in lists})

    def features(self) -> str:
        """The feature set, with what is new in it marked."""
        old = self.previous.features if self.previous else self.round.features
        words = []
        for word, weight in self.round.features.items():
            written = text(word) + ("" if weight == 1 else f"&nbsp;×&nbsp;{weight:g}")
            words.append(written if old.get(word) == weight else f"<mark>{written}</mark>")
        return figure(f"The features of round {self.round.number}", ", ".join(words))

    @cached_property
    def scores(self) -> dict[str, float]:
        """The ranking that this round chose its words from."""
        assert self.previous
        return self.runs.chi_square(self.previous)

    def ranking(self, feedback: Feedback | None = None, chosen: bool = False) -> str:
        """The best words by χ², as bars."""
        title = f"χ² on the clusters of round {self.round.number - 1}"
        best = dict(islice(self.scores.items(), MOST_BARS))
        return word_bars(title, best, self.round.features if chosen else (), feedback)

    def presence(self) -> str:
        """The counts behind χ²."""
        assert self.previous
        corpus, clusters, k = self.runs.corpus, self.previous.assignments, self.round.k
        counts = self.runs.code["chi_square"].presence(corpus, clusters, k)
        held = dict(zip(corpus.vocabulary, counts, strict=True))
        rows = [["word", *(f"cluster {j}" for j in range(k)), "χ²"]]
        for word, score in self.scores.items():
            shares = (f"{a} of {clusters.count(j)}" for j, a in enumerate(held[word]))
            rows.append([word, *shares, number(score)])
        return table("The documents that hold each word", rows)

    def answers(self, feedback: Feedback, earlier: Feedback | None = None) -> str:
        """The answers so far, with those that were not given `earlier` marked."""
        old = {*(earlier or feedback).accepted, *(earlier or feedback).rejected}
        lists = {
            name: ", ".join(text(w) if w in old else f"<mark>{text(w)}</mark>" for w in words)
            for name, words in (("accepted", feedback.accepted), ("rejected", feedback.rejected))
        }
        return _lists("The answers so far", lists)

    def question(self, word: str) -> str:
        """The buttons with which the reader answers."""
        return question(word, self.runs.spelled(word), self.runs.answers.get(word))

    def _by_word(self, names: Iterable[str], columns: Sequence[Vector]) -> Rows:
        """A row for each feature and a column for each vector. A zero is left blank."""
        words = self.round.features
        body = [[w, *(number(x[w]) if x.get(w) else "" for x in columns)] for w in words]
        return [["word", *names], *body]

    def _by_document(
        self, name: str, values: Sequence[Sequence[float]], clusters: Sequence[int] | None
    ) -> Rows:
        body = [[f"{name}{j}", *(number(row[j]) for row in values)] for j in range(self.round.k)]
        chosen = list(map(str, clusters)) if clusters else [""] * len(self.ids)
        return [["", *self.ids], *body, ["cluster", *chosen]]


def _lists(caption: str, lists: dict[str, str]) -> str:
    rows = (f'<tr><th scope="row">{name}<td>{html or "none"}' for name, html in lists.items())
    return figure(caption, f'<table class="lists">{"".join(rows)}</table>')


class KMeansView(RoundView):
    """A round that K-Means made."""

    @cached_property
    def steps(self) -> list[KMeansStep]:
        """Its iterations."""
        return [step for step in self.round.steps if isinstance(step, KMeansStep)]

    @cached_property
    def _positions(self) -> list[Sequence[Vector]]:
        """The centroids at the start, and after each iteration."""
        return [self.steps[0].before, *(step.centroids for step in self.steps)]

    @cached_property
    def _points(self) -> list[Point]:
        return self._all_points[: len(self.ids)]

    @cached_property
    def _all_points(self) -> list[Point]:
        return self._placed([*self.vectors, *(x for each in self._positions for x in each)])

    def _centroid_points(self, n: int) -> list[Point]:
        return self._all_points[len(self.ids) + n * self.round.k :][: self.round.k]

    def map_before(self, n: int) -> str:
        """The documents and centroids as an iteration finds them."""
        title = f"Iteration {n + 1}: before assigning" if n else "The start"
        return self._map(title, self.clusters_before(n), None, self._centroid_points(n))

    def map_assigned(self, n: int) -> str:
        """Each document with its nearest centroid."""
        title, clusters = f"Iteration {n + 1}: assign", self.steps[n].assignments
        return self._map(title, clusters, self.clusters_before(n), self._centroid_points(n))

    def map_updated(self, n: int) -> str:
        """The centroids' move."""
        old, new = self._centroid_points(n), self._centroid_points(n + 1)
        return self._map(f"Iteration {n + 1}: update", self.steps[n].assignments, None, new, old)

    def vector_table(self) -> str:
        """The documents' unit vectors."""
        return table("The documents' vectors", self._by_word(self.ids, self.vectors))

    def _centroids(self, n: int) -> Rows:
        return self._by_word((f"μ{j}" for j in range(self.round.k)), self._positions[n])

    def centroids_before(self, n: int) -> str:
        """The centroids that an iteration measures from."""
        return table(f"The centroids as iteration {n + 1} begins", self._centroids(n))

    def centroids_after(self, n: int) -> str:
        """The centroids that it leaves, with what changed marked."""
        return table("The centroids after the update", self._centroids(n + 1), self._centroids(n))

    def _distances(self, n: int, clusters: Assignments | None) -> Rows:
        return self._by_document("to μ", self.steps[n].distances, clusters)

    def distances(self, n: int, assigned: bool) -> str:
        """The distances, marking either those that changed or the documents that they move."""
        old = self.clusters_before(n)
        rows = self._distances(n, self.steps[n].assignments if assigned else old)
        earlier = self._distances(n if assigned else max(0, n - 1), old)
        return table(
            f"Squared distances to the centroids as iteration {n + 1} begins", rows, earlier
        )


class EMView(RoundView):
    """A round that EM-NB made."""

    @cached_property
    def steps(self) -> list[EMStep]:
        """Its iterations."""
        return [step for step in self.round.steps if isinstance(step, EMStep)]

    def bars(self, n: int, stepped: bool, assigned: bool = False) -> str:
        """The posteriors, before or after the E step."""
        step = self.steps[n]
        title = f"Posteriors {'after' if stepped else 'before'} iteration {n + 1}"
        movers = moved(self.clusters_before(n), step.assignments) if assigned else ()
        values = (step.posteriors if stepped else step.before)[:MOST_NAMED]
        return posterior_bars(title, self.ids[:MOST_NAMED], values, movers)

    def counts(self) -> str:
        """N(w, d), on the features."""
        return table("Counts", self._by_word(self.ids, self.runs.corpus.counts))

    def _model(self, n: int) -> Rows:
        step = self.steps[n]
        head, *body = self._by_word((f"c{j}" for j in range(self.round.k)), step.word_probabilities)
        return [head, ["(prior)", *map(number, step.priors)], *body]

    def model(self, n: int, marked: bool = False) -> str:
        """What an M step found."""
        earlier = self._model(n - 1) if n and marked else None
        return table(f"The classes that iteration {n + 1} fitted", self._model(n), earlier)

    def posteriors(self, n: int, stepped: bool, assigned: bool = False) -> str:
        """The posteriors, marking either those that changed or the documents that they move."""
        step = self.steps[n]
        old = self.clusters_before(n) or list(map(argmax, step.before))
        values = step.posteriors if stepped else step.before
        rows = self._by_document("c", values, step.assignments if assigned else old)
        earlier = self._by_document("c", values if assigned else step.before, old)
        caption = f"Posteriors {'after' if stepped else 'before'} the E step of iteration {n + 1}"
        return table(caption, rows, earlier)


def views_of(runs: Runs, rounds: Sequence[Round]) -> list[KMeansView | EMView]:
    """A view of each round of a run."""
    return [
        (KMeansView if current.posteriors is None else EMView)(runs, current, previous)
        for previous, current in zip([None, *rounds], rounds, strict=False)
    ]
