// Starts a saved page: unpacks plotly.js and the sheet, and draws the board.
import { render } from "../../../board/static/board.js";
import { el } from "../../../board/static/dom.js";
import { listenForKeys } from "../../../board/static/keys.js";
import { inflate } from "./inflate.js";

const read = (id) => inflate(document.getElementById(id).textContent);

const [plotly, model] = await Promise.all([read("plotly").text(), read("model").arrayBuffer()]);
document.head.append(el("script", {}, plotly));
// A sandboxed frame has no origin, and drops downloads silently unless its page allows them.
const isSandboxed = window.origin === "null" && window.parent !== window;
const board = render({
  model: new Uint8Array(model),
  el: document.querySelector("main"),
  host: { downloads: !isSandboxed },
});
listenForKeys(board, () => true);
