"""What the lab shows of a whole run, as HTML. Each function fills the element of its name."""

import json
import shlex

from idcifs_ref.oracle.compare import title
from idcifs_ref.output.page import text
from idcifs_ref.output.svg import colour_of
from idcifs_ref.output.text import counted, one_line, short_list
from idcifs_ref.trace import by_cluster
from walkthrough.lab.departure import first_departure
from walkthrough.lab.markup import button, moved, number, question, table
from walkthrough.lab.runs import Runs
from walkthrough.lab.views import views_of

ENDINGS = {"converged": "converged", "cycle": "began to cycle", "cap": "stopped unsettled"}
MEASURES = {"nmi": "NMI", "accuracy": "accuracy", "jaccard": "Jaccard"}
MOST_DIFFERENCES = 5


def outcome(runs: Runs) -> dict[str, str]:
    """Every part, by the id of its element."""
    parts = headline, picture, clusters, questions, command
    return {part.__name__: part(runs) for part in parts}


def headline(runs: Runs) -> str:
    """How the run ended, its measures, and whatever played no role in it."""
    run = runs.chosen
    ending = f"{runs.method} {ENDINGS[run.stopped]} after {counted(run.final.number, 'round')}."
    measures = runs.measures
    scores = ", ".join(f"{MEASURES[name]} {measures[name]:.3f}" for name in MEASURES if measures)
    notes = "".join(f'<p class="note">{text(note)}</p>' for note in _notes(runs))
    return f"<p><b>{text(ending)}</b> {scores}</p>{notes}"


def _notes(runs: Runs) -> list[str]:
    final, notes = runs.chosen.final, list(runs.notes)
    counts = dict(zip(runs.ids, runs.corpus.counts, strict=True))
    if wordless := [name for name, words in counts.items() if not words]:
        notes.append(
            f"No usable English word in {short_list(wordless)}: its cluster means nothing."
        )
    if blank := [
        name for name, words in counts.items() if words and final.features.keys().isdisjoint(words)
    ]:
        notes.append(f"None of the features is in {short_list(blank)}. Try a larger m.")
    if empty := [j for j in range(runs.k) if j not in final.assignments]:
        notes.append(f"{counted(len(empty), 'cluster')} ended empty: {short_list(empty)}.")
    if runs.setup.user == "labels" and not runs.is_simulated:
        notes.append("A simulated user needs a label on each line, such as [air]. So you answer.")
    return notes


def picture(runs: Runs) -> str:
    """The last round's map."""
    return views_of(runs, runs.chosen.rounds)[-1].result_map()


def clusters(runs: Runs) -> str:
    """Each cluster's documents, with those that have moved since round 0 marked, and the words."""
    run, boxes = runs.chosen, []
    movers = moved(run.rounds[0].assignments, run.final.assignments)
    for j, members in enumerate(by_cluster(range(len(runs.ids)), run.final.assignments, runs.k)):
        items = "".join(
            f"<li><b>{runs.ids[i]}</b> {text(one_line(runs.documents.texts[i], 120))}"
            + " <mark>moved</mark>" * (i in movers)
            for i in members
        )
        boxes.append(
            f'<div class="cluster" style="--colour:{colour_of(j)}"><h4>Cluster {j}</h4>'
            f"<ul>{items or '<li>empty'}</ul></div>"
        )
    return "".join(boxes) + views_of(runs, [run.final])[0].features()


def questions(runs: Runs) -> str:
    """The words that each round shows for the first time, each with its three replies."""
    if runs.method.features != "interactive":
        return '<p class="hint">With no user, χ² alone chooses the words.</p>'
    parts, seen = [], set[str]()
    for each in runs.chosen.rounds[1:]:
        new = [word for word in each.feedback.shown if word not in seen]
        again = [runs.spelled(word) for word in each.feedback.shown if word in seen]
        seen.update(new)
        aside = f" <small>asks again about {text(short_list(again))}</small>" if again else ""
        buttons = "".join(question(w, runs.spelled(w), runs.answers.get(w)) for w in new)
        parts.append(f"<div><h4>Round {each.number}{aside}</h4>{buttons}</div>")
    shown, accepted, efficiency = runs.effort
    effort = f"Words shown {shown}, accepted {accepted}, effort efficiency {efficiency:.2f}"
    if runs.chosen.stopped == "converged" and not runs.is_simulated:
        last = runs.chosen.final.number
        effort += f". Round {last} moved no document, so the run ends. For more words, raise f."
    return f'{"".join(parts)}<p class="hint">{effort}</p>'


def command(runs: Runs) -> str:
    """The same run as a command, with its files to download."""
    line, files = command_line(runs)
    downloads = " ".join(button(name, "download", name=name, text=files[name]) for name in files)
    changed = runs.code.edits or runs.code.mistake
    warning = "<p>It runs the paper's code, without your changes.</p>" if changed else ""
    return f"<pre>{text(line)}</pre><p>Download {downloads}</p>{warning}"


def command_line(runs: Runs) -> tuple[str, dict[str, str]]:
    """A command, and the text of each file that it needs."""
    documents, method = runs.documents, runs.method
    records = [{"id": d, "text": t} for d, t in zip(runs.ids, documents.texts, strict=True)]
    for record, label in zip(records, documents.labels or (), strict=False):
        record["label"] = label
    files = {"documents.jsonl": "".join(f"{json.dumps(record)}\n" for record in records)}
    words = f"idcifs cluster documents.jsonl -k {runs.k} -m {method.m}".split()
    words += ["--algorithm", runs.setup.algorithm]
    words += (
        ["--start-documents", ",".join(runs.start_ids)]
        if runs.start_ids
        else ["--seed", str(runs.seed)]
    )
    if method.features == "interactive":
        words += f"--features interactive -f {method.f} -g {method.g}".split()
    if method.features == "interactive" and not runs.is_simulated:
        shown = [word for each in runs.chosen.rounds for word in each.feedback.shown]
        replies = {runs.spelled(word): runs.answers.get(word, "dont-know") for word in shown}
        others = set(replies.values()) - {"accept"}
        if len(others) > 1 or "accept" not in replies.values():  # A list of words cannot say that.
            return "python run.py", {**files, "run.py": _program(runs, replies)}
        files["accept.txt"] = "".join(f"{w}\n" for w, reply in replies.items() if reply == "accept")
        words += ["--accept", "accept.txt"] + ["--otherwise", "dont-know"] * ("dont-know" in others)
    return shlex.join(words), files


def _program(runs: Runs, replies: dict[str, str]) -> str:
    method = runs.method
    start = f"start_documents={runs.start_ids}" if runs.start_ids else f"seed={runs.seed}"
    return f"""from idcifs_ref import cluster, read_corpus

answers = {replies!a}
result = cluster(
    read_corpus("documents.jsonl"), {runs.k}, algorithm={method.algorithm!r}, user=answers.get,
    m={method.m}, f={method.f}, g={method.g}, {start},
)
print(result)
"""


def verdict(paper: Runs, changed: Runs) -> str:
    """Where the changed code first departs from the paper's, and what comes of it."""
    departure = first_departure(paper, changed)
    if not departure:
        return (
            '<p class="agrees"><b>Every number of this run is still the paper\'s.</b> The change '
            "may show on other documents, with labels, with other answers, with a larger K, or "
            "with the other algorithm.</p>"
        )
    fact, differences = departure
    rows = [["", "the paper's", "yours"]]
    rows += [[name, *_told_apart(right, other)] for name, right, other in differences]
    more = len(differences) - MOST_DIFFERENCES
    caption = (
        f"The first {MOST_DIFFERENCES} of {len(differences):,} differences" if more > 0 else ""
    )
    show = button("Show that step", "reveal", algorithm=fact.stepper, moment=fact.moment)
    return (
        f'<div class="departs"><p><b>The run first departs from the paper\'s at '
        f'<a href="#{fact.place}">{title(fact.place)}</a></b>, in {fact.what}. '
        f"{show if fact.stepper else ''}</p>"
        f"{table(caption, rows[: MOST_DIFFERENCES + 1])}{_effect(paper, changed)}</div>"
    )


def _effect(paper: Runs, changed: Runs) -> str:
    """How the final clusters differ. The same groups under other numbers are the same clusters."""
    right, other = paper.chosen.final.assignments, changed.chosen.final.assignments
    if len(set(zip(right, other, strict=True))) == len(set(right)) == len(set(other)):
        return "<p>In the end the clusters are the paper's all the same.</p>"
    movers = [paper.ids[i] for i in moved(right, other)]
    theirs, yours = (views_of(each, [each.chosen.final])[0] for each in (paper, changed))
    maps = theirs.compared_map("The paper's result") + yours.compared_map("Yours", right)
    return (
        f"<p>In the end, {short_list(movers, limit=8)} {'is' if len(movers) == 1 else 'are'} in "
        f'another cluster.</p><div class="maps">{maps}</div>'
    )


def _told_apart(a: float | str, b: float | str) -> list[str]:
    """Two values, with more decimals if three would make them look alike."""
    short = [x if isinstance(x, str) else number(x) for x in (a, b)]
    return short if short[0] != short[1] else [str(a), str(b)]
