// The "Copy link" button.
import { el, setText } from "./dom.js";

/** `setting()` gives the slider's key and value, which the address may not have caught up with. */
export function copyButton(setting) {
  const field = el("input", {
    class: "address",
    readonly: "",
    "aria-label": "Link to this view",
    hidden: "",
  });
  field.onblur = () => (field.hidden = true);
  const button = el("button", { type: "button" }, "Copy link");
  button.onclick = async () => {
    const address = new URL(location.href);
    address.searchParams.delete("present");
    address.searchParams.set(...setting());
    try {
      await navigator.clipboard.writeText(address.href);
      setText(button, "Copied");
      setTimeout(() => setText(button, "Copy link"), 1500);
    } catch {
      // Browsers offer the clipboard only on localhost or HTTPS.
      Object.assign(field, { hidden: false, value: address.href });
      field.select();
    }
  };
  return [button, field];
}
