"""Finished runs on disk, so that an interrupted experiment goes on where it stopped."""

import json
from collections.abc import Mapping
from dataclasses import astuple
from functools import cache
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from idcifs_ref.errors import warn
from idcifs_ref.experiments import trials
from idcifs_ref.experiments.trials import Outcome, Sample
from idcifs_ref.methods import Method
from idcifs_ref.output.files import AnyPath

VERSION = 1
Outcomes = Mapping[tuple[int, Method], Outcome]  # of one sample, by seed and method


class Journal:
    """A folder with a file for each sample, to which runs are appended as they finish.

    A file's name is a hash of all that its runs depend on but their seed and method: the term
    counts (and so the texts and the stop list), the labels, and the source of the algorithms.
    """

    def __init__(self, folder: AnyPath) -> None:
        self.folder = Path(folder)
        self.reused = 0  # runs that were read instead of run
        self._usable = True

    def path(self, sample: Sample) -> Path:
        """The file of a sample's runs."""
        data = json.dumps([list(map(dict, sample.corpus.counts)), list(sample.labels)])
        return self.folder / f"{sha256(_source() + data.encode()).hexdigest()[:32]}.runs"

    def read(self, sample: Sample) -> Outcomes:
        """The sample's runs so far."""
        try:
            return parse(self.path(sample).read_bytes())
        except OSError:
            return {}

    def append(self, sample: Sample, outcomes: Outcomes) -> None:
        """Keep these runs. If that cannot be done, say so once and let the experiment go on."""
        if not self._usable:
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self.path(sample).open("ab", buffering=0) as file:
                file.write(serialize(outcomes))
        except OSError as error:
            self._usable = False
            warn(f"cannot keep finished runs in {self.folder} ({error.strerror}), so none resumes")


def serialize(outcomes: Outcomes) -> bytes:
    """A line for each run: a checksum and JSON. The newline comes first, to end any torn line."""
    records = (
        {"version": VERSION, "seed": seed, "method": astuple(method)[:5], "outcome": outcome}
        for (seed, method), outcome in outcomes.items()
    )
    lines = (json.dumps(record, separators=(",", ":")).encode() for record in records)
    return b"".join(b"\n%08x %s" % (crc32(line), line) for line in lines)


def parse(data: bytes) -> Outcomes:
    """The runs on the lines that are whole and of this version. The others will be run again."""
    outcomes = {}
    for checksum, _, line in (each.partition(b" ") for each in data.splitlines()):
        if line and checksum == b"%08x" % crc32(line):
            record = json.loads(line)
            if record["version"] == VERSION:
                assignments, *rest = record["outcome"]
                key = record["seed"], Method(*record["method"])
                outcomes[key] = Outcome(tuple(assignments), *rest)
    return outcomes


@cache
def _source() -> bytes:
    """The code that decides a run: the paper's modules, and the trial that calls them."""
    own = Path(trials.__file__)
    return b"".join(path.read_bytes() for path in [*sorted(own.parents[1].glob("*.py")), own])
