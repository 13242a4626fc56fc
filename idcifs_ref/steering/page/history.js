// The strip of snapshots, and the dialog that compares two and rolls back to one.

import { paintMoves } from "./clusters.js";
import { badge, byId, counted, element, render } from "./dom.js";
import { act, look, onLoad, run } from "./run.js";

const [dialog, first, second] = ["compare", "first", "second"].map(byId);
let shown = null; // the snapshot that the strip was last scrolled to

const title = ({ snapshot, description }) => `${snapshot} · ${description}`;

function chip(line) {
  const { snapshot, parent, moved, accepted, f, g } = line;
  const branch = parent === null || parent === snapshot - 1 ? "" : `from ${parent}: `;
  const moves = parent === null ? "" : `${moved} moved, `;
  return element(
    "li",
    {},
    element(
      "button",
      {
        "aria-current": snapshot === run.at,
        title: "Compare, or roll back",
        onclick: () => open(snapshot),
      },
      element("b", {}, title(line)),
      element("span.quiet", {}, `${branch}${moves}${accepted} accepted, f ${f}, g ${g}`),
    ),
  );
}

function open(snapshot) {
  for (const [menu, value] of [
    [first, snapshot],
    [second, run.at],
  ]) {
    menu.replaceChildren(...run.history.map((line) => new Option(title(line), line.snapshot)));
    menu.value = value;
  }
  compare();
  dialog.showModal();
}

function crossTable({ rows, columns, shared, names }) {
  const heading = (scope, number, name) =>
    element("th", { scope }, badge(number), element("span", {}, name));
  const body = rows.map((number, a) =>
    element(
      "tr",
      {},
      heading("row", number, names[0][a]),
      shared[a].map((n) => element(n ? "td" : "td.quiet", {}, n)),
    ),
  );
  const corner = element("th.quiet", {}, `${first.value} \\ ${second.value}`);
  const top = columns.map((number, b) => heading("col", number, names[1][b]));
  return element("table", {}, element("tr", {}, corner, top), body);
}

async function compare() {
  byId("rollback").textContent = `Roll back to ${first.value}`;
  const found = await look("compare", first.value, second.value);
  if (!found) return;
  const jaccard = element("p.quiet", {}, `Jaccard ${found.jaccard.toFixed(3)}`);
  const changes = found.controls.map(([name, before, after]) =>
    element(
      "div.row",
      {},
      element("b", {}, name),
      element("span.quiet", {}, `${before} → ${after}`),
    ),
  );
  render(byId("overlap"), element("h3", {}, "Documents in common"), crossTable(found), jaccard);
  paintMoves(byId("compared-moves"), found.moves);
  const heading = element("h3", {}, `${counted(changes.length, "setting")} changed`);
  render(byId("compared-settings"), heading, changes);
}

first.onchange = second.onchange = compare;
byId("rollback").onclick = () => {
  dialog.close();
  act("rollback", first.value);
};
onLoad(() => {
  render(byId("history"), run.history.map(chip));
  byId("undo").disabled = run.undo === null;
  byId("undo").title = byId("last-step").textContent = run.undo ? `Last: ${run.undo}` : "";
  const [strip, current] = [byId("history"), byId("history").children[run.at]];
  if (shown !== run.at)
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.clientWidth) / 2;
  shown = run.at;
});
