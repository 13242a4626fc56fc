"""Every task, solved unlike the reference: with regular expressions, fractions, explicit zeros,
lists for generators, other orders and few helpers. The tests append each function to its module.
"""

import itertools
import math
import re
import unicodedata
from fractions import Fraction

from idcifs_ref import porter, sparse, tfidf as weighting, trace  # isort: skip
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.em_nb import Model
from idcifs_ref.feedback import Reply
from idcifs_ref.kmeans import first_kmeans
from idcifs_ref.stop_words import STOP_WORDS


def form(word):
    kinds = []
    for i, letter in enumerate(word):
        vowel = letter in "aeiou" or (letter == "y" and i > 0 and not kinds[i - 1])
        kinds.append(vowel)
    return "".join("CV"[vowel] for vowel in kinds)


def measure(base):
    return len(re.findall("V+C+", form(base)))


def ends_in_short_syllable(base):
    return re.search("CVC$", form(base)) and re.search("[^wxy]$", base)


def step_1b(word):
    if word.endswith("eed"):
        return word[:-1] if measure(word[:-3]) else word
    base = re.sub("(ed|ing)$", "", word)
    if base == word or "V" not in form(base):
        return word
    if re.search(r"([^lsz])\1$", base) and form(base)[-1] == "C":
        return base[:-1]
    short = measure(base) == 1 and ends_in_short_syllable(base)
    return base + "e" if short or base[-2:] in ("at", "bl", "iz") else base


def stem(word):
    for step in ("1a", "1b", "1c", "2", "3", "4", "5a", "5b") if word[2:] else ():
        word = getattr(porter, f"step_{step}")(word)
    return word


def words(text):
    invisible = ("Mn", "Mc", "Me", "Cf")
    kept = (
        c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in invisible
    )
    return tuple(word.lower() for word in re.findall("[A-Za-z]+", "".join(kept)))


def content_words(text, stop_words=STOP_WORDS):
    return itertools.filterfalse(lambda word: word in stop_words, words(text))


def term_counts(text, stop_words=STOP_WORDS):
    stems = sorted(porter.stem(word) for word in words(text) if word not in stop_words)
    return {key: len(list(group)) for key, group in itertools.groupby(stems)}


def normalized(x):
    size = math.sqrt(sum(value**2 for value in x.values())) or 1
    return {word: x[word] * (1 / size) for word in sorted(x)}


def reweighted(x, weights):
    return {word: weight * x.get(word, 0) for word, weight in sorted(weights.items())}


def weighted_sum(vectors, weights):
    pairs = list(zip(vectors, weights, strict=True))[::-1]
    return {w: sum(c * x.get(w, 0) for x, c in pairs) for w in {w for x, _ in pairs for w in x}}


def mean(vectors):
    return weighted_sum(vectors, [1 / len(vectors) for _ in vectors])


def inverse_document_frequencies(corpus, words):
    holders = {word: sum(word in counts for counts in corpus.counts) for word in words}
    return {word: math.log(len(corpus)) - math.log(n) for word, n in holders.items()}


def tfidf(counts, idf):
    return {word: idf[word] * counts.get(word, 0) / (sum(counts.values()) or 1) for word in idf}


def mean_tfidf(corpus):
    idf = inverse_document_frequencies(corpus, corpus.vocabulary)
    return sparse.mean([tfidf(counts, idf) for counts in corpus.counts])


def unit_vector(x, features):
    return normalized({word: x.get(word, 0) * features[word] for word in features})


def document_vectors(corpus, features):
    idf = inverse_document_frequencies(corpus, corpus.vocabulary)
    return tuple(unit_vector(reweighted(counts, idf), features) for counts in corpus.counts)


def assign(distances):
    return max(range(len(distances)), key=lambda j: (-distances[j], -j))


def update(vectors, assignments, centroids):
    new = list(centroids)
    for j in set(assignments):
        new[j] = mean([x for x, own in zip(vectors, assignments, strict=True) if own == j])
    return new


def objective(vectors, assignments, centroids):
    pairs = [(x, centroids[j]) for x, j in zip(vectors, assignments, strict=True)]
    return sum((x.get(w, 0) - c.get(w, 0)) ** 2 for x, c in pairs for w in {*x, *c})


def kmeans(vectors, start):
    steps, centroids = [], list(start)
    while len(steps) < 100:
        distances = [[objective([x], [0], [c]) for c in centroids] for x in vectors]
        assignments = tuple(row.index(min(row)) for row in distances)
        centroids = update(vectors, assignments, centroids)
        steps.append(trace.KMeansStep(distances, assignments, centroids))
        if steps[1:] and assignments == steps[-2].assignments:
            break
    return steps


def resume_kmeans(corpus, features, previous):
    vectors = document_vectors(corpus, features)
    yield from kmeans(vectors, update(vectors, previous.assignments, [{}] * previous.k))


def prior(memberships):
    return sum(map(Fraction, memberships)) / len(memberships)


def word_probabilities(counts, vocabulary, memberships):
    pairs = list(zip(counts, memberships, strict=True))
    top = {word: 1 + sum(p * document.get(word, 0) for document, p in pairs) for word in vocabulary}
    return {word: value / sum(top.values()) for word, value in top.items()}


def e_step(counts, model):
    logs = model.log_joint(counts)
    total = max(logs) + math.log(sum(math.exp(value - max(logs)) for value in logs))
    return [math.exp(value - total) for value in logs]


def em_nb(e_counts, m_counts, vocabulary, initial):
    posteriors, history = initial, [tuple(list(row).index(max(row)) for row in initial)]
    while len(history) < 2 or (history[-1] != history[-2] and len(history) <= 100):
        columns = [[row[j] for row in posteriors] for j in range(len(initial[0]))]
        model = Model([(prior(c), word_probabilities(m_counts, vocabulary, c)) for c in columns])
        posteriors = [e_step(counts, model) for counts in e_counts]
        history.append(tuple(row.index(max(row)) for row in posteriors))
        yield trace.EMStep(model.priors, model.word_probabilities, posteriors, history[-1])


def weighted_counts(counts, features):
    return [{word: g * row.get(word, 0) for word, g in features.items()} for row in counts]


def feature_weights(words, accepted, g):
    return dict.fromkeys(words, 1) | {
        w: g[w] if type(g) is dict else g for w in words if w in accepted
    }


def resume_em_nb(corpus, features, previous):
    hard = [[int(j == own) for j in range(previous.k)] for own in previous.assignments]
    plain = [{word: row.get(word, 0) for word in features} for row in corpus.counts]
    weighted = weighted_counts(corpus.counts, features)
    return list(em_nb(plain, weighted, sorted(features), previous.posteriors or hard))


def chi_square(present, sizes):
    n, df, total = sum(sizes), sum(present), 0.0
    for a, size in zip(present, sizes, strict=True):
        observed = a, df - a, size - a, n - df - size + a
        expected = [row * column / n for row in (df, n - df) for column in (size, n - size)]
        total += sum((o - e) ** 2 / e for o, e in zip(observed, expected, strict=True) if e)
    return total / len(sizes)


def presence(corpus, assignments, k):
    pairs = list(zip(corpus.counts, assignments, strict=True))
    return [
        [sum(w in d for d, own in pairs if own == j) for j in range(k)] for w in corpus.vocabulary
    ]


def chi_square_scores(corpus, assignments, k):
    sizes = [sum(own == j for own in assignments) for j in range(k)]
    tables = zip(corpus.vocabulary, presence(corpus, assignments, k), strict=True)
    return {word: chi_square(present, sizes) for word, present in tables}


def accuracy(clusters, classes):
    pairs = list(zip(clusters, classes, strict=True))
    return Fraction(
        sum(max(pairs.count((s, c)) for c in classes) for s in set(clusters)), len(pairs)
    )


def entropy(labels):
    return -sum(math.log(list(labels).count(x) / len(labels), 2) for x in labels) / len(labels)


def mutual_information(clusters, classes):
    return entropy(clusters) + entropy(classes) - entropy(list(zip(clusters, classes, strict=True)))


def nmi(clusters, classes):
    if len(set(clusters)) == len(set(classes)) == 1:
        return 1
    return 2 * mutual_information(clusters, classes) / (entropy(clusters) + entropy(classes))


def jaccard(first, second):
    pairs = list(itertools.combinations(range(len(first)), 2))
    a, b = ({(i, j) for i, j in pairs if y[i] == y[j]} for y in (first, second))
    return len(a & b) / len(a | b) if a | b else 1


def initial_clustering(corpus, start, m):
    if hasattr(start, "assignments"):
        return start
    scores = weighting.mean_tfidf(corpus)
    return first_kmeans(corpus, dict.fromkeys(sorted(scores, key=scores.get)[::-1][:m], 1), start)


def dcifs(corpus, clusterer, start, m, *, ranker=rank_by_chi_square):
    rounds = [initial_clustering(corpus, start, m)]
    while len(rounds) < 2 or (
        rounds[-1].assignments != rounds[-2].assignments and len(rounds) < 31
    ):
        last = rounds[-1]
        features = dict.fromkeys(sorted(ranker(corpus, last.assignments, last.k)[:m]), 1)
        *_, step = clusterer(corpus, features, last)
        rounds.append(
            trace.Round(
                last.number + 1, last.k, step.assignments, features, posteriors=step.posteriors
            )
        )
    return rounds


def unanswered(ranking, feedback):
    return [word for word in ranking if word not in feedback.accepted + feedback.rejected]


def feature_set(ranking, feedback, m):
    chosen = set(feedback.accepted)
    for word in ranking:
        if len(chosen) < m and word not in feedback.rejected:
            chosen.add(word)
    return chosen


def select_features(corpus, current, user, m, f, *, ranker=rank_by_chi_square):
    ranking, old = ranker(corpus, current.assignments, current.k), current.feedback
    replies = {word: user(word) for word in unanswered(ranking, old)[:f]}
    yes, no = ([w for w in replies if replies[w] is kind] for kind in (Reply.ACCEPT, Reply.REJECT))
    new = trace.Feedback([*old.accepted, *yes], [*old.rejected, *no], list(replies))
    return sorted(feature_set(ranking, new, m), reverse=True), new


def effort_efficiency(accepted, shown):
    return accepted / max(1, shown)


def idcifs(corpus, clusterer, start, user, m, f, g, *, ranker=rank_by_chi_square):
    now = initial_clustering(corpus, start, m)
    yield now
    for t in range(now.number + 1, now.number + 31):
        words, feedback = select_features(corpus, now, user, m, f, ranker=ranker)
        features = feature_weights(words, feedback.accepted, g)
        step = list(clusterer(corpus, features, now))[-1]
        yield (new := trace.Round(t, now.k, step.assignments, features, feedback, step.posteriors))
        if new.assignments == now.assignments:
            break
        now = new
