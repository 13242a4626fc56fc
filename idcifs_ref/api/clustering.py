"""`cluster`: check a request, run it, and say what played no role."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from idcifs_ref.api.result import Result
from idcifs_ref.api.variants import checked_algorithm, checked_ranker
from idcifs_ref.corpora.documents import Documents, require_clusterable
from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError, require_count, require_one_of, require_strings, warn
from idcifs_ref.feedback import Reply, User, ideal_features, simulated_user, total_shown
from idcifs_ref.kmeans import Seed, Start, choose_start
from idcifs_ref.methods import FEATURE_SETS, Method, rounds_of, run_to_end
from idcifs_ref.output.text import counted, short_list
from idcifs_ref.sparse import normalized
from idcifs_ref.trace import Clusterer, Ranker, Round

MAX_CANDIDATES = 30  # for K


def cluster(
    documents: Documents | Iterable[str],
    k: int | range,
    *,
    algorithm: str | Clusterer | None = None,
    ranker: Ranker | None = None,
    features: str | None = None,
    m: int | None = None,
    f: int | None = None,
    g: float | None = None,
    seed: int = 0,
    start_documents: Iterable[object] | None = None,
    accept: Iterable[str] | None = None,
    user: Callable[[str], str] | None = None,
    otherwise: str | None = None,
    answers: int | None = None,
    consensus: bool = False,
    topics: Mapping[str, str | Iterable[str]] | None = None,
    constraints: Iterable[tuple[str, object, object]] | None = None,
    pairs: int | None = None,
    on_round: Callable[[Round], object] | None = None,
) -> Result:
    """Divide the documents into K clusters, by default with DCIFS over K-Means.

    `algorithm` and `features` choose a cell of the paper's Table 1. `features` is "iterative"
    unless `accept`, `user` or `answers` is given, which make it "interactive". By default m is
    600, f is 100 and g is 5. For a variant of your own, `algorithm` may be a function shaped like
    `resume_kmeans`, and `ranker` one shaped like `rank_by_chi_square`.

    The interactive user is simulated: they accept the ideal set and reply `otherwise` to the rest.
    The ideal set is the words in `accept`, or else comes from the labels. Or pass a `user`, which
    is given a real word and returns "accept", "reject" or "dont-know". `answers` caps the words
    shown in all. `start_documents` are K ids, and replace the seed.

    The rest is not in the paper. `consensus` is our leave-one-out EM. It takes `topics`, a dict
    from a cluster's name to a few of its words, and can choose K from a `range`. `constraints`
    are links such as ("must", id, id) and ("cannot", id, id), or else the simulated user gives so
    many `pairs`. They go with the consensus; without it they choose the EM of Caruana's slides.
    """
    if topics is not None and not consensus:
        raise InputError("the paper's methods take no topics: add --consensus")
    candidates, k = (k, _largest(k, consensus)) if isinstance(k, range) else (None, k)
    documents = prepared(documents, k)
    features = _feature_set(features, accept, user, answers)
    options: dict[str, Any] = {
        "algorithm": algorithm and checked_algorithm(algorithm),
        "m": m,
        "f": f,
        "g": g,
        "ranker": ranker and checked_ranker(ranker),
    }
    given = {name: value for name, value in options.items() if value is not None}
    method = Method(features=features, **given)
    simulated = features in ("interactive", "ideal") and user is None
    ideal = _ideal_set(documents, accept, method) if simulated else []
    asked = _user(documents, user, ideal, Reply.REJECT if otherwise is None else otherwise)
    require_count("answers", answers or 0, least=0)
    start = start_of(documents, k, seed, start_documents)
    ours = consensus or constraints is not None or pairs is not None
    asks = features == "interactive"
    by_labels = simulated and accept is None
    selects = features in ("interactive", "iterative", "mean-tfidf") and not ours
    unused = {
        "m": m is not None and not (selects or by_labels),
        "f": f is not None and not asks,
        "g": g is not None and not asks,
        "otherwise": otherwise is not None and not (asks and simulated),
        "ranker": ranker is not None and (not selects or features == "mean-tfidf"),
        "seed": seed and start_documents is not None,
    }
    if names := [name for name in unused if unused[name]]:
        warn(f"these options are not used by this method, and change nothing: {', '.join(names)}")
    if ours:
        from idcifs_ref.api.other_methods import Request, own_start  # slow to import

        seeded = own_start(consensus, algorithm, features, start)
        require_distinct(documents.corpus, k)
        request = Request(documents, seeded, constraints, pairs, on_round, candidates)
        result = (
            request.by_consensus(method, asked, answers, topics) if consensus else request.by_em()
        )
    else:
        run = run_to_end(
            rounds_of(method, documents.corpus, start, ideal, asked, answers), on_round
        )
        result = Result(documents, run, str(method), total_shown(run.rounds) if asks else None)
    if empty := [j for j in range(result.run.final.k) if j not in result.assignments]:
        warn(f"{counted(len(empty), 'cluster')} ended empty: {short_list(empty)}")
    return result


def prepared(documents: Documents | Iterable[str], k: int) -> Documents:
    """Documents that can be divided into K clusters, with a warning if some have no words."""
    if not isinstance(documents, Documents):
        documents = Documents(documents)
    require_count("K", k)  # before the time that counting the words takes
    require_clusterable(documents.corpus, k)
    pairs = zip(documents.ids, documents.corpus.counts, strict=True)
    if wordless := [name for name, counts in pairs if not counts]:
        warn(
            f"{counted(len(wordless), 'document')} with no usable word, "
            f"whose cluster means nothing: {short_list(wordless)}"
        )
    if fillers := Counter(documents.fillers.values()):
        listed = short_list(f"{text[:40]!r} {n:,} times" for text, n in fillers.most_common())
        warn(f"many documents are one and the same short text: {listed}")
    return documents


def start_of(documents: Documents, k: int, seed: int, ids: Iterable[object] | None) -> Start:
    """The start documents with these ids or, if there are none, the seed."""
    if ids is None:
        require_count("the seed", seed, least=0)
        return Seed(k, int(seed))
    start = [documents.index(name) for name in ids]
    if len(start) != k:
        raise InputError(f"K is {k}, but the number of start documents is {len(start)}")
    return start


def _largest(candidates: range, consensus: bool) -> int:
    """The largest K of a range that one can be chosen from."""
    if not consensus:
        raise InputError("the paper's methods take one K: to choose from a range, add --consensus")
    if not 2 <= candidates.stop - candidates.start <= MAX_CANDIDATES or candidates.step != 1:
        raise InputError(f"a range of K goes up in ones, and has 2 to {MAX_CANDIDATES} values")
    require_count("K", candidates[0])
    return candidates[-1]


def _feature_set(features: str | None, accept: object, user: object, answers: int | None) -> str:
    """The feature set that was named or implied, if the other arguments suit it."""
    if user is not None and accept is not None:
        raise InputError("give either a user or a list of accepted words, not both")
    asks = user is not None or answers is not None
    if not features:
        return "interactive" if asks or accept is not None else Method.features
    require_one_of("features", features, FEATURE_SETS)
    if asks and features != "interactive":
        raise InputError(f"the {features} feature set asks no questions; use interactive")
    if accept is not None and features not in ("interactive", "ideal"):
        raise InputError(f"the {features} feature set takes no accepted words; use interactive")
    return features


def _ideal_set(documents: Documents, accept: Iterable[str] | None, method: Method) -> list[str]:
    if accept is None:
        if documents.labels is None:
            raise InputError(
                f"the {method.features} feature set needs labels or --accept; "
                "to answer for yourself, use idcifs steer"
            )
        return ideal_features(documents.corpus, documents.labels, method.m)
    stems = {entry: documents.stems(entry) for entry in require_strings("accept", accept)}
    unknown = [entry for entry, found in stems.items() if not found]
    if len(unknown) == len(stems):
        raise InputError(
            f"no accepted word is in the documents: {short_list(unknown) or 'none given'}"
        )
    if unknown:
        warn(f"accepted words that are in no document, or are stop words: {short_list(unknown)}")
    return list(dict.fromkeys(word for found in stems.values() for word in found))


def _user(
    documents: Documents, person: Callable[[str], str] | None, ideal: list[str], otherwise: str
) -> User:
    require_one_of("otherwise", otherwise, (Reply.REJECT, Reply.DONT_KNOW))
    if person is None:
        return simulated_user(ideal, Reply(otherwise))

    def user(word: str) -> Reply:
        reply = person(documents.spelling[word])
        require_one_of("a reply", reply, list(Reply))
        return Reply(reply)

    return user


def require_distinct(corpus: Corpus, k: int) -> None:
    """Refuse fewer than K different documents, for a method that needs no start documents."""
    choose_start(list(map(normalized, corpus.counts)), Seed(k))
