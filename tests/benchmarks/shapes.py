"""Five shapes of corpus, with several tasks of each, for tests/benchmarks/consensus.py.

The method was chosen on the samples below FIRST_FRESH. They draw on the even-numbered documents of
each class, and later samples on the odd-numbered ones, so the two share no document. The arXiv
classes are too small to halve: there the samples overlap.
"""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from idcifs_ref import Documents, read_corpus
from idcifs_ref.corpora.datasets import abstracts, newsgroups

FIRST_FRESH = 1000
GROUPS = """alt.atheism comp.graphics comp.os.ms-windows.misc comp.sys.ibm.pc.hardware
comp.sys.mac.hardware comp.windows.x misc.forsale rec.autos rec.motorcycles rec.sport.baseball
rec.sport.hockey sci.crypt sci.electronics sci.med sci.space soc.religion.christian
talk.politics.guns talk.politics.mideast talk.politics.misc talk.religion.misc""".split()  # noqa: SIM905
FILES = {
    "bbc": "bbc.tar.gz",
    "arxiv": "arxiv-se-db-ai.jsonl",
    "arxiv-overlapping": "arxiv-se-both-pl.jsonl",
}


def whole(text):
    return text


def headline(text):
    return text.partition("\n")[0]


def thirty_words(text):
    """The first thirty words, after a message's From line."""
    return " ".join((text.partition("\n")[2] if text.startswith("From:") else text).split()[:30])


# For each task: the source, the classes' sizes, their names (or none, to draw them), the text kept
SHAPES = {
    "the paper's four": {
        "news-diff": ("news", [100] * 3, "alt.atheism rec.sport.baseball sci.space", whole),
        "news-related": ("news", [100] * 3, " ".join(GROUPS[16:19]), whole),
        "news-similar": ("news", [100] * 3, " ".join([*GROUPS[1:3], GROUPS[5]]), whole),
        "3-classic": ("classic", [100] * 3, "", whole),
    },
    "other topics": {
        "four newsgroups": ("news", [75] * 4, "", whole),
        "BBC": ("bbc", [50] * 5, "", whole),
        "arXiv": ("arxiv", [80] * 3, "", whole),
        "arXiv, overlapping": ("arxiv-overlapping", [70] * 3, "", whole),
    },
    "K = 10, 20": {
        "ten newsgroups": ("news", [60] * 10, "", whole),
        "twenty newsgroups": ("news", [50] * 20, "", whole),
    },
    "uneven": {
        "uneven newsgroups": ("news", [200, 40, 15], "", whole),
        "uneven BBC": ("bbc", [190, 40, 15], "", whole),
        "uneven 3-classic": ("classic", [200, 40, 15], "", whole),
    },
    "short": {
        "BBC headlines": ("bbc", [150] * 5, "", headline),
        "30 words of BBC": ("bbc", [80] * 5, "", thirty_words),
        "30 words of newsgroups": ("news", [100] * 4, "", thirty_words),
    },
}


@cache
def classes_of(source):
    """For each label, its documents' texts by name."""
    if source == "news":
        return newsgroups(GROUPS)
    if source == "classic":
        return abstracts(["cisi", "cran", "med"])
    path = Path(os.environ["IDCIFS_DATA"]) / FILES[source]
    documents = read_corpus(path, encoding="latin-1" if source == "bbc" else "utf-8")
    classes = defaultdict(dict)
    for name, text, label in zip(documents.ids, documents.texts, documents.labels, strict=True):
        classes[label][name] = text
    return classes


def sample(task, seed):
    """One sample of a task, in random order."""
    source, sizes, named, kept = next(tasks[task] for tasks in SHAPES.values() if task in tasks)
    classes, random, drawn = classes_of(source), Random(f"{task} {seed}"), []
    labels = named.split() or random.sample(sorted(classes), len(sizes))
    for label, size in zip(labels, sizes, strict=True):
        names = sorted(classes[label])
        if not source.startswith("arxiv"):
            names = names[seed >= FIRST_FRESH :: 2]
        drawn += [(kept(classes[label][name]), label) for name in random.sample(names, size)]
    random.shuffle(drawn)
    return Documents([text for text, _ in drawn], labels=[label for _, label in drawn])
