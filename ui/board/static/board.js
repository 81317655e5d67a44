// The board: sliders, a grid of panels and a sentence, all redrawn in one animation frame.
// It needs board.css and one copy of plotly.js on the page. Any number of boards can share them.
import { CardView } from "./card.js";
import { ChartView } from "./chart.js";
import { el, setText, uniqueId } from "./dom.js";
import { canPin } from "./ghost.js";
import { Legend } from "./legend.js";
import { SliderView } from "./slider.js";
import { readTheme } from "./theme.js";
import { entry, lookUp, unpack } from "./unpack.js";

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

const longestOf = (texts) => texts.reduce((a, b) => (b.length > a.length ? b : a));

/** A lead and its reasons, each followed by the `text` of its endings. */
const ended = (parts, endings, text) =>
  parts.map((part, i) => [part, ...endings[i].map(text)].filter(Boolean).join(" "));

/** Moving an element would take the focus from it, so one that is in place stays. */
const put = (child, parent) => child.parentElement === parent || parent.append(child);

/** Draws `model`, the bytes of `packing.pack_sheet`, in the element `el`. */
export function render({ model, el: parent, host }) {
  const content = unpack(model);
  const board = new Board(parent, host);
  board.show(content, { sheet: uniqueId(), steps: content.steps, overlay: content.overlay });
  return board;
}

export class Board {
  views = new Map();
  legend = new Legend(); // for the charts that share one
  own = new Map(); // the charts' own sliders, by panel
  sentenceId = uniqueId();

  constructor(parent, host = {}) {
    this.host = { ...NO_HOST, ...host };
    this.slider = new SliderView(() => this.redraw(), this.host.onValue);
    this.pinButton = el("button", { type: "button", onclick: () => this.togglePin() }, "Pin");
    this.pinButton.title = "Keep these curves and boundaries, to compare with the next setting";
    this.extras = el("span", { class: "extras" }, this.pinButton, ...this.host.controls);
    this.top = el("div", { class: "sliders" });
    this.grid = el("div", { class: "grid" });
    [this.lead, this.reasons, this.longest] = [
      el("strong"),
      el("span"),
      el("p", { class: "longest" }),
    ];
    this.sentence = el(
      "div",
      { class: "sentence" },
      el("p", { role: "status", id: this.sentenceId }, this.lead, " ", this.reasons),
      this.longest,
    );
    this.element = el(
      "div",
      { class: "board", hidden: "" },
      this.top,
      this.legend.element,
      this.grid,
      this.sentence,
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

  get sliders() {
    return [this.slider, ...this.own.values()].filter((view) => view.slider);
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

  /** Takes a sheet with its style, and a cue: the `sheet`'s id, the `steps` and any `overlay`. */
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
    const steps = Object.fromEntries(this.sliders.map((view) => [view.slider.key, view.step]));
    const stepOf = (name) => (this.own.get(name) ?? this.slider).step;
    const { sentences, endings, panels } = this.content.sheet;
    const [lead, reasons] = ended(entry(sentences, step), endings, (each) => lookUp(each, steps));
    this.legend.fit();
    for (const view of this.views.values()) view.measure();
    for (const [name, view] of this.views) {
      const rivals = panels[name].rivals?.map((other) => [panels[other].raster, stepOf(other)]);
      view.draw(stepOf(name), steps, rivals);
    }
    for (const slider of this.sliders) slider.draw();
    const pinnable = !this.own.size && this.charts.some((view) => canPin(view.chart));
    this.pinButton.hidden = !this.pinned && !pinnable;
    setText(this.pinButton, this.pinned ? "Unpin" : "Pin");
    setText(this.lead, lead);
    setText(this.reasons, keepEquations(reasons));
    this.element.dataset.sheet = this.cue.sheet;
  }

  adopt({ content, cue }) {
    const { sheet } = content;
    const isNew = content !== this.content;
    const known = new Set(this.sliders.map((view) => view.slider.key));
    Object.assign(this, { content, cue, next: null, unmeasured: true });
    if (isNew) this.arrange(sheet);
    for (const view of this.sliders) {
      const { key, ready } = view.slider;
      if (!known.has(key) || ready || (this.host.isSettled() && !view.inUse))
        view.step = cue.steps[key] ?? 0;
    }
    this.dress(isNew);
  }

  arrange(sheet) {
    this.element.hidden = false;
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
    this.placeSliders(sheet);
    // Room for the longest sentence, so that the charts keep their size while the slider moves.
    const lines = sheet.sentences.map((parts) =>
      keepEquations(ended(parts, sheet.endings, (each) => longestOf(each.entries)).join(" ")),
    );
    setText(this.longest, `${longestOf(lines)} and more`);
  }

  /** A chart's own slider goes under its title; any other, above the panels. */
  placeSliders(sheet) {
    this.slider.set(sheet.slider);
    for (const [name, view] of this.own) {
      if (sheet.sliders[name]) continue;
      view.set(null);
      view.element.remove();
      this.own.delete(name);
    }
    for (const [name, slider] of Object.entries(sheet.sliders)) {
      if (!this.own.has(name))
        this.own.set(name, new SliderView(() => this.redraw(), this.host.onValue));
      const view = this.own.get(name);
      view.set(slider);
      put(view.element, this.views.get(name)?.header ?? this.top);
    }
    if (this.own.size) this.slider.element.remove();
    else put(this.slider.element, this.top);
    put(this.extras, this.own.size ? this.sentence : this.slider.element);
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
    const sharing = this.charts.find((view) => view.chart.shares_legend);
    this.legend.element.hidden = !sharing;
    if (changed) this.legend.set(sharing?.named ?? [], null, this.theme);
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
    for (const slider of this.sliders) slider.pause();
    this.observer.disconnect();
    this.scheme.removeEventListener("change", this.refit);
    cancelAnimationFrame(this.frame);
    for (const view of this.views.values()) view.remove();
    this.element.remove();
  }
}
