// The board: a slider, a grid of panels and a sentence, all redrawn in one animation frame.
// It needs board.css and one copy of plotly.js on the page. Any number of boards can share them.
import { CardView } from "./card.js";
import { ChartView } from "./chart.js";
import { el, setText, uniqueId } from "./dom.js";
import { canPin } from "./ghost.js";
import { SliderView } from "./slider.js";
import { readTheme } from "./theme.js";
import { entry, unpack } from "./unpack.js";

const NARROW = 600; // pixels; in less, the panels go one below the other

/** What a host may hand in. A host without Python needs none of it. */
const NO_HOST = Object.freeze({
  onValue: (_key, _value) => {}, // the user has let go of the slider
  onGesture: (_gesture) => {}, // on a chart that has a `pointer`
  isSettled: () => true, // whether the host's step already reflects all that the user did
  room: () => null, // the height to fill, in pixels; null leaves it to the host's CSS
  controls: [], // more elements for the slider's row
  downloads: true, // whether charts offer their picture as a file
});

const keepEquations = (text) => text.replaceAll(" = ", "\u00a0=\u00a0"); // on one line

/** Draws `model`, the bytes of `packing.pack_sheet`, in the element `el`. */
export function render({ model, el: parent, host }) {
  const content = unpack(model);
  const board = new Board(parent, host);
  board.show(content, { sheet: uniqueId(), step: content.step, overlay: content.overlay });
  return board;
}

export class Board {
  views = new Map();
  sentenceId = uniqueId();

  constructor(parent, host = {}) {
    this.host = { ...NO_HOST, ...host };
    this.slider = new SliderView(() => this.redraw(), this.host.onValue);
    this.pinButton = el("button", { type: "button", onclick: () => this.togglePin() }, "Pin");
    this.pinButton.title = "Keep these curves and boundaries, to compare with the next setting";
    this.slider.element.append(this.pinButton, ...this.host.controls);
    this.grid = el("div", { class: "grid" });
    [this.lead, this.reasons, this.longest] = [
      el("strong"),
      el("span"),
      el("p", { class: "longest" }),
    ];
    const sentence = el(
      "div",
      { class: "sentence" },
      el("p", { role: "status", id: this.sentenceId }, this.lead, " ", this.reasons),
      this.longest,
    );
    this.element = el(
      "div",
      { class: "board", hidden: "" },
      this.slider.element,
      this.grid,
      sentence,
    );
    parent.append(this.element);
    this.refit = () => {
      this.unmeasured = true;
      this.redraw();
    };
    this.observer = new ResizeObserver(this.refit);
    this.observer.observe(this.element);
    this.scheme = matchMedia("(prefers-color-scheme: dark)");
    this.scheme.addEventListener("change", this.refit);
  }

  get charts() {
    return [...this.views.values()].filter((view) => view instanceof ChartView);
  }

  get pinned() {
    return this.charts.some((view) => view.ghost.length);
  }

  togglePin() {
    const { slider, labels, step } = this.slider;
    const label = this.pinned ? null : ` at ${slider.name} = ${labels[step]}`;
    for (const view of this.charts) view.pin(label);
    this.redraw();
  }

  /** Takes a sheet with its style, and a cue: the `sheet`'s id, the `step` and any `overlay`. */
  show(content, cue) {
    this.next = { content, cue };
    // A new sheet takes more than a frame to draw, so it does not first wait for one.
    if (content === this.content) this.redraw();
    else this.draw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  draw() {
    if (this.next) this.adopt(this.next);
    if (!this.content) return;
    if (this.unmeasured) this.fit();
    const { step } = this.slider;
    const [lead, reasons] = entry(this.content.sheet.sentences, step);
    for (const view of this.views.values()) view.measure();
    for (const view of this.views.values()) view.draw(step);
    this.slider.draw();
    this.pinButton.hidden = !this.pinned && !this.charts.some((view) => canPin(view.chart));
    setText(this.pinButton, this.pinned ? "Unpin" : "Pin");
    setText(this.lead, lead);
    setText(this.reasons, keepEquations(reasons));
    this.element.dataset.sheet = this.cue.sheet;
  }

  adopt({ content, cue }) {
    const { sheet } = content;
    const isNew = content !== this.content;
    const newSlider = sheet.slider?.key !== this.slider.slider?.key || sheet.slider?.ready;
    Object.assign(this, { content, cue, next: null, unmeasured: true });
    if (isNew) this.arrange(sheet);
    if (newSlider || (this.host.isSettled() && !this.slider.inUse)) this.slider.step = cue.step;
    this.dress(isNew);
  }

  arrange(sheet) {
    this.element.hidden = false;
    this.slider.set(sheet.slider);
    const tracks = (sizes, n) =>
      Array.from({ length: n }, (_, i) => `minmax(0, ${sizes[i] ?? 1}fr)`).join(" ");
    this.grid.style.gridTemplateAreas = sheet.layout.map((row) => `"${row}"`).join(" ");
    this.grid.style.gridTemplateColumns = tracks(sheet.columns, sheet.layout[0].split(" ").length);
    this.grid.style.gridTemplateRows = tracks(sheet.rows, sheet.layout.length);
    const kindOf = (panel) => (panel.type === "Chart" ? ChartView : CardView);
    for (const [name, view] of this.views) {
      if (sheet.panels[name] && view instanceof kindOf(sheet.panels[name])) continue;
      view.remove();
      this.views.delete(name);
    }
    Object.entries(sheet.panels).forEach(([name, panel], order) => {
      if (!this.views.has(name)) {
        const view = new (kindOf(panel))({
          report: (gesture) => this.host.onGesture({ ...gesture, panel: name }),
          redraw: () => this.redraw(),
          describedBy: this.sentenceId,
          downloads: this.host.downloads,
        });
        view.element.dataset.panel = view.element.style.gridArea = name;
        this.views.set(name, view);
        this.grid.append(view.element);
      }
      this.views.get(name).element.style.order = order;
    });
    // Room for the longest sentence, so that the charts keep their size while the slider moves.
    const lines = sheet.sentences.map((parts) => keepEquations(parts.join(" ")));
    setText(this.longest, `${lines.reduce((a, b) => (b.length > a.length ? b : a))} and more`);
  }

  /** Hands each view its panel, the overlay and the theme. */
  dress(isNew) {
    const theme = readTheme(this.element, this.content.style);
    const changed = isNew || theme.id !== this.theme?.id;
    if (changed) this.theme = theme;
    const { overlay } = this.cue;
    for (const [name, view] of this.views) {
      const panel = this.content.sheet.panels[name];
      if (view instanceof CardView) view.set(overlay?.cards[name] ?? panel, this.theme);
      else if (changed) view.set(panel, this.theme);
      view.extra = overlay?.marks[name] ?? [];
    }
  }

  /** Adapts to the room and the theme. A host calls `refit` when it has changed either. */
  fit() {
    this.unmeasured = false;
    const room = this.host.room();
    this.element.classList.toggle("narrow", this.element.clientWidth < NARROW);
    if (room !== null) this.element.style.setProperty("--board-room", `${room}px`);
    this.dress(false);
  }

  remove() {
    this.slider.pause();
    this.observer.disconnect();
    this.scheme.removeEventListener("change", this.refit);
    cancelAnimationFrame(this.frame);
    for (const view of this.views.values()) view.remove();
    this.element.remove();
  }
}
