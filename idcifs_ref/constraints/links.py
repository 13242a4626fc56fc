"""Constraints on documents, and the groups that must-links make of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

Pair = tuple[int, int]
Graph = Mapping[int, Sequence[int]]  # each node's neighbours


@dataclass(frozen=True)
class Constraints:
    """What a person has said about documents, which are given by their positions in the corpus.

    >>> given = Constraints(must=((0, 1), (1, 4)), cannot=((4, 2),))
    >>> given.groups
    {0: [0, 1, 4], 2: [2]}
    >>> given.broken_by([0, 0, 1, 1, 1])
    2
    """

    must: tuple[Pair, ...] = ()  # two documents belong together
    cannot: tuple[Pair, ...] = ()  # two documents belong apart
    inside: tuple[Pair, ...] = ()  # a document belongs in a cluster
    outside: tuple[Pair, ...] = ()  # a document does not belong in a cluster

    def __len__(self) -> int:
        return len(self.must) + len(self.cannot) + len(self.inside) + len(self.outside)

    def __add__(self, other: "Constraints") -> "Constraints":
        return Constraints(
            self.must + other.must,
            self.cannot + other.cannot,
            self.inside + other.inside,
            self.outside + other.outside,
        )

    def broken_by(self, assignments: Sequence[int]) -> int:
        """How many of the constraints a clustering breaks."""
        return (
            sum(assignments[a] != assignments[b] for a, b in self.must)
            + sum(assignments[a] == assignments[b] for a, b in self.cannot)
            + sum(assignments[i] != j for i, j in self.inside)
            + sum(assignments[i] == j for i, j in self.outside)
        )

    @cached_property
    def groups(self) -> Mapping[int, Sequence[int]]:
        """Every document that is mentioned, in the groups that must move as one, by leader."""
        mentioned = {i for pair in self.must + self.cannot for i in pair}
        mentioned.update(i for i, _ in self.inside + self.outside)
        return {group[0]: group for group in components(sorted(mentioned), graph(self.must))}

    @cached_property
    def leader(self) -> Mapping[int, int]:
        """For each document that is mentioned, the first document of its group."""
        return {i: first for first, group in self.groups.items() for i in group}


NO_CONSTRAINTS = Constraints()


def graph(edges: Iterable[Pair]) -> Graph:
    """Each node's neighbours. A node on no edge has none."""
    neighbours = defaultdict(list)
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def reached_from(start: int, neighbours: Graph) -> dict[int, int]:
    """Every node that can be reached, nearest first, with the node that it was reached from."""
    came_from, queue = {start: start}, [start]
    for node in queue:
        for other in neighbours[node]:
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    return came_from


def components(nodes: Iterable[int], neighbours: Graph) -> list[list[int]]:
    """The nodes, in connected sets."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for node in nodes:
        if node not in seen:
            found.append(list(reached_from(node, neighbours)))
            seen.update(found[-1])
    return found


def path(start: int, end: int, neighbours: Graph) -> list[int]:
    """A shortest way between two connected nodes."""
    towards_end, nodes = reached_from(end, neighbours), [start]
    while nodes[-1] != end:
        nodes.append(towards_end[nodes[-1]])
    return nodes
