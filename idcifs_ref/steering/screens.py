"""What the terminal shows: plain text that fits 80 columns, and reads the same without colour."""

import os
import sys
from collections.abc import Iterable, Sequence
from textwrap import fill

from idcifs_ref.api.result import WIDTH
from idcifs_ref.feedback import Reply
from idcifs_ref.output.text import counted, one_line, table
from idcifs_ref.steering.history import PROGRESS, Move, compare, history
from idcifs_ref.steering.passages import highlighted
from idcifs_ref.steering.scene import ClusterSummary, Offer
from idcifs_ref.steering.session import Session
from idcifs_ref.steering.state import METHODS

BOLD, DIM = "1", "2"
CLUSTER_COLOURS = ("34", "33", "32", "35", "36", "31", "94", "93", "92", "95", "96", "91")
MARKS = {Reply.ACCEPT: "+", Reply.REJECT: "-", Reply.DONT_KNOW: "?", None: " "}
MOVES_IN_BRIEF, LISTED = 4, 40


def paint(text: str, style: str) -> str:
    """Text in a style, if the output is a terminal that wants one."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if plain or not sys.stdout.isatty() else f"\x1b[{style}m{text}\x1b[0m"


def wrapped(text: str, indent: int = 0) -> str:
    """One paragraph. Its later lines hang under the first."""
    first, later = " " * indent, " " * (indent + 2)
    return fill(
        one_line(text), WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def _shortened(text: str, width: int) -> str:
    """One line, cut in the middle, because it is their ends that tell long ids apart."""
    line, start = one_line(text), width // 5
    return line if len(line) <= width else f"{line[:start]}...{line[start + 3 - width :]}"


def _cluster(session: Session, number: int, width: int = WIDTH) -> str:
    label = one_line(session.state.label(number), width)
    return paint(label, CLUSTER_COLOURS[number % len(CLUSTER_COLOURS)])


def question(session: Session, offer: Offer, place: str) -> str:
    """A word, the cluster that it points to, and a line of context."""
    word = one_line(offer.word, 22)
    evidence = f"{offer.inside:,} in it, {offer.outside:,} outside"
    room = WIDTH - len(f"{place} {word} -> : {evidence}")
    before, written, after = offer.context
    written = one_line(written, 30)
    after = one_line("|" + after, WIDTH - 4 - len(before + written))[1:]
    return (
        f"{place} {paint(word, BOLD)} -> {_cluster(session, offer.cluster, room)}: {evidence}\n"
        f"    {paint(before, DIM)}{paint(written, BOLD)}{paint(after, DIM)}"
    )


def overview(session: Session) -> str:
    """After each step: the clusters in brief, what moved, and whether the rounds have settled."""
    state, scene = session.state, session.scene
    title = _shortened(f"Snapshot {state.at}: {state.current.description}", WIDTH - 4)
    lines = [paint(f"== {title} ".ljust(WIDTH, "="), BOLD)]
    lines += [f"Method: {METHODS[state.algorithm]}", *map(wrapped, scene.notes)]
    lines += [_summary(session, each) for each in scene.clusters]
    if state.current.parent is not None:
        lines.append(_moves(scene.moves, MOVES_IN_BRIEF))
    if scene.progress:
        lines.append(paint(wrapped(PROGRESS[scene.progress]), BOLD))
    return "\n".join([*filter(None, lines), settings(session)])


def settings(session: Session) -> str:
    """The controls of the round that is being answered."""
    controls = session.state.controls
    return (
        f"Round {session.state.current.round.number + 1}: f {controls.f}, g {controls.g:g}; "
        f"{len(controls.accepted):,} accepted, {len(controls.having(Reply.REJECT)):,} rejected"
    )


def _summary(session: Session, summary: ClusterSummary) -> str:
    """A cluster's name and size, its top words, and the words that it was given."""
    size = counted(summary.size, "document") + (", kept" if summary.kept else "")
    spelling, given = session.documents.spelling, session.state.controls.given_to(summary.number)
    lists = {
        "": list(summary.top_words),
        "given: ": [spelling[stem] for stem in given],
        "repeated: ": [f'"{one_line(text, 40)}"' for text in summary.repeated_texts],
    }
    heading = f"{_cluster(session, summary.number, WIDTH - 2 - len(size))}: {size}"
    return "\n".join([heading, *(wrapped(a + ", ".join(b), 2) for a, b in lists.items() if b)])


def clusters(session: Session) -> str:
    """Each cluster's words, key sentences and typical documents."""
    parts = []
    for each in session.scene.clusters:
        lines = [_summary(session, each)]
        lines += [wrapped(f'"{sentence}"', 2) for sentence in session.scene.key_sentences(each)]
        lines += [_document(session, session.documents.index(d)) for d in each.typical_documents]
        parts.append("\n".join(filter(None, lines)))
    return "\n\n".join(parts)


def _document(session: Session, i: int) -> str:
    """A document's confidence, cluster, id and first words."""
    number = session.state.current.numbers[session.state.current.round.assignments[i]]
    start = f"  {session.confidence[i]:4.0%} in {number} [{one_line(session.documents.ids[i])}]"
    room = WIDTH - len(start) - 1
    opening = one_line(session.documents.texts[i][: 20 * WIDTH], room)
    return f"{start} {opening}" if room > 3 else start  # An id stays whole, to be copied.


def listing(session: Session, found: Sequence[int], most: int = LISTED) -> str:
    """A line for each document. Of too many, the first and the last."""
    left_out = max(0, len(found) - max(0, most))
    half = (len(found) - left_out) // 2
    lines = [_document(session, i) for i in (*found[:half], *found[half + left_out :])]
    if left_out:
        lines.insert(half, f"  ... {left_out:,} more ...")
    return "\n".join([counted(len(found), "document"), *lines])


def reading(session: Session, document: str) -> str:
    """A whole document, with *asterisks* round the accepted words."""
    i = session.documents.index(document)
    pieces = highlighted(session.documents.texts[i], session.state.controls.accepted.keys())
    text = "".join(f"*{piece}*" if n % 2 else piece for n, piece in enumerate(pieces))
    place = f"[{document}] in cluster {session.assignments[i]}, {session.confidence[i]:.0%} sure"
    title = "; ".join([place, *session.statements_about(i)])
    return "\n".join([paint(wrapped(title), BOLD), *(fill(x, WIDTH) for x in text.splitlines())])


def words(session: Session) -> str:
    """This round's words by the cluster that they point to, each marked with its answer."""
    answers, offered = session.state.controls.answers, session.offered
    lines = ["+ accepted, - rejected, ? left"]
    for number in session.state.current.numbers:
        own = [MARKS[answers.get(o.stem)] + o.word for o in offered if o.cluster == number]
        lines += [_cluster(session, number), wrapped(" ".join(own) or "none", 2)]
    return "\n".join(lines)


def answers(session: Session) -> str:
    """Every word that is accepted or rejected."""
    controls, spelling = session.state.controls, session.documents.spelling
    accepted = (
        spelling[stem] + (f" (g {g:g})" if stem in controls.weights else "")
        for stem, g in controls.accepted.items()
    )
    rejected = (spelling[stem] for stem in controls.having(Reply.REJECT))
    return "\n".join(
        wrapped(f"{title}: {', '.join(each) or 'none'}")
        for title, each in (("Accepted", accepted), ("Rejected", rejected))
    )


def moves(session: Session) -> str:
    """Every document that the last step moved."""
    return _moves(session.scene.moves, len(session.documents))


def _moves(moved: Sequence[Move], most: int) -> str:
    lines = [f"{counted(len(moved), 'document')} moved"]
    for each in moved[:most]:
        why = f": {', '.join(each.words)}" if each.words else ""
        lines.append(wrapped(f"[{each.document}] {each.before} -> {each.after}{why}", 2))
    return "\n".join(lines + _more(moved, most))


def _more(items: Sequence[object], shown: int) -> list[str]:
    return [f"  and {len(items) - shown:,} more"] if len(items) > shown else []


def snapshots(session: Session) -> str:
    """The history. An asterisk marks the snapshot on show."""
    rows: list[Sequence[object]] = [["snapshot", "step", "from", "moved", "accepted", "f", "g"]]
    for each in history(session.state):
        number = f"{each.snapshot}{' *' if each.snapshot == session.state.at else ''}"
        parent = "" if each.parent is None else each.parent
        step = _shortened(each.description, 34)
        rows.append([number, step, parent, each.moved, each.accepted, each.f, f"{each.g:g}"])
    return table(rows, left=2)


def comparison(session: Session, first: int, second: int) -> str:
    """Two snapshots: one displayed in the other, the moves, and the answers that differ."""
    a, b = session.snapshot(first), session.snapshot(second)
    found, name = compare(session.documents, a, b), session.state.name
    rows = (
        [one_line(f"{n} {name(n, a)}", 24), *row]
        for n, row in zip(found.rows, found.shared, strict=True)
    )
    named = ", ".join(f"{n} is {name(n, b)}" for n in found.columns if name(n, b))
    changed = [wrapped(f"{name}: {old} -> {new}", 2) for name, old, new in found.controls[:LISTED]]
    return "\n".join(
        [
            table([[f"snapshot {first} \\ {second}", *found.columns], *rows]),
            *([wrapped(f"In snapshot {second}, {named}")] if named else []),
            f"Jaccard {found.jaccard:.3f}; {_moves(found.moves, LISTED // 2)}",
            f"{counted(len(found.controls), 'setting')} changed",
            *changed,
            *_more(found.controls, LISTED),
        ]
    )


def command_list(title: str, rows: Iterable[tuple[str, str]]) -> str:
    """One section of the help."""
    return "\n".join([paint(title, BOLD), *(f"  {a:24}{b}" for a, b in rows)])
