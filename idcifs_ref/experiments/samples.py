"""From what a user names to what the experiments run on."""

from collections.abc import Iterable
from os import fspath
from pathlib import Path

from idcifs_ref.api.clustering import prepared
from idcifs_ref.corpora.datasets import read_dataset
from idcifs_ref.corpora.documents import Documents, classes_in
from idcifs_ref.corpora.named import DATASETS, is_dataset
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.errors import InputError
from idcifs_ref.experiments.trials import Sample
from idcifs_ref.output.files import AnyPath

PAPERS_SPELLING = {"3-classic": "3-Classic"}
UNPUBLISHED = ("d2-d2&d3-d3", "d-h-i")


def load_samples(
    datasets: Iterable[AnyPath] | str = tuple(DATASETS),
    sample_seeds: Iterable[int] = (0,),
    *,
    stop_words: Iterable[str] | None = None,
    encoding: str = "utf-8",
    text_column: str | Iterable[str] | None = None,
    label_column: str | None = None,
    id_column: str | None = None,
) -> list[Sample]:
    """A sample of each of the paper's datasets for each seed. Any other CORPUS is taken whole."""
    seeds = list(dict.fromkeys(sample_seeds))
    stop_words = None if stop_words is None else list(stop_words)
    given = [datasets] if isinstance(datasets, str | Path) else datasets
    sources = dict.fromkeys(str(each).lower() if is_dataset(each) else each for each in given)
    samples = []
    for source in sources:
        name = fspath(source)
        if is_dataset(source):
            drawn = [read_dataset(name, seed, stop_words) for seed in seeds]
            samples += [sample_of(PAPERS_SPELLING.get(name, name), each, True) for each in drawn]
        elif name.lower() in UNPUBLISHED and not Path(name).exists():
            raise InputError(f"{name} was never published: give any labelled corpus as a stand-in")
        else:
            documents = read_corpus(
                source,
                encoding=encoding,
                text_column=text_column,
                label_column=label_column,
                id_column=id_column,
                stop_words=stop_words,
            )
            samples.append(sample_of(name, documents))
    return samples


def sample_of(name: str, documents: Documents, comparable: bool = False) -> Sample:
    """Check and preprocess labelled documents, once for all the runs."""
    k = classes_in(documents, name)
    return Sample(name, prepared(documents, k).corpus, documents.labels or (), comparable)
