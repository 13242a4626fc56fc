// One document with its accepted words highlighted, or a list of documents to choose from.

import { badge, button, byId, clusterMenu, counted, element, render, usingText } from "./dom.js";
import { act, look, onLoad, run } from "./run.js";
import { dismiss } from "./status.js";

const PAGE = 200; // documents in a list at first, and with each click for more
const reader = byId("reader");
let open = null; // the id of the document on show
let picked = null; // the id of the first document of a pair
let list = null; // the last one: its kind, subject, order and count, and how far it was scrolled
let asked = null; // the person's latest request
let latest = 0; // Of several requests on their way, only the last is shown.

/** The id of the document on show. An "opened" event tells of each change. */
export const opened = () => open;

export const documentLink = (id) =>
  element("button.link", { onclick: () => openDocument(id) }, id);

const percent = (share) => `${Math.round(100 * share)}%`;

/** On a small screen the reader has no place in view, so it is laid over the other panels. */
function bringForward(scrolled = 0) {
  byId("compare").close();
  byId("reader-panel").classList.add("forward");
  reader.scrollTop = scrolled;
  dismiss();
  return true;
}

export const closeReader = () => byId("reader-panel").classList.remove("forward");

export async function openDocument(id) {
  if (list && open === null) list.scrolled = reader.scrollTop;
  asked = paintDocument(id);
  return (await asked) && bringForward();
}

/** List a cluster's "members", the results of a "search", or the "doubtful". Says whether that worked. */
export async function listDocuments(kind, subject, order = "sure") {
  asked = paintList({ kind, subject, order, count: PAGE });
  return (await asked) && bringForward();
}

function listHeading({ kind, subject, order }, total) {
  const which = {
    members: ` in cluster ${subject}`,
    search: ` with “${subject}”`,
    doubtful: " that you have not placed, the least sure first",
  }[kind];
  const sorter = (label, value) =>
    button(label, () => listDocuments(kind, subject, value), { "aria-pressed": value === order });
  return element(
    "p.actions.heading",
    {},
    element("span.quiet", {}, counted(total, "document") + which),
    kind === "members" ? [sorter("Surest first", "sure"), sorter("Doubtful first", "doubtful")] : null,
  );
}

async function paintList(wanted) {
  const turn = ++latest;
  const found = await look(wanted.kind, wanted.subject, wanted.order, wanted.count);
  if (!found || turn !== latest) return false;
  if (found.total === 1) return paintDocument(found.rows[0][0]);
  [open, list] = [null, wanted];
  const rows = found.rows.map(([id, cluster, confidence, start]) =>
    element(
      "div.row",
      { key: id },
      badge(cluster),
      element("span.quiet.confidence", { title: "Confidence" }, percent(confidence)),
      documentLink(id),
      element("span.quiet.clip", {}, start),
    ),
  );
  const left = found.total - rows.length;
  const more = button(`Show more (${left.toLocaleString("en")} left)`, () =>
    paintList({ ...wanted, count: wanted.count + PAGE }),
  );
  return show([listHeading(wanted, found.total), rows, left ? more : null], []);
}

async function paintDocument(id) {
  const turn = ++latest;
  const found = await look("document", id);
  if (!found || turn !== latest) return false;
  open = id;
  const text = found.pieces.map((piece, n) => (n % 2 ? element("mark", {}, piece) : piece));
  const sure = element("span.quiet.confidence", {}, `${percent(found.confidence)} sure`);
  const contents = [
    element("div.row", {}, badge(found.cluster), element("b", {}, id), sure),
    element("p.quiet", {}, found.statements.length ? `You said: ${found.statements.join("; ")}` : ""),
    element("p.text", {}, text),
  ];
  return show(contents, element("div.actions", { key: id }, critiques(found)));
}

function show(contents, buttons) {
  render(reader, contents);
  render(byId("critiques"), buttons);
  byId("to-list").hidden = !list || open === null;
  dispatchEvent(new Event("opened"));
  return true;
}

function pick(id) {
  picked = id;
  paintDocument(open);
}

function critiques({ id, cluster, statements }) {
  if (picked === null) {
    return [
      clusterMenu("Move to", "Move", run.clusters, cluster, (to) => act("move", id, to)),
      button("Belongs here", () => act("move", id, cluster)),
      button("Doesn't belong here", () => act("eject", id)),
      button("Pair with…", () => pick(id), { title: "Say that two belong together, or apart" }),
      statements.length ? button("Forget", () => act("forget", id)) : null,
    ];
  }
  const cancel = button("Cancel", () => pick(null));
  if (picked === id) return [element("span.quiet", {}, "Now open the other document."), cancel];
  const first = picked;
  const link = (how) => () => {
    act(how, first, id);
    picked = null;
  };
  const question = element("span.quiet", {}, `This and ${first} belong`);
  return [question, button("Together", link("together")), button("Apart", link("apart")), cancel];
}

byId("to-list").onclick = async () => (await paintList(list)) && bringForward(list.scrolled);
byId("close-reader").onclick = closeReader;
byId("search").onsubmit = usingText((text) => listDocuments("search", text));
onLoad(async () => {
  await asked; // A redraw must not overtake what the person has just asked to see.
  const exists = ({ number }) => number === list.subject;
  if (list?.kind === "members" && !run.clusters.some(exists)) list = null;
  if (open !== null) paintDocument(open);
  else if (list) paintList(list);
  else paintDocument(run.clusters.flatMap((each) => each.typical_documents)[0]);
});
