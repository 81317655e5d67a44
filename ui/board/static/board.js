// The board: sliders, a grid of panels and a sentence, all redrawn in one animation frame.
// It needs board.css and one copy of plotly.js on the page. Any number of boards can share them.
import { CardView } from "./card.js";
import { el, keepEquations, setText, uniqueId } from "./dom.js";
import { canPin } from "./ghost.js";
import { Grid } from "./grid.js";
import { Legend } from "./legend.js";
import { SceneView } from "./scene.js";
import { SliderView } from "./slider.js";
import { readTheme } from "./theme.js";
import { entry, lookUp, unpack } from "./unpack.js";

const NARROW = 600; // pixels; in less, the panels go one below the other

/** What a host may hand in. A host without Python needs none of it. */
const NO_HOST = Object.freeze({
  onValue: (_key, _value) => {}, // the user has let go of the slider
  onGesture: (_gesture) => {}, // on a chart that has a `pointer`
  onStage: (_scene, _number) => {}, // one beyond either end asks for the neighbouring scene
  isSettled: () => true, // whether the host's step already reflects all that the user did
  room: () => null, // the height to fill, in pixels; null leaves it to the host's CSS
  controls: [], // more elements for the slider's row
  downloads: true, // whether charts offer their picture as a file
});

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
  board.show(content, { sheet: uniqueId(), steps: content.steps });
  return board;
}

export class Board {
  legend = new Legend(() => this.redress()); // for the charts that share one
  scene = new SceneView((by) => this.walk(by));
  enlarged = null; // the panel that fills the screen
  own = new Map(); // the charts' own sliders, by panel
  sentenceId = uniqueId();

  constructor(parent, host = {}) {
    this.host = { ...NO_HOST, ...host };
    this.slider = new SliderView(() => this.redraw(), this.host.onValue);
    this.pinButton = el("button", { type: "button", onclick: () => this.togglePin() }, "Pin");
    this.pinButton.title = "Keep these curves and boundaries, to compare with the next setting";
    this.extras = el("span", { class: "extras" }, this.pinButton, ...this.host.controls);
    this.top = el("div", { class: "sliders" });
    this.grid = new Grid(
      (name) => ({
        report: (gesture) => this.host.onGesture({ ...gesture, panel: name }),
        redraw: () => this.redraw(),
        redress: () => this.redress(),
        describedBy: this.sentenceId,
        downloads: this.host.downloads,
      }),
      (name) => this.enlarge(this.enlarged ? null : name),
    );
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
      this.scene.element,
      this.top,
      this.legend.element,
      this.grid.element,
      this.sentence,
    );
    this.element.ontoggle = ({ newState }) => newState === "closed" && this.enlarge(null);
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
    return this.grid.charts;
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

  /** To the next or the previous stage of the scene. */
  walk(by) {
    const { scene } = this;
    if (!scene.canGo(by)) return;
    const number = scene.number + by;
    this.host.onStage(scene.scene.id, number);
    if (!(number in scene.scene.stages)) return;
    scene.number = number;
    for (const view of this.sliders) {
      if (!view.slider.ready) view.glide(scene.stage.steps[view.slider.key]);
    }
    this.enlarge(null);
  }

  /** A popover lies over the whole page, whatever the host's layout, and Escape closes it. */
  enlarge(name) {
    this.enlarged = name;
    this.element.popover = name ? "auto" : null;
    if (name) this.element.showPopover();
    this.redress();
  }

  /** Each scene starts clean, without the Play, Pin, zoom or legend switches of the one before. */
  startAfresh() {
    for (const slider of this.sliders) slider.forget();
    for (const view of this.charts) Object.assign(view, { ghost: [], zoomed: {}, zooming: false });
    for (const { legend } of [this, ...this.charts]) legend.off.clear();
    this.enlarge(null);
  }

  redress() {
    this.undressed = true;
    this.redraw();
  }

  /** Takes a sheet with its style, and a cue: the `sheet`'s id, the `steps`, and any `overlay` or
   * `scene`. */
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
    if (this.unmeasured || this.undressed) this.fit();
    const { step } = this.slider;
    const steps = Object.fromEntries(this.sliders.map((view) => [view.slider.key, view.step]));
    const stepOf = (name) => (this.own.get(name) ?? this.slider).step;
    const { sentences, endings, panels } = this.content.sheet;
    const [lead, reasons] = ended(entry(sentences, step), endings, (each) => lookUp(each, steps));
    this.legend.fit();
    const shown = [...this.grid.views].filter(([, view]) => !view.element.hidden);
    for (const [, view] of shown) view.measure();
    for (const [name, view] of shown) {
      const rivals = panels[name].rivals?.map((other) => [panels[other].raster, stepOf(other)]);
      view.draw(stepOf(name), steps, rivals);
    }
    for (const slider of this.sliders) slider.draw();
    this.scene.draw();
    const pinnable =
      !this.own.size && this.charts.some((view) => !view.element.hidden && canPin(view.chart));
    this.pinButton.hidden = !this.pinned && !pinnable;
    setText(this.pinButton, this.pinned ? "Unpin" : "Pin");
    setText(this.lead, lead);
    setText(this.reasons, keepEquations(reasons));
    Object.assign(this.element.dataset, { sheet: this.cue.sheet, scene: this.cue.scene?.id ?? "" });
  }

  adopt({ content, cue }) {
    const { sheet } = content;
    const isNew = content !== this.content;
    const scene = cue.scene ?? null;
    const isNewScene = Boolean(scene) && scene.id !== this.scene.scene?.id;
    const known = new Set(isNewScene ? [] : this.sliders.map((view) => view.slider.key));
    Object.assign(this, { content, cue, next: null, unmeasured: true });
    if (isNewScene) this.startAfresh();
    if (isNew) this.arrange(sheet);
    const before = this.scene.stage;
    this.scene.set(scene);
    if (isNewScene || this.host.isSettled()) this.scene.number = scene?.stage ?? 0;
    this.undressed ||= isNew || JSON.stringify(before) !== JSON.stringify(this.scene.stage);
    for (const view of this.sliders) {
      const { key, ready } = view.slider;
      if (!known.has(key) || ready || (this.host.isSettled() && !view.inUse))
        view.step = cue.steps[key] ?? 0;
    }
  }

  arrange(sheet) {
    this.element.hidden = false;
    this.grid.arrange(sheet.panels);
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
      put(view.element, this.grid.views.get(name)?.header ?? this.top);
    }
    if (this.own.size) this.slider.element.remove();
    else put(this.slider.element, this.top);
    put(this.extras, this.own.size ? this.sentence : this.slider.element);
  }

  /** Hands each view its panel, the overlay and the theme. */
  dress() {
    const theme = readTheme(this.element, this.content.style);
    const changed = this.undressed || theme.id !== this.theme?.id;
    this.undressed = false;
    if (changed) {
      this.theme = theme;
      const [{ sheet }, { panels, verdict }] = [this.content, this.scene.stage];
      this.grid.layOut(sheet, panels, this.enlarged);
      this.sentence.classList.toggle("withheld", !verdict || !sheet.sentences[0].some(Boolean));
    }
    const { overlay } = this.cue;
    const [{ hidden }, { neverShown }] = [this.scene.stage, this.scene];
    for (const [name, view] of this.grid.views) {
      const panel = this.content.sheet.panels[name];
      if (view instanceof CardView) {
        view.set(overlay?.cards[name] ?? panel, this.theme);
        continue;
      }
      const { off } = panel.shares_legend ? this.legend : view.legend;
      if (changed) view.set(panel, this.theme, { hidden, neverShown, off });
      view.overlay(overlay?.marks[name] ?? []);
    }
    const sharing = this.charts.find((view) => view.chart.shares_legend && !view.element.hidden);
    const { listed, toCome } = sharing?.entries ?? { listed: [] };
    this.legend.element.hidden = !sharing;
    if (changed) this.legend.set(listed, null, this.theme, toCome);
  }

  /** Adapts to the room and the theme. A host calls `refit` when it has changed either. */
  fit() {
    this.unmeasured = false;
    const room = this.host.room();
    this.element.classList.toggle("narrow", this.element.clientWidth < NARROW);
    if (room !== null) this.element.style.setProperty("--board-room", `${room}px`);
    this.dress();
  }

  remove() {
    for (const slider of this.sliders) slider.pause();
    this.observer.disconnect();
    this.scheme.removeEventListener("change", this.refit);
    cancelAnimationFrame(this.frame);
    for (const view of this.grid.views.values()) view.remove();
    this.element.remove();
  }
}
