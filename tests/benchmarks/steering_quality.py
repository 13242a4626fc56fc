"""Does steering the consensus help, and how often does `assign` wrongly say that nothing fits?

python tests/benchmarks/steering_quality.py answers|assign [SAMPLES]     (needs IDCIFS_DATA)
"""

import os
import sys
import warnings
from collections import defaultdict
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from idcifs_ref import Documents, read_corpus
from idcifs_ref.chi_square import rank_by_chi_square
from idcifs_ref.consensus.numbering import numbered_like
from idcifs_ref.metrics import nmi
from idcifs_ref.steering import assign, steer
from idcifs_ref.trace import Round, by_cluster

DATA = Path(os.environ["IDCIFS_DATA"])
NEWSGROUPS = {
    "news-diff": ["alt.atheism", "rec.sport.baseball", "sci.space"],
    "news-related": ["talk.politics.misc", "talk.politics.guns", "talk.politics.mideast"],
    "news-similar": ["comp.graphics", "comp.os.ms-windows.misc", "comp.windows.x"],
}
# Model-written.
RECIPES = [
    "Sift the flour with the cocoa. Whisk the eggs and sugar until thick, fold the two together, "
    "and bake in a lined tin for half an hour. Cool the cake on a rack before you ice it.",
    "A carrot cake: grate three carrots, stir in oil, brown sugar, cinnamon and flour, and bake.",
    "Beat butter and sugar, add two eggs and the milk, then the flour. Bake until golden.",
    "For the sponge, heat the oven and grease two round tins. Cream 225g of soft butter with the "
    "same weight of sugar, and beat in four eggs, one at a time. Add the flour and a teaspoon of "
    "baking powder, divide between the tins and bake for twenty minutes. Fill with jam and serve.",
]


def by_label(file, **reading):
    documents, texts = read_corpus(DATA / file, **reading), defaultdict(list)
    for text, label in dict(zip(documents.texts, documents.labels, strict=True)).items():
        texts[label].append(text)
    return texts


def samples(texts, seed, size=100):
    """Two samples that share no text, each with `size` documents of each label."""
    random = Random(seed)
    drawn = {label: random.sample(own, 2 * size) for label, own in texts.items()}
    for half in (slice(size), slice(size, None)):
        pairs = [(text, label) for label, own in drawn.items() for text in own[half]]
        random.shuffle(pairs)
        yield Documents([text for text, _ in pairs], labels=[label for _, label in pairs])


def give_true_words(session, documents):
    """Each label's five best words by χ² go to the cluster that is most like that label."""
    now, names = session.state.current.round, sorted(set(documents.labels))
    truth = numbered_like(Round(0, now.k, tuple(map(names.index, documents.labels)), {}), now)
    clusters = by_cluster(documents.corpus.counts, truth, now.k)
    for j, members in enumerate(clusters):
        ranking = rank_by_chi_square(documents.corpus, [int(own == j) for own in truth], 2)
        frequency = documents.corpus.document_frequency
        own = (w for w in ranking if sum(w in x for x in members) > frequency[w] / now.k)
        session.give(j, *(documents.spelling[word] for word in islice(own, 5)))


def answers(start, old, new, others):
    """NMI at the start, and after each way of going on from there."""
    session = start(old, consensus=True)
    found = {"start": nmi(session.assignments, old.labels)}
    first_ten = session.offered[:10]
    ways = {
        "no answer": lambda: None,
        "ten accepted": lambda: session.answer("accept", *(offer.word for offer in first_ten)),
        "ten given": lambda: [session.give(offer.cluster, offer.word) for offer in first_ten],
        "five true words a topic": lambda: give_true_words(session, old),
    }
    for name, answer in ways.items():
        session.roll_back(0)
        answer()
        session.recluster()
        found[name] = nmi(session.assignments, old.labels)
    found["worst change by ten accepted"] = found["ten accepted"] - found["start"]
    return found


def assigning(start, old, new, others):
    """The share of each kind of new text that is said to fit no cluster."""
    openings = [" ".join(text.split()[:30]) for text in new.texts]
    kinds = {"held out": new.texts, "30 words": openings, "others": others, "recipes": RECIPES}
    found = {}
    for method in ("K-Means", "consensus"):
        run = start(old, consensus=method == "consensus").path
        for kind, texts in kinds.items():
            found[f"{method}, {kind}"] = assign(run, texts).assignments.count(None) / len(texts)
    return found


def main(what, how_many="6"):
    warnings.simplefilter("ignore")
    bbc = by_label("bbc.tar.gz", encoding="latin-1")
    news = by_label("20news-18828.tar.gz", encoding="latin-1")
    corpora = {"BBC": bbc} | {name: {g: news[g] for g in own} for name, own in NEWSGROUPS.items()}
    measure, files = {"answers": answers, "assign": assigning}[what], count()
    with TemporaryDirectory() as folder:

        def start(documents, **method):
            file = Path(folder, f"{next(files)}.json")
            return steer(documents, len(set(documents.labels)), save=file, **method)

        for name, texts in corpora.items():
            rows = [
                measure(start, *samples(texts, seed), Random(seed).sample(news["sci.med"], 100))
                for seed in range(int(how_many))
            ]
            print(name)
            for key in rows[0]:
                summary = min if key.startswith("worst") else fmean
                print(f"  {key:32}{summary(row[key] for row in rows):7.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
