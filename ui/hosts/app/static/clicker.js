// Keys that press the app's own buttons. This runs on every page, with a board or without.
// Within a scene there is no such button for PageDown, and the board's keys.js takes it.
import { isPlainKey } from "../../../board/static/keys.js";

const BUTTONS = {
  PageDown: ".st-key-presenting .st-key-scene-next button",
  o: ".st-key-overview button",
};

// A page's first picture arrives before its buttons. A click in between waits for them.
const hasButtons = () => document.querySelector(".st-key-scene-present button");
const isEarly = () =>
  new URLSearchParams(location.search).get("present") === "1" &&
  document.querySelector(".board[data-sheet]") &&
  !hasButtons();
const clickOnArrival = new MutationObserver(() => {
  if (!hasButtons()) return;
  clickOnArrival.disconnect();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
});

const onKey = (event) => {
  if (event.key === "PageDown" && isEarly()) {
    event.stopImmediatePropagation(); // or the board might count it too
    clickOnArrival.observe(document.body, { childList: true, subtree: true });
    return;
  }
  const selector = isPlainKey(event) && BUTTONS[event.key];
  const button = selector && document.querySelector(selector);
  if (!button) return;
  event.preventDefault(); // a focused slider would jump
  button.click();
};
addEventListener("keydown", onKey, true);
