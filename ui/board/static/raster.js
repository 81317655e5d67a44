// Regions and surfaces: one small canvas, stretched under the chart.
import { mix, rgb } from "./theme.js";

const [CLASSES, SHADES, EMPTY] = [20, 12, 255]; // as in `Raster`
const pixel = ([r, g, b], alpha) => new Uint32Array(new Uint8Array([r, g, b, alpha]).buffer)[0];

/** The colours of a raster's codes: inside a region, and on its boundary. */
export function palette(raster, theme) {
  const paper = rgb(theme.colours.paper);
  if (raster.scale)
    return { fill: Uint32Array.from(theme.scale, (c) => pixel(mix(c, paper, 0.15), 255)) };
  const classes = theme.symbols.map((_, code) => rgb(theme.colours[`class${code}`]));
  const fine = raster.shape[0] >= 100; // on a coarse grid, a boundary one cell wide is a smear
  const strengths = raster.shaded
    ? Array.from({ length: SHADES }, (_, i) => 0.02 + 0.04 * i)
    : [0.2];
  const tints = (strength) => classes.map((c) => pixel(mix(paper, c, strength), 255));
  return {
    fill: Uint32Array.from(strengths.flatMap(tints)),
    edge: fine && Uint32Array.from(tints(0.6)),
  };
}

/** Which of a raster's frames belongs to a step. */
export const frameAt = (raster, step) => Math.min(step, raster.first_runs.length - 2);

/** A frame's codes without their shades. */
export function expand(raster, frame) {
  return unshaded(raster, withShades(raster, frame));
}

const unshaded = (raster, codes) => (raster.shaded ? codes.map((code) => code % CLASSES) : codes);

function withShades({ codes: values, lengths, first_runs: first, shape: [rows, columns] }, frame) {
  const codes = new Uint8Array(rows * columns).fill(EMPTY);
  for (let run = first[frame], at = 0; run < first[frame + 1]; run++) {
    const end = at + lengths.data[run] + 1;
    while (at < end) codes[at++] = values.data[run];
  }
  return codes;
}

export function paint(canvas, raster, step, { fill, edge }) {
  const [rows, columns] = raster.shape;
  const shades = withShades(raster, frameAt(raster, step));
  const codes = unshaded(raster, shades);
  if (canvas.width !== columns || canvas.height !== rows || !canvas.image) {
    Object.assign(canvas, { width: columns, height: rows, image: new ImageData(columns, rows) });
  }
  const pixels = new Uint32Array(canvas.image.data.buffer);
  for (let row = 0; row < rows; row++) {
    const above = row + 1 < rows ? columns : 0;
    let [from, to] = [row * columns, (rows - 1 - row) * columns];
    for (let column = 1; column <= columns; column++, from++, to++) {
      const code = codes[from];
      const borders =
        code !== codes[from + above] || (column < columns && code !== codes[from + 1]);
      pixels[to] = edge && borders ? edge[code] : fill[shades[from]];
    }
  }
  canvas.getContext("2d").putImageData(canvas.image, 0, 0);
}

/** Where a raster lies in the plot area, in pixels. */
export function place({ ranges: [x, y] }, frame) {
  const [left, top] = [frame.x(x[0]), frame.y(y[1])];
  return { left, top, width: frame.x(x[1]) - left, height: frame.y(y[0]) - top };
}
