"""The protocol's operations: what a request holds, and how its reply is checked."""

import re
from collections.abc import Callable, Container
from typing import Any, NamedTuple

from idcifs_ref.oracle.compare import Json, is_number, shown
from idcifs_ref.oracle.judge import Divergence, Judge
from idcifs_ref.oracle.loops import check_em_nb, check_kmeans
from idcifs_ref.oracle.rounds import check_run
from idcifs_ref.oracle.steps import check_ranking, check_select_features, check_stems, check_values

VERSION = 1  # of the protocol and of the files of cases
LARGEST = 1_000_000  # of any number in a request
MAX_CLUSTERS = 1_000


class Operation(NamedTuple):
    """The fields of a request, the check of its reply, and its place if it has only one."""

    fields: str
    check: Callable[[Judge, Json, Json], None]
    places: tuple[str, ...] = ()


OPERATIONS = {  # in the order of the paper's pipeline, so that a cause comes before its effects
    "words": Operation("text stop_words", check_values, ("words",)),
    "stems": Operation("words", check_stems, ("stems",)),
    "term_counts": Operation("text stop_words", check_values, ("words",)),
    "tfidf": Operation("documents features", check_values, ("tfidf",)),
    "mean_tfidf": Operation("documents", check_ranking, ("mean-tfidf",)),
    "chi_square": Operation("documents k assignments", check_ranking, ("eq5",)),
    "kmeans": Operation("vectors centroids", check_kmeans),
    "objective": Operation("vectors centroids assignments", check_values, ("eq1",)),
    "em_nb": Operation("documents features posteriors", check_em_nb),
    "select_features": Operation(
        "documents k assignments accepted rejected replies m f g", check_select_features
    ),
    "accuracy": Operation("clusters classes", check_values, ("eq6",)),
    "nmi": Operation("clusters classes", check_values, ("eq7",)),
    "jaccard": Operation("clusters classes", check_values, ("eq8",)),
    "efficiency": Operation("f_total f_accepted", check_values, ("eq9",)),
    "dcifs": Operation("documents algorithm start m", check_run),
    "idcifs": Operation("documents algorithm start m replies f g", check_run),
}


def divergence(judge: Judge, request: Json, reply: Json) -> Divergence | None:
    """Where a reply first goes wrong, if it does."""
    operation = OPERATIONS[request["op"]]
    try:
        with judge.at(*operation.places):
            # Inside a check, {} stands for a part that need not be reported. A whole reply must be.
            operation.check(judge, request, reply or {"assignments": None})
    except Divergence as found:
        return found
    return None


def flaw(request: Any) -> str | None:
    """What is wrong with a request, if anything. A field is checked after those it depends on."""
    if not isinstance(request, dict) or request.get("op") not in list(OPERATIONS):
        return f'the request must have an "op" out of {", ".join(OPERATIONS)}'
    names = OPERATIONS[request["op"]].fields.split()
    if set(request) != {"op", *names}:
        return f"a request for {request['op']} has exactly the fields op, {', '.join(names)}"
    for name in names:
        if not _valid(name, request[name], request):
            return f'"{name}" cannot be {shown(request[name], 60)}'
    return None


def _valid(name: str, value: Any, request: Json) -> bool:
    def vocabulary() -> set[str]:
        return {word for counts in request["documents"] for word in counts}

    def n() -> int:
        return len(request.get("documents") or request.get("vectors") or request["clusters"])

    match name:
        case "text":
            return isinstance(value, str)
        case "words" | "stop_words":
            return _list(value, lambda w: isinstance(w, str) and re.fullmatch("[a-z]+", w), 0)
        case "documents":
            return _list(value, lambda counts: _object(counts, _whole(1))) and bool(vocabulary())
        case "vectors" | "centroids":
            return _list(value, lambda x: _object(x, _between(0, LARGEST)))
        case "features":
            return _object(value, _between(1, LARGEST), vocabulary()) and bool(value)
        case "assignments":
            k = request.get("k") or len(request["centroids"])
            return _list(value, _whole(0, k - 1)) and len(value) == n()
        case "clusters" | "classes":
            return _list(value, _whole(0)) and len(value) == n()
        case "posteriors":
            rows = _list(value, lambda row: _list(row, _between(0, 1)) and abs(sum(row) - 1) < 1e-9)
            return rows and len(value) == n() and len(set(map(len, value))) == 1
        case "start":
            return _list(value, _whole(0, n() - 1)) and len(value) <= MAX_CLUSTERS
        case "accepted" | "rejected":
            free = vocabulary() - set(request["accepted"] if name == "rejected" else ())
            return _list(value, lambda w: isinstance(w, str) and w in free, 0) and len(
                set(value)
            ) == len(value)
        case "replies":
            if not _object(value, ("accept", "reject").__contains__):
                return False
            return any(value.get(word) != "reject" for word in vocabulary())  # something is left
        case "algorithm":
            return value in ("kmeans", "emnb")
        case "g":
            return _between(1, LARGEST)(value)
    limits = {"k": (1, MAX_CLUSTERS), "f_total": (0,), "f_accepted": (0, request.get("f_total", 0))}
    return _whole(*limits.get(name, (1,)))(value)


def _between(least: int, most: int) -> Callable[[Any], bool]:
    return lambda value: is_number(value) and least <= value <= most


def _whole(least: int, most: int = LARGEST) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value <= most


def _list(value: Any, valid: Callable[[Any], object], least: int = 1) -> bool:
    return isinstance(value, list) and len(value) >= least and all(map(valid, value))


def _object(value: Any, valid: Callable[[Any], bool], keys: Container[str] | None = None) -> bool:
    return isinstance(value, dict) and all(
        valid(item) and (keys is None or key in keys) for key, item in value.items()
    )
