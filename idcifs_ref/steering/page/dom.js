// Building the page. Text only ever goes in as text, so no document can become markup.

export const byId = (id) => document.getElementById(id);

/**
 * The description of an element, for `render`. A property with a dash in its name is an attribute,
 * or a CSS variable if it starts with two. A `key` tells the element from its siblings.
 */
export function element(tagAndClasses, { key, ...properties } = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const className = classes.join(" ");
  return { tag, key, properties: { className, ...properties }, children };
}

const described = new WeakMap(); // for each node: its identity, and the properties it was given

/**
 * Make a node's children match these descriptions and strings. A child that is there already is
 * changed in place, never replaced. So a redraw keeps the focus, the selection, what is being
 * typed, the Tab order and a click that has begun.
 */
export function render(parent, ...children) {
  const wanted = new Map();
  children.flat(Infinity).forEach((child, place) => {
    if (child !== null) wanted.set(`${child.tag} ${child.key ?? `#${place}`}`, child);
  });
  const existing = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = described.get(node)?.identity;
    if (wanted.has(identity)) existing.set(identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node =
      existing.get(identity) ?? (child.tag ? document.createElement(child.tag) : new Text());
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    described.set(node, { identity, properties: child.properties });
  }
}

function update(node, { properties, children }) {
  render(node, children);
  const before = described.get(node)?.properties ?? {};
  for (const name of Object.keys({ ...before, ...properties })) {
    const value = properties[name] ?? "";
    if (name === "value" && node.matches("input")) fill(node, value);
    else if (value === before[name]) continue;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
}

// A box is being edited from its first keystroke until its text is handed over.
let edited = null;
addEventListener("input", ({ target }) => (edited = target), true);
for (const end of ["change", "focusout"]) addEventListener(end, () => (edited = null), true);

/** Show a saved value in a box, unless something else is being typed there. */
export function fill(box, value) {
  if (box !== edited && box.value !== String(value)) box.value = value;
}

export const button = (label, onclick, properties = {}) =>
  element("button.small", { type: "button", onclick, ...properties }, label);

export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// The first six are Okabe and Ito's, which stay distinct with the common kinds of colour blindness.
const COLOURS = [
  ...["#1a7fc0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"],
  ...["#7a5bc7", "#8a8f98", "#8c5a3c", "#c2184b", "#8aa612", "#0b6e75"],
];

/** A cluster's own colour. Past the list, each hue is a golden angle from the one before. */
export const colourOf = (cluster) =>
  COLOURS[cluster] ?? `hsl(${(cluster * 137.508) % 360} 60% ${38 + 9 * (cluster % 3)}%)`;

export const badge = (cluster) =>
  element("span.badge", { title: `Cluster ${cluster}`, "--cluster": colourOf(cluster) }, cluster);

export const labelOf = ({ number, name }) => (name ? `${number}: ${name}` : `Cluster ${number}`);

/** A menu of the clusters other than `except`. Choosing does nothing until the button is pressed. */
export function clusterMenu(label, verb, clusters, except, onchoice) {
  const options = clusters
    .filter(({ number }) => number !== except)
    .map((each) => element("option", { key: each.number, value: each.number }, labelOf(each)));
  const onsubmit = (event) => {
    event.preventDefault();
    onchoice(event.target.elements[0].value);
    event.target.reset();
  };
  return element(
    "form.choice",
    { onsubmit },
    element(
      "select.small",
      { "aria-label": label, required: true, disabled: !options.length },
      element("option", { value: "" }, `${label}…`),
      options,
    ),
    element("button.small.primary", {}, verb),
  );
}

/**
 * A submit handler for a form with one box. If `use` succeeds, the box is cleared and the keyboard
 * goes back to the words. If not, the text stays there to be corrected.
 */
export const usingText = (use) => async (event) => {
  event.preventDefault();
  const [box] = event.target.elements;
  const text = box.value;
  if (text.trim() && !(await use(text.trim()))) return;
  if (box.value !== text) return; // The next entry is being typed already.
  box.value = "";
  box.blur();
};

export const wordsIn = (text) => text.split(/[\s,]+/).filter(Boolean);
