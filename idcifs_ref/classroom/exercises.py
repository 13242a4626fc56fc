"""Five kinds of pencil exercise. Each draws small numbers, and gives None if they hold a tie.

The keys come from the paper's own functions. Where a value is rational, its denominator is small
enough for the fraction to be recovered exactly from the float.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from random import Random
from typing import NamedTuple

from idcifs_ref.chi_square import chi_square
from idcifs_ref.corpus import Corpus
from idcifs_ref.em_nb import certain, em_nb
from idcifs_ref.kmeans import kmeans, objective
from idcifs_ref.metrics import accuracy, entropy, mutual_information, nmi
from idcifs_ref.sparse import Vector, length, normalized
from idcifs_ref.tfidf import inverse_document_frequencies, mean_tfidf, tfidf
from idcifs_ref.ties import ranked

WORDS = ("wing", "road", "rain")
Block = str | Sequence[Sequence[object]]  # a paragraph, or a table with its heading first


class Exercise(NamedTuple):
    """What a student is given and asked, and the worked answer."""

    title: str
    given: Sequence[Sequence[object]]
    question: str
    key: Sequence[Block]
    answer: str  # in short, for the grid


def tfidf_exercise(random: Random) -> Exercise | None:
    """Section 3.2.1 on four documents."""
    documents = _documents(random, most=3)
    corpus = Corpus(documents)
    df, scores = corpus.document_frequency, mean_tfidf(corpus)
    if not all(documents) or len(df) < 3 or 4 in df.values() or len(documents[0]) < 2:
        return None
    if any(b - a < 0.005 for a, b in pairwise(sorted(scores.values()))):
        return None
    idf = inverse_document_frequencies(corpus, WORDS)
    tf = {w: [Fraction(d.get(w, 0), sum(d.values())) for d in documents] for w in WORDS}
    rows = [
        [
            w,
            *tf[w],
            f"ln({Fraction(4, df[w])}) ≈ {idf[w]:.3f}",
            f"{sum(tf[w]) / 4} · idf ≈ {scores[w]:.3f}",
        ]
        for w in WORDS
    ]
    x = tfidf(documents[0], idf)
    return Exercise(
        "TF-IDF (section 3.2.1)",
        _count_table(documents),
        "The table has term counts. Find each tf, and each idf with the natural logarithm. Rank "
        "the words by mean-TFIDF. Then give d1's TF-IDF vector, scaled to length 1.",
        [
            [["word", "tf in d1", "d2", "d3", "d4", "idf", "mean-TFIDF"], *rows],
            f"The ranking is {', '.join(ranked(scores))}.",
            f"d1 is {_decimals(x)}, of length {length(x):.3f}; scaled, {_decimals(normalized(x))}.",
        ],
        f"{' > '.join(ranked(scores))}; {', '.join(f'{v:.3f}' for v in normalized(x).values())}",
    )


def chi_square_exercise(random: Random) -> Exercise | None:
    """Eq. 5 for two words and two clusters."""
    sizes = random.choice(((4, 4), (4, 6), (5, 5), (4, 8), (6, 6), (3, 6)))
    n, present = sum(sizes), {w: [random.randint(0, size) for size in sizes] for w in WORDS[:2]}
    scores = {word: chi_square(counts, sizes) for word, counts in present.items()}
    if 0 in scores.values() or len(set(scores.values())) < 2:
        return None
    key: list[Block] = []
    for word, has in present.items():
        lacks = [size - a for size, a in zip(sizes, has, strict=True)]
        cells = [(row[j], Fraction(sum(row) * sizes[j], n)) for row in (has, lacks) for j in (0, 1)]
        key.append(
            [
                [word, "A, has it", "B, has it", "A, lacks it", "B, lacks it", "χ²"],
                ["observed", *(seen for seen, _ in cells), ""],
                ["expected", *(expected for _, expected in cells), ""],
                ["(o − e)² / e", *((o - e) ** 2 / e for o, e in cells), _exact(scores[word])],
            ]
        )
    given = [[name, sizes[j], *(has[j] for has in present.values())] for j, name in enumerate("AB")]
    return Exercise(
        "χ² (Eq. 5)",
        [["cluster", "documents", *(f"with {word}" for word in present)], *given],
        "For each word, draw the 2×2 table of observed and expected numbers of documents, and find "
        "χ². Which word would the user be shown first?",
        [
            *key,
            f"Both clusters score the same, so that is the average. First: {ranked(scores)[0]}.",
        ],
        f"{', '.join(str(_exact(score)) for score in scores.values())}; {ranked(scores)[0]}",
    )


def kmeans_exercise(random: Random) -> Exercise | None:
    """One iteration of Algorithm 1 on five points."""
    points = random.sample([(x, y) for x in range(7) for y in range(7)], 5)
    vectors = [{"x": x, "y": y} for x, y in points]
    step = next(kmeans(vectors, vectors[:2]))
    distances = [list(map(round, row)) for row in step.distances]
    if any(a == b for a, b in distances) or step.assignments.count(0) not in (2, 3):
        return None
    rows = [[f"d{i + 1}", *distances[i], "AB"[j]] for i, j in enumerate(step.assignments)]
    a, b = (f"({_exact(mean['x'])}, {_exact(mean['y'])})" for mean in step.centroids)
    before = sum(map(min, distances))
    after = _exact(objective(vectors, step.assignments, step.centroids))
    return Exercise(
        "A K-Means step (Algorithm 1)",
        [["point", "x", "y"], *([f"d{i}", *point] for i, point in enumerate(points, start=1))],
        "Centroid A starts at d1, and B at d2. Find the squared distances, assign the points, and "
        "move the centroids. What is J (Eq. 1) before the move, and after it?",
        [
            [["point", "to A", "to B", "cluster"], *rows],
            f"A moves to {a} and B to {b}. J falls from {before} to {after}.",
        ],
        f"{''.join('AB'[j] for j in step.assignments)}; {a}, {b}; J {before}, {after}",
    )


def em_exercise(random: Random) -> Exercise | None:
    """One M step of Algorithm 2, and the E step for one document."""
    documents, clusters = _documents(random, most=2), random.choices((0, 1), k=4)
    if not all(documents) or len(set(clusters)) < 2 or sum(documents[0].values()) not in (2, 3):
        return None
    step = next(em_nb(documents, documents, WORDS, certain(clusters, 2)))
    if abs(step.posteriors[0][0] - 0.5) < 0.02:
        return None
    rows, joint, products = [], [], []
    for name, prior, words in zip("AB", step.priors, step.word_probabilities, strict=True):
        rows.append([name, _exact(prior), *(_exact(words[word]) for word in WORDS)])
        factors = [
            _exact(prior),
            *(_exact(words[w]) for w, n in documents[0].items() for _ in range(n)),
        ]
        joint.append(prod(factors))
        products.append(f"for {name}, {' · '.join(map(str, factors))} = {joint[-1]}")
    heading, *counts = _count_table(documents)
    return Exercise(
        "An EM step (Algorithm 2)",
        [[*heading, "class"], *([*row, "AB"[j]] for row, j in zip(counts, clusters, strict=True))],
        "Each document begins wholly in its class. Find the priors (Eq. 2) and the smoothed word "
        "probabilities (Eq. 3). Then find P(A|d1) by Eq. 4. Where does d1 go?",
        [
            "A word's probability is 1 + its count in the class, over 3 + all the class's counts.",
            [["class", "prior", *WORDS], *rows],
            f"Eq. 4's numerator for d1 is, {'; '.join(products)}.",
            f"P(A|d1) = {joint[0] / sum(joint)} ≈ {step.posteriors[0][0]:.3f}, so d1 goes to "
            f"{'AB'[step.assignments[0]]}.",
        ],
        f"{joint[0] / sum(joint)} ≈ {step.posteriors[0][0]:.3f}; {'AB'[step.assignments[0]]}",
    )


def nmi_exercise(random: Random) -> Exercise | None:
    """Eq. 6 and 7 for three clusters and two classes."""
    table = [[random.randint(0, 5) for _ in range(2)] for _ in range(3)]
    pairs = [
        (s, c) for s, row in enumerate(table) for c, both in enumerate(row) for _ in range(both)
    ]
    n, clusters, classes = len(pairs), [s for s, _ in pairs], [c for _, c in pairs]
    if any(air == road for air, road in table) or n > 16 or nmi(clusters, classes) < 0.05:
        return None
    sizes = [clusters.count(s) for s in range(3)], [classes.count(c) for c in range(2)]
    terms = [
        (Fraction(both, n), Fraction(n * both, sizes[0][s] * sizes[1][c]))
        for s, row in enumerate(table)
        for c, both in enumerate(row)
        if both
    ]
    h_s, h_l = (_logs((Fraction(size, n), Fraction(n, size)) for size in each) for each in sizes)
    return Exercise(
        "Accuracy and NMI (Eq. 6 and 7)",
        [
            ["cluster", "class air", "class road"],
            *([name, *table[s]] for s, name in enumerate("ABC")),
        ],
        "The table counts documents. Find the accuracy, the two entropies and the mutual "
        "information in bits, and NMI.",
        [
            f"Accuracy = ({' + '.join(str(max(row)) for row in table)}) / {n} = "
            f"{_exact(accuracy(clusters, classes))}.",
            f"H(S) = {h_s} ≈ {entropy(clusters):.3f}.",
            f"H(L) = {h_l} ≈ {entropy(classes):.3f}.",
            f"I(S, L) = {_logs(terms)} ≈ {mutual_information(clusters, classes):.3f}.",
            f"NMI = I(S, L) / ((H(S) + H(L)) / 2) ≈ {nmi(clusters, classes):.3f}.",
        ],
        f"{_exact(accuracy(clusters, classes))}; NMI {nmi(clusters, classes):.3f}",
    )


KINDS: dict[str, Callable[[Random], Exercise | None]] = {
    "tfidf": tfidf_exercise,
    "chi-square": chi_square_exercise,
    "kmeans": kmeans_exercise,
    "em-nb": em_exercise,
    "nmi": nmi_exercise,
}


def _documents(random: Random, most: int) -> list[dict[str, int]]:
    return [{w: n for w in WORDS if (n := random.randint(0, most))} for _ in range(4)]


def _count_table(documents: Sequence[Vector]) -> list[list[object]]:
    rows = ([f"d{i}", *(d.get(w, 0) for w in WORDS)] for i, d in enumerate(documents, start=1))
    return [["document", *WORDS], *rows]


def _exact(value: float) -> Fraction:
    return Fraction(value).limit_denominator(100_000)


def _decimals(x: Vector) -> str:
    return f"({', '.join(f'{word} {value:.3f}' for word, value in x.items())})"


def _logs(terms: Iterable[tuple[Fraction, Fraction]]) -> str:
    return " + ".join(f"{share} · log₂({ratio})" for share, ratio in terms)
