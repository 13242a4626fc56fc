"""Cases beyond the vectors: seeded random ones, and ones made from a user's own documents."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache, partial
from random import Random

from idcifs_ref.corpora.documents import Documents, require_clusterable
from idcifs_ref.corpus import Corpus
from idcifs_ref.dcifs import initial_clustering
from idcifs_ref.em_nb import certain, feature_weights
from idcifs_ref.errors import InputError
from idcifs_ref.feedback import ideal_features
from idcifs_ref.kmeans import Seed, choose_start
from idcifs_ref.methods import ALGORITHMS, Method
from idcifs_ref.oracle.cases import Case, Recipe
from idcifs_ref.oracle.compare import Json
from idcifs_ref.oracle.operations import OPERATIONS
from idcifs_ref.tfidf import document_vectors
from idcifs_ref.tokenizer import words

MAX_DOCUMENTS = 50_000
MAX_TEXT = 2_000_000  # characters of a corpus that `words` and `term_counts` are tried on
LOOPS = ("kmeans", "em_nb", "dcifs", "idcifs")
WORDS = "wing pilot road tyre rain game fuel map sky lane crew gear oil bus jet fog".split()  # noqa: SIM905
ROOTS = "a be hop fil rat sky toy fizz fall agre relat oper sens electr control gener adopt".split()  # noqa: SIM905
ENDINGS = """s ies sses ed eed ing y e ll at bl iz ational enci izer bli alli eli ousli ation alism
    iveness aliti biliti logi icate ative ful ness al ance er ic ement ent ion ou ous ive""".split()  # noqa: SIM905
ODDITIES = ("The", "this", "WAS", "it's", "B52s", "naïve", "cafe\u0301", "ﬁre", "co\u00adpilot")
GAPS = (" ", " ", " ", ", ", "\n", "-", "_", "7", "’", "ø", "中")


def random_cases(n: int, seed: int, operations: Collection[str] = OPERATIONS) -> Iterator[Case]:
    """n small cases that go round the operations, three times as often for those with a loop."""
    return map(Recipe.made, random_recipes(n, seed, operations))


def random_recipes(n: int, seed: int, operations: Collection[str]) -> Iterator[Recipe]:
    """The same cases, not yet made."""
    turns = [op for op in OPERATIONS if op in operations for _ in range(3 if op in LOOPS else 1)]
    for i in range(n if turns else 0):
        fields = partial(_random_fields, f"{seed}/{i}")
        yield Recipe(f"random/{seed}/{i}", "A random case.", turns[i % len(turns)], fields)


def corpus_cases(documents: Documents, k: int | None, seed: int) -> list[Recipe]:
    """Every operation on real documents, with the paper's m, f and g where the words suffice.

    The scripted user accepts the ideal set, and rejects every other word outside it. Without
    labels, the first clustering stands in for them.
    """
    if len(documents) > MAX_DOCUMENTS:
        raise InputError(
            f"the oracle takes at most {MAX_DOCUMENTS:,} documents, not {len(documents):,}"
        )
    if k is None:
        k = len(set(documents.labels)) if documents.labels else min(3, len(documents))
    require_clusterable(documents.corpus, k)
    shared, recipes = cache(partial(_corpus_fields, documents, k, seed)), []

    def fields(algorithm: str) -> Json:
        return shared() | {"algorithm": algorithm}

    for op, operation in OPERATIONS.items():
        for algorithm in ALGORITHMS if "algorithm" in operation.fields else [""]:
            name = f"corpus/{op}/{algorithm}".rstrip("/")
            recipes.append(
                Recipe(name, "The user's own documents.", op, partial(fields, algorithm))
            )
    return recipes


def _corpus_fields(documents: Documents, k: int, seed: int) -> Json:
    corpus = documents.corpus
    m = min(Method.m, (len(corpus.vocabulary) + 1) // 2)
    first = initial_clustering(corpus, Seed(k, seed), m)
    start = choose_start(document_vectors(corpus, first.features), Seed(k, seed))
    labels = documents.labels or first.assignments
    number = {label: j for j, label in enumerate(dict.fromkeys(labels))}
    ideal = ideal_features(corpus, labels, m)
    rest = sorted(set(corpus.vocabulary) - set(ideal))
    features = feature_weights(first.features, set(ideal), Method.g)
    vectors = document_vectors(corpus, features)
    return {
        "text": "\n".join(documents.texts)[:MAX_TEXT],
        "stop_words": sorted(documents.stop_words),
        "words": sorted({word for text in documents.texts for word in words(text)}),
        "documents": corpus.counts,
        "features": features,
        "vectors": vectors,
        "centroids": [vectors[i] for i in start],
        "k": k,
        "start": start,
        "assignments": list(first.assignments),
        "posteriors": list(map(list, certain(first.assignments, k))),
        "accepted": ideal[:10:2],
        "rejected": rest[:10:2],
        "replies": dict.fromkeys(ideal, "accept") | dict.fromkeys(rest[::2], "reject"),
        "m": m,
        "f": min(Method.f, (m + 3) // 4),
        "g": Method.g,
        "clusters": list(first.assignments),
        "classes": [number[label] for label in labels],
        "f_accepted": len(ideal),
        "f_total": len(corpus.vocabulary),
    }


def _random_fields(seed: str) -> Json:
    random = Random(seed)
    documents = _random_documents(random)
    n, vocabulary = len(documents), Corpus(documents).vocabulary
    k = min(n, random.choice((1, 2, 2, 2, 3, 3, 3, 4)))
    shuffled = random.sample(vocabulary, len(vocabulary))
    answered = shuffled[: random.randint(0, len(shuffled) // 2)]
    g, shown = random.choice((1, 2, 2.5, 5, 10)), random.randint(0, 300)
    selected = random.sample(vocabulary, random.randint(1, len(vocabulary)))
    features = {word: random.choice((1, 1, g)) for word in selected}
    vectors = [
        {word: round(value, 3) for word, value in x.items()}
        for x in document_vectors(Corpus(documents), features)
    ]
    assignments = random.choices(range(k), k=n)
    tenths = [Counter(random.choices(range(k), k=10)) for _ in documents]
    soft = [[row[j] / 10 for j in range(k)] for row in tenths]
    replies = {word: random.choice(("accept", "reject", "")) for word in shuffled[:-1]}
    made_up = [random_word(random) for _ in range(12)]
    pieces = random.choices([*made_up[:4], *WORDS[:4], *ODDITIES], k=random.randint(0, 12))
    return {
        "text": "".join(piece + random.choice(GAPS) for piece in pieces),
        "stop_words": random.sample(("the", "this", "was", "it", "s", "wing"), 3),
        "words": made_up,
        "documents": documents,
        "features": features,
        "vectors": vectors,
        "centroids": random.sample(vectors, k),
        "k": k,
        "start": random.sample(range(n), k),
        "algorithm": random.choice(list(ALGORITHMS)),
        "assignments": assignments,
        "posteriors": random.choice((soft, list(map(list, certain(assignments, k))))),
        "accepted": answered[::2],
        "rejected": answered[1::2],
        "replies": {word: reply for word, reply in replies.items() if reply},
        "m": random.randint(1, len(vocabulary) + 1),
        "f": random.randint(1, 5),
        "g": g,
        "clusters": assignments,
        "classes": random.choices(range(random.randint(1, 4)), k=n),
        "f_accepted": random.randint(0, shown),
        "f_total": shown,
    }


def _random_documents(random: Random) -> list[dict[str, int]]:
    """Three loose topics. Now and then a document is empty, very long, or the same as another."""
    vocabulary = random.sample(WORDS, random.randint(3, len(WORDS)))
    documents: list[dict[str, int]] = []
    for i in range(random.randint(2, 16)):
        weights = [4 if w % 3 == i % 3 else 1 for w in range(len(vocabulary))]
        counts = Counter(random.choices(vocabulary, weights, k=random.randint(1, 12)))
        odd = [{}, {word: 150 * count for word, count in counts.items()}, *documents[-1:]]
        documents.append(random.choice(odd) if i and random.random() < 0.1 else dict(counts))
    if random.random() < 0.15:
        return [counts | {"page": 1} for counts in documents]  # its idf is 0
    return documents


def random_word(random: Random) -> str:
    """A root or a few letters, with up to two of the endings that the stemmer knows."""
    letters = "".join(random.choices("aeiouybcdlmstwx", k=random.randint(1, 6)))
    root = random.choice((random.choice(ROOTS), letters))
    return root + "".join(random.choices(ENDINGS, k=random.randint(0, 2)))
