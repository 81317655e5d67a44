// Names the point under the mouse.
import { el, setText } from "./dom.js";
import { placeName } from "./scales.js";
import { at } from "./unpack.js";

const REACH = 9; // pixels

export function hover(view) {
  const tip = el("div", { class: "tip", hidden: "" });
  view.stage.append(tip);
  view.stage.addEventListener("pointerleave", () => (tip.hidden = true));
  view.stage.addEventListener("pointermove", (event) => {
    const box = view.over.getBoundingClientRect();
    const found =
      !event.buttons && nearest(view, event.clientX - box.left, event.clientY - box.top);
    tip.hidden = !found;
    if (!found) return;
    const { margin, width, height } = view.frame;
    const [x, y] = [view.frame.x(found.x), view.frame.y(found.y)];
    const place = ["x", "y"].map((name) => placeName(view.chart[name], found[name])).join(", ");
    setText(tip, `${found.text} (${place})`);
    tip.style.translate = `calc(${margin.l + x}px - ${(100 * x) / width}%) ${margin.t + y + (y > height / 2 ? -34 : 12)}px`;
  });
}

function nearest({ chart, frame, step }, px, py) {
  let [found, least] = [null, REACH];
  for (const mark of chart.marks) {
    if (mark.kind !== "points" || mark.show || mark.upto) continue;
    const [xs, ys] = [at(mark.x, step), at(mark.y, step)];
    xs.forEach((x, i) => {
      const away = Math.hypot(frame.x(x) - px, frame.y(ys[i]) - py);
      if (away < least) [found, least] = [{ x, y: ys[i], text: mark.text[i] ?? mark.name }, away];
    });
  }
  return found;
}
