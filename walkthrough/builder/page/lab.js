// The lab: it sends what the reader has set up to Python, and shows what comes back.

const PATIENCE = 700; // milliseconds before Stop is offered
const STORED = "idcifs lab"; // in this tab's session storage, so that a reload loses nothing
const lab = document.getElementById("lab");
const form = lab.querySelector("form");
const fields = form.elements;
const undo = document.getElementById("undo");
const examples = JSON.parse(document.getElementById("examples").textContent);
const mistakes = JSON.parse(document.getElementById("mistakes").textContent);
const FIRST = Object.values(examples)[0];

let setup = structuredClone(FIRST); // the fields of lab/runs.py's Setup
let python = null; // while it is loading or loaded
let loading = null;
let running = false;
let changed = false; // since the run that is under way began
let questions = 0; // that Python has not answered yet
let impatience = null;
let hasRunEdits = false; // in this worker
let stuck = false; // for long enough that Stop is on offer

const editors = [...document.querySelectorAll("[data-reference]")].map((element) =>
  new Editor(element, (text) => {
    if (text === undefined) delete setup.edits[element.dataset.reference];
    else setup.edits[element.dataset.reference] = text;
    if (stuck) halt(""); // This is the mended loop, most likely.
    if (hasStarted() || text !== undefined) run();
  }));

// Has Python ever loaded? Until it has, the page shows the recorded runs.
const hasStarted = () => document.body.matches(".started");

// The bar at the foot of the screen, with at most one thing to do about its message.
function notify(message = "", action = "", onclick = null) {
  const bar = document.getElementById("notice");
  bar.hidden = !message;
  bar.querySelector("span").textContent = message;
  Object.assign(bar.querySelector("button"), { textContent: action, hidden: !action, onclick });
}

function setState(state, status = "") {
  lab.dataset.state = state;
  form.querySelector("fieldset").disabled = !hasStarted();
  document.getElementById("status").textContent = status;
}

async function load() {
  const mine = (python = new Python());
  setState("loading", "Loading Python. The first time, this takes a few seconds.");
  notify("Loading Python…", "Cancel", () => halt("Python was not loaded.", "Try again"));
  try {
    await mine.load();
    document.body.classList.add("started");
    setState("live");
    notify();
  } catch (error) {
    const still = hasStarted() ? "" : " The recorded runs below need no network.";
    if (!(error instanceof Stopped)) halt(error.message + still, "Try again");
  }
}

// End the worker, whatever it is doing. The next run starts a new one.
function halt(message, action = "Run again") {
  python?.stop();
  python = loading = null;
  changed = stuck = hasRunEdits = false;
  setState("stopped", message);
  notify(message, action, run);
  for (const editor of editors) editor.showVerdict(`<p class="error">${escaped(message)}</p>`);
}

// Python's answer, or nothing if it was stopped first.
async function ask(request) {
  if (lab.dataset.state !== "live") return null;
  if (!questions++) impatience = setTimeout(offerStop, PATIENCE);
  try {
    return await python.ask(request);
  } catch (error) {
    if (!(error instanceof Stopped)) halt(`Python broke down. ${error.message}`);
    return null;
  } finally {
    if (!--questions) clearTimeout(impatience);
    if (!questions && stuck) notify();
    stuck &&= questions > 0;
  }
}

function offerStop() {
  const stop = () => halt("Stopped. Your text and your code are as you left them.");
  stuck = true;
  notify("Python is still running…", "Stop", stop);
}

// Changes that come faster than Python can run them are run together.
async function run() {
  changed = true;
  if (running) return;
  running = lab.ariaBusy = true;
  if (!hasStarted()) recall();
  while (changed) {
    changed = false;
    listChanges();
    await (loading ??= load());
    if (changed) continue;
    if (hasStarted()) remember();
    hasRunEdits ||= Object.keys(setup.edits).length > 0;
    const reply = await ask({ setup, mistake: mistakes[setup.mistake] });
    if (reply && !changed) show(reply);
  }
  running = lab.ariaBusy = false;
}

// Say how the code differs from the reference.
function listChanges() {
  const mistake = mistakes[setup.mistake];
  const code = (kind) => (mistake[kind] ? `<pre class="${kind}">${escaped(mistake[kind])}</pre>` : "");
  const change = mistake ? `<p>${escaped(mistake.says)}</p>${code("old")}${code("new")}` : "";
  morph(document.getElementById("mistake"), change);
  const buttons = Object.keys(setup.edits).map((name) =>
    `<button type="button" data-action="edit" data-target="${name}">${name.split(":")[1]}</button>`);
  const edited = buttons.length ? `You have edited ${buttons.join(" ")}` : "";
  morph(document.getElementById("edited"), edited);
  document.body.classList.toggle("changed-code", Boolean(mistake || edited));
}

function show({ error, verdict, printed, ...parts }) {
  lab.classList.toggle("failed", Boolean(error));
  for (const [name, html] of Object.entries(parts)) morph(document.getElementById(name), html);
  const complaint = error ? `<p class="error">${escaped(error.message)}</p>` : "";
  const output = printed ? `<pre class="printed">${escaped(printed)}</pre>` : "";
  morph(document.getElementById("error"), complaint);
  morph(document.getElementById("verdict"), (verdict ?? "") + output);
  for (const editor of editors) {
    editor.showError(error?.reference === editor.reference ? error : null);
    editor.showVerdict(editor.reference in setup.edits ? complaint + (verdict ?? "") + output : "");
  }
  for (const stepper of steppers.values()) stepper.follow(frameOf);
}

// An edit may fail only in a run that a stepper asks for.
async function frameOf(request) {
  const frame = (await ask(request)) ?? { error: { message: "Python is not running." } };
  editors.find((editor) => editor.reference === frame.error?.reference)?.showError(frame.error);
  return frame;
}

// Put a whole setup in the form and the editors.
function adopt(other) {
  setup = structuredClone(other);
  document.getElementById("hint").textContent = "";
  for (const [name, value] of Object.entries(setup)) if (fields[name]) fields[name].value = value;
  for (const editor of editors) {
    if (editor.reference in setup.edits) editor.open(setup.edits[editor.reference]);
    else editor.close();
  }
}

function remember() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(setup));
  } catch { /* The browser may forbid storage, and the lab works without it. */ }
}

function recall() {
  try {
    const stored = { ...FIRST, ...JSON.parse(sessionStorage.getItem(STORED)) };
    const open = editors.filter((editor) => editor.box && !(editor.reference in setup.edits));
    const drafts = open.map((editor) => [editor, editor.box.value]);
    adopt({ ...stored, edits: { ...stored.edits, ...setup.edits } });
    for (const [editor, text] of drafts) if (!editor.box) editor.open(text);
  } catch { /* as in remember */ }
}

// Replace what the reader has set up, and offer it back.
function replaceSetup(other) {
  const old = setup;
  adopt(other);
  run();
  undo.hidden = false;
  undo.onclick = () => {
    replaceSetup(old);
    undo.hidden = true;
  };
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target: { name, value } }) => {
  if (!(name in setup)) return;
  const kept = (line) => line.trim() && value.includes(line);
  const allNew = name === "documents" && !setup.documents.split("\n").some(kept);
  if (allNew) [setup.answers, document.getElementById("hint").textContent] = [{}, ""];
  if (allNew && setup.user === "labels") setup.user = fields.user.value = "you";
  if (allNew || name === "k" || name === "seed") setup.start = fields.start.value = "";
  setup[name] = value;
  undo.hidden = true;
  run();
};

const ACTIONS = {
  start: run,
  reset() {
    if (stuck || hasRunEdits) halt(""); // Edited code may have spoilt its Python.
    replaceSetup(FIRST);
  },
  example({ name, hint }) {
    const { edits, mistake } = setup;
    replaceSetup({ ...examples[name], edits, mistake });
    document.getElementById("hint").textContent = hint;
  },
  answer({ word, reply }) {
    if (setup.user === "labels") { // Go on from the simulated user's answers.
      const given = [...document.querySelectorAll('#questions [aria-pressed="true"]')];
      setup.answers = Object.fromEntries(given.map(({ dataset }) => [dataset.word, dataset.reply]));
    }
    setup.user = fields.user.value = "you";
    setup.answers[word] = reply;
    run();
  },
  reveal: ({ algorithm, moment }) => steppers.get(algorithm).reveal(moment),
  edit({ target }) {
    const editor = editors.find(({ reference }) => reference === target);
    if (!editor.box) editor.open(editor.original);
    editor.element.scrollIntoView();
    editor.box.focus({ preventScroll: true });
  },
  download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

addEventListener("click", ({ target }) => {
  const { dataset } = target.closest?.("[data-action]") ?? {};
  if (dataset) ACTIONS[dataset.action](dataset);
});
adopt(FIRST);
setState("recorded");
