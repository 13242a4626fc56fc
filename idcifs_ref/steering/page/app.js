// The controls at the top, and the keyboard. Each panel sets itself up when it is imported.

import "./history.js";
import "./map.js";
import { byId, fill } from "./dom.js";
import { closeReader } from "./reader.js";
import { act, catchUp, onLoad, run } from "./run.js";
import { dismiss } from "./status.js";
import { answer, give, moveCursor, openContext, undo } from "./words.js";

const POLL = 2000; // milliseconds between looks at what other tabs have done
const KEYS = [
  [["y", "a"], () => answer("accept")],
  [["n", "r"], () => answer("reject")],
  [[" ", "l"], () => answer("dont-know")],
  [["g"], () => give()],
  [[..."0123456789"], ({ key }) => give(Number(key))],
  [["arrowdown", "j"], () => moveCursor(1)],
  [["arrowup", "k"], () => moveCursor(-1)],
  [["o"], openContext],
  [["c"], ({ repeat }) => repeat || act("next")],
  [["u"], ({ repeat }) => repeat || undo()],
];

function escape(target) {
  byId("export").open = false;
  if (target !== document.body) return target.blur();
  dismiss();
  closeReader();
}

document.onkeydown = (event) => {
  const { target, key } = event;
  if (target.closest("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") return escape(target);
  if (key === "Enter" && target.matches("input") && !target.form) return target.blur();
  // Whoever tabs on from a cluster's name and types does not mean to answer words.
  const typing = target.closest("input, select, #clusters");
  const pressing = key === " " && target.matches("button, summary");
  if (typing || pressing || !run.offered) return;
  const [, action] = KEYS.find(([keys]) => keys.includes(key.toLowerCase())) ?? [];
  if (!action) return;
  event.preventDefault();
  byId("export").open = false;
  action(event);
};

// The second half of a double click is no click, whatever has come under the pointer meanwhile.
// After any click on a button, the keyboard goes back to the words.
addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest("button");
    if (event.detail) pressed?.blur();
    if (!event.target.closest("summary")) byId("export").open = false;
    if (pressed && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

for (const name of ["f", "g"]) byId(name).onchange = ({ target }) => act(name, target.value);
for (const name of ["next", "different"]) byId(name).onclick = () => act(name);
byId("undo").onclick = undo;

onLoad(() => {
  document.title = `${run.file} · idcifs steer`;
  byId("method").textContent = run.method;
  byId("giving-keys").hidden = !run.consensus;
  for (const name of ["f", "g"]) fill(byId(name), run[name]);
});

catchUp();
setInterval(() => document.hidden || catchUp(), POLL);
addEventListener("focus", catchUp);
