// A slider, with play and step buttons. It reports only when let go.
import { clamp, el, setText, uniqueId } from "./dom.js";

const QUIET_MS = 200; // a run of key presses makes one report
const GLIDE_MS = 1200; // for a scene's step to move it

export class SliderView {
  step = 0;

  constructor(moved, released) {
    Object.assign(this, { moved, released });
    const id = uniqueId();
    this.name = el("label", { for: id });
    this.output = el("output", { for: id, "aria-live": "off" });
    this.input = el("input", { type: "range", id });
    this.input.oninput = () => this.go(this.input.valueAsNumber - this.first);
    this.input.onpointerdown = this.input.onkeydown = (event) => {
      if (event.key === "Tab") return;
      this.pause();
      this.held = true;
    };
    this.input.onpointerup = this.input.onpointercancel = () => this.release(0);
    this.input.onkeyup = this.input.onblur = () => this.release(QUIET_MS);
    this.input.onchange = () => this.held || this.release(QUIET_MS);
    this.playButton = el(
      "button",
      { type: "button", class: "play", onclick: () => this.togglePlay() },
      "Play",
    );
    const nudge = (by, text, label) =>
      el(
        "button",
        { type: "button", "aria-label": label, title: label, onclick: () => this.nudge(by) },
        text,
      );
    const reading = el("span", { class: "reading" }, this.name, " = ", this.output);
    const track = [nudge(-1, "−", "One step down"), this.input, nudge(1, "+", "One step up")];
    this.controls = [this.playButton, ...track];
    this.arrived = el("span", { class: "arrived" });
    this.element = el("div", { class: "slider" }, this.playButton, reading, ...track, this.arrived);
  }

  /** While the user has the slider, a step from the host would be out of date. */
  get inUse() {
    return Boolean(this.held || this.playing || this.gliding || this.unreported);
  }

  set(slider) {
    if (slider?.key !== this.slider?.key || slider?.ready) this.forget();
    this.slider = slider;
    this.element.hidden = !slider;
    this.last = slider ? slider.values.length - 1 : 0;
    this.step = Math.min(this.step, this.last);
    if (!slider) return;
    // Where the values are consecutive whole numbers, the input holds the value itself.
    const [start] = slider.values;
    this.first =
      Number.isInteger(start) && slider.values.every((v, i) => v === start + i) ? start : 0;
    Object.assign(this.input, { min: this.first, max: this.first + this.last });
    this.labels = slider.labels.length
      ? slider.labels
      : slider.values.map((value) => value.toLocaleString("en"));
    this.output.style.minWidth = `${Math.max(...this.labels.map((label) => label.length))}ch`;
    setText(this.name, slider.name);
    if (slider.owner) this.input.setAttribute("aria-label", `${slider.name} of ${slider.owner}`);
    this.element.dataset.owner = slider.owner;
    for (const control of this.controls) control.disabled = Boolean(slider.ready);
    this.arrived.hidden = !slider.ready;
    if (slider.ready) setText(this.arrived, `${slider.ready.length} of ${this.last + 1} ready`);
  }

  draw() {
    if (!this.slider) return;
    this.input.value = this.first + this.step;
    this.input.setAttribute("aria-valuetext", this.labels[this.step]);
    setText(this.output, this.labels[this.step]);
  }

  go(step) {
    this.step = clamp(step, 0, this.last);
    this.unreported = true;
    this.moved();
  }

  /** Moves to `target` through the steps between. The host already knows where it will end. */
  glide(target) {
    this.forget();
    const [from, start] = [this.step, performance.now()];
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration = isCalm ? 0 : Math.min(GLIDE_MS, 100 * Math.abs(target - from));
    const advance = () => {
      const share = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
      this.step = clamp(Math.round(from + share * (target - from)), 0, this.last);
      this.gliding = share < 1 && requestAnimationFrame(advance);
      this.moved();
    };
    advance();
  }

  /** Lets go of whatever the user was doing with it. */
  forget() {
    this.pause();
    this.held = this.unreported = false;
  }

  nudge(by) {
    this.pause();
    this.go(this.step + by);
    this.release(QUIET_MS);
  }

  release(delay) {
    this.held = false;
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.held || this.playing || this.report(), delay);
  }

  report() {
    if (!this.unreported) return;
    this.unreported = false;
    this.released(this.slider.key, this.slider.values[this.step]);
  }

  togglePlay() {
    if (this.playing) {
      this.pause();
      return this.release(0);
    }
    this.pause();
    if (this.step === this.last) this.go(0);
    const pace = clamp((1000 * this.slider.seconds) / (this.last + 1), 16, 700);
    this.playing = setInterval(
      () => (this.step < this.last ? this.go(this.step + 1) : this.togglePlay()),
      pace,
    );
    setText(this.playButton, "Pause");
  }

  pause() {
    clearInterval(this.playing);
    cancelAnimationFrame(this.gliding);
    this.playing = this.gliding = null;
    setText(this.playButton, "Play");
  }
}
