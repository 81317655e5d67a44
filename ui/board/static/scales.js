// Axes of text and of dates. Places on both are numbers: a level's index, or days since 1970.
import { clamp } from "./dom.js";
import { shorten, widthOf } from "./names.js";

export const TICK_SIZE = 0.88; // em
const LINE = 1.25; // from one name to the next, at least, in sizes of their type
const NAME_SHARE = 0.3; // of a chart, the most that the names on one axis may take
const DAY = 86400000; // milliseconds
const YEARS_0_TO_9999 = [-719528, 2932896]; // all that Plotly's calendar has

const isoOf = (days) => new Date(Math.round(clamp(days, ...YEARS_0_TO_9999) * DAY)).toISOString();

/** Plotly would take a number for local time, so dates go to it as text. */
export const toPlotly = (axis, place) =>
  axis.dates ? isoOf(place).slice(0, -1).replace("T", " ") : place;

export function fromPlotly(axis, value) {
  if (!axis.dates) return value;
  const [day, time = "00:00"] = value.split(" ");
  return Date.parse(`${day}T${time}Z`) / DAY;
}

/** A place as a reader knows it. */
export function placeName({ levels, dates, range }, place) {
  if (levels.length) return levels[clamp(Math.round(place), 0, levels.length - 1)];
  if (!dates) return String(Number(place.toPrecision(5)));
  // Over a longer span, places may come in single precision, which is minutes out.
  const timed = !Number.isInteger(place) && range[1] - range[0] < 366;
  return isoOf(place)
    .slice(0, timed ? 16 : 10)
    .replace("T", " ");
}

/** How to write an axis's levels: their `names`, whether they run `along` the axis or across it,
 * the `depth` in pixels that they take from the chart, and the `pitch` that each needs.
 * `band` is the pixels of one level, if the names may run along; `extent` the chart's size across. */
export function lettering(levels, band, extent, { em, font, typeSize }) {
  const size = typeSize(TICK_SIZE);
  const face = `${size}px ${font}`;
  const widest = (names) => Math.max(...names.map((name) => widthOf(name, face)));
  const room = Math.min(NAME_SHARE * extent, 14 * em);
  const along = band - 0.6 * em >= Math.min(widest(levels), room);
  const names = shorten(levels, along ? band - 0.6 * em : room, face);
  const [long, thick] = [widest(names), LINE * size];
  return { names, along, depth: along ? thick : long, pitch: along ? long : thick };
}

/** The levels in view, as [place, name]. Where they would overlap, every second or third is named,
 * and zooming in names the rest. */
export function levelTicks({ names, pitch }, [low, high], pixels) {
  const stride = Math.max(1, Math.ceil((pitch * (high - low)) / pixels));
  return names
    .map((name, place) => [place, name])
    .filter(([place]) => place % stride === 0 && low <= place && place <= high);
}
