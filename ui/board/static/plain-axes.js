// Stands in for plotly.js while a page loads it, and in a notebook that has lost its copy. The board
// draws its own marks and regions, so only the axes of `layoutOf` are needed.
// They cannot be dragged or downloaded.
import { escapeMarkup } from "./dom.js";

const DAY = 86400000; // milliseconds

const linear = (axis, value) =>
  axis.type === "date" ? Date.parse(`${value.replace(" ", "T")}Z`) / DAY : value;

/** Multiples of 1, 2 or 5 times a power of ten: at most about `count` of them. */
function roundNumbers(low, high, count) {
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const gap = power * [1, 2, 5, 10].find((times) => (high - low) / (times * power) <= count);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, i) => (first + i) * gap);
}

function written(axis, value) {
  if (axis.type === "date") return new Date(value * DAY).toISOString().slice(0, 10);
  const style = axis.tickformat ? "percent" : "decimal";
  const size = Math.abs(value);
  const notation = size >= 1e4 ? "compact" : size && size < 1e-4 ? "scientific" : "standard";
  return value.toLocaleString("en", { style, notation, maximumSignificantDigits: 8 });
}

/** As [place, text]. On a log axis, a place is a logarithm. */
function ticksOf(axis, low, high, count) {
  if (axis.tickvals) return axis.tickvals.map((value, i) => [value, axis.ticktext[i]]);
  if (axis.type !== "log")
    return roundNumbers(low, high, axis.nticks ?? count).map((v) => [v, written(axis, v)]);
  const powers = roundNumbers(low, high, Math.min(count, high - low));
  const values =
    high - low > 2 ? powers.map((p) => 10 ** p) : roundNumbers(10 ** low, 10 ** high, 4);
  return values.map((value) => [Math.log10(value), written(axis, value)]);
}

function react(plot, _traces, { width, height, margin, xaxis, yaxis, annotations, font }) {
  const [left, right, top, bottom] = [margin.l, width - margin.r, margin.t, height - margin.b];
  const line = (path, colour) => `<path d="${path}" stroke="${colour}" fill="none"/>`;
  const text = (x, y, turn, anchor, size, words) =>
    `<text transform="translate(${x} ${y}) rotate(${turn})" text-anchor="${anchor}" ` +
    `dominant-baseline="central" font-size="${size}">${words}</text>`;
  const along = (axis, from, to, pitch, draw) => {
    const [start, end] = axis.range.map((value) => linear(axis, value));
    const count = Math.max(3, Math.abs(to - from) / (pitch * axis.tickfont.size));
    return ticksOf(axis, Math.min(start, end), Math.max(start, end), count)
      .map(([place, words]) => draw(from + ((to - from) * (place - start)) / (end - start), words))
      .join("");
  };
  const grid = (axis, path) => (axis.showgrid ? line(path, axis.gridcolor) : "");
  const [size, turn] = [xaxis.tickfont.size, xaxis.tickangle];
  const isCut = (x, words) => x + 0.3 * size * words.length > width;
  const across = (x, words) =>
    grid(xaxis, `M${x} ${top}V${bottom}`) +
    text(
      x,
      bottom + (turn ? 3 : 0.8 * size),
      turn,
      turn || isCut(x, words) ? "end" : "middle",
      size,
      words,
    );
  const up = (y, words) =>
    grid(yaxis, `M${left} ${y}H${right}`) + text(left - 3, y, 0, "end", size, words);
  const title = ({ text: words, font: { size } }, x, y, turn) =>
    text(x, y, turn, "middle", size, words);
  // Every text in a layout is already escaped.
  plot.innerHTML =
    `<svg width="${width}" height="${height}" fill="${escapeMarkup(font.color)}">` +
    along(xaxis, left, right, 4.5, across) +
    along(yaxis, bottom, top, 2.5, up) +
    line(`M${left} ${top}V${bottom}H${right}`, xaxis.linecolor) +
    title(xaxis.title, (left + right) / 2, height - 0.7 * size, 0) +
    title(annotations[0] ?? yaxis.title, 0.6 * size, (annotations[0] ? height : bottom) / 2, -90) +
    "</svg>";
  plot.on = () => {};
}

export const PLAIN_AXES = { isPlain: true, react, purge: (plot) => plot.replaceChildren() };
