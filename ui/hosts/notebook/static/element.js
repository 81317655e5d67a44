// The element that shows a board in a notebook. A notebook adds, moves and removes its outputs at
// any time, and a custom element is told of each.
import { render } from "../../../board/static/board.js";
import { el } from "../../../board/static/dom.js";
import { isPlainKey } from "../../../board/static/keys.js";
import { PLAIN_AXES } from "../../../board/static/plain-axes.js";
import { inflate } from "../../web_page/static/inflate.js";

const OWN_KEYS = /^(Arrow.*|Home|End|Enter|Escape| )$/;

/** JupyterLab would take these from the slider and the buttons. Shift+Enter still runs a cell. */
function keepOwnKeys(event) {
  if (isPlainKey(event) && OWN_KEYS.test(event.key)) event.stopPropagation();
}

const whenParsed = () =>
  document.readyState !== "loading" ||
  new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Runs plotly.js, if an output has brought it, and leaves any `Plotly` of the user's in place. */
async function loadPlotly() {
  window.learnlabPlotly ??= PLAIN_AXES;
  if (!window.learnlabPlotlySource) return;
  await (window.learnlabPlotlyLoaded ??= (async () => {
    const code = await inflate(window.learnlabPlotlySource).text();
    const [theirs, module] = [window.Plotly, { exports: {} }];
    new Function("module", code)(module);
    Object.assign(window, { Plotly: theirs, learnlabPlotly: module.exports });
  })());
}

export async function define(tag, styles) {
  const shown = new Set();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  class BoardElement extends HTMLElement {
    async connectedCallback() {
      const { adoptedStyleSheets: sheets } = this.getRootNode();
      if (!sheets.includes(sheet)) sheets.push(sheet);
      this.model ??= new Uint8Array(await inflate(this.dataset.model).arrayBuffer());
      await loadPlotly();
      if (this.isConnected) this.draw();
    }

    disconnectedCallback() {
      this.erase();
    }

    draw() {
      if (this.board && this.axes === window.learnlabPlotly) return;
      this.erase();
      this.axes = window.learnlabPlotly;
      const place = el("div", { onkeydown: keepOwnKeys });
      this.replaceChildren(place);
      const host = { downloads: !this.axes.isPlain };
      this.board = render({ model: this.model, el: place, host });
      if (this.step !== undefined) this.board.slider.go(this.step);
      shown.add(this);
    }

    erase() {
      this.step = this.board?.slider.step ?? this.step;
      this.board?.remove();
      this.board = null;
      shown.delete(this);
    }
  }

  addEventListener("learnlab-output", async () => {
    await loadPlotly();
    for (const element of Array.from(shown)) element.draw();
  });
  await whenParsed();
  // JupyterLab writes its theme's name on the body.
  const refit = () => shown.forEach(({ board }) => board.refit());
  new MutationObserver(refit).observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  customElements.define(tag, BoardElement);
}
