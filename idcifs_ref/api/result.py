"""A finished clustering, and the forms it is shown in: text, HTML, JSON and CSV."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from textwrap import fill

from idcifs_ref.api.cards import cluster_cards, cluster_title, count_table
from idcifs_ref.api.notes import featureless, is_degenerate, notes
from idcifs_ref.api.summary import Summary, summarize
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.feedback import effort_efficiency
from idcifs_ref.methods import Run
from idcifs_ref.metrics import MEASURES
from idcifs_ref.output.files import csv_text
from idcifs_ref.output.page import text
from idcifs_ref.output.text import counted, one_line, table
from idcifs_ref.trace import Assignments

WIDTH = 80
CORNER = "label \\ cluster"
EFFORT = "Words shown {shown:,}, accepted {accepted:,}, effort efficiency {efficiency:.2f}"
METRICS = "NMI {nmi:.3f}, accuracy {accuracy:.3f}, Jaccard {jaccard:.3f}"
ENDINGS = {
    "converged": "converged",
    "cycle": "stopped on returning to an earlier round",
    "cap": "reached its limit of rounds, iterations or pairs",
}


@dataclass(frozen=True, repr=False)
class Result:
    """Print it to read the clusters. `run.rounds` is the whole trace."""

    documents: Documents
    run: Run
    method: str  # in words
    shown: int | None = None  # f_total, if there was a user
    names: tuple[str, ...] = ()  # if any cluster has one. The others have "".

    @property
    def assignments(self) -> Assignments:
        """Each document's cluster, counting from 0."""
        return self.run.final.assignments

    @cached_property
    def confidence(self) -> tuple[float, ...]:
        """From 0 to 1, how sure each document's cluster is."""
        from idcifs_ref.consensus.confidence import confidences  # slow to import

        return tuple(round(p, 3) for p in confidences(self.documents.corpus, self.run.final))

    @property
    def features(self) -> list[str]:
        """The stems that the last round clustered on."""
        return list(self.run.final.features)

    @cached_property
    def clusters(self) -> list[Summary]:
        """Each cluster's size, top words and typical documents."""
        return summarize(self.documents, self.run.final)

    @property
    def metrics(self) -> dict[str, float] | None:
        """Eq. 6-8 against the labels, if there are any."""
        labels = self.documents.labels
        if labels is None:
            return None
        return {name: measure(self.assignments, labels) for name, measure in MEASURES.items()}

    @property
    def effort(self) -> dict[str, float] | None:
        """f_total, f_accepted and Eq. 9, if there was a user."""
        if self.shown is None:
            return None
        accepted = len(self.run.final.feedback.accepted)
        efficiency = effort_efficiency(accepted, self.shown)
        return {"shown": self.shown, "accepted": accepted, "efficiency": efficiency}

    @property
    def notes(self) -> list[str]:
        """Why the clusters should not be trusted, if there is a reason."""
        return notes(self.documents, self.run.final, by_consensus="consensus" in self.method)

    def to_dict(self) -> dict[str, object]:
        """What `idcifs cluster --json` prints."""
        optional = {"metrics": self.metrics, "effort": self.effort}
        names = [{"name": name} for name in self.names] or [{}] * self.run.final.k
        return {
            "method": self.method,
            "documents": list(self.documents.ids),
            "assignments": list(self.assignments),
            "confidence": list(self.confidence),
            "features": self.features,
            "rounds": self.run.final.number,
            "stopped": self.run.stopped,
            "degenerate": is_degenerate(self.run.final),
            "featureless": featureless(self.documents, self.run.final),
            "notes": self.notes,
            "clusters": [name | asdict(c) for name, c in zip(names, self.clusters, strict=True)],
            **{name: value for name, value in optional.items() if value is not None},
        }

    def to_csv(self) -> str:
        """What `idcifs cluster --out` writes: id, cluster, any name, any label, confidence."""
        named = {"name": [self.names[j] for j in self.assignments]} if self.names else {}
        rows = self.documents.sheet(cluster=self.assignments, **named, confidence=self.confidence)
        return csv_text(rows)

    def __repr__(self) -> str:
        clusters = (self._describe(j, summary) for j, summary in enumerate(self.clusters))
        whole = "\n\n".join([self._headline(), *clusters, *self._scores()])
        if not self.metrics:
            return whole
        rows = [[one_line(label, 30), *counts] for label, counts in self._confusion().items()]
        return f"{whole}\n{table([[CORNER, *range(self.run.final.k)], *rows])}"

    def _repr_html_(self) -> str:
        return (
            f"<p>{text(self._headline())}</p>".replace("\n", "<br>")
            + cluster_cards(self.documents, self.clusters, self.names)
            + "".join(f"<p>{line}</p>" for line in self._scores())
            + (count_table(CORNER, self._confusion()) if self.metrics else "")
        )

    def _headline(self) -> str:
        final = self.run.final
        rounds = f" after {counted(final.number, 'round')}" if final.number else ""
        return (
            f"{counted(len(self.documents), 'document')} in {counted(final.k, 'cluster')}, "
            f"by {self.method}\n"
            f"{counted(len(final.features), 'feature')}; {ENDINGS[self.run.stopped]}{rounds}"
        ) + "".join(f"\n{fill(note, WIDTH, break_on_hyphens=False)}" for note in self.notes)

    def _scores(self) -> list[str]:
        lines = (self.effort, EFFORT), (self.metrics, METRICS)
        return [line.format(**values) for values, line in lines if values]

    def _describe(self, j: int, summary: Summary) -> str:
        title = cluster_title(j, self.names)
        if not summary.size:
            return f"{title}: empty"
        lines = [f"{title}: {counted(summary.size, 'document')}"]
        if summary.top_words:
            words = ", ".join(summary.top_words)
            lines.append(fill(words, WIDTH, initial_indent="  ", subsequent_indent="  "))
        for filler, n in summary.repeated_texts.items():
            lines.append(f'  {n:,} times the one text "{one_line(filler, WIDTH // 2)}"')
        for name in summary.typical_documents:
            opening = self.documents.texts[self.documents.index(name)].lstrip()[: 20 * WIDTH]
            start = f"  [{one_line(name)}] "
            lines.append(start + one_line(opening, max(20, WIDTH - len(start))))
        return "\n".join(lines)

    def _confusion(self) -> dict[str, list[int]]:
        labels, clusters = self.documents.labels or (), range(self.run.final.k)
        n = Counter(zip(labels, self.assignments, strict=True))
        return {label: [n[label, j] for j in clusters] for label in sorted(set(labels))}
