"""What a person can do to a run. The terminal and the browser both call this one class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError, require_one_of
from idcifs_ref.feedback import Reply
from idcifs_ref.methods import Method
from idcifs_ref.output.text import counted, one_line, short_list
from idcifs_ref.steering import critiques
from idcifs_ref.steering.rounds import next_round
from idcifs_ref.steering.saving import RunFile
from idcifs_ref.steering.scene import Offer, Scene
from idcifs_ref.steering.state import Checkpoint, Controls, Entry, Snapshot, State, now
from idcifs_ref.steering.statements import Statement, require_compatible, standing, stating

MAX_NAME = 60  # characters
YEAR = 4  # digits. A shorter number as a name could be taken for a cluster's number.
MAX_UNDO = 50  # steps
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
    def confidence(self) -> tuple[float, ...]:
        """From 0 to 1, how sure each document's cluster is."""
        return self.scene.confidence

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
        controls = self.state.controls.answering(stems, Reply(reply))
        verb = "leave" if reply == Reply.DONT_KNOW else reply
        self._adjust(controls, f"{verb} {short_list(words)}", str(reply), stems)

    def give(self, cluster: Cluster, *words: str) -> str:
        """Accept these words as this cluster's alone. Says which others have lost one."""
        if not self.state.consensus:
            raise InputError("to give words to clusters, start a run with --consensus")
        number, stems = self._number(self.cluster(cluster)), self.stems(*words)
        controls = self.state.controls.answering(stems, Reply.ACCEPT)
        losers = sorted({n for stem in stems for n in controls.topics.get(stem, ())} - {number})
        controls = replace(controls, topics={**controls.topics, **dict.fromkeys(stems, (number,))})
        step = f"give {short_list(words)} to cluster {number}"
        self._adjust(controls, step, "give", stems, number)
        return f"Taken from {short_list(map(self.state.label, losers))}" if losers else ""

    def set_f(self, f: int) -> None:
        """Guideline 1: show so many words a round, starting with this one."""
        controls = replace(self.state.controls, f=int(Method(f=f).f))
        self._adjust(controls, f"set f to {f}", "f", value=f)

    def set_g(self, g: float | None, *words: str) -> None:
        """Guideline 4: weigh the accepted words by g, or accept these words with their own g.

        None is the default: for words, the overall g.
        """
        controls, stems = self.state.controls, self.stems(*words)
        value = float(Method(g=Method.g if g is None else g).g)
        if not words:
            self._adjust(replace(controls, g=value), f"set g to {value:g}", "g", value=value)
        elif g is None:
            weights = {w: weight for w, weight in controls.weights.items() if w not in stems}
            step = f"clear the g of {short_list(words)}"
            self._adjust(replace(controls, weights=weights), step, "g", stems)
        else:
            own = replace(controls, weights={**controls.weights, **dict.fromkeys(stems, value)})
            step = f"set the g of {short_list(words)} to {value:g}"
            self._adjust(own.answering(stems, Reply.ACCEPT), step, "g", stems, value)

    def recluster(self) -> None:
        """One round of Algorithm 5. A word without an answer counts as "don't know"."""
        new = next_round(self.documents.corpus, self.state, self.asked)
        self._advance(new, "round", f"round {new.round.number}")

    # Snapshots (guideline 2). None is ever deleted.

    def roll_back(self, snapshot: int) -> None:
        """Return to a snapshot, with the answers, f and g that it had."""
        controls = self.snapshot(snapshot).controls
        new = replace(self._with_answers_saved(), at=snapshot, controls=controls)
        self._commit(new, f"roll back to snapshot {snapshot}", "rollback", {"": snapshot})

    def undo(self) -> str:
        """Take back the last step, whatever it was, and say what it was."""
        if not self.state.checkpoints:
            raise InputError("there is no step left to undo; rollback returns to any snapshot")
        *earlier, last = self.state.checkpoints
        new = replace(self.state, at=last.at, controls=last.controls, names=last.names)
        self._save(replace(new, checkpoints=tuple(earlier)), "undo", {last.step: last.at})
        return f"Undone: {last.step}"

    # The slides' critiques. Each makes a snapshot at once.

    def together(self, first: object, second: object) -> None:
        """These two documents belong in one cluster."""
        statement = Statement("must", self._pair(first, second))
        self._declare(statement, "together", f"{first} with {second}")

    def apart(self, first: object, second: object) -> None:
        """These two documents belong in different clusters."""
        statement = Statement("cannot", self._pair(first, second))
        self._declare(statement, "apart", f"{first} apart from {second}")

    def move(self, document: object, cluster: Cluster) -> None:
        """This document belongs in that cluster, wherever it was said to belong before."""
        i, j = self.documents.index(document), self.cluster(cluster)
        own = self.state.current.round.assignments[i]
        replaced = [Statement("inside", (i,), (own,)), Statement("outside", (i,), (j,))]
        description = f"{document} to cluster {self._number(j)}"
        self._declare(Statement("inside", (i,), (j,)), "move", description, replaced)

    def eject(self, document: object) -> None:
        """This document doesn't belong where it is."""
        i = self.documents.index(document)
        j = self.state.current.round.assignments[i]
        replaced = [Statement("inside", (i,), (j,))]
        description = f"{document} out of cluster {self._number(j)}"
        self._declare(Statement("outside", (i,), (j,)), "eject", description, replaced)

    def forget(self, document: object) -> None:
        """Take back all that was said about this document."""
        i, earlier = self.documents.index(document), standing(self.state.current)
        if (rest := [each for each in earlier if i not in each.documents]) == earlier:
            raise InputError(f"nothing was said about {document}")
        self._advance(stating(self.state.draft, rest), "forget", f"forgot all about {document}")

    def withdraw(self, number: int) -> None:
        """Take back one statement, by the number that a `Contradiction` gave it."""
        rest = standing(self.state.current)
        if number not in range(1, len(rest) + 1):
            raise InputError(f"there is no statement {number!r}: {len(rest)} stand")
        description = f"forgot that {rest.pop(number - 1).in_words(self.state)}"
        self._advance(stating(self.state.draft, rest), "withdraw", description)

    def keep(self, cluster: Cluster, kept: bool = True) -> None:
        """This cluster is good: no step changes it. With `kept` false, let it change again."""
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
        """These two are one. The first keeps its number, and its name if it has one."""
        stays, goes = self.cluster(cluster), self.cluster(other)
        new = critiques.merged(self.state, stays, goes)
        self._advance(new, "merge", f"cluster {self._number(goes)} into {self._number(stays)}")

    def different(self) -> str:
        """Give me a different clustering. Says what stays behind with the old one."""
        old = self._with_answers_saved()
        new = critiques.different(self.documents, old)
        self._advance(new, "different", "a different clustering", old)
        lost = {
            "accepted word": len(old.controls.accepted),
            "document placement": len(standing(old.current)) - len(standing(new)),
            "cluster name": sum(old.name(n) != self.state.name(n) for n in new.numbers),
        }
        listed = ", ".join(counted(n, noun) for noun, n in lost.items() if n)
        return listed and f"Left with the old clustering: {listed}. Undo brings all of it back."

    def rename(self, cluster: Cluster, name: str) -> None:
        """Give a cluster a name, which lasts through every snapshot. An empty one removes it."""
        number, name = self._number(self.cluster(cluster)), one_line(name)
        others = [other for n, other in self.state.cluster_names.items() if n != number]
        require_usable_name(name, others)
        names = {**self.state.names, self.state.current.name_key(number): name}
        step = f"name cluster {number} {name!r}"
        self._commit(replace(self.state, names=names), step, "name", {str(number): name})

    # From what people type to what the algorithms use.

    def stems(self, *words: str) -> list[str]:
        """The stems that these words, or phrases, have in the documents."""
        if unknown := [repr(word) for word in words if not self.documents.stems(word)]:
            raise InputError(f"in no document, or a stop word: {short_list(unknown)}")
        return [stem for word in words for stem in self.documents.stems(word)]

    def find(self, query: str) -> list[int]:
        """The document with this id; or else those whose ids contain it, or that have its words."""
        ids, counts = self.documents.ids, self.documents.corpus.counts
        if query in ids:
            return [ids.index(query)]
        found = [i for i, name in enumerate(ids) if query.casefold() in name.casefold()]
        meaningful = [w for w in query.split() if w.lower() not in self.documents.stop_words]
        try:
            stems = self.stems(*meaningful or [query])
        except InputError:
            if found:
                return found
            raise
        holding = (i for i, x in enumerate(counts) if all(stem in x for stem in stems))
        return list(dict.fromkeys([*found, *holding]))

    def statements_about(self, i: int) -> list[str]:
        """What stands of all that was said about the document at this position."""
        return [s.in_words(self.state) for s in standing(self.state.current) if i in s.documents]

    def cluster(self, cluster: Cluster) -> int:
        """The j of the cluster with this number or name."""
        names, wanted = self.state.cluster_names, str(cluster).strip().casefold()
        for known in (list(map(str, names)), [name.casefold() for name in names.values()]):
            if wanted and wanted in known:
                return known.index(wanted)
        listed = short_list((f'{n} "{name}"' if name else n for n, name in names.items()), 20)
        raise InputError(f"there is no cluster {cluster!r}; the clusters are {listed}")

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

    # Taking a step.

    def _adjust(
        self, new: Controls, step: str, action: str, stems: Sequence[str] = (), value: object = ""
    ) -> None:
        """Change the controls, and log the value for each of the stems."""
        words = [self.documents.spelling[stem] for stem in stems] or [""]
        self._commit(replace(self.state, controls=new), step, action, dict.fromkeys(words, value))

    def _declare(
        self, new: Statement, action: str, description: str, replaced: Sequence[Statement] = ()
    ) -> None:
        """Add a statement, and move the documents that break it."""
        earlier = [each for each in standing(self.state.current) if each not in replaced]
        require_compatible(self.state, earlier, new)
        snapshot = critiques.constrained(self.documents, stating(self.state.draft, [*earlier, new]))
        self._advance(snapshot, action, description)

    def _with_answers_saved(self) -> State:
        """The run, with any answers that no snapshot holds yet put into one."""
        state = self.state
        if state.controls == state.current.controls:
            return state
        return _extended(state, state.draft, "shelve", "an unfinished round")

    def _advance(
        self, new: Snapshot, action: str, description: str, state: State | None = None
    ) -> None:
        """Go on to a new snapshot."""
        state = _extended(state or self.state, new, action, description)
        self._commit(state, description, action, {description: state.at})

    def _commit(self, new: State, step: str, action: str, values: Mapping[str, object]) -> None:
        """Take a step that can be undone."""
        old = self.state
        checkpoints = (*old.checkpoints, Checkpoint(step, old.at, old.controls, old.names))
        self._save(replace(new, checkpoints=checkpoints[-MAX_UNDO:]), action, values)

    def _save(self, new: State, action: str, values: Mapping[str, object]) -> None:
        """Log each subject with its value, write the file, and only then change the session."""
        old = self.state
        entries = (Entry(now(), old.at, action, what, str(value)) for what, value in values.items())
        new = replace(new, log=(*old.log, *entries))
        if new.current.round is not old.current.round:
            new = new.refitted(self.documents)
        self._file.write(new)
        self.state = new
        if new.at != old.at:
            self.scene = Scene(self.documents, new)


def require_usable_name(name: str, others: Sequence[str]) -> None:
    """Refuse a name that is too long to show, or that could mean another cluster."""
    if len(name) > MAX_NAME:
        raise InputError(f"a name has at most {MAX_NAME} characters: {one_line(name, 30)!r}")
    if name.isdecimal() and len(name) < YEAR:
        raise InputError(f"a name is no number: {name!r} could be taken for cluster {name}")
    if name and name.casefold() in map(str.casefold, others):
        raise InputError(f"another cluster is already called {name!r}")


def _extended(state: State, new: Snapshot, action: str, description: str) -> State:
    """The run with one more snapshot, which is on show."""
    new = replace(new, parent=state.at, action=action, description=description)
    snapshots = (*state.snapshots, new)
    return replace(state, snapshots=snapshots, at=len(snapshots) - 1, controls=new.controls)
