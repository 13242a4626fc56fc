"""A run told round by round: the words that came and went, and the documents that they moved."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import log
from textwrap import fill

from idcifs_ref.api.result import WIDTH, Result
from idcifs_ref.api.summary import model_of, summarize
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.em_nb import weighted_counts
from idcifs_ref.metrics import nmi
from idcifs_ref.output.text import counted, one_line, short_list
from idcifs_ref.sparse import Vector
from idcifs_ref.ties import TIE, ranked
from idcifs_ref.trace import Round, unweighted

SHOWN = 8  # of each list of words or documents; the rest are counted
REASONS = 3  # words for each move


def explain(result: Result) -> str:
    """What `idcifs cluster --explain` prints before the result."""
    documents, rounds = result.documents, result.run.rounds
    parts = [[_heading(documents, rounds[0]), *_clusters(documents, rounds[0])]]
    for before, after in pairwise(rounds):
        changes = [*_word_changes(documents, before, after), *_moves(documents, before, after)]
        parts.append([_heading(documents, after), *changes])
    if len(rounds) == 1:
        parts[0].append(_item("This method has one round, so no word or document changes later."))
    return "\n\n".join("\n".join(lines) for lines in parts)


def moved(before: Round, after: Round) -> list[int]:
    """The documents that changed cluster."""
    pairs = zip(before.assignments, after.assignments, strict=True)
    return [i for i, (old, new) in enumerate(pairs) if old != new]


def moving_words(documents: Documents, before: Round, after: Round) -> dict[int, list[str]]:
    """For each document that moved, its stems that favour the new cluster, strongest first.

    Under K-Means a word's pull is its value in the document times the difference between the two
    centroids. Under EM-NB it is its count times the log of the ratio of its two probabilities.
    """
    movers = moved(before, after)
    if not movers:
        return {}
    vectors, profiles = _vectors_and_profiles(documents, after)
    reasons = {}
    for i in movers:
        old, new = profiles[before.assignments[i]], profiles[after.assignments[i]]
        pull = {w: x * (new.get(w, 0.0) - old.get(w, 0.0)) for w, x in vectors[i].items()}
        reasons[i] = [word for word in ranked(pull) if pull[word] > TIE]
    return reasons


def releasing_words(documents: Documents, before: Round, after: Round) -> dict[int, list[str]]:
    """For each document that moved, the stems that held it in its old cluster and then went out."""
    holding = moving_words(documents, after, before)  # the words that would move it back
    return {i: [w for w in words if w not in after.features] for i, words in holding.items()}


def _vectors_and_profiles(
    documents: Documents, at: Round
) -> tuple[Sequence[Vector], Sequence[Vector]]:
    """The documents as the round's algorithm saw them, and what each word is worth to a cluster."""
    model = model_of(documents, at)
    if model.priors is None:
        return documents.vectors(at.features), model.profiles
    # A reader's own algorithm may not smooth, and 0 has no logarithm.
    logarithms = [{w: log(each.get(w) or TIE) for w in at.features} for each in model.profiles]
    return weighted_counts(documents.corpus.counts, unweighted(at.features)), logarithms


def _heading(documents: Documents, at: Round) -> str:
    score = f", NMI {nmi(at.assignments, documents.labels):.3f}" if documents.labels else ""
    return (
        f"Round {at.number}: {counted(len(at.features), 'feature')}, "
        f"{counted(at.iterations, 'iteration')}{score}"
    )


def _clusters(documents: Documents, at: Round) -> Iterator[str]:
    for j, summary in enumerate(summarize(documents, at, words=SHOWN)):
        about = f": {', '.join(summary.top_words)}" if summary.top_words else ""
        yield _item(f"cluster {j} has {counted(summary.size, 'document')}{about}")


def _word_changes(documents: Documents, before: Round, after: Round) -> Iterator[str]:
    changes = {
        "accepted": after.feedback.accepted[len(before.feedback.accepted) :],
        "rejected": after.feedback.rejected[len(before.feedback.rejected) :],
        "came in": [word for word in after.features if word not in before.features],
        "went out": [word for word in before.features if word not in after.features],
    }
    for what, stems in changes.items():
        if stems:
            words = short_list(_spelled(documents, stems), SHOWN)
            yield _item(f"{counted(len(stems), 'word')} {what}: {words}")


def _moves(documents: Documents, before: Round, after: Round) -> Iterator[str]:
    drawn, freed = moving_words(documents, before, after), releasing_words(documents, before, after)
    yield _item(f"{counted(len(drawn), 'document')} moved:" if drawn else "no document moved")
    for i in list(drawn)[:SHOWN]:
        reasons = [
            f"{how} {', '.join(_spelled(documents, stems[:REASONS]))}"
            for how, stems in (("drawn by", drawn[i]), ("no longer held by", freed[i]))
            if stems
        ]
        move = f"[{documents.ids[i]}] {before.assignments[i]} -> {after.assignments[i]}"
        why = "; ".join(reasons) or "though none of its words favours the new cluster"
        yield _item(f"{move}, {why}", depth=2)
    if len(drawn) > SHOWN:
        yield _item(f"and {len(drawn) - SHOWN:,} more", depth=2)


def _spelled(documents: Documents, stems: Iterable[str]) -> list[str]:
    return [documents.spelling[word] for word in stems]


def _item(text: str, depth: int = 1) -> str:
    """An indented line, wrapped between words only, so that an id can be copied whole."""
    return fill(
        one_line(text),
        WIDTH,
        initial_indent="  " * depth,
        subsequent_indent="  " * (depth + 2),
        break_long_words=False,
        break_on_hyphens=False,
    )
