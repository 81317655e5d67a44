// A chart's axes as a Plotly layout, and the mapping from data to pixels.
import { escapeMarkup } from "./dom.js";

export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
  showAxisRangeEntryBoxes: false,
  typesetMath: false,
};

/** The plot area within a chart of the given size, and the ranges (in Plotly's units) it shows. */
export function frameOf(chart, zoomed, outerWidth, outerHeight, em) {
  const bare = (axis) => !axis.title && axis.ticks?.length === 0;
  const margin = {
    l: bare(chart.y) ? 4 : 3.9 * em,
    b: bare(chart.x) ? 4 : 2.7 * em,
    t: 4,
    r: 0.6 * em,
  };
  for (const side in margin) margin[side] = Math.round(margin[side]);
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

export function layoutOf(chart, frame, theme, dragmode) {
  const { colours, em } = theme;
  const axis = (name, pixels) => {
    const { title, log, percent, ticks } = chart[name];
    const [low, high] = frame.ranges[name];
    const room = Math.floor((pixels + 3 * em) / (0.47 * em));
    const fitted = title.length > room ? `${title.slice(0, room - 1)}…` : title;
    return {
      title: { text: escapeMarkup(fitted), standoff: 3, font: { size: em } },
      type: log ? "log" : "linear",
      range: [...frame.ranges[name]],
      ...(log && {
        minorloglabels: "complete",
        dtick: high - low > 3.2 ? 1 : high - low > 0.9 ? "D2" : null,
      }),
      ...(percent && { tickformat: ".3~%" }),
      ...(ticks && {
        tickvals: ticks.map(([v]) => v),
        ticktext: ticks.map(([, t]) => escapeMarkup(t)),
      }),
      tickfont: { size: 0.88 * em },
      tickangle: 0,
      automargin: false,
      showgrid: !chart.raster,
      gridcolor: colours.grid,
      zeroline: false,
      showline: ticks?.length !== 0,
      linecolor: colours.muted,
    };
  };
  return {
    width: frame.outerWidth,
    height: frame.outerHeight,
    margin: { ...frame.margin, autoexpand: false },
    xaxis: axis("x", frame.width),
    yaxis: axis("y", frame.height),
    font: { family: theme.font, color: colours.ink },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    hovermode: false,
    showlegend: false,
    dragmode,
  };
}
