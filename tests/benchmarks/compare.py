"""Time and peak memory of idcifs against peer.py, as whole processes that take turns.

Usage: python tests/benchmarks/compare.py [CASE ...]
It needs the `peers` extra, 20 Newsgroups (`idcifs data get`), and Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
DIFFERENT = "alt.atheism rec.sport.baseball sci.space"
RELATED = "talk.politics.misc talk.politics.guns talk.politics.mideast"
SIMILAR = "comp.graphics comp.os.ms-windows.misc comp.windows.x"
OTHER = "rec.autos sci.crypt sci.med"
CLUSTER = "cluster {folder} -k {k} --encoding latin-1 --seed {turn}"
TABLES = "reproduce tables --dataset {folder} --encoding latin-1 --fresh"


class Case(NamedTuple):
    groups: str  # all twenty, if empty
    per_group: int  # all, if 0
    turns: int  # each with a seed of its own, and a sample of its own if there is a choice
    command: str = CLUSTER


CASES = {
    "300-different": Case(DIFFERENT, 100, 7),
    "300-related": Case(RELATED, 100, 7),
    "300-similar": Case(SIMILAR, 100, 7),
    "3000-different": Case(DIFFERENT, 0, 3),
    "3000-related": Case(RELATED, 0, 3),
    "3000-similar": Case(SIMILAR, 0, 3),
    "3000-other": Case(OTHER, 0, 3),
    "all": Case("", 0, 3),
    "300-consensus": Case(DIFFERENT, 100, 3, CLUSTER + " --consensus"),
    "1600-consensus": Case("", 80, 1, CLUSTER + " --consensus"),
    "300-tables": Case(DIFFERENT, 100, 1, TABLES),
}


def measure(*arguments):
    """Seconds and peak memory of one Python process."""
    environment = os.environ | {"PYTHONPATH": str(HERE.parents[1])}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # The peer's libraries are compiled too.
    quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    return time.perf_counter() - started, usage.ru_maxrss


def turns(case, scratch):
    """For each turn, the ratios of our time and memory to the peer's."""
    measure("-m", "idcifs_ref", "cluster", "pencil", "-k", 2)
    for turn in range(case.turns):
        folder = scratch / str(turn)
        # In another process, because a child's peak memory is never less than its parent's.
        measure(HERE / "unpack.py", folder, case.per_group, turn, *case.groups.split())
        k = len(list(folder.iterdir()))
        command = [part.format(folder=folder, k=k, turn=turn) for part in case.command.split()]
        theirs = measure(HERE / "peer.py", folder, k)
        ours = measure("-m", "idcifs_ref", *command)
        yield ours[0] / theirs[0], ours[1] / theirs[1]


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(CASES):
        raise SystemExit(f"no case {', '.join(sorted(unknown))}; there are {', '.join(CASES)}")
    print(f"{'ours / peer':16}{'time':>7}  {'(range)':16}{'memory':>6}")
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as scratch:
            times, memories = zip(*turns(CASES[name], Path(scratch)), strict=True)
        spread = f"({min(times):.2f}-{max(times):.2f})"
        print(f"{name:16}{median(times):7.2f}  {spread:16}{median(memories):6.2f}", flush=True)
