"""The file of a saved run: written whole at every step, never over anything else, and checked."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path

from idcifs_ref.corpora.text_files import decode, read_bytes
from idcifs_ref.errors import InputError
from idcifs_ref.methods import Method
from idcifs_ref.output.files import AnyPath, replacing, require_writable
from idcifs_ref.steering import schema
from idcifs_ref.steering.classifier import Classifier
from idcifs_ref.steering.state import METHODS, Snapshot, State

FORMAT, VERSION = "idcifs-run", 2
# Each version that can be read, with what it means by leaving out the fields that came later.
ABSENT_IN_VERSION: dict[int, dict[str, object]] = {
    1: {"topics": {}, "name_keys": {}, "checkpoints": [], "begun_in_version": 1},
    2: {},
}


class RunFile:
    """A file, and what this program last saw in it."""

    def __init__(self, path: AnyPath) -> None:
        self.path = Path(path).absolute()
        self._seen: bytes | None = None
        self._parts: dict[str, tuple[object, str]] = {}  # as JSON: an answer changes few of them

    def read(self) -> State:
        """The run in the file."""
        self._seen = read_bytes(self.path)
        try:
            data = json.loads(decode(self._seen, self.path, "utf-8"))
        except (ValueError, RecursionError):
            raise InputError(f"{self.path} is not a saved run: it is not one JSON value") from None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f"{self.path} is not a saved run: idcifs steer writes those")
        if data.get("version") not in list(ABSENT_IN_VERSION):
            raise InputError(
                f"{self.path} has format version {data.get('version')!r}, and this release reads "
                f"versions 1 to {VERSION}: upgrade idcifs"
            )
        try:
            return _checked(schema.decode(State, data, "run", ABSENT_IN_VERSION[data["version"]]))
        except ValueError as error:
            raise InputError(f"{self.path} is damaged: {error}") from None

    def write(self, state: State) -> None:
        """Save the run, unless that would undo another program's work."""
        for key, value in {"format": FORMAT, "version": VERSION, **schema.as_fields(state)}.items():
            if key not in self._parts or self._parts[key][0] is not value:
                self._parts[key] = value, f'"{key}":{schema.encode(value)}'
        data = "{" + ",".join(text for _, text in self._parts.values()) + "}"
        with replacing(self.path) as file:
            file.write(data.encode())
            if self.path.exists() and self.path.read_bytes() != self._seen:
                raise InputError(
                    f"another program has written {self.path}, so this step was not taken: "
                    "quit, and go on with --resume"
                )
        self._seen = data.encode()


def require_new(path: AnyPath, inputs: Iterable[AnyPath | None]) -> None:
    """Refuse a place for a new run where something is already."""
    require_writable(path, inputs)
    if Path(path).exists():
        raise InputError(f"{path} exists: save under another name or, if it is a run, --resume it")


def _checked(state: State) -> State:
    """A run that is well typed may still have been edited into nonsense."""
    for part, sound in _checks(state):
        if not sound:
            raise ValueError(f"its {part} do not fit the rest")
    return state


def _checks(state: State) -> Iterator[tuple[str, bool]]:
    """Each check may rely on those before it."""
    yield "settings", state.at in range(len(state.snapshots)) and state.seed >= 0
    yield "settings", state.algorithm in METHODS
    yield "ids", len(dict(state.documents)) == len(state.documents)
    for place, snapshot in enumerate(state.snapshots):
        yield "snapshots", snapshot.parent in range(place) if place else snapshot.parent is None
        yield from _snapshot_checks(snapshot, len(state.documents))
    moments = [
        (state.at, state.controls),
        *((each.at, each.controls) for each in state.checkpoints),
    ]
    for at, controls in [*moments, *enumerate(each.controls for each in state.snapshots)]:
        yield "steps to undo", at in range(len(state.snapshots))
        yield "topics", {*chain(*controls.topics.values())} <= {*state.snapshots[at].numbers}
        yield "topics", controls.topics.keys() <= controls.accepted.keys()
        for g in (controls.g, *controls.weights.values()):
            Method(f=controls.f, g=g, m=state.m)
    for entry in state.log:
        yield "log's times", datetime.fromisoformat(entry.time).tzinfo is not None
        yield "log's snapshots", entry.snapshot in range(len(state.snapshots))
    k, model = state.current.round.k, state.word_model
    yield (
        "centroids or classes",
        _is_sound(state.classifier, k) if state.classifier else bool(model),
    )
    if model:
        yield "word counts", len(model.classes) == k and all(model.weights.values())
        for each in model.classes:
            yield "word counts", all(0 < n <= each.size for n in each.frequencies.values())
            yield "word counts", all([each.prior, each.floor, *each.probabilities.values()])


def _snapshot_checks(snapshot: Snapshot, n: int) -> Iterator[tuple[str, bool]]:
    at, constraints = snapshot.round, snapshot.constraints
    documents, clusters = range(n), range(at.k)
    yield "cluster numbers", len(set(snapshot.numbers)) == len(snapshot.numbers) == at.k
    yield "assignments", len(at.assignments) == n > 0
    yield "assignments", all(j in clusters for j in (*at.assignments, *snapshot.kept))
    yield "features", at.features.keys() >= {*at.feedback.accepted} and all(at.features.values())
    if at.posteriors is not None:
        yield "posteriors", [len(row) for row in at.posteriors if any(row)] == [at.k] * n
        yield "posteriors", len(at.posteriors) == n
    links, places = constraints.must + constraints.cannot, constraints.inside + constraints.outside
    yield "links", all(i in documents for pair in links for i in pair)
    yield "moves", all(i in documents and j in clusters for i, j in places)
    yield "constraints", not constraints.broken_by(at.assignments)


def _is_sound(classifier: Classifier, k: int) -> bool:
    clusters, profiles, priors = classifier.clusters, classifier.profiles, classifier.priors
    if not (len(clusters) == len(profiles) > 0 and all(j in range(k) for j in clusters)):
        return False
    return priors is None or (
        len(priors) == len(clusters) and any(priors) and all(all(p.values()) for p in profiles)
    )
