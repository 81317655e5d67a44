// A sheet's panels, each with its view, and their places in a CSS grid.
import { CardView } from "./card.js";
import { ChartView, tool } from "./chart.js";
import { el } from "./dom.js";

const kindOf = (panel) => (panel.type === "Chart" ? ChartView : CardView);

const tracks = (sizes, n) =>
  Array.from({ length: n }, (_, i) => `minmax(0, ${sizes[i] ?? 1}fr)`).join(" ");

export class Grid {
  element = el("div", { class: "grid" });
  views = new Map();

  /** `optionsFor(name)` gives a new view its arguments, and `toggleSize(name)` enlarges a panel. */
  constructor(optionsFor, toggleSize) {
    Object.assign(this, { optionsFor, toggleSize });
  }

  get charts() {
    return [...this.views.values()].filter((view) => view instanceof ChartView);
  }

  /** A view stays for as long as there is a panel of its name and kind. */
  arrange(panels) {
    for (const [name, view] of this.views) {
      if (panels[name] && view instanceof kindOf(panels[name])) continue;
      view.remove();
      this.views.delete(name);
    }
    for (const [name, panel] of Object.entries(panels)) {
      if (!this.views.has(name)) this.add(name, new (kindOf(panel))(this.optionsFor(name)));
    }
  }

  add(name, view) {
    view.element.dataset.panel = view.element.style.gridArea = name;
    const toggle = () => this.toggleSize(name);
    view.enlargeButton = tool("Enlarge", "Fill the screen with this panel", toggle);
    const tools = view.tools ?? view.title.parentElement.appendChild(el("div", { class: "tools" }));
    tools.append(view.enlargeButton);
    this.views.set(name, view);
    this.element.append(view.element);
  }

  /** The `enlarged` panel alone, the `wanted` ones side by side, or else the sheet's own layout. */
  layOut(sheet, wanted, enlarged) {
    const chosen = sheet.panels[enlarged]
      ? [enlarged]
      : wanted.filter((name) => sheet.panels[name]);
    const widths = chosen.map((name) => (sheet.panels[name].type === "Chart" ? 3 : 2));
    const { layout, columns, rows } = chosen.length
      ? { layout: [chosen.join(" ")], columns: widths, rows: [] }
      : sheet;
    Object.assign(this.element.style, {
      gridTemplateAreas: layout.map((row) => `"${row}"`).join(" "),
      gridTemplateColumns: tracks(columns, layout[0].split(" ").length),
      gridTemplateRows: tracks(rows, layout.length),
    });
    const order = chosen.length ? chosen : Object.keys(sheet.panels);
    for (const [name, view] of this.views) {
      view.element.hidden = !order.includes(name);
      view.element.style.order = order.indexOf(name);
      view.enlargeButton.ariaPressed = name === enlarged;
    }
  }
}
