// The board: a slider, a grid of panels and a sentence, all redrawn in one animation frame.
import { CardView } from "./card.js";
import { ChartView } from "./chart.js";
import { el, setText } from "./dom.js";
import { Reports } from "./reports.js";
import { Sharing } from "./sharing.js";
import { SliderView } from "./slider.js";
import { readTheme } from "./theme.js";
import { entry } from "./unpack.js";

const keepEquations = (text) => text.replaceAll(" = ", "\u00a0=\u00a0"); // on one line

export class Board {
  views = new Map();
  reports = new Reports();

  constructor(parent) {
    this.slider = new SliderView(
      () => this.redraw(),
      (key, value) => this.reports.value(key, value),
    );
    this.pinButton = el("button", { type: "button", onclick: () => this.togglePin() }, "Pin");
    this.pinButton.title = "Keep these curves and boundaries, to compare with the next setting";
    this.sharing = new Sharing(() => {
      this.slider.report();
      this.reports.share();
    });
    this.slider.element.append(this.pinButton, this.sharing.button, this.sharing.panel);
    this.grid = el("div", { class: "grid" });
    [this.lead, this.reasons, this.longest] = [
      el("strong"),
      el("span"),
      el("p", { class: "longest" }),
    ];
    const sentence = el(
      "div",
      { class: "sentence" },
      el("p", { role: "status", id: "board-sentence" }, this.lead, " ", this.reasons),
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
    this.scroller = parent.closest("[data-testid=stMain]");
    this.observer = new ResizeObserver(this.refit);
    const page = parent.closest("[data-testid=stMainBlockContainer]");
    for (const watched of [this.scroller, page]) this.observer.observe(watched);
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

  /** Takes a sheet with its cue. */
  show(content, cue) {
    this.next = { content, cue };
    this.reports.acknowledge(cue.receipt);
    if (cue.share) this.sharing.receive(cue.share);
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
    setText(this.pinButton, this.pinned ? "Unpin" : "Pin");
    setText(this.lead, lead);
    setText(this.reasons, keepEquations(reasons));
    this.element.dataset.sheet = this.cue.sheet;
  }

  adopt({ content, cue }) {
    const { sheet } = content;
    const isNew = content !== this.content;
    const newSlider = sheet.slider?.key !== this.slider.slider?.key;
    if (this.cue && cue.lift !== this.cue.lift) this.scroller.scrollTo({ top: 0 });
    Object.assign(this, { content, cue, next: null, unmeasured: true });
    if (isNew) this.arrange(sheet);
    if (newSlider || (this.reports.settled && !this.slider.inUse)) this.slider.step = cue.step;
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
        const report = (gesture) => this.reports.gesture({ ...gesture, panel: name });
        const view = new (kindOf(panel))(report, () => this.redraw());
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

  /** The board takes what is left of the window, so that a lesson needs no scrolling. */
  fit() {
    this.unmeasured = false;
    const top = this.element.getBoundingClientRect().top + this.scroller.scrollTop;
    this.element.style.setProperty("--room", `${Math.floor(innerHeight - top - 6)}px`);
    this.dress(false);
  }

  remove() {
    this.slider.pause();
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
    for (const view of this.views.values()) view.remove();
    this.element.remove();
  }
}
