"""Every picture in the chapters, by the name of its file in images/."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import mode

from idcifs_ref import cluster, read_corpus
from idcifs_ref.chi_square import chi_square_scores, presence
from idcifs_ref.constraints.divergence import learn_weights
from idcifs_ref.constraints.links import Constraints
from idcifs_ref.corpora.named import sample_path
from idcifs_ref.corpora.text_files import read_word_list
from idcifs_ref.em_nb import Model, certain, e_step, em_nb, m_step, weighted_counts
from idcifs_ref.meta.pictures import clusterings_map, dendrogram
from idcifs_ref.meta.result import MetaResult
from idcifs_ref.meta.views import meta_cluster
from idcifs_ref.metrics import nmi
from idcifs_ref.sparse import Vector
from idcifs_ref.tfidf import inverse_document_frequencies, mean_tfidf, tfidf, unit_vector
from idcifs_ref.ties import argmax, ranked
from idcifs_ref.tokenizer import term_counts, words
from idcifs_ref.trace import by_cluster
from walkthrough.builder import drawings, measured
from walkthrough.builder.pencil import CORPUS, PENCIL, RUNS, K, M, Moment
from walkthrough.builder.run_pictures import document_map, posterior_bars, projected, word_bars
from walkthrough.builder.source import ROOT

LABELS = PENCIL.labels or ()


def _moved(before: Sequence[int], after: Sequence[int]) -> set[int]:
    return {i for i, (old, new) in enumerate(zip(before, after, strict=True)) if old != new}


def _best_first(scores: Vector) -> Vector:
    return {word: scores[word] for word in ranked(scores)}


def _scores(at: Moment) -> Vector:
    """Each word's χ² on the clusters that a round ended with."""
    return _best_first(chi_square_scores(CORPUS, at.outcome.assignments, K))


def sentences(title: str, at: Moment) -> str:
    """The documents in their clusters. Those unlike the rest of their cluster are pointed out."""
    clusters = by_cluster(range(len(PENCIL)), at.outcome.assignments, K)
    strays = [
        PENCIL.texts[i]
        for each in clusters
        for i in each
        if LABELS[i] != mode(LABELS[d] for d in each)
    ]
    texts = [[PENCIL.texts[i] for i in each] for each in clusters]
    return drawings.piles(title, texts, strays)


def bag_of_words(name: str) -> str:
    """One document's words, stems and counts."""
    text = PENCIL.texts[PENCIL.index(name)]
    stems = [(word, "".join(term_counts(word))) for word in words(text)]
    return drawings.bag_of_words(f"From {name}'s words to its counts", stems, term_counts(text))


def term_matrix(title: str, with_idf: bool) -> str:
    """Each word's share of each document, with or without the idf."""
    idf = inverse_document_frequencies(CORPUS, CORPUS.vocabulary)
    columns = [tfidf(x, idf if with_idf else dict.fromkeys(idf, 1.0)) for x in CORPUS.counts]
    rows = {word: [x.get(word, 0.0) for x in columns] for word in ranked(mean_tfidf(CORPUS))}
    return drawings.grid(title, rows, PENCIL.ids, max(map(max, rows.values())), ".2f")


def centroids(title: str, at: Moment) -> str:
    """K-Means after an iteration, or at its start. What has just moved is pointed out."""
    place = partial(projected, at.vectors)
    points, now = place(at.vectors), place(at.centroids)
    if not at.iteration:
        return document_map(title, points, None, PENCIL.ids, centroids=now)
    last, clusters = replace(at, iteration=at.iteration - 1), at.step.assignments
    if last.iteration:
        moved = _moved(last.step.assignments, clusters)
    else:
        moved = _moved(at.previous.outcome.assignments, clusters) if at.round else set()
    before = place(last.centroids)
    return document_map(
        title, points, clusters, PENCIL.ids, centroids=now, before=before, moved=moved
    )


def posteriors(iteration: int) -> str:
    """What EM-NB believes after an iteration, from a poor guess, with every count doubled."""
    guess = RUNS["em-guess"][0]
    counts = weighted_counts(CORPUS.counts, dict.fromkeys(guess.features, 2))
    steps = list(em_nb(counts, counts, guess.features, certain(guess.assignments, K)))
    history = [guess.assignments, *(step.assignments for step in steps)]
    moved = _moved(history[iteration - 1], history[iteration])
    beliefs = steps[iteration - 1].posteriors
    return posterior_bars(f"Iteration {iteration}", PENCIL.ids, beliefs, moved)


def boxes(word: str, by_chance: bool) -> str:
    """A word's 2×2 table against round 0's clusters, as it is or as chance would have it."""
    assignments, n = Moment().outcome.assignments, len(CORPUS)
    sizes = [assignments.count(j) for j in range(K)]
    present: Sequence[float] = presence(CORPUS, assignments, K)[CORPUS.vocabulary.index(word)]
    if by_chance:
        present = [sum(present) * size / n for size in sizes]
    absent = [size - held for size, held in zip(sizes, present, strict=True)]
    title = "Expected by chance" if by_chance else "Observed"
    rows = {f"has {word}": present, "lacks it": absent}
    return drawings.grid(title, rows, ("in cluster 0", "not in it"), max(sizes))


def rankings(run: str) -> str:
    """The words in the order from which each round chose."""
    columns = {"round 0": ranked(mean_tfidf(CORPUS))}
    for each in RUNS[run][1:]:
        columns[f"round {each.number}"] = list(_scores(Moment(run, each.number - 1)))
    return drawings.rankings(f"The ranking in each round: the best {M} are used", columns, M)


def choice(title: str, at: Moment) -> str:
    """The scores that a round chose its words by, and what became of each word."""
    return word_bars(title, _scores(at.previous), at.outcome.features, at.outcome.feedback)


def turning_vector() -> str:
    """The example of section 5.3.3, at several weights."""
    tips = {}
    for g in (1, 2, 5):
        x = unit_vector({"accepted": 2, "other": 3}, {"accepted": g, "other": 1})
        tips[f"g = {g}: ({x['accepted']:.2f}, {x['other']:.2f})"] = x["accepted"], x["other"]
    axes = "the accepted word", "the other word"
    return drawings.unit_vectors("(2g, 3), divided by its length", axes, tips)


def confusion(title: str, at: Moment) -> str:
    """How many documents of each label are in each cluster."""
    clusters = at.outcome.assignments
    n = Counter(zip(LABELS, clusters, strict=True))
    rows = {label: [n[label, j] for j in range(K)] for label in dict.fromkeys(LABELS)}
    columns, darkest = [f"cluster {j}" for j in range(K)], len(PENCIL) / K
    return drawings.grid(f"{title}: NMI {nmi(clusters, LABELS):.3f}", rows, columns, darkest)


def user(title: str, word_list: str) -> str:
    """The vehicles sample, clustered for a user who accepts these words."""
    vehicles = read_corpus(sample_path("vehicles"))
    settings = read_corpus(sample_path("vehicles"), label_column="setting")
    kinds = list(zip(vehicles.labels or (), settings.labels or (), strict=True))
    accepted = read_word_list(ROOT / "walkthrough" / "accept" / word_list)
    return drawings.blocks(title, kinds, cluster(vehicles, 2, accept=accepted).assignments)


@cache
def _meta() -> MetaResult:
    return meta_cluster(read_corpus(sample_path("vehicles")), k=2, clusterings=24)


def evidence(title: str, leave_out: bool) -> str:
    """One E step on round 0's clusters and all the words, with or without the document itself."""
    clusters, rows = Moment().outcome.assignments, []
    for i, x in enumerate(CORPUS.counts):
        members = list(certain(clusters, K))
        if leave_out:
            members[i] = (0.0,) * K
        columns = zip(*members, strict=True)
        rows.append(
            e_step(x, Model([m_step(CORPUS.counts, CORPUS.vocabulary, c) for c in columns]))
        )
    return posterior_bars(title, PENCIL.ids, rows, _moved(clusters, list(map(argmax, rows))))


def link_weights(title: str, links: Constraints) -> str:
    """Each word's λ after some links."""
    return word_bars(title, _best_first(learn_weights(CORPUS, links)))


D1_AND_D5 = ((PENCIL.index("d1"), PENCIL.index("d5")),)
PICTURES: dict[str, Callable[[], str]] = {
    "idea-1": partial(sentences, "1. Cluster the documents. Two are in the wrong group.", Moment()),
    "idea-2": lambda: drawings.questions(
        "2. Rank the words, and ask a person about the best.",
        _scores(Moment()),
        Moment("idcifs", 1).outcome.feedback,
    ),
    "idea-3": partial(
        sentences,
        "3. Cluster on the better words, and repeat until nothing moves.",
        Moment("idcifs", 1),
    ),
    "bag-of-words": partial(bag_of_words, "d5"),
    "tf": partial(term_matrix, "Term frequency", with_idf=False),
    "tfidf": partial(term_matrix, "Term frequency × idf", with_idf=True),
    "kmeans-0": partial(centroids, "The start: μ0 at d1 and μ1 at d5", Moment()),
    "kmeans-1": partial(centroids, "Iteration 1: μ1 moves to its documents", Moment("dcifs", 0, 1)),
    "kmeans-2": partial(centroids, "Iteration 2: d5 changes sides", Moment("dcifs", 0, 2)),
    "kmeans-3": partial(centroids, "Iteration 3: nothing moves", Moment("dcifs", 0, 3)),
    **{f"em-{iteration}": partial(posteriors, iteration) for iteration in (1, 2, 3)},
    "observed": partial(boxes, "car", by_chance=False),
    "expected": partial(boxes, "car", by_chance=True),
    "dcifs-words": partial(rankings, "dcifs"),
    "dcifs-map": partial(centroids, "Round 1: on the new words, d2 moves", Moment("dcifs", 1, 1)),
    "without-user": partial(choice, "Round 1's words by χ², with no user", Moment("dcifs", 1)),
    "with-user": partial(choice, "The same, with a user who is shown two", Moment("idcifs", 1)),
    "turning-vector": turning_vector,
    "idcifs-map": partial(centroids, "Round 1: d2 and d5 both move", Moment("idcifs", 1, 1)),
    "confusion-0": partial(confusion, "Round 0", Moment()),
    "confusion-dcifs": partial(confusion, "DCIFS", Moment("dcifs", 1)),
    "confusion-idcifs": partial(confusion, "IDCIFS", Moment("idcifs", 1)),
    "effort": partial(measured.effort_curve, "What a larger f costs", "f", "shown"),
    "effort-nmi": partial(measured.effort_curve, "What the effort gains", "shown", "nmi"),
    "user-vehicle": partial(user, "Accepts pilot, runway, car, road…", "vehicle.txt"),
    "user-setting": partial(user, "Accepts game, screen, repair…", "setting.txt"),
    "meta-map": lambda: clusterings_map(_meta()),
    "meta-dendrogram": lambda: dendrogram(_meta()),
    "variants": measured.variants_chart,
    "constraints": measured.constraints_chart,
    "cannot-link": partial(
        link_weights, "λ, if d1 and d5 belong apart", Constraints(cannot=D1_AND_D5)
    ),
    "must-link": partial(link_weights, "λ, if they belong together", Constraints(must=D1_AND_D5)),
    "with-itself": partial(evidence, "Judged by classes that hold it", leave_out=False),
    "without-itself": partial(evidence, "Judged by the other documents alone", leave_out=True),
}
