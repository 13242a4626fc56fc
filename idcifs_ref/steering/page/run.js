// This tab's copy of the run, and the one queue through which it talks to the server.

import { button, byId, element } from "./dom.js";
import { dismiss, notify, sentence, working } from "./status.js";

/** What the server's `screen` gave last. Only what the server has saved is ever put here. */
export const run = {};

const ACTIVITIES = {
  next: "Re-clustering",
  different: "Looking for a different clustering",
  split: "Splitting",
};
const painters = [];
const underWay = new Set(); // the commands of `act`, as text
let queue = Promise.resolve();
let waiting = 0; // tasks in the queue
let unsaved = 0; // commands among them
let conflicts = 0;
let stale = true;
let disconnected = false;

/** Call `paint` whenever the run has been loaded afresh. */
export const onLoad = (paint) => painters.push(paint);

function paintConnection() {
  const saved = run.file ? `Every step is saved in ${run.file}` : "";
  const text = disconnected ? "Not connected: nothing is being saved" : unsaved ? "Saving…" : saved;
  byId("saved").textContent = text;
  byId("stopped").hidden = !disconnected;
  byId("resume").textContent = run.resume ?? "idcifs steer --resume FILE --browser";
  document.body.classList.toggle("disconnected", disconnected);
}

/** A server that was started again on the same port has a new address, and answers 403. */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => null);
  const body = await response?.json().catch(() => undefined);
  disconnected = body === undefined || response.status === 403;
  paintConnection();
  if (disconnected) throw new Error("idcifs steer has stopped");
  if (response.status === 409) conflicts += 1;
  if (!response.ok) throw Object.assign(new Error(body.error), { earlier: body.earlier });
  return body;
}

function ask(name, ...values) {
  return request(`${name}?${new URLSearchParams(values.map((value) => ["q", value]))}`);
}

/** Some of the server's data, or nothing if it could not be had. */
export const look = (...query) =>
  working(query[0] === "map" ? "Drawing the map" : "Loading", ask(...query)).catch((error) => {
    if (!disconnected) notify(sentence(error.message), { refusal: true });
  });

/** Load the run, unless a command is waiting to change it again. */
async function load() {
  if (!stale || waiting > 1) return;
  const screen = await look("screen");
  if (waiting > 1) return;
  stale = !screen;
  Object.assign(run, screen);
  if (run.file) painters.forEach((paint) => paint()); // This also wipes out what was not saved.
  paintConnection();
}

function enqueue(task) {
  waiting += 1;
  queue = queue
    .then(task)
    .finally(load)
    .finally(() => (waiting -= 1));
  const result = queue;
  queue = queue.catch(reportError);
  return result;
}

/** Say why a command was not obeyed. Offer to forget each statement that is in its way. */
function refuse(command, { message, earlier = {} }) {
  const offers = Object.entries(earlier).map(([number, words]) => {
    const retry = async () => (await act("withdraw", number)) && act(...command);
    return element("p.actions", {}, `“${words}”`, button("Forget that, and go on", retry));
  });
  const start = disconnected ? "Not saved: " : "";
  notify([sentence(start + message) + (offers.length ? ":" : ""), offers], { refusal: true });
}

/**
 * Send a command, and say whether it was saved; `onSaved` is called as soon as it is. One that was
 * given before a conflict with another tab came to light is dropped.
 */
export function tell(command, onSaved = () => {}) {
  const conflictsSeen = conflicts;
  unsaved += 1;
  paintConnection();
  return enqueue(async () => {
    try {
      if (conflicts !== conflictsSeen) return false;
      stale = true;
      const body = JSON.stringify([run.revision, ...command].map(String));
      const [revision, notice] = await request("command", { method: "POST", body });
      run.revision = revision;
      if (notice) notify(notice, { passing: command[0] === "undo" });
      else dismiss();
      onSaved();
      return true;
    } catch (error) {
      refuse(command, error);
      return false;
    } finally {
      unsaved -= 1;
      paintConnection();
    }
  });
}

/** Take a step that may be slow, unless the very same one is still being taken. */
export async function act(...command) {
  const name = String(command);
  if (underWay.has(name) && name !== "undo") return false;
  underWay.add(name);
  document.body.classList.add("busy");
  const saved = await working(ACTIVITIES[command[0]] ?? "Working", tell(command));
  underWay.delete(name);
  document.body.classList.toggle("busy", underWay.size > 0);
  return saved;
}

/** Load the run if this tab has not got its latest step. */
export function catchUp() {
  if (waiting) return;
  enqueue(async () => (stale ||= (await ask("revision").catch(() => run.revision)) !== run.revision));
}
