"""Every task, solved with plain loops and indices, and with functions that rely on one another:
a `defaultdict` for a sum, and a list for the centroids. The tests append each to its module.
"""

import math
import unicodedata
from collections import defaultdict

from idcifs_ref import porter, trace
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.em_nb import Model, certain
from idcifs_ref.feedback import Reply
from idcifs_ref.kmeans import first_kmeans
from idcifs_ref.stop_words import STOP_WORDS
from idcifs_ref.tfidf import rank_by_mean_tfidf
from idcifs_ref.tokenizer import _LETTERS


def form(word):
    result = ""
    for i in range(len(word)):
        after_consonant = i > 0 and result[i - 1] == "C"
        if word[i] in ["a", "e", "i", "o", "u"] or (word[i] == "y" and after_consonant):
            result = result + "V"
        else:
            result = result + "C"
    return result


def measure(base):
    kinds, count = form(base), 0
    for i in range(1, len(kinds)):
        if kinds[i - 1] == "V" and kinds[i] == "C":
            count += 1
    return count


def ends_in_short_syllable(base):
    if len(base) < 3 or base[-1] in ["w", "x", "y"]:
        return False
    return form(base)[-3:] == "CVC"


def step_1b(word):
    if word[-3:] == "eed":
        return porter._shorten_eed(word)
    shorter = porter._remove_ed_or_ing(word)
    if len(shorter) < len(word):
        if shorter[-2:] in ["at", "bl", "iz"]:
            shorter += "e"
        elif porter.ends_in_double_consonant(shorter) and shorter[-2:] not in ["ll", "ss", "zz"]:
            shorter = shorter[:-1]
        elif ends_in_short_syllable(shorter) and measure(shorter) == 1:
            shorter += "e"
    return shorter


def stem(word):
    if len(word) <= 2:
        return word
    word = porter.step_1c(step_1b(porter.step_1a(word)))
    word = porter.step_4(porter.step_3(porter.step_2(word)))
    return porter.step_5b(porter.step_5a(word))


def words(text):
    letters = ""
    for character in unicodedata.normalize("NFKD", text):
        letters += _LETTERS[ord(character)]
    return letters.split()


def content_words(text, stop_words=STOP_WORDS):
    kept = []
    for word in words(text):
        if word not in stop_words:
            kept.append(word)
    return kept


def term_counts(text, stop_words=STOP_WORDS):
    counts = defaultdict(int)
    for word in content_words(text, stop_words):
        counts[porter.stem(word)] += 1
    return counts


def normalized(x):
    squares = 0
    for word in x:
        squares += x[word] * x[word]
    if squares == 0:
        return dict(x)
    return {word: x[word] / math.sqrt(squares) for word in x}


def reweighted(x, weights):
    result = {}
    for word in weights:
        if word in x:
            result[word] = weights[word] * x[word]
    return result


def weighted_sum(vectors, weights):
    total, weights = defaultdict(float), list(weights)
    for i, vector in enumerate(vectors):
        for word in vector:
            total[word] += vector[word] * weights[i]
    return total


def mean(vectors):
    total = weighted_sum(vectors, [1] * len(vectors))
    for word in total:
        total[word] /= len(vectors)
    return dict(total)


def inverse_document_frequencies(corpus, words):
    idf = {}
    for word in words:
        idf[word] = -math.log(corpus.document_frequency[word] / len(corpus.counts))
    return idf


def tfidf(counts, idf):
    result = {}
    for word in counts:
        if word in idf:
            result[word] = counts[word] * idf[word] / sum(counts.values())
    return result


def mean_tfidf(corpus):
    idf, scores = inverse_document_frequencies(corpus, corpus.vocabulary), {}
    vectors = [tfidf(counts, idf) for counts in corpus.counts]
    for word in corpus.vocabulary:
        scores[word] = sum(vector.get(word, 0) for vector in vectors) / len(vectors)
    return scores


def unit_vector(x, features):
    weighted = reweighted(x, features)
    return normalized(weighted)


def document_vectors(corpus, features):
    idf, vectors = inverse_document_frequencies(corpus, list(features)), []
    for counts in corpus.counts:
        vectors.append(unit_vector(x=tfidf(counts, idf=idf), features=features))
    return vectors


def assign(distances):
    best = 0
    for j in range(len(distances)):
        if distances[j] < distances[best]:
            best = j
    return best


def update(vectors, assignments, centroids):
    moved = []
    for j in range(len(centroids)):
        members = [vectors[i] for i in range(len(vectors)) if assignments[i] == j]
        moved.append(mean(members) if len(members) > 0 else dict(centroids[j]))
    return moved


def objective(vectors, assignments, centroids):
    total = 0.0
    for i in range(len(vectors)):
        centroid = centroids[assignments[i]]
        for word in set(vectors[i]) | set(centroid):
            total += (vectors[i].get(word, 0) - centroid.get(word, 0)) ** 2
    return total


def kmeans(vectors, start):
    centroids, old, done, iteration = list(start), [], False, 0
    while not done:
        table = []
        for x in vectors:
            table.append([objective([x], [j], centroids) for j in range(len(centroids))])
        new = [assign(row) for row in table]
        centroids = update(vectors, new, centroids)
        yield trace.KMeansStep(distances=table, assignments=new, centroids=centroids.copy())
        iteration += 1
        done = new == old or iteration >= trace.MAX_ITERATIONS
        old = new


def resume_kmeans(corpus, features, previous):
    vectors, start = document_vectors(corpus, features), []
    for members in trace.by_cluster(vectors, previous.assignments, previous.k):
        start.append(mean(members))
    return list(kmeans(vectors, start=start))


def prior(memberships):
    return sum(memberships) / len(memberships)


def word_probabilities(counts, vocabulary, memberships):
    expected, result = weighted_sum(counts, memberships), {}
    for word in vocabulary:
        result[word] = (expected[word] + 1) / (sum(expected.values()) + len(vocabulary))
    return result


def e_step(counts, model):
    logs = model.log_joint(counts)
    shifted = [math.e ** (value - max(logs)) for value in logs]
    return [value / sum(shifted) for value in shifted]


def em_nb(e_counts, m_counts, vocabulary, initial):
    table = [list(row) for row in initial]
    for _ in range(trace.MAX_ITERATIONS):
        old, classes = [row.index(max(row)) for row in table], []
        for j in range(len(table[0])):
            column = [row[j] for row in table]
            classes.append((prior(column), word_probabilities(m_counts, vocabulary, column)))
        model = Model(classes)
        table = [list(e_step(counts, model)) for counts in e_counts]
        new = [row.index(max(row)) for row in table]
        yield trace.EMStep([c[0] for c in classes], [c[1] for c in classes], table, new)
        if new == old:
            break


def weighted_counts(counts, features):
    rows = []
    for row in counts:
        rows.append({word: row[word] * features[word] for word in row if word in features})
    return rows


def feature_weights(words, accepted, g):
    weights = {}
    for word in words:
        if word not in accepted:
            weights[word] = 1
        elif isinstance(g, int | float):
            weights[word] = g
        else:
            weights[word] = g[word]
    return weights


def resume_em_nb(corpus, features, previous):
    initial = previous.posteriors
    if initial is None:
        initial = certain(previous.assignments, previous.k)
    e_counts = weighted_counts(corpus.counts, dict.fromkeys(features, 1))
    yield from em_nb(e_counts, weighted_counts(corpus.counts, features), list(features), initial)


def chi_square(present, sizes):
    n, total = sum(sizes), 0
    for j in range(len(sizes)):
        a, b, c = present[j], sum(present) - present[j], sizes[j] - present[j]
        d = n - a - b - c
        if 0 not in [a + b, c + d, a + c, b + d]:
            total += n * (a * d - b * c) ** 2 / (a + b) / (c + d) / (a + c) / (b + d)
    return total / len(sizes)


def presence(corpus, assignments, k):
    table = {word: [0] * k for word in corpus.vocabulary}
    for i in range(len(corpus)):
        for word in corpus.counts[i]:
            table[word][assignments[i]] += 1
    return list(table.values())


def chi_square_scores(corpus, assignments, k):
    sizes, scores = [0] * k, {}
    for j in assignments:
        sizes[j] += 1
    for i, row in enumerate(presence(corpus, assignments, k)):
        scores[corpus.vocabulary[i]] = chi_square(row, sizes)
    return scores


def accuracy(clusters, classes):
    right = 0
    for cluster in set(clusters):
        labels = [classes[i] for i in range(len(classes)) if clusters[i] == cluster]
        right += max(labels.count(label) for label in labels)
    return right / len(classes)


def entropy(labels):
    total = 0
    for label in set(labels):
        p = list(labels).count(label) / len(labels)
        total -= p * math.log2(p)
    return total


def mutual_information(clusters, classes):
    n, total = len(classes), 0
    pairs = [(clusters[i], classes[i]) for i in range(n)]
    for cluster, label in set(pairs):
        p = pairs.count((cluster, label)) / n
        total += p * math.log2(p / (clusters.count(cluster) / n * classes.count(label) / n))
    return total


def nmi(clusters, classes):
    both = entropy(clusters) + entropy(classes)
    return 1.0 if both == 0 else mutual_information(clusters, classes) / (both / 2)


def jaccard(first, second):
    both = either = 0
    for i in range(len(first)):
        for j in range(i):
            both += first[i] == first[j] and second[i] == second[j]
            either += first[i] == first[j] or second[i] == second[j]
    return both / either if either > 0 else 1.0


def initial_clustering(corpus, start, m):
    if type(start) is trace.Round:
        return start
    best = rank_by_mean_tfidf(corpus)[0:m]
    return first_kmeans(corpus, trace.unweighted(best), start)


def dcifs(corpus, clusterer, start, m, *, ranker=rank_by_chi_square):
    old = initial_clustering(corpus, start, m)
    yield old
    for _ in range(trace.MAX_ROUNDS):
        features = trace.unweighted(ranker(corpus, old.assignments, old.k)[0:m])
        new = trace.finish(clusterer(corpus, features, old), old.number + 1, old.k, features)
        yield new
        if list(new.assignments) == list(old.assignments):
            break
        old = new


def unanswered(ranking, feedback):
    left = []
    for word in ranking:
        if word not in feedback.accepted and word not in feedback.rejected:
            left.append(word)
    return left


def feature_set(ranking, feedback, m):
    chosen, left = list(feedback.accepted), unanswered(ranking, feedback)
    while len(chosen) < m and len(left) > 0:
        chosen.append(left.pop(0))
    return chosen


def select_features(corpus, current, user, m, f, *, ranker=rank_by_chi_square):
    ranking, shown = ranker(corpus, current.assignments, current.k), ()
    accepted, rejected = current.feedback.accepted, current.feedback.rejected
    for word in unanswered(ranking, current.feedback):
        if len(shown) == f:
            break
        shown += (word,)
        reply = user(word)
        accepted += (word,) if reply == Reply.ACCEPT else ()
        rejected += (word,) if reply == Reply.REJECT else ()
    feedback = trace.Feedback(accepted, rejected, shown)
    return feature_set(ranking, feedback, m), feedback


def effort_efficiency(accepted, shown):
    if shown == 0:
        return 0
    return accepted / shown


def idcifs(corpus, clusterer, start, user, m, f, g, *, ranker=rank_by_chi_square):
    rounds = [initial_clustering(corpus, start, m)]
    for _ in range(trace.MAX_ROUNDS):
        old = rounds[-1]
        words, feedback = select_features(corpus, old, user, m=m, f=f, ranker=ranker)
        features = feature_weights(words, feedback.accepted, g)
        new = trace.finish(clusterer(corpus, features, old), old.number + 1, old.k, features)
        rounds.append(
            trace.Round(new.number, new.k, new.assignments, features, feedback, new.posteriors)
        )
        if new.assignments == old.assignments:
            break
    return iter(rounds)
