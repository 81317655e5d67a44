// A pinned chart: its curves and its regions' boundary, frozen as faint marks.
import { expand, frameAt } from "./raster.js";
import { at } from "./unpack.js";

const array = (data) => ({ shape: [data.length], data });
const PLAIN = { kind: "line", name: "", dash: "solid", symbol: "circle", text: [] };

export function ghostOf({ marks, raster }, step, label) {
  const curves = marks
    .filter(
      (mark) => mark.kind === "line" && mark.name && mark.opacity === 1 && !mark.show && !mark.upto,
    )
    .map((mark) => {
      const [x, y] = [mark.x, mark.y].map((values) =>
        array(at(values, Math.floor(step / mark.every))),
      );
      return { ...PLAIN, x, y, colour: mark.colour, width: mark.width + 3.5, opacity: 0.25 };
    });
  const outline = raster && !raster.scale && boundary(raster, step);
  if (!outline && !curves.length) return [];
  const [x, y] = outline || [[], []];
  const look = outline ? { width: 1.5, opacity: 0.6 } : { width: 5, opacity: 0.25 };
  return [
    ...curves,
    { ...PLAIN, ...look, x: array(x), y: array(y), colour: "ink", name: `pinned${label}` },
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
