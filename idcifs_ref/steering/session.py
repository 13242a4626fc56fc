"""What a person can do to a run. The terminal and the browser are two faces on this one class."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from idcifs_ref.constraints.links import Constraints
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError, require_one_of
from idcifs_ref.feedback import Reply
from idcifs_ref.methods import Method
from idcifs_ref.output.text import one_line, short_list
from idcifs_ref.steering import critiques
from idcifs_ref.steering.classifier import classifier_of
from idcifs_ref.steering.rounds import next_round
from idcifs_ref.steering.saving import RunFile
from idcifs_ref.steering.scene import Offer, Scene
from idcifs_ref.steering.state import Entry, Snapshot, State, now

MAX_NAME = 60
Cluster = int | str  # its number or its name


class Session:
    """A run, and its file. Each step is saved before it counts, and a refused one changes nothing.

    Documents are given by their ids, clusters by their numbers or names, and words as written.
    """

    def __init__(self, documents: Documents, state: State, file: RunFile) -> None:
        self.documents, self.state, self._file = documents, state, file
        self.scene = Scene(documents, state)

    @property
    def path(self) -> Path:
        """Where the run is saved."""
        return self._file.path

    @property
    def assignments(self) -> tuple[int, ...]:
        """Each document's cluster, by number."""
        return tuple(self.state.current.assignments)

    @property
    def asked(self) -> list[str]:
        """This round's f stems, best first."""
        return self.scene.queue[: self.state.controls.f]

    @property
    def offered(self) -> list[Offer]:
        """The same as words, each with its cluster and a line of context."""
        return list(map(self.scene.offer, self.asked))

    # Words, f and g. They take effect in the next round.

    def answer(self, reply: str, *words: str) -> None:
        """Say "accept", "reject" or "dont-know" to any words: offered, answered before, or new."""
        require_one_of("a reply", reply, list(Reply))
        stems = self.stems(*words)
        controls = self.state.controls
        answers = {**controls.answers, **dict.fromkeys(stems, Reply(reply))}
        weights = {w: g for w, g in controls.weights.items() if answers.get(w) == Reply.ACCEPT}
        new = replace(self.state, controls=replace(controls, answers=answers, weights=weights))
        self._commit(new, str(reply), {self.documents.spelling[stem]: "" for stem in stems})

    def set_f(self, f: int) -> None:
        """Guideline 1: show so many words a round, starting with this one."""
        controls = replace(self.state.controls, f=int(Method(f=f).f))
        self._commit(replace(self.state, controls=controls), "f", {"": f})

    def set_g(self, g: float, *words: str) -> None:
        """Guideline 4: weigh the accepted words by g, or accept these words with their own g."""
        controls, g = self.state.controls, float(Method(g=g).g)
        stems = self.stems(*words)
        controls = replace(
            controls,
            g=controls.g if words else g,
            answers={**controls.answers, **dict.fromkeys(stems, Reply.ACCEPT)},
            weights={**controls.weights, **dict.fromkeys(stems, g)},
        )
        spelled = [self.documents.spelling[stem] for stem in stems]
        self._commit(replace(self.state, controls=controls), "g", dict.fromkeys(spelled or [""], g))

    def recluster(self) -> None:
        """One round of Algorithm 5. A word without an answer counts as "don't know"."""
        new = next_round(self.documents.corpus, self.state, self.asked)
        self._advance(new, "round", f"round {new.round.number}")

    # Snapshots (guideline 2). None is ever deleted.

    def roll_back(self, snapshot: int) -> None:
        """Return to a snapshot, with the answers, f and g that it had."""
        controls = self.snapshot(snapshot).controls
        self._commit(replace(self._shelved(), at=snapshot, controls=controls), "rollback")

    def undo(self) -> None:
        """Return to the clusters before the last step, but keep the answers given since."""
        parent, controls = self.state.current.parent, self.state.controls
        if parent is None:
            raise InputError("this is the start, so there is nothing to undo")
        before = self.state.snapshots[parent].controls
        answers = {**before.answers, **controls.answers}
        weights = {w: g for w, g in before.weights.items() if w not in controls.answers}
        controls = replace(controls, answers=answers, weights={**weights, **controls.weights})
        self._commit(replace(self.state, at=parent, controls=controls), "undo")

    # The slides' critiques. Each makes a snapshot at once.

    def together(self, first: object, second: object) -> None:
        """These two documents belong in one cluster."""
        said = self._said + Constraints(must=(self._pair(first, second),))
        self._constrain(said, "together", f"{first} with {second}")

    def apart(self, first: object, second: object) -> None:
        """These two documents belong in different clusters."""
        said = self._said + Constraints(cannot=(self._pair(first, second),))
        self._constrain(said, "apart", f"{first} apart from {second}")

    def move(self, document: object, cluster: Cluster) -> None:
        """This document belongs in that cluster, and stays there."""
        i, j = self.documents.index(document), self.cluster(cluster)
        said = critiques.moving(self._said, i, j)
        self._constrain(said, "move", f"{document} to cluster {self._number(j)}")

    def eject(self, document: object) -> None:
        """This document doesn't belong where it is."""
        i = self.documents.index(document)
        j = self.state.current.round.assignments[i]
        said = critiques.ejecting(self._said, i, j)
        self._constrain(said, "eject", f"{document} out of cluster {self._number(j)}")

    def forget(self, document: object) -> None:
        """Take back all that was said about this document."""
        said = critiques.forgetting(self._said, self.documents.index(document))
        if said == self._said:
            raise InputError(f"nothing was said about {document}")
        self._constrain(said, "forget", f"{document} set free")

    def keep(self, cluster: Cluster, kept: bool = True) -> None:
        """This cluster is good: no round changes it. With `kept` false, let it change again."""
        j, old = self.cluster(cluster), self.state.draft
        clusters = {*old.kept, j} if kept else set(old.kept) - {j}
        action, done = ("keep", "kept") if kept else ("release", "released")
        new = replace(old, kept=tuple(sorted(clusters)))
        self._advance(new, action, f"cluster {self._number(j)} {done}")

    def split(self, cluster: Cluster) -> None:
        """This cluster is too large."""
        j, number = self.cluster(cluster), 1 + max(max(s.numbers) for s in self.state.snapshots)
        new = critiques.split(self.documents, self.state, j, number)
        self._advance(new, "split", f"cluster {number} split from {self._number(j)}")

    def merge(self, cluster: Cluster, other: Cluster) -> None:
        """These two are one. The first keeps its number and its name."""
        stays, goes = self.cluster(cluster), self.cluster(other)
        new = critiques.merged(self.documents, self.state.draft, stays, goes)
        self._advance(new, "merge", f"cluster {self._number(goes)} into {self._number(stays)}")

    def different(self) -> None:
        """Give me a different clustering. The accepted words stay behind, in the last snapshot."""
        state = self._shelved()
        new = critiques.different(self.documents, state)
        self._advance(new, "different", "a different clustering", state)

    def rename(self, cluster: Cluster, name: str) -> None:
        """Give a cluster a name, which lasts through every snapshot. An empty one removes it."""
        number, name = self._number(self.cluster(cluster)), one_line(name)
        taken = [self.state.name(n).casefold() for n in self.state.current.numbers if n != number]
        if name and (len(name) > MAX_NAME or name.isdecimal() or name.casefold() in taken):
            raise InputError(
                f"a name has at most {MAX_NAME} characters, is no number, and is no other cluster's"
            )
        names = {**self.state.names, str(number): name}
        self._commit(replace(self.state, names=names), "name", {str(number): name})

    # From what people type to what the algorithms use.

    def stems(self, *words: str) -> list[str]:
        """The stems that these words, or phrases, have in the documents."""
        if unknown := [repr(word) for word in words if not self.documents.stems(word)]:
            raise InputError(f"in no document, or a stop word: {short_list(unknown)}")
        return [stem for word in words for stem in self.documents.stems(word)]

    def cluster(self, cluster: Cluster) -> int:
        """The j of the cluster with this number or name."""
        numbers, wanted = self.state.current.numbers, str(cluster).strip().casefold()
        for j, number in enumerate(numbers):
            if wanted and wanted in (str(number), self.state.name(number).casefold()):
                return j
        raise InputError(
            f"there is no cluster {cluster!r}; the clusters are {short_list(numbers, 20)}"
        )

    def snapshot(self, number: int) -> Snapshot:
        """The snapshot with this number."""
        last = len(self.state.snapshots) - 1
        if not isinstance(number, int) or not 0 <= number <= last:
            raise InputError(f"there is no snapshot {number!r}; they go from 0 to {last}")
        return self.state.snapshots[number]

    def _number(self, j: int) -> int:
        return self.state.current.numbers[j]

    def _pair(self, first: object, second: object) -> tuple[int, int]:
        a, b = self.documents.index(first), self.documents.index(second)
        if a == b:
            raise InputError(f"a pair takes two documents, not {first} twice")
        return a, b

    @property
    def _said(self) -> Constraints:
        return self.state.current.constraints

    # Taking a step.

    def _constrain(self, said: Constraints, action: str, description: str) -> None:
        new = critiques.constrained(self.documents, self.state.draft, said)
        self._advance(new, action, description)

    def _shelved(self) -> State:
        """The run, with any answers that no snapshot holds yet put into one."""
        state = self.state
        if state.controls == state.current.controls:
            return state
        return _extended(state, state.draft, "shelve", "an unfinished round")

    def _advance(
        self, new: Snapshot, action: str, description: str, state: State | None = None
    ) -> None:
        state = _extended(state or self.state, new, action, description)
        self._commit(state, action, {description: state.at})

    def _commit(self, new: State, action: str, values: Mapping[str, object] | None = None) -> None:
        old = self.state
        said = {"": new.at} if values is None else values
        entries = (Entry(now(), old.at, action, what, str(value)) for what, value in said.items())
        new = replace(new, log=(*old.log, *entries))
        if new.current.round is not old.current.round:
            new = replace(new, classifier=classifier_of(self.documents, new.current.round))
        self._file.write(new)
        self.state = new
        if new.at != old.at:
            self.scene = Scene(self.documents, new)


def _extended(state: State, new: Snapshot, action: str, description: str) -> State:
    """The run with one more snapshot, which is on show."""
    new = replace(new, parent=state.at, action=action, description=description)
    snapshots = (*state.snapshots, new)
    return replace(state, snapshots=snapshots, at=len(snapshots) - 1, controls=new.controls)
