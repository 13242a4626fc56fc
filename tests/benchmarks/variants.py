"""Chapter 15's three variants, as the chapter defines them, on the paper's four datasets.

Usage: python tests/benchmarks/variants.py
"""

import doctest
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    from idcifs_ref import compare
    from idcifs_ref.corpora.datasets import read_dataset
    from idcifs_ref.corpora.named import DATASETS

    text = (ROOT / "walkthrough" / "15-your-own-variant.md").read_text("utf-8")
    chapter = {}
    for example in doctest.DocTestParser().get_examples(re.sub(r"(?m)^```.*$", "", text)):
        exec(example.source, chapter)
    for name in DATASETS:
        for methods in (chapter["rankings_and_algorithms"], chapter["users"]):
            print(name, compare(read_dataset(name, 0), methods), sep="\n", end="\n\n", flush=True)
