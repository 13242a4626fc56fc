"""What the browser page asks to see, as JSON. Looking changes nothing."""

from collections.abc import Callable

from idcifs_ref.output.text import one_line, shell_quote
from idcifs_ref.steering.commands import whole
from idcifs_ref.steering.history import PROGRESS, compare, history
from idcifs_ref.steering.passages import highlighted
from idcifs_ref.steering.schema import as_fields
from idcifs_ref.steering.session import Session
from idcifs_ref.steering.state import METHODS


def revision(session: Session) -> int:
    """A number that every step raises, by which a tab knows that it is out of date."""
    return len(session.state.log)


def screen(session: Session) -> dict[str, object]:
    """What the page always shows, but for the map and the reader."""
    state, scene = session.state, session.scene
    spell = session.documents.spelling.__getitem__
    clusters = [
        {
            **as_fields(each),
            "name": state.name(each.number),
            "sentences": scene.key_sentences(each),
            "given": list(map(spell, state.controls.given_to(each.number))),
        }
        for each in scene.clusters
    ]
    return {
        **as_fields(state.controls),
        "revision": revision(session),
        "at": state.at,
        "file": session.path.name,
        "resume": f"idcifs steer --resume {shell_quote(str(session.path))} --browser",
        "undo": state.checkpoints[-1].step if state.checkpoints else None,
        "method": METHODS[state.algorithm],
        "consensus": state.consensus,
        "notes": scene.notes,
        "round": state.current.round.number + 1,
        "progress": PROGRESS.get(scene.progress, ""),
        "offered": session.offered,
        "others": len(_other_stems(session)),
        "accepted": list(map(spell, state.controls.accepted)),
        "clusters": clusters,
        "moves": scene.moves,
        "history": history(state),
    }


def others(session: Session) -> object:
    """The words that were added, or were answered in earlier rounds."""
    return list(map(session.scene.offer, _other_stems(session)))


def _other_stems(session: Session) -> list[str]:
    return sorted(session.state.controls.answers.keys() - session.asked)


def document_map(session: Session) -> object:
    """Each document's id, cluster and place."""
    rows = zip(session.documents.ids, session.assignments, session.scene.points, strict=True)
    return [(name, cluster, round(x, 3), round(y, 3)) for name, cluster, (x, y) in rows]


def document(session: Session, name: str) -> object:
    """A text in pieces, of which every second is an accepted word."""
    i, accepted = session.documents.index(name), session.state.controls.accepted
    return {
        "id": name,
        "cluster": session.assignments[i],
        "confidence": session.confidence[i],
        "pieces": highlighted(session.documents.texts[i], accepted.keys()),
        "statements": session.statements_about(i),
    }


def members(session: Session, cluster: str, order: str, count: str) -> object:
    """A cluster's documents, the surest first."""
    return _listing(session, session.scene.members(session.cluster(cluster)), order, count)


def search(session: Session, query: str, order: str, count: str) -> object:
    """The documents that a part of an id, or some words, pick out."""
    return _listing(session, session.find(query), order, count)


def doubtful(session: Session, _: str, order: str, count: str) -> object:
    """The documents that it would help most to place."""
    return _listing(session, session.scene.doubtful, order, count)


def _listing(session: Session, found: list[int], order: str, count: str) -> object:
    """So many documents from the start of a list or, if the order is "doubtful", from its end."""
    ids, texts, clusters = session.documents.ids, session.documents.texts, session.assignments
    shown = (found[::-1] if order == "doubtful" else found)[: whole(count)]
    rows = [
        (ids[i], clusters[i], session.confidence[i], one_line(texts[i][:1000], 140)) for i in shown
    ]
    return {"total": len(found), "rows": rows}


def comparison(session: Session, first: str, second: str) -> object:
    """How two snapshots differ."""
    state, pair = session.state, [session.snapshot(whole(n)) for n in (first, second)]
    names = [[state.name(number, each) for number in each.numbers] for each in pair]
    return {**as_fields(compare(session.documents, *pair)), "names": names}


QUERIES: dict[str, Callable[..., object]] = {
    "revision": revision,
    "screen": screen,
    "others": others,
    "map": document_map,
    "document": document,
    "members": members,
    "search": search,
    "doubtful": doubtful,
    "compare": comparison,
}
