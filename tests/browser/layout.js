// What is wrong with the layout of the page as it stands, as a list of sentences.
(least) => {
  const faults = new Set();
  const main = document.querySelector("[data-testid=stMain]");
  const board = document.querySelector(".board");
  const box = (element) => element.getBoundingClientRect();
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter(isShown);
  const name = (element) =>
    `${element.closest("[data-panel]")?.dataset.panel ?? "page"}: “${element.textContent.slice(0, 40)}”`;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const meet = (a, b, slack) => {
    const { left, right, top, bottom } = shared(a, b);
    return right - left > slack && bottom - top > slack;
  };

  /** The part of a line of text that its ancestors let through. One that scrolls cuts nothing off. */
  function seen(line, element) {
    for (let parent = element; parent && parent !== main; parent = parent.parentElement) {
      const { overflowX, contain } = getComputedStyle(parent);
      if (overflowX === "visible" && contain !== "strict") continue;
      const part = shared(line, box(parent));
      const lost = Math.max(...Object.keys(part).map((side) => Math.abs(part[side] - line[side])));
      if (overflowX !== "auto" && lost > 2) faults.add(`cut off, ${name(element)}`);
      line = part;
    }
    return line;
  }

  // Every line of text and every button, from the top of the page to the end of the board.
  const pieces = [];
  const parts = all(
    ".st-key-menus, .st-key-presenting, h1, p.scene, p.note, [role=tablist], .board, .st-key-form",
  );
  const texts = new Set(parts.flatMap((part) => [part, ...all("*", part)]));
  for (const element of texts) {
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (!size || element.closest(".katex, [data-testid=stIconMaterial]")) continue;
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
      if (size < least - 0.01 && !element.closest("tspan, sub, sup"))
        faults.add(`type of ${size} px, ${name(element)}`);
      if (node.data.includes("…") && element.closest("th, .legend, .stage"))
        faults.add(`shortened, ${name(element)}`);
      const range = document.createRange();
      range.selectNodeContents(node);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const [x, y] = element.closest(".ytitle, .annotation") ? [0.2 * size, 0] : [0, 0.2 * size];
        const line = { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
        pieces.push({ element, area: seen(line, element) });
      }
    }
  }
  for (const element of all("[data-testid=stHeader] button, .board button, .board input"))
    pieces.push({ element, area: seen(box(element).toJSON(), element.parentElement) });

  // The verdict of a narrow board floats above the panels, as it should.
  const floats = ({ element }) => Boolean(element.closest(".narrow .sentence"));
  pieces.forEach((a, i) => {
    if (a.area.right > a.area.left && (a.area.left < -1 || a.area.right > innerWidth + 1))
      faults.add(`off the screen, ${name(a.element)}`);
    for (const b of pieces.slice(0, i)) {
      const related = a.element.contains(b.element) || b.element.contains(a.element);
      if (!related && floats(a) === floats(b) && meet(a.area, b.area, 1))
        faults.add(`overlap, ${name(a.element)} and ${name(b.element)}`);
    }
  });
  if (main.scrollWidth > main.clientWidth) faults.add("the page scrolls sideways");
  if (!board) return [...faults];

  for (const card of all(".card")) {
    const isShort = card.querySelectorAll("tbody tr").length <= 8;
    if (
      card.scrollWidth > card.clientWidth + 1 ||
      (isShort && card.scrollHeight > card.clientHeight + 2)
    )
      faults.add(`does not fit, ${name(card)}`);
  }
  for (const plot of all(".stage .nsewdrag")) {
    const { width, height } = box(plot);
    if (height > 2.6 * width || height < 50)
      faults.add(`a strip of ${width} × ${height}, ${name(plot.closest(".panel").firstChild)}`);
  }

  const topmost = (selector) => all(selector).toSorted((a, b) => box(a).top - box(b).top)[0];
  const together = [
    ".board [type=range]",
    ".panel:not(.broad) .stage",
    ".sentence:not(.withheld)",
    ".read-on",
  ]
    .map(topmost)
    .filter(Boolean);
  together.forEach((part, i) => {
    const isCovered = together.slice(i + 1).some((other) => meet(box(part), box(other), 2));
    if (box(part).top < 0 || box(part).bottom > innerHeight + 1 || isCovered)
      faults.add(
        `not wholly in view, ${part.className || "slider"} at ${Math.round(box(part).bottom)}`,
      );
  });
  return [...faults];
};
