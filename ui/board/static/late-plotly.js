// plotly.js takes about a second to start, so a host's first picture does not wait for it.
import { el } from "./dom.js";
import { PLAIN_AXES } from "./plain-axes.js";

window.Plotly ??= PLAIN_AXES;

let isAskedFor = false;

/** Call this after drawing. Once that is painted, Plotly takes over the axes of the `charts()`. */
export function loadPlotly(src, charts) {
  if (isAskedFor) return;
  isAskedFor = true;
  const onload = () => charts().forEach((chart) => chart.renewAxes());
  const start = () => document.head.append(el("script", { id: "plotly", src, onload }));
  requestAnimationFrame(() => setTimeout(start));
}
