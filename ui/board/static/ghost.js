// A pinned chart: its curves, its moving points and its regions' boundary, frozen as faint marks.
import { isLive } from "./marks.js";
import { expand, frameAt } from "./raster.js";
import { at } from "./unpack.js";

const array = (data) => ({ shape: [data.length], data });
const PLAIN = { kind: "line", name: "", dash: "solid", symbol: "circle", text: [] };
const CLOUD = { kind: "points", colour: "ink", width: 1, opacity: 0.25 };

const isCurve = (mark) => mark.kind === "line" && mark.name && mark.opacity === 1;
const isCloud = (mark) => mark.kind === "points" && isLive(mark) && mark.x.shape.at(-1) > 1;

const isKept = (mark) => mark.pin && !mark.show && !mark.upto && (isCurve(mark) || isCloud(mark));

export const canPin = ({ marks, raster }) => marks.some(isKept) || Boolean(raster && !raster.scale);

const quantity = ({ title }) => title.replace(" (log scale)", "");

/** Whether a ghost of one chart means the same on another. The scale of an axis does not matter. */
export const isComparable = (a, b) =>
  a.subject === b.subject && ["x", "y"].every((axis) => quantity(a[axis]) === quantity(b[axis]));

export function ghostOf({ marks, raster }, step, label) {
  const kept = marks.filter(isKept).map((mark) => {
    const [x, y] = [mark.x, mark.y].map((values) =>
      array(at(values, Math.floor(step / mark.every))),
    );
    const look = isCurve(mark)
      ? { colour: mark.colour, width: mark.width + 3.5, opacity: 0.25 }
      : { ...CLOUD, symbol: mark.symbol, size: mark.size };
    return { ...PLAIN, x, y, ...look };
  });
  const outline = raster && !raster.scale && boundary(raster, step);
  if (!outline && !kept.length) return [];
  const [x, y] = outline || [[], []];
  const hasCurve = kept.some((mark) => mark.kind === "line");
  const look = outline
    ? { width: 1.5, opacity: 0.6 }
    : hasCurve
      ? { width: 5, opacity: 0.25 }
      : CLOUD;
  return [
    ...kept,
    { ...PLAIN, size: 8, ...look, x: array(x), y: array(y), colour: "ink", name: `pinned${label}` },
  ];
}

function boundary(raster, step) {
  const codes = expand(raster, frameAt(raster, step));
  const [[rows, columns], [[left, right], [bottom, top]]] = [raster.shape, raster.ranges];
  const [xs, ys] = [[], []];
  const side = (column0, row0, column1, row1) => {
    xs.push(...[column0, column1, NaN].map((column) => left + ((right - left) * column) / columns));
    ys.push(...[row0, row1, NaN].map((row) => bottom + ((top - bottom) * row) / rows));
  };
  codes.forEach((code, cell) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    if (column && code !== codes[cell - 1]) side(column, row, column, row + 1);
    if (row && code !== codes[cell - columns]) side(column, row, column + 1, row);
  });
  return [xs, ys];
}
