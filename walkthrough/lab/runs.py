"""What the reader has set up, and the runs that one version of the code makes of it."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any

from idcifs_ref.corpora.documents import Documents, require_clusterable
from idcifs_ref.corpus import Corpus
from idcifs_ref.errors import InputError, require_count
from idcifs_ref.feedback import Reply
from idcifs_ref.methods import Method, Run
from idcifs_ref.trace import Round, finish
from walkthrough.lab.edits import Version

MAX_DOCUMENTS, MAX_CHARACTERS, MAX_K = 100, 100_000, 8  # what a page can show; K has 8 colours
LABELLED = re.compile(r"\[([^\[\]]+)\]\s*(.*)")
ALGORITHM_NAMES = {"kmeans": "K-Means", "emnb": "EM-NB"}


@dataclass(frozen=True)
class Setup:
    """The lab's form. Its numbers are text, as typed."""

    documents: str  # one a line, each of which may begin with its [label]
    k: str = "2"
    m: str = "4"
    f: str = "2"
    g: str = "2"
    start: str = ""  # ids, which replace the seed
    seed: str = "0"
    algorithm: str = "kmeans"
    user: str = "you"  # or "labels", the simulated user, or "nobody", which makes it DCIFS
    answers: Mapping[str, str] = field(default_factory=dict)  # by stem
    mistake: str = ""
    edits: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=1)
def read_documents(text: str) -> tuple[Documents, list[str]]:
    """Documents d1, d2, ..., with labels if every line has one, and what to warn the reader of."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) > MAX_DOCUMENTS or len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the lab takes {MAX_DOCUMENTS} documents and {MAX_CHARACTERS:,} characters, and this "
            f"is {len(lines):,} and {len(text):,}: for more, use idcifs steer --browser"
        )
    if len(lines) < 2:
        raise InputError("type or paste some documents, two or more, one on each line")
    parts = [LABELLED.fullmatch(line) for line in lines]
    texts = [part[2] if part else line for part, line in zip(parts, lines, strict=True)]
    labels = [part[1].strip() for part in parts if part] if all(parts) else None
    documents = Documents(texts, [f"d{n + 1}" for n in range(len(lines))], labels)
    with warnings.catch_warnings(record=True, action="always") as caught:
        require_clusterable(documents.corpus, 1)
    notes = [f"{each.message}." for each in caught]
    if any(parts) and not labels:
        notes.append("Labels are used only if every line begins with one.")
    return documents, notes


def _number(name: str, typed: str) -> Any:
    try:
        return int(typed) if typed.lstrip("-").isdecimal() else float(typed)
    except ValueError:
        raise InputError(f"{name} needs a number") from None


class Runs:
    """The runs of one setup, each made when it is first needed."""

    def __init__(self, setup: Setup, code: Version) -> None:
        self.setup, self.code = setup, code
        self.documents, self.notes = read_documents(setup.documents)
        self.ids = self.documents.ids
        self.k, self.seed = _number("K", setup.k), _number("the seed", setup.seed)
        m, f, g = (_number(name, getattr(setup, name)) for name in "mfg")
        features = "iterative" if setup.user == "nobody" else "interactive"
        self.method = Method(setup.algorithm, features, m, f, g)
        self.corpus = Corpus(list(map(code["tokenizer"].term_counts, self.documents.texts)))
        require_clusterable(self.corpus, self.k)
        if self.k > MAX_K:
            raise InputError(f"the lab draws at most {MAX_K} clusters, and K is {self.k}")
        self.start_ids = setup.start.replace(",", " ").split()
        self._start = self._checked_start()
        self._made: dict[tuple[str, str], Run] = {}

    def _checked_start(self) -> object:
        if not self.start_ids:
            require_count("the seed", self.seed, least=0)
            return self.code["kmeans"].Seed(self.k, self.seed)
        if len(self.start_ids) != self.k:
            raise InputError(f"name K = {self.k} start documents, or none to let the seed choose")
        return list(map(self.documents.index, self.start_ids))

    @property
    def is_simulated(self) -> bool:
        """Do the labels answer for the reader?"""
        return self.setup.user == "labels" and self.documents.labels is not None

    @cached_property
    def answers(self) -> Mapping[str, str]:
        """The user's reply to each word. To any other, the reply is "don't know"."""
        if not self.is_simulated:
            return self.setup.answers
        feedback = self.code["feedback"]
        ideal = feedback.ideal_features(self.corpus, self.documents.labels, self.method.m)
        user = feedback.simulated_user(ideal)
        return {word: str(user(word)) for word in self.corpus.vocabulary}

    def run(self, features: str, algorithm: str) -> Run:
        """DCIFS, if the features are "iterative", or IDCIFS, if they are "interactive"."""
        if (features, algorithm) not in self._made:
            methods = self.code["methods"]
            method = methods.Method(
                algorithm, features, self.method.m, self.method.f, self.method.g
            )
            rounds = methods.rounds_of(method, self.corpus, self._start, user=self._reply)
            self._made[features, algorithm] = methods.run_to_end(rounds)
        return self._made[features, algorithm]

    def _reply(self, word: str) -> str:
        return self.answers.get(word, Reply.DONT_KNOW)

    @property
    def chosen(self) -> Run:
        """The run that the form asks for."""
        return self.run(self.method.features, self.setup.algorithm)

    def em_alone(self, from_a_guess: bool) -> tuple[Round, Round]:
        """Round 0, or the documents dealt out in turn, and what EM-NB makes of that."""
        start = self.chosen.rounds[0]
        if from_a_guess:
            start = replace(start, assignments=tuple(i % self.k for i in range(len(self.ids))))
        em = partial(self.code["em_nb"].resume_em_nb, self.corpus, start.features, start)
        return start, finish(em, 0, self.k, start.features)

    def chi_square(self, clustering: Round) -> dict[str, float]:
        """Each word's score on these clusters, in the order of the ranking."""
        module, arguments = self.code["chi_square"], (self.corpus, clustering.assignments, self.k)
        scores = module.chi_square_scores(*arguments)
        return {word: scores.get(word, 0.0) for word in module.rank_by_chi_square(*arguments)}

    @property
    def measures(self) -> dict[str, float]:
        """Eq. 6-8 for the chosen run, by their functions' names, if there are labels."""
        found, labels = self.chosen.final.assignments, self.documents.labels
        names = ("accuracy", "nmi", "jaccard") if labels else ()
        return {name: getattr(self.code["metrics"], name)(found, labels) for name in names}

    @property
    def effort(self) -> tuple[int, int, float]:
        """f_total, f_accepted and Eq. 9, for the chosen run."""
        feedback = self.code["feedback"]
        shown = feedback.total_shown(self.chosen.rounds)
        accepted = len(self.chosen.final.feedback.accepted)
        return shown, accepted, feedback.effort_efficiency(accepted, shown)

    def spelled(self, stem: str) -> str:
        """A stem as the documents most often write it."""
        return self.documents.spelling.get(stem, stem)
