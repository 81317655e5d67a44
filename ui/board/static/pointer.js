// Turns presses on a chart, by mouse, finger or keyboard, into gestures in the chart's units.
import { clamp, el } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 12;
const HOLD_MS = 300; // a finger that rests this long drags in any direction
const SLACK = 10; // pixels that a resting finger may wander sideways

/** A chart whose hint invites drawing or dragging takes every touch. On any other, a swipe scrolls. */
const takesSwipes = (chart) => Boolean(chart.hint) && !chart.broad;

export function listen(view, report) {
  const { stage } = view;
  const cursor = el("div", { class: "cursor", hidden: "" });
  stage.append(cursor);
  let [gesture, frame, spot] = [null, null, null];
  let finger = null; // a touch that may yet turn out to be a swipe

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
  function takeFinger() {
    begin(finger.pixels);
    finger = null;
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
    if (event.pointerType !== "touch" || takesSwipes(view.chart)) begin(pixels);
    else finger = { pixels, since: event.timeStamp };
  });
  stage.onpointermove = (event) => {
    if (!event.isPrimary || !event.buttons) return;
    const pixels = pixelsOf(event);
    if (finger && !view.chart.broad) {
      const [across, down] = pixels.map((value, axis) => Math.abs(value - finger.pixels[axis]));
      const hasRested = event.timeStamp - finger.since > HOLD_MS;
      if (hasRested || across > Math.max(down, SLACK)) takeFinger();
    }
    if (gesture) extend(pixels);
  };
  stage.onpointerup = () => {
    if (finger) takeFinger();
    end();
  };
  // The browser cancels a touch when it begins to scroll.
  stage.onpointercancel = () => {
    finger = null;
    end();
  };
  stage.addEventListener("touchmove", (event) => gesture && event.preventDefault(), {
    passive: false,
  });
  stage.oncontextmenu = () => !gesture && !finger; // a long touch would open the menu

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
