// The "Copy link" button. Python writes the link, so it also has a value that was typed a moment ago.
import { el, setText } from "../../../board/static/dom.js";
import { fileOf } from "./keeper.js";

export class Sharing {
  constructor(ask) {
    this.ask = ask;
    this.button = el("button", { type: "button", onclick: () => this.copy() }, "Copy link");
    this.panel = el("div", { class: "share", role: "status", hidden: "" });
  }

  /** Python's answer: the link's query and, if the data is not in it, the file to send along. */
  receive(share) {
    this.answer?.(share);
  }

  async copy() {
    this.panel.hidden = true;
    const answered = new Promise((resolve) => (this.answer = resolve));
    const link = answered.then(({ query }) => new URL(query && `?${query}`, bareAddress()).href);
    this.ask();
    const copied = await toClipboard(link);
    const share = await answered;
    if (copied) {
      setText(this.button, "Copied");
      setTimeout(() => setText(this.button, "Copy link"), 1500);
    }
    if (copied && !share.file) return;
    const field = el("input", {
      class: "address",
      readonly: "",
      "aria-label": "Link to this view",
    });
    field.value = await link;
    const button = (text, onclick) => el("button", { type: "button", onclick }, text);
    this.panel.replaceChildren(
      ...(copied ? [] : [field]),
      ...(share.file ? [el("p", {}, share.warning)] : []),
      ...(share.file ? [button("Download the file", () => download(share))] : []),
      button("Close", () => (this.panel.hidden = true)),
    );
    this.panel.hidden = false;
    field.select();
  }
}

const bareAddress = () => location.origin + location.pathname;

/** Safari copies only in answer to a click, so it must be handed the text as a promise. */
async function toClipboard(text) {
  try {
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    if (!navigator.clipboard.write) await navigator.clipboard.writeText(await text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

async function download({ file, name }) {
  const href = URL.createObjectURL(await fileOf(file));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
