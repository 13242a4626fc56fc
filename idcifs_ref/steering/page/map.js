// The documents as dots. It is a canvas, so that thousands of them are still quick to draw.

import { byId, colourOf } from "./dom.js";
import { openDocument, opened } from "./reader.js";
import { look, onLoad, run } from "./run.js";

const MARGIN = 18;
const REACH = 14; // how near the pointer must be to a dot, in pixels
const HINT = "Similar documents are close. Rings have just moved.";
const canvas = byId("map");
let dots = [];
let snapshot = null; // that the dots are of

const pixel = ({ x, y }) => [
  MARGIN + x * (canvas.clientWidth - 2 * MARGIN),
  MARGIN + y * (canvas.clientHeight - 2 * MARGIN),
];

/** A cluster's number at the mean of its dots, so that colour is not all that tells them apart. */
function drawNumber(pen, number, style) {
  const own = dots.filter(({ cluster }) => cluster === number);
  const mean = (axis) => own.reduce((sum, dot) => sum + dot[axis], 0) / own.length;
  const place = pixel({ x: mean("x"), y: mean("y") });
  pen.save();
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 4 });
  Object.assign(pen, { fillStyle: style.color, strokeStyle: style.backgroundColor });
  pen.strokeText(number, ...place);
  pen.fillText(number, ...place);
  pen.restore();
}

function draw() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const radius = Math.max(1.5, Math.min(4.5, 55 / Math.sqrt(dots.length)));
  const moved = new Set(run.moves?.map(({ document }) => document));
  const circle = (dot, size, colour) => {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    pen.arc(...pixel(dot), size, 0, 2 * Math.PI);
  };
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { globalAlpha: 0.8, lineWidth: Math.min(2, radius / 2) });
  for (const dot of dots) {
    circle(dot, radius, colourOf(dot.cluster));
    if (moved.has(dot.id)) pen.stroke();
    else pen.fill();
  }
  Object.assign(pen, { globalAlpha: 1, lineWidth: 2, font: "bold 12px sans-serif" });
  for (const { number } of run.clusters ?? []) drawNumber(pen, number, style);
  const open = dots.find(({ id }) => id === opened());
  if (!open) return;
  circle(open, radius + 4, style.color);
  pen.stroke();
}

/** MDS leaves the direction of each axis open, so mirror the new map to match the old. */
function facing(old, fresh) {
  for (const axis of ["x", "y"]) {
    const accord = old.reduce((sum, dot, i) => sum + (dot[axis] - 0.5) * (fresh[i][axis] - 0.5), 0);
    if (accord < 0) for (const dot of fresh) dot[axis] = 1 - dot[axis];
  }
  return fresh;
}

function dotAt({ offsetX, offsetY }) {
  let [nearest, least] = [null, REACH];
  for (const dot of dots) {
    const [x, y] = pixel(dot);
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

function caption(dot) {
  byId("pointed").textContent = dot ? `${dot.id}, in cluster ${dot.cluster}` : HINT;
}

canvas.onpointermove = (event) => caption(dotAt(event));
canvas.onpointerleave = () => caption(null);
canvas.onclick = (event) => dotAt(event) && openDocument(dotAt(event).id);
caption(null);
addEventListener("opened", draw);
new ResizeObserver(draw).observe(canvas);
onLoad(async () => {
  if (snapshot === run.at) return;
  const wanted = (snapshot = run.at);
  const rows = await look("map");
  if (wanted !== snapshot) return;
  if (!rows) return (snapshot = null);
  dots = facing(
    dots,
    rows.map(([id, cluster, x, y]) => ({ id, cluster, x, y })),
  );
  draw();
});
