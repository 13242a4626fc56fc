"""A run as three CSV files: its clusters, its words, and the log that a user study needs."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from idcifs_ref.errors import InputError
from idcifs_ref.output.files import AnyPath, csv_text, require_writable, unused, write_text
from idcifs_ref.steering.assigning import Assigned
from idcifs_ref.steering.session import Session


def assignments_csv(session: Session) -> str:
    """Each document's cluster."""
    names = session.state.cluster_names
    return Assigned(session.documents, session.assignments, session.confidence, names).to_csv()


def words_csv(session: Session) -> str:
    """Each word that has an answer or is a feature, with its weight in the clustering on show."""
    answers, features = session.state.controls.answers, session.state.current.round.features
    rows = [
        (each.word, each.stem, answers.get(each.stem), features.get(each.stem, 0), each.cluster)
        for each in map(session.scene.offer, {**answers, **features})
    ]
    return csv_text([("word", "stem", "answer", "weight", "cluster"), *rows])


def log_csv(session: Session) -> str:
    """Everything that the person did, with the seconds since the thing before."""
    state, rows = session.state, []
    for before, each in zip((*state.log[:1], *state.log), state.log, strict=False):
        gap = datetime.fromisoformat(each.time) - datetime.fromisoformat(before.time)
        number = state.snapshots[each.snapshot].round.number + 1
        what = each.action, each.subject, each.value
        rows.append((each.time, gap.total_seconds(), number, each.snapshot, *what))
    return csv_text([("time", "seconds", "round", "snapshot", "action", "subject", "value"), *rows])


EXPORTS: dict[str, Callable[[Session], str]] = {
    "assignments.csv": assignments_csv,
    "words.csv": words_csv,
    "log.csv": log_csv,
}


def export(session: Session, folder: AnyPath | None = None) -> Path:
    """Write the three files into a folder, by default a new one beside the run, and name it."""
    run, inputs = session.path, [session.state.source.corpus] if session.state.source else []
    target = Path(folder) if folder else unused(run.parent, f"{run.stem}-export")
    if target.exists() and not target.is_dir():
        raise InputError(f"{target} is a file; name a folder to export to")
    for name in EXPORTS:
        if (target / name).exists():
            raise InputError(f"{target / name} exists: export to another folder")
    require_writable(target / "log.csv" if target.is_dir() else target, inputs)
    target.mkdir(exist_ok=True)
    for name, make in EXPORTS.items():
        write_text(target / name, make(session))
    return target
