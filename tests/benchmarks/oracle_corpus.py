"""What checking whole runs on a corpus costs, against the reference's own runs. Needs Unix.

    python -m tests.benchmarks.oracle_corpus DOCUMENTS CASES COMMAND...

The documents are drawn from 20 Newsgroups and the BBC set in IDCIFS_DATA, and K is 20. CASES is a
pattern such as 'corpus/dcifs/*'. Reading the corpus and the candidate's own work are not timed.
"""

import gc
import os
import resource
import sys
from pathlib import Path
from random import Random
from time import process_time

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.dcifs import dcifs
from idcifs_ref.methods import ALGORITHMS
from idcifs_ref.oracle import check
from idcifs_ref.oracle.selection import Selection

if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the command does
    n, pattern, *command = sys.argv[1:]
    files = [Path(os.environ["IDCIFS_DATA"], f"{name}.tar.gz") for name in ("20news-18828", "bbc")]
    texts = [text for file in files for text in read_corpus(file, encoding="latin-1").texts]
    documents = Documents(Random(0).sample(texts, int(n)))
    corpus, chosen = documents.corpus, {"corpus": documents, "k": 20, "cases": pattern}

    began = process_time()
    report = check(command, operations="dcifs", **chosen)
    checking = process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{report!r} Checking: {checking:.1f} s, {peak} MB", flush=True)

    requests = [case.made().request for case in Selection(operations="dcifs", **chosen).cases()]
    began = process_time()
    for request in requests:
        for _ in dcifs(corpus, ALGORITHMS[request["algorithm"]], request["start"], request["m"]):
            pass
    alone = process_time() - began
    print(f"The reference alone: {alone:.1f} s. Ratio: {checking / alone:.2f}")
