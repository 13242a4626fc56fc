"""The C example's four stages against scikit-learn, on all of 20 Newsgroups with K = 20.

Usage: python tests/benchmarks/compiled.py [STAGE ...]
Each is a whole process that reads the same term counts. It needs the `peers` extra and `cc`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

ROOT = Path(__file__).parents[2]
K, M, TURNS = 20, 600, 3
PEER = f"""
import json, sys, time
from sklearn.cluster import KMeans
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
counts = DictVectorizer().fit_transform(json.load(sys.stdin)["documents"])
began = time.process_time()
vectors = TfidfTransformer().fit_transform(counts[:, counts.sum(axis=0).A1.argsort()[-{M}:]])
vectors.indices, vectors.indptr = vectors.indices.astype("int32"), vectors.indptr.astype("int32")
KMeans({K}, n_init=1, random_state=int(sys.argv[1])).fit_predict(vectors)
print(time.process_time() - began)
"""


def run(command, request):
    """The processor's seconds for one process, and what it printed."""
    with open(request, "rb") as stdin:
        process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE)
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, json.loads(output)


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    from idcifs_ref import read_corpus
    from idcifs_ref.corpora.sources import SOURCES

    counts = read_corpus(SOURCES["20news"].require(), encoding="latin-1").corpus.counts
    stages, ratios = sys.argv[1:] or "1234", {}
    with tempfile.TemporaryDirectory() as scratch:
        request, source = Path(scratch, "request"), ROOT / "walkthrough/examples/c/dcifs.c"
        for stage in stages:
            build = ["cc", "-O3", f"-DSTAGE={stage}", "-o", Path(scratch, stage), source, "-lm"]
            subprocess.run(build, check=True)
        for turn in range(TURNS):
            start = Random(turn).sample(range(len(counts)), K)
            fields = {"op": "dcifs", "documents": counts, "algorithm": "kmeans", "start": start}
            request.write_text(json.dumps(fields | {"m": M}) + "\n", "ascii")
            theirs, clustering = run([sys.executable, "-c", PEER, str(turn)], request)
            ratios.setdefault("scikit-learn's one K-Means alone", []).append(clustering / theirs)
            for stage in stages:
                ours, reply = run([Path(scratch, stage)], request)
                ratios.setdefault(f"stage {stage}", []).append(ours / theirs)
            iterations = sum(len(each["steps"]) for each in reply["rounds"])
            print(f"{len(reply['rounds'])} runs of K-Means, {iterations} iterations", flush=True)
    for name, values in ratios.items():
        print(f"{name}: {median(values):.2f} ({min(values):.2f}-{max(values):.2f}) of the script")
