"""Each algorithm's runs as frames: lines to light, a sentence, and something to look at."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from idcifs_ref.output.text import short_list
from idcifs_ref.trace import Assignments, Feedback
from walkthrough.lab.markup import moved, number
from walkthrough.lab.runs import ALGORITHM_NAMES, Runs
from walkthrough.lab.views import EMView, KMeansView, RoundView, views_of

UNSETTLED = "The loop ends all the same."  # at the cap, or in changed code
CYCLE = "An earlier round had these clusters, so we stop. The paper would go on to the cap."
View = list[Callable[[], str]]  # each draws a picture or a table


class Frame(NamedTuple):
    """One press of Next. Its view is drawn only if it is shown."""

    lines: list[int]
    says: str
    view: View
    moment: str = ""  # a name by which a departure from the paper can point here


def _listed(words: Sequence[str]) -> str:
    return short_list(words, limit=8) or "none"


def _movers(at: RoundView, before: Assignments | None, after: Assignments) -> str:
    return _listed([at.ids[i] for i in moved(before, after)])


def _until(at: RoundView, before: Assignments | None, after: Assignments, ending: str) -> str:
    """The verdict of an "until" line. `ending` is what to say if the loop ends unsettled."""
    if before == after:
        return "Nothing moved: stop." if ending else "Nothing moved, but the code goes round again."
    if before is None:
        return ending or "There are no earlier clusters to compare with, so go round again."
    movers = _movers(at, before, after)
    return f"{movers} moved. {ending}" if ending else f"{movers} moved, so go round again."


def _iteration_ends(at: RoundView, n: int, before: Assignments | None) -> str:
    ending = UNSETTLED if n == at.round.iterations - 1 else ""
    return _until(at, before, at.round.steps[n].assignments, ending)


def kmeans_frames(at: KMeansView) -> Iterator[Frame]:
    """Algorithm 1, as one round runs it."""
    says = "The centroids start at the old clusters' means."
    if not at.previous:
        starts = at.runs.start_ids or [
            at.ids[at.vectors.index(x)] for x in at.steps[0].before if x in at.vectors
        ]
        says = f"The centroids start at {', '.join(starts)}."
    start = partial(at.centroids_before, 0)
    yield Frame([1], says, [partial(at.map_before, 0), start, at.vector_table], "start")
    for n, step in enumerate(at.steps):
        old, new = partial(at.centroids_before, n), partial(at.centroids_after, n)
        says = f"Iteration {n + 1}: measure from each document to each centroid."
        measured, chosen = partial(at.distances, n, False), partial(at.distances, n, True)
        yield Frame([2, 3, 4], says, [partial(at.map_before, n), measured, old], f"step {n}")
        says = "Each document goes to the nearest centroid."
        yield Frame([5], says, [partial(at.map_assigned, n), chosen, old])
        j = at.runs.code["kmeans"].objective(step.vectors, step.assignments, step.centroids)
        says = f"Each centroid becomes the mean of its documents. J is now {number(j)}."
        yield Frame([7], says, [partial(at.map_updated, n), new, at.vector_table], f"update {n}")
        before = at.steps[n - 1].assignments if n else None
        members = partial(at.members, step.assignments, before)
        says = _iteration_ends(at, n, before)
        yield Frame([8], says, [partial(at.map_updated, n), members], f"until {n}")


def em_frames(runs: Runs, from_a_guess: bool) -> Iterator[Frame]:
    """Algorithm 2, on round 0's features."""
    start, result = runs.em_alone(from_a_guess)
    at = EMView(runs, result, start)
    view: View = [partial(at.bars, 0, False), partial(at.posteriors, 0, False), at.counts]
    yield Frame([1], "At first each document is all in one class.", view)
    for n, step in enumerate(at.steps):
        says = f"Iteration {n + 1}, M step: fit each class to its share of the documents."
        yield Frame(
            [2, 3], says, [partial(at.bars, n, False), partial(at.model, n, True), at.counts]
        )
        for lines, says, assigned in (
            ([5, 6, 7], "E step: how likely is each class to have written each document?", False),
            ([9], "Each document goes to its likeliest class.", True),
        ):
            view = [partial(show, n, True, assigned) for show in (at.bars, at.posteriors)]
            yield Frame(lines, says, [*view, partial(at.model, n)])
        members = partial(at.members, step.assignments, at.clusters_before(n))
        yield Frame([11], _iteration_ends(at, n, at.clusters_before(n)), [view[0], members])


def _first_round(at: RoundView) -> Frame:
    says = f"Round 0: K-Means on the {len(at.round.features)} best words by mean-TFIDF."
    return Frame([1, 2], says, [at.result_map, at.clusters, at.features], "0")


def _changes(at: RoundView) -> str:
    assert at.previous
    old, new = at.previous.features, at.round.features
    came, went = [w for w in new if w not in old], [w for w in old if w not in new]
    return f"In: {_listed(came)}. Out: {_listed(went)}."


def _iterations(at: KMeansView | EMView, line: int) -> Iterator[Frame]:
    t = at.round.number
    view: View
    for n, step in enumerate(at.round.steps):
        movers = f"Moved: {_movers(at, at.clusters_before(n), step.assignments)}."
        if isinstance(at, EMView):
            view = [partial(show, n, True, True) for show in (at.bars, at.posteriors)]
            says = f"Iteration {n + 1} of EM-NB. {movers}"
            yield Frame([line], says, [*view, partial(at.model, n, True)], f"{t} step {n}")
            continue
        says = f"Iteration {n + 1} of K-Means assigns the documents. {movers}"
        view = [partial(at.map_assigned, n), partial(at.distances, n, True)]
        yield Frame([line], says, [*view, partial(at.centroids_before, n)], f"{t} step {n}")
        says = f"Iteration {n + 1} of K-Means updates the centroids."
        view = [partial(at.map_updated, n), partial(at.centroids_after, n)]
        yield Frame([line], says, view, f"{t} update {n}")


def _reclustering(at: KMeansView | EMView, line: int, ending: str) -> Iterator[Frame]:
    """The last four lines, which Algorithms 3 and 5 share, from this line on."""
    t = at.round.number
    view: View
    if isinstance(at, EMView):
        says = "EM-NB starts from the last round's posteriors, or from K-Means' clusters."
        view = [partial(at.bars, 0, False), at.features, partial(at.posteriors, 0, False)]
    else:
        says = "The centroids start at the old clusters' means, on the new words."
        view = [partial(at.map_before, 0), partial(at.centroids_before, 0), at.vector_table]
    yield Frame([line], says, view, f"{t} start")
    yield from _iterations(at, line + 1)
    result: View = [at.result_map, at.clusters, at.features]
    yield Frame([line + 2], f"These are the clusters of round {t}.", result, f"{t} result")
    says = _until(at, at.began_with, at.round.assignments, ending)
    yield Frame([line + 3], says, result, f"{t} end")


def outer_frames(runs: Runs, features: str, algorithm: str) -> Iterator[Frame]:
    """Algorithm 3 if the features are "iterative", and Algorithm 5 if they are "interactive"."""
    run, asks = runs.run(features, algorithm), features == "interactive"
    first, *later = views_of(runs, run.rounds)
    yield _first_round(first)
    if asks:
        view: View = [first.result_map, partial(first.answers, Feedback())]
        yield Frame([3, 4, 5], "Nothing has been asked yet.", view)
    for at in later:
        t = at.round.number
        if asks:
            yield from _asking(at)
        else:
            says = f"Round {t}: take the {len(at.round.features)} best words by χ². {_changes(at)}"
            view = [partial(at.ranking, chosen=True), at.features, at.presence]
            yield Frame([3, 4], says, view, f"{t} ranking")
        ending = CYCLE if run.stopped == "cycle" else UNSETTLED
        yield from _reclustering(at, 9 if asks else 5, ending if at is later[-1] else "")


def _asking(at: RoundView) -> Iterator[Frame]:
    """Lines 6 to 8 of Algorithm 5. Line 8 is the whole of Algorithm 4, the ranking included."""
    assert at.previous
    t, old, new = at.round.number, at.previous.feedback, at.round.feedback
    view: View = [at.previous_map, partial(at.members, at.previous.assignments)]
    yield Frame([6, 7], f"Round {t} begins.", [*view, partial(at.answers, old)])
    says = f"Rank the words by χ² on the clusters of round {t - 1}."
    yield Frame([8], says, [partial(at.ranking, old), at.presence], f"{t} ranking")
    says = f"Shown: {_listed(new.shown)}. {_changes(at)} Accepted words weigh {at.runs.method.g:g}."
    view = [partial(at.ranking, new, True), partial(at.answers, new, old)]
    yield Frame([8], says, [*view, at.features], f"{t} features")


def feedback_frames(runs: Runs) -> Iterator[Frame]:
    """Algorithm 4, each time that Algorithm 5 calls it."""
    for at in views_of(runs, runs.run("interactive", runs.setup.algorithm).rounds)[1:]:
        assert at.previous
        old, new = at.previous.feedback, at.round.feedback
        ranking, answers = partial(at.ranking, old), partial(at.answers, old)
        says = f"Round {at.round.number} begins with the answers so far."
        yield Frame([1, 2], says, [at.previous_map, answers])
        yield Frame([3], "Rank every word by χ².", [ranking, at.presence])
        yield Frame(
            [5], f"The best words with no answer: {_listed(new.shown)}.", [ranking, answers]
        )
        yield from _questions(at, old, new)
        view: View = [partial(at.ranking, new, True), partial(at.answers, new, old)]
        yield Frame([15], "That was the last question.", [*view, at.features])


def _questions(at: RoundView, so_far: Feedback, after: Feedback) -> Iterator[Frame]:
    for word in after.shown:
        before, buttons, spelled = so_far, partial(at.question, word), at.runs.spelled(word)
        view: View = [buttons, partial(at.ranking, before), partial(at.answers, before)]
        yield Frame([6, 7], f"Is “{spelled}” a useful word?", view)
        if word in after.accepted:
            lines, says = [8, 9], "Accept."
            so_far = replace(so_far, accepted=(*so_far.accepted, word))
        elif word in after.rejected:
            lines, says = [10, 11], "Reject."
            so_far = replace(so_far, rejected=(*so_far.rejected, word))
        else:
            lines, says = [12, 13], f"Don't know: “{spelled}” may be shown again."
        view = [buttons, partial(at.ranking, so_far), partial(at.answers, so_far, before)]
        yield Frame(lines, says, view)


def runs_of(runs: Runs, anchor: str) -> dict[str, Iterator[Frame]]:
    """The runs that an algorithm's stepper offers, by name. None is made until it is iterated."""
    match anchor:
        case "alg1":
            views = [at for at in views_of(runs, runs.chosen.rounds) if isinstance(at, KMeansView)]
            return {f"in round {at.round.number}": kmeans_frames(at) for at in views}
        case "alg2":
            return {
                "from K-Means": em_frames(runs, False),
                "from a poor guess": em_frames(runs, True),
            }
        case "alg4":
            return {f"with f = {runs.method.f}": feedback_frames(runs)}
    features = "iterative" if anchor == "alg3" else "interactive"
    chosen_first = sorted(ALGORITHM_NAMES, key=lambda name: name != runs.setup.algorithm)
    return {f"over {ALGORITHM_NAMES[a]}": outer_frames(runs, features, a) for a in chosen_first}
