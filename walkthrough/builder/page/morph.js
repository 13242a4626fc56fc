// Puts new HTML in an element by changing what is there. So the focus stays where it was, and a
// mark of a picture glides to its new place.

const GLIDE = 450; // milliseconds
const NUMBER = /-?\d*\.?\d+/g;
const GEOMETRY = new Set(["x", "y", "width", "transform"]);
const glides = new WeakMap(); // for each mark, where its attributes are heading
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

// Two nodes with one identity are the same thing. A shape with no key is only the same as its twin.
function identity(node) {
  const key = node.dataset?.key;
  return node.parentNode.nodeName === "svg" && !key ? node.outerHTML : `${node.nodeName} ${key}`;
}

function morphChildren(old, fresh) {
  const spare = Map.groupBy([...old.childNodes], identity);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) morphNode(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, i) => {
    if (old.childNodes[i] !== node) old.insertBefore(node, old.childNodes[i] ?? null);
  });
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const moving = old.ownerSVGElement && !stillness.matches;
  const journeys = [];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    const now = old.getAttribute(name);
    if (now === value) continue;
    const alike = now?.replace(NUMBER, "") === value.replace(NUMBER, "");
    if (moving && alike && GEOMETRY.has(name)) journeys.push([name, now.match(NUMBER), value]);
    else old.setAttribute(name, value);
  }
  glides.set(old, journeys);
  if (journeys.length) glide(old, journeys, performance.now());
  morphChildren(old, fresh);
}

function glide(mark, journeys, began) {
  if (glides.get(mark) !== journeys) return; // A newer picture has taken over.
  const time = Math.min(1, (performance.now() - began) / GLIDE);
  const share = 1 - (1 - time) ** 3;
  for (const [name, from, goal] of journeys) {
    let i = 0;
    const between = goal.replace(NUMBER, (to) => from[i++] * (1 - share) + to * share);
    mark.setAttribute(name, time < 1 ? between : goal);
  }
  if (time < 1) requestAnimationFrame(() => glide(mark, journeys, began));
}
