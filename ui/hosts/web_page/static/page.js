// Starts a saved page: unpacks plotly.js and the sheet, and draws the board.
import { render } from "../../../board/static/board.js";
import { el } from "../../../board/static/dom.js";
import { listenForKeys } from "../../../board/static/keys.js";

/** Reads what `compressed` in embedding.py writes. */
function inflate(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const [plotly, model] = await Promise.all([
  inflate("plotly").text(),
  inflate("model").arrayBuffer(),
]);
document.head.append(el("script", {}, plotly));
// A sandboxed frame has no origin, and drops downloads silently unless its page allows them.
const isSandboxed = window.origin === "null" && window.parent !== window;
const board = render({
  model: new Uint8Array(model),
  el: document.querySelector("main"),
  host: { downloads: !isSandboxed },
});
listenForKeys(board, () => true);
