// One chart in four layers: a raster, Plotly's axes, the still marks and the marks that move.
// A step repaints only the first and the last, and Plotly runs only when the axes change.
import { el, setText } from "./dom.js";
import { CONFIG, frameOf, layoutOf } from "./figure.js";
import { drawMark, isLive } from "./marks.js";
import { download } from "./export.js";
import { ghostOf, isComparable } from "./ghost.js";
import { hover } from "./hover.js";
import { Legend } from "./legend.js";
import { canvasPen } from "./pens.js";
import { listen } from "./pointer.js";
import { frameAt, paint, palette, place } from "./raster.js";
import { fromPlotly } from "./scales.js";
import { stripe, STRIPES } from "./stripes.js";

const RASTER = "regions"; // its name in a scene

const isAmong = ({ name, layers = [] }, names) =>
  names.some((each) => each === name || layers.includes(each));

const isTouchOnly = () => matchMedia("(pointer: coarse)").matches;

export class ChartView {
  zoomed = {};
  zooming = false;
  extra = [];
  ghost = [];
  step = 0;
  steps = {};

  constructor({ report, redraw, redress, describedBy, downloads }) {
    this.redraw = redraw;
    this.title = el("h2");
    this.legend = new Legend(redress);
    this.image = el("canvas");
    this.under = el("div", { class: "under" }, this.image);
    this.plot = el("div", { class: "plot", "aria-hidden": "true" });
    [this.back, this.over] = [el("canvas", { class: "over" }), el("canvas", { class: "over" })];
    this.stage = el("div", { class: "stage" }, this.under, this.plot, this.back, this.over);
    hover(this);
    this.zoomButton = tool("Zoom", "Drag a box to zoom", () => this.setZooming(!this.zooming));
    this.resetButton = tool("Reset", "Reset the zoom", () => this.zoomTo({}));
    this.tools = el("div", { class: "tools" }, this.zoomButton);
    this.tools.append(
      tool("+", "Zoom in", () => this.zoomIn()),
      this.resetButton,
    );
    if (downloads)
      this.tools.append(
        tool("PNG", "Download as a PNG picture", () => download(this, "png")),
        tool("SVG", "Download as an SVG picture", () => download(this, "svg")),
      );
    this.header = el("header", {}, this.title, this.tools);
    this.element = el("section", { class: "panel" }, this.header, this.legend.element, this.stage);
    this.stage.setAttribute("aria-describedby", describedBy);
    this.stage.ondblclick = () => this.takesPointer || this.zoomTo({});
    listen(this, report);
    this.observer = new ResizeObserver(redraw);
    this.observer.observe(this.stage);
  }

  get takesPointer() {
    return Boolean(this.chart.pointer) && !this.zooming;
  }

  /** Takes a new chart, and the names of marks that are `hidden` by a scene, `neverShown` in it, or
   * switched `off`. Nothing is measured here, so that all panels settle in one layout pass. */
  set(whole, theme, filter) {
    const { hidden, neverShown, off } = filter;
    const chart = {
      ...whole,
      marks: whole.marks.filter((mark) => !isAmong(mark, [...hidden, ...off])),
      raster: hidden.includes(RASTER) ? null : whole.raster,
    };
    const view = [chart.subject, chart.x.title, chart.y.title].join("\n");
    if (view !== this.view) this.zoomed = {};
    if (this.whole && !isComparable(this.whole, whole)) this.ghost = [];
    Object.assign(this, { whole, filter, chart, theme, view, stale: true, painted: null });
    this.live = chart.marks.filter(isLive);
    this.still = [...this.ghost, ...chart.marks.filter((mark) => !isLive(mark))];
    this.colours = chart.raster && palette(chart.raster, theme);
    this.title.title = [chart.title, chart.hint].filter(Boolean).join(". ");
    setText(this.title, this.title.title);
    const listed = [
      ...whole.marks,
      ...this.ghost,
      ...(chart.rivals.length ? [STRIPES] : []),
    ].filter((mark) => mark.name && !isAmong(mark, neverShown));
    const toCome = listed.filter((mark) => isAmong(mark, hidden));
    const named = listed.filter((mark) => !toCome.includes(mark));
    this.entries = { listed, toCome };
    this.legend.element.classList.toggle("shared", chart.shares_legend);
    const usesScale = chart.raster || chart.marks.some((mark) => mark.shades);
    this.legend.set(listed, usesScale ? whole.raster?.scale : null, theme, toCome);
    this.element.classList.toggle("broad", chart.broad);
    this.under.hidden = !chart.raster;
    const axes = chart.x.title && chart.y.title ? `${chart.y.title} against ${chart.x.title}.` : "";
    const shows = named.length ? `It shows: ${named.map((mark) => mark.name).join(", ")}.` : "";
    const keys =
      chart.pointer && "Arrow keys move a cursor, Enter clicks, and Shift with arrow keys drags.";
    const summary = [`${chart.title}.`, axes, shows, chart.summary, chart.pointer, keys];
    this.stage.setAttribute("aria-label", summary.filter(Boolean).join(" "));
    this.stage.setAttribute("role", chart.pointer ? "application" : "img");
    if (chart.pointer) this.stage.tabIndex = 0;
    else this.stage.removeAttribute("tabindex");
  }

  /** Keeps what is shown now as a ghost; without a label, lets the ghost go. */
  pin(label) {
    this.ghost = label === null ? [] : ghostOf(this.chart, this.step, label);
    this.set(this.whole, this.theme, this.filter);
  }

  measure() {
    this.legend.fit();
    const size = [this.stage.clientWidth, this.stage.clientHeight];
    if (String(size) !== String(this.size)) Object.assign(this, { size, stale: true });
  }

  /** `steps` are those of all sliders, and `rivals` other charts' rasters, each with its step. */
  draw(step, steps, rivals) {
    Object.assign(this, { step, steps });
    if (this.stale) this.layOut();
    const { raster } = this.chart;
    const picture = raster && [frameAt(raster, step), ...rivals.map(([, at]) => at)].join();
    if (raster && picture !== this.painted) {
      paint(this.image, raster, step, this.colours);
      if (rivals.length) stripe(this.image, [[raster, step], ...rivals], this.theme);
    }
    this.painted = picture;
    this.ink(this.over, [...this.live, ...this.extra]);
  }

  /** Marks from the pointer. */
  overlay(marks) {
    const { hidden, off } = this.filter;
    this.extra = marks.filter((mark) => !isAmong(mark, [...hidden, ...off]));
  }

  stepOf(mark) {
    return this.steps[mark.follows] ?? this.step;
  }

  ink(canvas, marks) {
    const context = canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.frame.width, this.frame.height);
    const pen = canvasPen(context);
    for (const mark of marks) drawMark(pen, mark, this.stepOf(mark), this.frame, this.theme);
  }

  /** Fits our own layers to the axes' ranges. */
  placeLayers() {
    const frame = (this.frame = frameOf(this.chart, this.zoomed, ...this.size, this.theme));
    const area = {
      left: frame.margin.l,
      top: frame.margin.t,
      width: frame.width,
      height: frame.height,
    };
    for (const layer of [this.under, this.back, this.over]) position(layer, area);
    for (const canvas of [this.back, this.over]) {
      for (const side of ["width", "height"]) {
        const pixels = Math.round(frame[side] * devicePixelRatio);
        if (canvas[side] !== pixels) canvas[side] = pixels;
      }
    }
    if (this.chart.raster) position(this.image, place(this.chart.raster, frame));
    this.ink(this.back, this.still);
  }

  layOut() {
    this.stale = false;
    this.placeLayers();
    this.stage.classList.toggle("pointing", this.takesPointer);
    this.zoomButton.hidden = !this.chart.pointer && !isTouchOnly();
    this.zoomButton.setAttribute("aria-pressed", this.zooming);
    this.resetButton.hidden = !this.zoomed.x && !this.zoomed.y;
    this.tools.classList.toggle("in-use", this.zooming || !this.resetButton.hidden);
    const dragmode = this.zooming || this.zoomButton.hidden ? "zoom" : false;
    const layout = JSON.stringify(layoutOf(this.chart, this.frame, this.theme, dragmode));
    if (layout === this.layout) return;
    this.layout = layout;
    const first = !this.plot.on;
    window.Plotly.react(this.plot, [], JSON.parse(layout), CONFIG);
    if (first) {
      this.plot.on("plotly_relayout", (change) => this.follow(change));
      this.plot.on("plotly_relayouting", (change) => this.followPan(change));
    }
  }

  /** For a host that has put another `Plotly` in place. */
  renewAxes() {
    this.plot.replaceChildren();
    delete this.plot.on;
    Object.assign(this, { layout: null, stale: true });
    this.redraw();
  }

  rangesIn(change) {
    const zoomed = { ...this.zoomed };
    for (const name of ["x", "y"]) {
      const key = `${name}axis.range`;
      const range = this.frame.ranges[name].map((old, end) => {
        const value = change[key]?.[end] ?? change[`${key}[${end}]`];
        return value === undefined ? old : fromPlotly(this.chart[name], value);
      });
      if (String(range) !== String(this.frame.ranges[name])) zoomed[name] = [...range];
      if (change[`${name}axis.autorange`]) delete zoomed[name];
    }
    return zoomed;
  }

  follow(change) {
    this.zoomTo(this.rangesIn(change));
  }

  /** While Plotly drags the axes, only our own layers need to move. */
  followPan(change) {
    if (!this.panning) return;
    this.zoomed = this.rangesIn(change);
    this.placeLayers();
    this.redraw();
  }

  zoomTo(zoomed) {
    Object.assign(this, { zoomed, zooming: false, stale: true, layout: null });
    this.redraw();
  }

  zoomIn() {
    const half = ([a, b]) => [(3 * a + b) / 4, (a + 3 * b) / 4];
    this.zoomTo({ x: half(this.frame.ranges.x), y: half(this.frame.ranges.y) });
  }

  setZooming(zooming) {
    Object.assign(this, { zooming, stale: true });
    this.redraw();
  }

  remove() {
    this.observer.disconnect();
    window.Plotly.purge(this.plot);
    this.element.remove();
  }
}

export const tool = (text, label, onclick) =>
  el("button", { type: "button", title: label, "aria-label": `${text}: ${label}`, onclick }, text);

function position(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
}
