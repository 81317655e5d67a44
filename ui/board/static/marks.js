// The geometry of marks. A pen, for a canvas or for SVG, does the inking.
import { clamp } from "./dom.js";
import { widthOf } from "./names.js";
import { svgPen } from "./pens.js";
import { at } from "./unpack.js";

const TEXT_SIZE = 1.6 / 14; // em for each unit of a mark's size
const MANY = 100; // points; from so many on, a pen may copy one marker in place of tracing each
const DASHES = { solid: [], dash: [7, 4], dot: [2, 3], dashdot: [9, 3, 2, 3] };

const polygon = (corners, radius, turn = 0) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const r = radius[i % radius.length];
    return [r * Math.sin(angle), -r * Math.cos(angle)];
  });
const CROSS = [0, 1, 2, 3].flatMap((quarter) =>
  [
    [0.4, 0.4],
    [0.4, 1.2],
    [-0.4, 1.2],
  ].map(
    ([x, y]) =>
      [
        [x, y],
        [-y, x],
        [-x, -y],
        [y, -x],
      ][quarter],
  ),
);
const SHAPES = {
  square: polygon(4, [Math.SQRT2], 1 / 8),
  diamond: polygon(4, [1.3]),
  "triangle-up": [
    [0, -1],
    [1.15, 0.5],
    [-1.15, 0.5],
  ],
  "triangle-down": [
    [0, 1],
    [1.15, -0.5],
    [-1.15, -0.5],
  ],
  pentagon: polygon(5, [1]),
  hexagon: polygon(6, [1]),
  star: polygon(10, [1.4, 0.53]),
  cross: CROSS,
  x: CROSS.map(([x, y]) => [(x - y) / Math.SQRT2, (x + y) / Math.SQRT2]),
};

/** Whether a mark changes with the step. */
export const isLive = (mark) =>
  Boolean(mark.show || mark.upto) ||
  mark.x.shape.length > 1 ||
  mark.y.shape.length > 1 ||
  (mark.kind === "text" && mark.text.length > mark.x.data.length);

/** A triangle covers less than a circle of its size, so it is drawn larger. */
const diameter = (mark, theme) =>
  mark.size * theme.zoom * (mark.symbol.startsWith("triangle") ? 1.25 : 1);

/** The fill and stroke of a mark. */
function inks(mark, theme) {
  const { colours, zoom } = theme;
  const colour = colours[mark.colour];
  const look = { opacity: mark.opacity, width: mark.width * zoom, dash: [] };
  if (mark.kind === "line")
    return { ...look, stroke: colour, dash: DASHES[mark.dash].map((d) => d * zoom) };
  if (mark.kind !== "points") return { ...look, fill: colour };
  if (mark.ring) return { ...look, stroke: colour };
  if (mark.hollow) return { ...look, fill: colours.paper, stroke: colour, width: 1.6 * zoom };
  return {
    ...look,
    fill: colour,
    stroke: mark.shades ? colours.ink : colours.paper,
    width: 0.7 * zoom,
  };
}

/** Where to anchor a label that belongs at `x`, so that the plot's edge does not cut it. */
function withinPlot(x, width, anchor, frame) {
  if (x < 0 || x > frame.width) return x; // zoomed out of view
  const before = width * { left: 0, center: 0.5, right: 1 }[anchor];
  return clamp(x, before, frame.width - width + before);
}

/** Draws a mark as it is at `step`; `frame` turns data into pixels. */
export function drawMark(pen, mark, boardStep, frame, theme) {
  const step = Math.floor(boardStep / (mark.every ?? 1));
  const [xs, ys] = [at(mark.x, step), at(mark.y, step)];
  const show = mark.show && at(mark.show, step);
  const n = mark.upto ? at(mark.upto, step, 0)[0] : xs.length;
  const radius = diameter(mark, theme) / 2;
  const shape = SHAPES[mark.symbol];
  const look = inks(mark, theme);
  pen.use(look);
  const trace = (by, x, y) => {
    if (shape)
      shape.forEach(([dx, dy], corner) => by.to(x + radius * dx, y + radius * dy, corner > 0));
    else by.circle(x, y, radius);
    by.ink(true);
  };
  const isCopied = mark.kind === "points" && n >= MANY && !mark.shades;
  const stamp = isCopied && pen.stamp?.(trace, 1.5 * radius + look.width);
  let joined = false;
  for (let i = 0; i < n; i++) {
    const [x, y] = [frame.x(xs[i]), frame.y(ys[i])];
    if (Number.isNaN(x + y) || (show && !show[i % show.length])) {
      joined = false;
    } else if (mark.kind === "text") {
      const label = mark.text[mark.text.length === xs.length ? i : step * xs.length + i];
      const size = theme.typeSize(TEXT_SIZE * mark.size);
      pen.text(
        label,
        withinPlot(x, widthOf(label, `${size}px ${theme.font}`), mark.anchor, frame),
        clamp(y, 0.8 * size, frame.height - 0.8 * size),
        mark.anchor,
        size,
        theme.font,
      );
    } else if (mark.kind !== "points") {
      pen.to(x, y, joined);
      joined = true;
    } else if (stamp) {
      stamp(x, y);
    } else {
      if (mark.shades) pen.use({ ...look, fill: `rgb(${theme.scale[at(mark.shades, step)[i]]})` });
      trace(pen, x, y);
    }
  }
  if (mark.kind === "line" || mark.kind === "area") pen.ink(false);
}

/** A small sample of a mark, for legends and table headings. */
export function swatch(mark, theme) {
  const [x, y] = {
    line: [
      [0, 20],
      [7, 7],
    ],
    area: [
      [2, 18, 18, 2],
      [2, 2, 12, 12],
    ],
    points: [[7], [7]],
  }[mark.kind];
  const [width, height] = [(mark.kind === "points" ? 14 : 20) * theme.zoom, 14 * theme.zoom];
  const array = (data) => ({ shape: [data.length], data });
  const sample = {
    ...mark,
    x: array(x),
    y: array(y),
    show: null,
    upto: null,
    shades: null,
    size: mark.ring ? 11 : 9,
  };
  sample.opacity = Math.max(mark.opacity, mark.kind === "line" ? 0.55 : 0.25);
  const pen = svgPen();
  drawMark(pen, sample, 0, { x: (v) => v * theme.zoom, y: (v) => v * theme.zoom }, theme);
  const holder = document.createElement("template");
  holder.innerHTML = `<svg width="${width}" height="${height}" aria-hidden="true">${pen.markup}</svg>`;
  return holder.content.firstChild;
}
