// A card for each cluster, and the documents that the last step moved.

import { badge, button, byId, clusterMenu, colourOf, counted } from "./dom.js";
import { element, render, usingText, wordsIn } from "./dom.js";
import { documentLink, listDocuments } from "./reader.js";
import { act, onLoad, run } from "./run.js";

const MOVES_LISTED = 50; // until all are asked for

function title({ number, name, size }) {
  return element(
    "div.title",
    {},
    badge(number),
    element("input.name", {
      value: name,
      placeholder: `Cluster ${number}`,
      maxLength: 60,
      title: "Give it a name",
      "aria-label": `Name of cluster ${number}`,
      onchange: ({ target }) => act("name", number, target.value),
    }),
    element("span.quiet", {}, counted(size, "document")),
  );
}

function actions({ number, kept }) {
  return element(
    "div.actions",
    {},
    button("Browse", () => listDocuments("members", number)),
    button(kept ? "Kept" : "Keep", () => act(kept ? "release" : "keep", number), {
      "aria-pressed": kept,
      title: "This cluster is good: no step will change it",
    }),
    button("Split", () => act("split", number)),
    clusterMenu("Merge with", "Merge", run.clusters, number, (other) =>
      act("merge", number, other),
    ),
  );
}

/** The words that were given to a cluster, and a box to give it more. */
function topic({ number, given }) {
  const chips = given.map((word) =>
    element(
      "button.given",
      { key: word, type: "button", title: "Take this word back", onclick: () => act("leave", word) },
      `${word} ✕`,
    ),
  );
  const onsubmit = usingText((text) => act("give", number, ...wordsIn(text)));
  const box = element("input", {
    key: "",
    placeholder: "Give it words",
    autocomplete: "off",
    "aria-label": `Give words to cluster ${number}`,
  });
  return element("form.chips.topic", { onsubmit }, box, chips);
}

function card(cluster, total) {
  const chips = cluster.top_words.map((word) =>
    element(
      run.accepted.includes(word) ? "button.accepted" : "button",
      { title: "Find the documents with this word", onclick: () => listDocuments("search", word) },
      word,
    ),
  );
  const typical = cluster.typical_documents.map((id) => [" ", documentLink(id)]);
  return element(
    "article",
    { key: cluster.number, "--cluster": colourOf(cluster.number) },
    title(cluster),
    element("div.share", { "--share": `${(100 * cluster.size) / total}%` }),
    element("div.chips", {}, chips),
    run.consensus ? topic(cluster) : null,
    element(
      "div",
      {},
      cluster.sentences.map((sentence) => element("blockquote", {}, sentence)),
      Object.entries(cluster.repeated_texts).map(([text, n]) =>
        element("blockquote.quiet", {}, `${n} times the one text “${text}”`),
      ),
    ),
    typical.length ? element("p.typical.quiet", {}, "Typical:", typical) : null,
    actions(cluster),
  );
}

/** Fill a node with a heading, a line for each of the first moves, and a button for more. */
export function paintMoves(node, moves, count = MOVES_LISTED) {
  const rows = moves
    .slice(0, count)
    .map(({ document, before, after, words }) =>
      element(
        "div.row",
        {},
        badge(before),
        "→",
        badge(after),
        documentLink(document),
        element("span.quiet.clip", {}, words.join(", ")),
      ),
    );
  const more = button("Show all", () => paintMoves(node, moves, moves.length));
  const heading = element("h3", {}, `${counted(moves.length, "document")} moved`);
  render(node, heading, rows, moves.length > count ? more : null);
}

byId("doubtful").onclick = () => listDocuments("doubtful", "");

let movesShownFor = null; // the snapshot

onLoad(() => {
  const total = run.clusters.reduce((sum, { size }) => sum + size, 0);
  const step = run.history[run.at];
  byId("total").textContent =
    step.parent === null
      ? `${counted(total, "document")}, from ${step.description}`
      : `${step.moved} of ${counted(total, "document")} moved`;
  byId("notes").textContent = run.notes.join(" ");
  byId("progress").textContent = run.progress;
  render(
    byId("clusters"),
    run.clusters.map((each) => card(each, total)),
  );
  byId("moves").hidden = !run.moves.length;
  if (movesShownFor !== run.at) paintMoves(byId("moves"), run.moves);
  movesShownFor = run.at;
});
