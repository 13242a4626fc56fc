// The words of this round, and the answers of earlier ones.

import { badge, byId, colourOf, element, render, usingText, wordsIn } from "./dom.js";
import { openDocument } from "./reader.js";
import { act, look, onLoad, run, tell } from "./run.js";
import { notify } from "./status.js";

const REPLIES = {
  accept: { command: "accept", sign: "✓", label: "Accept" },
  reject: { command: "reject", sign: "✕", label: "Reject" },
  "dont-know": { command: "leave", sign: "?", label: "Leave" },
};
const list = byId("words");
const pending = new Map(); // by stem: the answers that are on their way to the server
let tab = "offered";
let offers = [];
let cursor = 0; // Past the last word, it is on none.
let listed = ""; // the snapshot and the tab that the cursor belongs to
let seen = {}; // the saved answers, as this tab last showed them
let undoing = 0;

/** A stem's entry in a table of the run's. "constructor" is a stem like any other. */
const entry = (table, stem) => (Object.hasOwn(table, stem) ? table[stem] : undefined);
const isWaiting = ({ stem }) => !pending.has(stem) && !entry(run.answers, stem);

/** The place of the first word from here on that has no answer, or else the end. */
function nextWaiting(start) {
  const found = offers.findIndex((offer, place) => place >= start && isWaiting(offer));
  return found < 0 ? offers.length : found;
}

/** Answer a word, and go on to the next that has no answer. It is ticked once it is saved. */
export async function answer(reply, place = cursor, command = [REPLIES[reply].command]) {
  const offer = offers[place];
  if (!offer) return;
  const [sent, wasWaiting] = [{ reply }, isWaiting(offer)];
  pending.set(offer.stem, sent);
  const isLast = wasWaiting && !offers.some(isWaiting);
  const next = nextWaiting(place + 1);
  setCursor(wasWaiting || next < offers.length ? next : place + 1, place === cursor);
  const settle = () => pending.get(offer.stem) === sent && pending.delete(offer.stem);
  const saved = await tell([...command, offer.word], () => {
    run.answers[offer.stem] = seen[offer.stem] = reply;
    settle();
    paint();
    if (isLast) notify("That was the last word. C re-clusters.", { passing: true });
  });
  if (saved) return;
  settle();
  setCursor(Math.min(cursor, nextWaiting(place)));
}

/** Accept a word as a word of one cluster: by default, the one that it points to. */
export function give(cluster, place = cursor) {
  if (offers[place]) answer("accept", place, ["give", cluster ?? offers[place].cluster]);
}

/** Undo the last step. If it was an answer, the cursor returns to its word. */
export async function undo() {
  undoing += 1;
  await act("undo");
  undoing -= 1;
}

function setCursor(place, scroll = true) {
  cursor = Math.max(0, Math.min(offers.length, place));
  paint();
  if (scroll) list.children[cursor]?.scrollIntoView({ block: "nearest" });
}

export const moveCursor = (step) => setCursor(Math.min(offers.length - 1, cursor + step));

export function openContext() {
  if (offers[cursor]) openDocument(offers[cursor].document);
}

/** A click handler that answers a word, and does not move the list under the pointer. */
const withoutScrolling = (answering) => () => {
  cursor = -1;
  answering();
};

function giveButton(offer, place) {
  const [given] = entry(run.topics, offer.stem) ?? [];
  const cluster = given ?? offer.cluster;
  const properties = {
    onclick: withoutScrolling(() => give(cluster, place)),
    tabIndex: -1,
    title: `${given === undefined ? "Give it" : "Given"} to cluster ${cluster}`,
    "aria-label": `Give ${offer.word} to cluster ${cluster}`,
    "aria-pressed": given !== undefined,
    "--cluster": colourOf(cluster),
  };
  return element("button.give", properties, `→${cluster}`);
}

function controls(offer, place, saved) {
  const weight = element("input", {
    type: "number",
    min: 1,
    step: "any",
    value: entry(run.weights, offer.stem),
    placeholder: `g ${run.g}`,
    title: "This word's own g. Empty it to use the overall g.",
    "aria-label": `g for ${offer.word}`,
    onchange: ({ target }) => act("g", target.value || "default", offer.word),
  });
  const replies = Object.entries(REPLIES).map(([reply, { sign, label }]) => {
    const properties = {
      onclick: withoutScrolling(() => answer(reply, place)),
      tabIndex: -1,
      title: label,
      "aria-label": `${label} ${offer.word}`,
      "aria-pressed": reply === saved,
    };
    const onItsWay = pending.get(offer.stem)?.reply === reply;
    return element(`button.${reply}${onItsWay ? ".pending" : ""}`, properties, sign);
  });
  return element("div.replies", {}, weight, run.consensus ? giveButton(offer, place) : null, replies);
}

function row(offer, place) {
  const [before, written, after] = offer.context;
  const saved = entry(run.answers, offer.stem) ?? "";
  return element(
    "li",
    { key: offer.stem, "data-answer": saved, "aria-current": place === cursor },
    badge(offer.cluster),
    element(
      "div.evidence",
      {},
      element("span.word", {}, offer.word),
      element("span.quiet.clip", {}, `${offer.inside} in it, ${offer.outside} outside`),
    ),
    controls(offer, place, saved),
    element(
      "div.context.quiet.clip",
      { onclick: () => openDocument(offer.document) },
      before,
      element("b", {}, written),
      after,
    ),
  );
}

function paint() {
  const empty =
    tab === "offered" ? "Every word has an answer." : "Added words and earlier answers appear here.";
  render(list, offers.length ? offers.map(row) : element("p.quiet", {}, empty));
  const done = run.offered.filter(({ stem }) => entry(run.answers, stem)).length;
  byId("tab-offered").textContent = `Round ${run.round}: ${done} of ${run.offered.length}`;
  byId("tab-others").textContent = `Others: ${run.others}`;
  for (const name of ["offered", "others"]) byId(`tab-${name}`).ariaPressed = name === tab;
  Object.assign(byId("answered"), { max: run.offered.length || 1, value: done });
}

/** Show a fresh list. The cursor stays with its word, unless that was answered somewhere else. */
async function refresh() {
  const [wanted, undone] = [tab, undoing > 0];
  const found = tab === "offered" ? run.offered : await look("others");
  if (wanted !== tab) return;
  const stem = offers[cursor]?.stem;
  offers = found ?? offers;
  const changed = offers.map(({ stem }) => entry(seen, stem) !== entry(run.answers, stem));
  const place = offers.findIndex((offer) => offer.stem === stem);
  seen = { ...run.answers };
  if (listed !== `${run.at} ${tab}`) {
    listed = `${run.at} ${tab}`;
    list.scrollTop = 0;
    setCursor(tab === "offered" ? nextWaiting(0) : 0);
  } else if (undone && changed.includes(true)) setCursor(changed.indexOf(true));
  else if (place < 0 || changed[place]) setCursor(nextWaiting(Math.max(0, place)));
  else setCursor(place, false);
}

for (const name of ["offered", "others"]) {
  byId(`tab-${name}`).onclick = () => {
    tab = name;
    refresh();
  };
}
byId("add").onsubmit = usingText(async (text) => {
  const saved = await act("accept", ...wordsIn(text));
  if (saved) notify(`Accepted: ${text}`, { passing: true });
  return saved;
});
onLoad(refresh);
