"""Find the bug: in the trace of a faulty run, a student names the first wrong row and mends it."""

import re
from ast import literal_eval
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from idcifs_ref.classroom.answer_file import numbers_in
from idcifs_ref.classroom.verdicts import Verdict
from idcifs_ref.corpus import Corpus, Counts
from idcifs_ref.oracle.compare import Json, difference, title
from idcifs_ref.oracle.copies import Copy
from idcifs_ref.oracle.mistakes import catalogue
from idcifs_ref.trace import Feedback, Round

TOLERANCE = 0.002  # which allows for working from the trace's four decimals
PLAINLY_WRONG = 0.02
FOR_THE_ROW = 0.25  # of the points. The rest are for the value, which cannot be guessed.
Row = tuple[str, str, Sequence[Any]]  # a place in the paper, what is shown, and its value
Programs = Sequence[Copy]  # that runs each turn of the loop


class FindTheBug:
    """Two turns of an algorithm on a small corpus, with a fault from the first or the second on."""

    def __init__(self, random: Random, settings: Json, words: Sequence[str]) -> None:
        self.mistake = catalogue()[random.choice(settings["faults"])]
        good, bad = Copy({}), self.mistake.copy()
        programs, trace = [random.choice((good, bad)), bad], TRACES[settings["trace"]]
        words, self.row = words[: settings["words"]], 0
        while not self.row:
            given = _inputs(random, words, settings["documents"])
            right, seen = list(trace([good, good], **given)), list(trace(programs, **given))
            pairs = zip(right, seen, strict=False)
            n = next((n for n, (a, b) in enumerate(pairs) if difference(a, b, 1e-9)), None)
            is_whole = len(right) == len(seen) == settings["rows"]
            if n is not None and is_whole and difference(right[n], seen[n], PLAINLY_WRONG):
                self.row, (self.place, _, self.value) = n + 1, right[n]
        documents = ([i, *(x.get(w, 0) for w in words)] for i, x in enumerate(given["counts"]))
        rows = ([n, title(at), what, _text(x)] for n, (at, what, x) in enumerate(seen, start=1))
        self.fields = {
            "setting": settings["setting"].format_map(given),
            "corpus": _table(["document", *words], *documents),
            "trace": _table(["row", "in the paper", "turn: what", "value"], *rows),
        }

    def mark(self, answers: Json) -> Verdict:
        """Part of the points for the row, and the rest for its right value."""
        typed = str(answers["value"])
        value = numbers_in(typed) or sorted(re.findall("[a-z]+", typed.lower()))
        if numbers_in(str(answers["row"])) != [self.row]:
            share, summary = 0.0, "That is not the first wrong row."
        elif difference(self.value, value, TOLERANCE):
            share, summary = FOR_THE_ROW, "The row is right, but its value is not."
        else:
            return Verdict(1, "", "")
        return Verdict(share, summary, f"{summary} {self.key()[1].strip()}")

    def key(self) -> tuple[Json, str]:
        """The answers, and the bug."""
        text = f"Row {self.row} ({title(self.place)}) should be {_text(self.value)}."
        answers = {"row": self.row, "value": literal_eval(_text(self.value))}
        return answers, f"{text}\nThe bug: {self.mistake.summary}\n"


def _inputs(random: Random, words: Sequence[str], n: int) -> Json:
    """A corpus in which every word occurs, and whatever else a trace starts from."""
    counts: list[Counts] = []
    while len(Corpus(counts).vocabulary) < len(words) or not all(counts):
        counts = [{w: c for w in words if (c := random.choice((0, 0, 1, 2, 3)))} for _ in range(n)]
    tenths = random.choices((1, 2, 3, 7, 8, 9), k=n)
    replies = ["accept", "accept", "reject", "reject", "dont-know", "dont-know"]
    return {
        "counts": counts,
        "words": words,
        "start": random.sample(range(n), 2),
        "posteriors": [[t / 10, (10 - t) / 10] for t in tenths],
        "clusters": [random.sample([i % 2 for i in range(n)], n) for _ in range(2)],
        "replies": dict(zip(words, random.sample(replies, len(words)), strict=True)),
    }


def _kmeans(programs: Programs, counts: Any, words: Any, start: Any, **_: Any) -> Iterator[Row]:
    centroids, previous = [counts[i] for i in start], None
    for turn, paper in enumerate(programs, start=1):
        step = next(paper["kmeans"].kmeans(counts, centroids))
        if step.assignments == previous or any(abs(a - b) < 0.01 for a, b in step.distances):
            return  # A repeat would give the answer away, and a tie would leave it in doubt.
        for i, distances in enumerate(step.distances):
            yield "alg1-line4", f"{turn}: squared distances of document {i}", distances
        yield "alg1-line5", f"{turn}: assignments", step.assignments
        for j, centroid in enumerate(step.centroids):
            yield "alg1-line7", f"{turn}: centroid {j}", [centroid.get(w, 0) for w in words]
        centroids, previous = step.centroids, step.assignments


def _em_nb(programs: Programs, counts: Any, words: Any, posteriors: Any, **_: Any) -> Iterator[Row]:
    for turn, paper in enumerate(programs, start=1):
        step = next(paper["em_nb"].em_nb(counts, counts, words, posteriors))
        yield "eq2", f"{turn}: priors", step.priors
        for j, probabilities in enumerate(step.word_probabilities):
            values = [probabilities.get(word) for word in words]
            yield "eq3", f"{turn}: word probabilities of class {j}", values
        for i, row in enumerate(posteriors := step.posteriors):
            yield "eq4", f"{turn}: posteriors of document {i}", row


def _feedback(programs: Programs, counts: Any, clusters: Any, **given: Any) -> Iterator[Row]:
    corpus, feedback = Corpus(counts), Feedback()
    for turn, (paper, assignments) in enumerate(zip(programs, clusters, strict=True), start=1):
        scores = paper["chi_square"].chi_square_scores(corpus, assignments, 2)
        current, user = Round(turn, 2, assignments, {}, feedback), given["replies"].get
        features, feedback = paper["feedback"].select_features(corpus, current, user, 3, 3)
        yield "alg4-line3", f"{turn}: χ² of each word", list(scores.values())
        yield "alg4-line6", f"{turn}: words shown", sorted(feedback.shown)
        yield "alg4-line9", f"{turn}: words accepted so far", sorted(feedback.accepted)
        yield "alg4-line11", f"{turn}: words rejected so far", sorted(feedback.rejected)
        yield "feature-set", f"{turn}: features", sorted(features)


TRACES: Json = {"kmeans": _kmeans, "em_nb": _em_nb, "select_features": _feedback}


def _text(value: Sequence[Any]) -> str:
    return str([x if isinstance(x, str) else round(x, 4) for x in value])


def _table(header: Sequence[object], *rows: Sequence[object]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
