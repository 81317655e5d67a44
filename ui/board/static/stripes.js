// Stripes over the cells in which several rasters on one grid do not all have the same code.
import { expand, frameAt } from "./raster.js";
import { rgb } from "./theme.js";

const [PERIOD, STRENGTH] = [4, 0.6]; // cells from one stripe to the next, and the share of ink

/** Their entry in a legend. */
export const STRIPES = {
  kind: "area",
  name: "striped: the maps disagree",
  colour: "ink",
  symbol: "circle",
  opacity: 0.35,
};

/** `pictures` are rasters, each with its step. The first has just been painted on `canvas`. */
export function stripe(canvas, pictures, theme) {
  const [own, ...others] = pictures.map(([raster, step]) => expand(raster, frameAt(raster, step)));
  const [rows, columns] = pictures[0][0].shape;
  const [ink, { data }] = [rgb(theme.colours.ink), canvas.image];
  for (let row = 0; row < rows; row++) {
    for (let column = row % PERIOD; column < columns; column += PERIOD) {
      const cell = row * columns + column;
      if (others.every((codes) => codes[cell] === own[cell])) continue;
      const at = 4 * ((rows - 1 - row) * columns + column);
      for (let i = 0; i < 3; i++) data[at + i] += STRENGTH * (ink[i] - data[at + i]);
    }
  }
  canvas.getContext("2d").putImageData(canvas.image, 0, 0);
}
