// A chart's axes as a Plotly layout, and the mapping from data to pixels.
import { escapeMarkup } from "./dom.js";
import { widthOf } from "./names.js";
import { lettering, levelTicks, TICK_SIZE, toPlotly } from "./scales.js";

const SMALLEST_TITLE = 0.7; // em
const TICK_PITCH = { x: 2.2, y: 1.2 }; // the least room for a tick, in sizes of its type

export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
  showAxisRangeEntryBoxes: false,
  typesetMath: false,
};

/** The room around the plot area, and the lettering of each axis of text. Neither depends on zoom. */
function marginsOf({ x, y }, outerWidth, outerHeight, theme) {
  const [em, tick] = [theme.em, theme.typeSize(TICK_SIZE)];
  const bare = (axis) => !axis.title && axis.ticks?.length === 0;
  // Plotly writes a date wider than a number, and its year on a second line.
  const margin = {
    l: bare(y) ? 4 : 1.5 * em + (y.ticks?.length === 0 ? 0 : y.dates ? 5.8 : 2.73) * tick,
    b: bare(x) ? 4 : 1.5 * em + (x.dates ? 2.6 : 1.36) * tick,
    t: 4,
    r: 0.6 * em,
  };
  const letters = {};
  if (y.levels.length) {
    letters.y = lettering(y.levels, 0, outerWidth, theme);
    margin.l = letters.y.depth + 2 * em;
  }
  if (x.levels.length) {
    const band = (outerWidth - margin.l - margin.r) / (x.range[1] - x.range[0]);
    letters.x = lettering(x.levels, band, outerHeight, theme);
    margin.b = letters.x.depth + 1.8 * em;
  }
  for (const side in margin) margin[side] = Math.round(margin[side]);
  return { margin, letters };
}

/** The plot area within a chart of the given size, and the ranges it shows (logarithms on a log axis). */
export function frameOf(chart, zoomed, outerWidth, outerHeight, theme) {
  const { margin, letters } = marginsOf(chart, outerWidth, outerHeight, theme);
  const width = Math.max(outerWidth - margin.l - margin.r, 10);
  const height = Math.max(outerHeight - margin.t - margin.b, 10);
  let [x, y] = [chart.x, chart.y].map((axis) =>
    axis.log ? axis.range.map(Math.log10) : [...axis.range],
  );
  if (chart.equal) {
    const unit = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
    const widen = ([a, b], pixels) => [(a + b - unit * pixels) / 2, (a + b + unit * pixels) / 2];
    [x, y] = [widen(x, width), widen(y, height)];
  }
  const ranges = { x: zoomed.x ?? x, y: zoomed.y ?? y };
  const share = (name) => {
    const [[low, high], { log }] = [ranges[name], chart[name]];
    return (value) => {
      if (Math.abs(value) === Infinity) return value > 0 ? 1 : 0;
      return ((log ? Math.log10(Math.max(value, 1e-300)) : value) - low) / (high - low);
    };
  };
  const value = (name, part) => {
    const linear = ranges[name][0] + part * (ranges[name][1] - ranges[name][0]);
    return chart[name].log ? 10 ** linear : linear;
  };
  const [across, up] = [share("x"), share("y")];
  return {
    margin,
    letters,
    width,
    height,
    outerWidth,
    outerHeight,
    ranges,
    x: (v) => across(v) * width,
    y: (v) => (1 - up(v)) * height,
    toData: (px, py) => [value("x", px / width), value("y", 1 - py / height)],
  };
}

/** An axis's title within `pixels`: in smaller type if need be, and only then cut short. */
function fittedTitle(title, pixels, { em, font, typeSize }) {
  const fitting = (em * pixels) / widthOf(title, `${em}px ${font}`);
  const smallest = typeSize(SMALLEST_TITLE);
  if (fitting >= smallest) return { text: title, size: Math.min(fitting, em) };
  const letters = [...title];
  const kept = letters.slice(0, Math.max(1, (letters.length * fitting) / smallest - 2));
  return { text: `${kept.join("")}…`, size: smallest };
}

/** The title of a short y axis, not centred, so that it can run on into the bottom margin. */
const fromTheTop = ({ text, size }, { margin }) => ({
  text: escapeMarkup(text),
  font: { size },
  textangle: -90,
  showarrow: false,
  borderpad: 0,
  xref: "paper",
  x: 0,
  xanchor: "left",
  xshift: -margin.l,
  yref: "paper",
  y: 1,
  yanchor: "top",
});

/** The ticks of a log axis that spans `decades` and has room for `most` of them. Without a format
 * of ours, Plotly would write those between the powers of ten in smaller type. */
function logTicks(decades, most) {
  if (decades <= 0.9) return { tickformat: ",~g" };
  if (decades <= 3.2 && decades / Math.log10(2) <= most) return { tickformat: ",~g", dtick: "D2" };
  return { dtick: Math.ceil((1.4 * decades) / most) };
}

export function layoutOf(chart, frame, theme, dragmode) {
  const { colours, em } = theme;
  const tickSize = theme.typeSize(TICK_SIZE);
  const annotations = [];
  const axis = (name, pixels) => {
    const { title, log, percent, dates } = chart[name];
    const letters = frame.letters[name];
    const ticks = letters ? levelTicks(letters, frame.ranges[name], pixels) : chart[name].ticks;
    const [low, high] = frame.ranges[name];
    // A title is centred on its axis, so the narrower of the two margins limits it.
    const room = pixels + 2 * frame.margin[name === "x" ? "r" : "t"];
    const fitted = fittedTitle(title, room, theme);
    if (name === "y" && fitted.text !== title) {
      const whole = fittedTitle(title, frame.outerHeight - frame.margin.t, theme);
      if (whole.text === title) {
        annotations.push(fromTheTop(whole, frame));
        fitted.text = "";
      }
    }
    return {
      title: { text: escapeMarkup(fitted.text), standoff: 3, font: { size: fitted.size } },
      type: dates ? "date" : log ? "log" : "linear",
      range: frame.ranges[name].map((place) => toPlotly(chart[name], place)),
      ...(log && logTicks(Math.abs(high - low), pixels / (TICK_PITCH[name] * tickSize))),
      ...(dates && { nticks: Math.max(2, Math.floor(pixels / ((name === "x" ? 5.5 : 3.5) * em))) }),
      ...(percent && { tickformat: ".3~%" }),
      ...(ticks && {
        tickvals: ticks.map(([v]) => v),
        ticktext: ticks.map(([, t]) => escapeMarkup(t)),
      }),
      tickfont: { size: tickSize },
      tickangle: name === "x" && letters && !letters.along ? -90 : 0,
      automargin: false,
      showgrid: !chart.raster,
      gridcolor: colours.grid,
      zeroline: false,
      showline: chart[name].ticks?.length !== 0,
      linecolor: colours.muted,
    };
  };
  return {
    width: frame.outerWidth,
    height: frame.outerHeight,
    margin: { ...frame.margin, autoexpand: false },
    xaxis: axis("x", frame.width),
    yaxis: axis("y", frame.height),
    annotations,
    font: { family: theme.font, color: colours.ink },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    hovermode: false,
    showlegend: false,
    dragmode,
  };
}
