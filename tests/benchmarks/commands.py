"""The time of each command, as a multiple of the default `idcifs cluster` on 300 messages.

Usage: python tests/benchmarks/commands.py    (It needs what compare.py needs.)
"""

import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ON_A_CORPUS = [
    "cluster CORPUS -k 3",
    "cluster CORPUS -k 3 --explain",
    "cluster CORPUS -k 3 --out clusters.csv",
    "cluster CORPUS -k 3 --algorithm emnb",
    "cluster CORPUS -k 3 --features basic",
    "cluster CORPUS -k 3 --features interactive",
    "cluster CORPUS -k 3 --consensus",
    "cluster CORPUS -k 3 --consensus --answers 100",
    "cluster CORPUS -k 3 --consensus --topics topics.txt",
    "cluster CORPUS -k 2-6 --consensus",
    "cluster CORPUS -k 3 --pairs 10",
    "meta CORPUS -k 3",
    "steer CORPUS -k 3",
    "steer CORPUS -k 3 --consensus",
    "assign steer-small.json CORPUS",
]
ALONE = [
    "--help",
    "oracle check --quick -- PYTHON -m idcifs_ref.oracle",
    "oracle check -- PYTHON -m idcifs_ref.oracle",
    "oracle mistakes",
    "assignment handout HANDOUT --solved",
    "assignment grade handout-0",
    "assignment pencil HANDOUT-sheets",
]


TOPICS = "cars: engine dealer brake\ncodes: key encryption chip\nhealth: doctor disease patient\n"


def seconds(command, corpus=""):
    """The median of three runs on the small corpus, and else one run."""
    words = command.replace("CORPUS", f"{corpus} --encoding latin-1").split()
    words = [sys.executable if word == "PYTHON" else word for word in words]
    turns = 3 if corpus == "small" else 1
    runs = ([word.replace("HANDOUT", f"handout-{n}") for word in words] for n in range(turns))
    return median(measure("-m", "idcifs_ref", *each)[0] for each in runs)


if __name__ == "__main__":
    from compare import HERE, OTHER, measure

    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("topics.txt").write_text(TOPICS, "utf-8")
        for name, per_group in (("small", 100), ("large", 0)):
            measure(HERE / "unpack.py", name, per_group, 0, *OTHER.split())
        unit = seconds(ON_A_CORPUS[0], "small")
        print(f"1 is {unit:.2f} s\n{'':54}{'300':>6}{'3,000':>7}")
        for command in ON_A_CORPUS:
            small, large = (seconds(command, corpus) / unit for corpus in ("small", "large"))
            print(f"{command:54}{small:6.1f}{large:7.0f}", flush=True)
        for command in ALONE:
            print(f"{command:54}{seconds(command) / unit:6.1f}", flush=True)
