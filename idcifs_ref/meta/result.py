"""The views that meta clustering offers, the ways to choose among them, and their text and JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from textwrap import fill

from idcifs_ref.api.result import WIDTH, Result
from idcifs_ref.consensus.numbering import overlaps
from idcifs_ref.corpora.documents import Documents
from idcifs_ref.errors import InputError
from idcifs_ref.meta.distances import overlap_distance
from idcifs_ref.meta.hierarchy import Matrix, Tree
from idcifs_ref.meta.mds import Point, mds
from idcifs_ref.meta.pairing import halfway, merge
from idcifs_ref.meta.variety import Candidate
from idcifs_ref.meta.weights import as_round
from idcifs_ref.methods import Run
from idcifs_ref.output.text import counted, table
from idcifs_ref.trace import Assignments, Round


@dataclass(frozen=True)
class View:
    """The representative of a group of similar clusterings."""

    clustering: Round
    members: tuple[int, ...]  # their places among all the clusterings
    support: float  # the sum of their NMIs with the representative

    @property
    def assignments(self) -> Assignments:
        """Each document's cluster, counting from 0."""
        return self.clustering.assignments


@dataclass(frozen=True, repr=False)
class MetaResult:
    """Print it to read the views. They are numbered from 1, best supported first."""

    documents: Documents
    clusterings: tuple[Candidate, ...]
    distance: str
    squared: Matrix  # the squared distances between the clusterings
    tree: Tree  # of the clusterings
    views: tuple[View, ...]
    seed: int = 0

    def choose(self, choice: int | str) -> Result:
        """A view (2), half way between two ("1+2"), or every clustering's consensus ("all")."""
        corpus, k = self.documents.corpus, self.views[0].clustering.k
        numbers = parse_choice(choice)
        if not all(1 <= number <= len(self.views) for number in numbers):
            raise InputError(f"there is no view {choice}: they go from 1 to {len(self.views)}")
        match [self.views[number - 1] for number in numbers]:
            case [view]:
                return self._result(view.clustering, f"view {numbers[0]}")
            case [first, second]:
                merged = halfway(corpus, first.clustering, second.clustering)
                name = "half way between views {} and {}".format(*numbers)
            case _:
                merged = merge([each.assignments for each in self.clusterings], k)
                name = f"the consensus of {len(self.clusterings)} clusterings"
        return self._result(as_round(corpus, k, merged), name)

    def _result(self, clustering: Round, name: str) -> Result:
        return Result(self.documents, Run((clustering,)), f"meta clustering: {name}")

    @cached_property
    def results(self) -> dict[int, Result]:
        """Each view under its number, with its summaries."""
        return {number: self.choose(number) for number in range(1, len(self.views) + 1)}

    @cached_property
    def points(self) -> list[Point]:
        """Each clustering's place on the MDS map."""
        return mds(self.squared)

    @cached_property
    def view_of(self) -> dict[int, int]:
        """For each clustering, the number of the view that stands for it."""
        return {a: n for n, view in enumerate(self.views, start=1) for a in view.members}

    def to_dict(self) -> dict[str, object]:
        """What `idcifs meta --json` prints."""
        return {
            "documents": list(self.documents.ids),
            "distance": self.distance,
            "views": [self._view_dict(n, view) for n, view in enumerate(self.views, start=1)],
            "clusterings": [
                {"source": each.source, "view": self.view_of[a], "map": self.points[a]}
                for a, each in enumerate(self.clusterings)
            ],
        }

    def _view_dict(self, number: int, view: View) -> dict[str, object]:
        whole = self.results[number].to_dict()
        return {
            "view": number,
            "members": len(view.members),
            "support": view.support,
            **{key: whole[key] for key in ("assignments", "clusters", "metrics") if key in whole},
            "distances": [overlap_distance(view.assignments, v.assignments) for v in self.views],
        }

    @property
    def headline(self) -> str:
        """What was done, in a line."""
        return (
            f"{counted(len(self.documents), 'document')}, {len(self.clusterings)} clusterings, "
            f"{counted(len(self.views), 'view')} by {self.distance} distance"
        )

    def standing(self, number: int) -> str:
        """How many clusterings a view stands for, and their mean NMI with it."""
        view = self.views[number - 1]
        n = len(view.members)
        agreement = f", whose agreement with it is {view.support / n:.2f}" if n > 1 else ""
        return f"stands for {counted(n, 'clustering')}{agreement}"

    def __repr__(self) -> str:
        return "\n\n".join([self.headline, *("\n".join(self._lines(n)) for n in self.results)])

    def _lines(self, number: int) -> Iterator[str]:
        result = self.results[number]
        yield f"View {number} {self.standing(number)}"
        for j, summary in enumerate(result.clusters):
            line = f"cluster {j} ({summary.size:,}): {', '.join(summary.top_words[:8])}"
            yield fill(line, WIDTH, initial_indent="  ", subsequent_indent="      ")
        if result.metrics:
            yield "  against the labels: NMI {nmi:.3f}, accuracy {accuracy:.3f}".format(
                **result.metrics
            )
        if number > 1:
            counts = overlaps(result.run.final, self.views[0].clustering)
            head = [f"view {number} \\ view 1", *range(len(counts))]
            rows = table([head, *([j, *row] for j, row in enumerate(counts))])
            yield from (f"  {row}" for row in rows.splitlines())


def parse_choice(choice: int | str) -> list[int]:
    """The numbers of the views in a choice. "all" has none.

    >>> parse_choice("1 + 3"), parse_choice("all")
    ([1, 3], [])
    """
    if not re.fullmatch(r"all|\d{1,9}( *\+ *\d{1,9})?", str(choice).strip().lower()):
        raise InputError(f"a view is a number, two with + between them, or all; not {choice!r}")
    return list(map(int, re.findall(r"\d+", str(choice))))
