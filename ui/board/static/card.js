// A panel of text and tables. A step rewrites only the cells that change.
import { el, setText } from "./dom.js";
import { swatch } from "./marks.js";
import { shorten } from "./names.js";
import { rgb } from "./theme.js";
import { at, entry, placeIn } from "./unpack.js";

const SHORT_NAME = 28; // characters; headings no longer than this may take a second line

export class CardView {
  steps = {};

  constructor({ report }) {
    this.report = report;
    this.title = el("h2");
    this.body = el("div", { class: "card", tabindex: 0, role: "group" });
    this.element = el("section", { class: "panel" }, el("header", {}, this.title), this.body);
  }

  set(card, theme) {
    if (card === this.card && theme === this.theme) return;
    Object.assign(this, { card, theme, fresh: true });
    setText(this.title, card.title);
    this.body.setAttribute("aria-label", card.title);
    this.note = el("p");
    const buttons = () => [...this.body.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    const press = (row) =>
      this.report({
        id: Date.now() + Math.random(),
        path: [[this.step, row]],
        pixel: [1, 1],
        done: true,
      });
    this.tables = card.tables.map((table) => build(table, theme, press));
    this.body.replaceChildren(
      ...(card.notes.length ? [this.note] : []),
      ...this.tables.map((t) => t.element),
    );
    buttons()[focused]?.focus();
  }

  /** Type shrinks, within limits, until a short table fits whole. A long list scrolls. */
  measure() {
    const { body, card } = this;
    const shapes = card.tables.map(({ head, rows, reveal }) => [head, reveal || rows]);
    const situation = JSON.stringify([
      body.clientWidth,
      body.offsetHeight,
      this.theme.id,
      shapes,
      card.notes[0],
    ]);
    const changed = situation !== this.situation;
    const groups = changed || this.fresh ? this.tables.flatMap((table) => table.headings) : [];
    Object.assign(this, { situation, fresh: false });
    for (const labels of groups) restoreHeadings(labels);
    if (changed) this.fitType();
    for (const labels of groups) fitHeadings(labels);
  }

  fitType() {
    const { body, card } = this;
    const short = card.tables.every(({ rows, reveal }) => rows.length <= 8 && !reveal);
    const cramped = () =>
      (short && body.scrollHeight > body.clientHeight + 1) ||
      [...body.querySelectorAll("table:not(.wide) thead th, .headed:not(.wide) th")].some(
        (cell) => cell.scrollWidth > cell.clientWidth,
      );
    this.draw(Math.min(1, card.notes.length), this.steps);
    for (const size of [0.95, 0.88, 0.81, 0.74]) {
      body.style.fontSize = `${this.theme.typeSize(size)}px`;
      if (!cramped()) break;
    }
  }

  draw(step, steps) {
    Object.assign(this, { step, steps });
    setText(this.note, entry(this.card.notes, step) ?? "");
    for (const table of this.tables) table.draw(step, steps);
  }

  remove() {
    this.element.remove();
  }
}

function restoreHeadings(labels) {
  const wraps = labels.every((label) => label.parentElement.title.length <= SHORT_NAME);
  for (const label of labels) {
    setText(label, label.parentElement.title);
    label.closest("th").classList.toggle("wraps", wraps);
  }
}

/** Headings that are still too long lose the letters that they share, and not their ends. */
function fitHeadings(labels) {
  const clipped = labels.find(({ parentElement: cell }) => cell.scrollWidth > cell.clientWidth);
  if (!clipped) return;
  for (const label of labels) label.closest("th").classList.remove("wraps");
  const [cell, { fontWeight, fontSize, fontFamily }] = [
    clipped.parentElement,
    getComputedStyle(clipped),
  ];
  const marker = cell.querySelector("svg")?.getBoundingClientRect().width ?? 0;
  const pixels = cell.clientWidth - marker - 2 * parseFloat(getComputedStyle(cell).paddingLeft) - 1;
  const names = labels.map((label) => label.parentElement.title);
  shorten(names, pixels, `${fontWeight} ${fontSize} ${fontFamily}`).forEach((name, i) =>
    setText(labels[i], name),
  );
}

/** The whole row takes a click, and its heading becomes a button for the keyboard. */
function pressable(row, name, onclick) {
  const heading = row.firstChild;
  const button = el(
    "button",
    { type: "button", "aria-label": name, title: heading.title },
    ...heading.childNodes,
  );
  heading.append(button);
  Object.assign(row, { onclick, className: "pressable" });
  return button;
}

function build(table, theme, press) {
  const heading = (text, code, scope) => {
    const marker = {
      kind: "points",
      colour: `class${code}`,
      symbol: theme.symbols[code],
      opacity: 1,
    };
    const before = code === undefined ? [] : [swatch(marker, theme)];
    return el("th", { scope, title: text }, ...before, el("span", {}, text));
  };
  const cells = table.rows.map(() => table.head.map(() => el("td")));
  const rows = table.rows.map((name, r) =>
    el("tr", {}, heading(name, table.row_classes[r], "row"), ...cells[r]),
  );
  const buttons = table.buttons.map((name, r) => name && pressable(rows[r], name, () => press(r)));
  const corner = el(table.corner ? "th" : "td", { class: "corner" }, table.corner);
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      corner,
      ...table.head.map((name, c) => heading(name, table.head_classes[c], "col")),
    ),
  );
  if (table.over)
    head.prepend(
      el("tr", {}, el("td"), el("th", { colspan: table.head.length, class: "corner" }, table.over)),
    );
  const kind = [
    table.head_classes.length && "by-class",
    table.tint && "tinted",
    table.even && "even",
    table.over && "headed",
    table.head.length > 4 && "wide",
  ]
    .filter(Boolean)
    .join(" ");
  const [good, bad] = [rgb(theme.colours.good), rgb(theme.colours.bad)];
  const element = el("table", { class: kind }, head, el("tbody", {}, ...rows));
  return {
    element,
    headings: ["row", "col"].map((scope) => [...element.querySelectorAll(`[scope=${scope}] span`)]),
    draw(step, steps) {
      buttons.forEach(
        (button, r) =>
          button && button.setAttribute("aria-pressed", r === entry(table.pressed, step)),
      );
      const [texts, tint] = [entry(table.cells, step), table.tint && at(table.tint, step, 2)];
      rows.forEach((row, r) => {
        const hidden = table.reveal && r > step;
        if (row.hidden !== hidden) row.hidden = hidden;
        if (hidden) return;
        cells[r].forEach((cell, c) => {
          const content = texts[r][c];
          const place = content.keys && placeIn(content, steps);
          setText(cell, content.keys ? content.entries[place] : content);
          const level = content.tints?.[place] ?? tint?.[r * table.head.length + c];
          if (level === cell.level) return;
          cell.level = level;
          cell.style.background = `rgba(${level > 0 ? good : bad}, ${0.42 * Math.abs(level)})`;
        });
      });
    },
  };
}
