// Turns presses on a chart, by mouse, finger or keyboard, into gestures in the chart's units.
import { clamp, el } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 12;

export function listen(view, report) {
  const { stage } = view;
  const cursor = el("div", { class: "cursor", hidden: "" });
  stage.append(cursor);
  let [gesture, frame, spot] = [null, null, null];

  const inside = ([x, y], f) => [clamp(x, 0, f.width), clamp(y, 0, f.height)];
  function begin(pixels) {
    frame = view.frame; // kept for the whole gesture, even if the axes change under it
    const [here, next] = [frame.toData(0, 1), frame.toData(1, 0)];
    gesture = {
      id: Date.now() + Math.random(),
      path: [],
      pixel: [next[0] - here[0], next[1] - here[1]],
      done: false,
    };
    extend(pixels);
  }
  function extend(pixels) {
    gesture.path.push(frame.toData(...inside(pixels, frame)));
    report(gesture);
  }
  function end() {
    if (gesture) report({ ...gesture, done: true });
    gesture = null;
  }
  function pixelsOf(event) {
    const box = view.over.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  stage.addEventListener("pointerdown", (event) => {
    const pixels = pixelsOf(event);
    const onPlot = String(inside(pixels, view.frame)) === String(pixels);
    view.panning = !onPlot || event.shiftKey;
    if (!view.takesPointer || !onPlot || event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    stage.setPointerCapture(event.pointerId);
    begin(pixels);
  });
  stage.onpointermove = (event) =>
    gesture && event.isPrimary && event.buttons && extend(pixelsOf(event));
  stage.onpointerup = end;
  // On a chart that scrolls, the browser cancels a swipe, which must not count as a click.
  stage.onpointercancel = () => (view.chart.broad ? (gesture = null) : end());

  stage.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!view.chart.pointer || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    spot ??= [view.frame.width / 2, view.frame.height / 2];
    if (!gesture && (event.shiftKey || !arrow)) begin(spot);
    if (arrow)
      spot = inside(
        spot.map((pixels, axis) => pixels + KEY_PIXELS * arrow[axis]),
        view.frame,
      );
    if (arrow && gesture) extend(spot);
    else end();
    cursor.hidden = false;
    cursor.style.translate = `${view.frame.margin.l + spot[0]}px ${view.frame.margin.t + spot[1]}px`;
  };
  stage.onkeyup = (event) => event.key === "Shift" && end();
  stage.onblur = () => {
    cursor.hidden = true;
    end();
  };
}
