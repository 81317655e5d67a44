// A chart's legend. Names of classes give up letters before the chart gives up its room.
import { el, setText } from "./dom.js";
import { swatch } from "./marks.js";
import { shorten } from "./names.js";

const SIZE = 0.9; // em, as in board.css
const WIDTHS = [22, 16, 12, 9, 7, 5.5, 4.5, 3.5]; // em for a name, tried in turn
const MOST_LINES = 4;

export class Legend {
  element = el("div", { class: "legend" });

  set(marks, scale, theme) {
    const labels = marks.map((mark) => el("span", { title: mark.name }, mark.name));
    this.element.replaceChildren(
      ...marks.map((mark, i) => el("span", {}, swatch(mark, theme), labels[i])),
      ...(scale ? [scaleKey(scale, theme)] : []),
    );
    const isClass = (_, i) => marks[i].kind === "points" && marks[i].colour.startsWith("class");
    Object.assign(this, { theme, classes: labels.filter(isClass), width: null });
  }

  fit() {
    const { element, classes, theme } = this;
    if (element.clientWidth === this.width || !classes.length) return;
    this.width = element.clientWidth;
    const [size, names] = [SIZE * theme.em, classes.map((label) => label.title)];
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
