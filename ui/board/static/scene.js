// A scene's caption and its Previous and Next buttons. See `BoardScene` in ui/course/scenes.py.
import { el, keepEquations, setText } from "./dom.js";

const NO_STAGE = Object.freeze({ panels: [], hidden: [], verdict: true });

export class SceneView {
  scene = null;
  number = 0;

  /** `walk` takes -1 or 1. */
  constructor(walk) {
    const button = (by, text) => el("button", { type: "button", onclick: () => walk(by) }, text);
    [this.previous, this.next] = [button(-1, "Previous"), button(1, "Next")];
    this.next.className = "next";
    this.captions = el("div", { class: "captions", "aria-live": "polite" });
    this.count = el("span", { class: "count" });
    const buttons = el("nav", { "aria-label": "Steps" }, this.previous, this.count, this.next);
    this.element = el("div", { class: "caption", hidden: "" }, this.captions, buttons);
  }

  get stage() {
    return this.scene?.stages[this.number] ?? NO_STAGE;
  }

  /** Marks that no stage shows. Their legend entries need no room. */
  get neverShown() {
    const { hidden } = this.stage;
    return hidden.filter((name) => this.scene.stages.every((each) => each.hidden.includes(name)));
  }

  set(scene) {
    this.scene = scene;
    this.element.hidden = !scene;
    // All captions share one place, so the charts keep their size from stage to stage.
    const captions = scene?.stages.map((stage) => stage.caption) ?? [];
    if (String(captions) !== this.said)
      this.captions.replaceChildren(...captions.map((text) => el("p", {}, keepEquations(text))));
    this.said = String(captions);
  }

  canGo(by) {
    const { stages, has_next: hasNext, has_previous: hasPrevious } = this.scene;
    return this.number + by in stages || (by > 0 ? hasNext : hasPrevious);
  }

  draw() {
    if (!this.scene) return;
    const { stages, invitation } = this.scene;
    [...this.captions.children].forEach((p, i) => p.classList.toggle("now", i === this.number));
    this.previous.hidden = stages.length === 1 && !this.canGo(-1);
    [this.previous.disabled, this.next.disabled] = [!this.canGo(-1), !this.canGo(1)];
    this.count.hidden = stages.length === 1;
    setText(this.count, `${this.number + 1}/${stages.length}`);
    setText(this.next, this.number + 1 in stages ? "Next" : invitation);
  }
}
