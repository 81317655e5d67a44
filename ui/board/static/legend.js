// A chart's legend, whose entries switch their marks off and on.
// Names of classes give up letters before the chart gives up its room.
import { el, setText } from "./dom.js";
import { swatch } from "./marks.js";
import { shorten } from "./names.js";

const SIZE = 0.9; // em, as in board.css
const WIDTHS = [22, 16, 12, 9, 7, 5.5, 4.5, 3.5]; // em for a name, tried in turn
const MOST_LINES = 4;

export class Legend {
  element = el("div", { class: "legend" });

  off = new Set(); // the entries whose marks the user has hidden

  constructor(toggled) {
    this.toggled = toggled;
  }

  /** A scene has not yet shown the marks `toCome`. Their entries are invisible, but keep their room. */
  set(marks, scale, theme, toCome = []) {
    const labels = marks.map((mark) => el("span", { title: mark.name }, mark.name));
    const entries = marks.map((mark, i) => {
      const entry = el("span", {}, swatch(mark, theme), labels[i]);
      entry.classList.toggle("to-come", toCome.includes(mark));
      if (mark.layers) this.makeSwitch(entry, mark.name); // a ghost and the stripes have none
      return entry;
    });
    const focused = [...this.element.children].indexOf(document.activeElement);
    this.element.replaceChildren(...entries, ...(scale ? [scaleKey(scale, theme)] : []));
    entries[focused]?.focus();
    const isClass = (_, i) => marks[i].kind === "points" && marks[i].colour.startsWith("class");
    Object.assign(this, { theme, classes: labels.filter(isClass), width: null });
  }

  makeSwitch(entry, name) {
    Object.assign(entry, { role: "button", tabIndex: 0, ariaPressed: !this.off.has(name) });
    entry.onclick = () => {
      if (!this.off.delete(name)) this.off.add(name);
      this.toggled();
    };
    entry.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      entry.click();
    };
  }

  fit() {
    const { element, classes, theme } = this;
    if (element.clientWidth === this.width || !classes.length) return;
    this.width = element.clientWidth;
    const [size, names] = [theme.typeSize(SIZE), classes.map((label) => label.title)];
    for (const width of WIDTHS) {
      const pixels = Math.min(width * size, this.width - 2 * size);
      shorten(names, pixels, `${size}px ${theme.font}`).forEach((name, i) =>
        setText(classes[i], name),
      );
      if (element.offsetHeight < (MOST_LINES + 0.5) * element.firstChild.offsetHeight) break;
    }
  }
}

function scaleKey([name, low, high], theme) {
  const holder = el("template");
  const width = (80 * theme.zoom) / theme.scale.length;
  const stripes = theme.scale.map(
    (c, i) => `<rect x="${i * width}" width="${width + 1}" height="100%" fill="rgb(${c})"/>`,
  );
  holder.innerHTML = `<svg width="${80 * theme.zoom}" height="${10 * theme.zoom}" aria-hidden="true">${stripes.join("")}</svg>`;
  return el(
    "span",
    {},
    el("span", {}, `${name}: ${low}`),
    holder.content.firstChild,
    el("span", {}, high),
  );
}
