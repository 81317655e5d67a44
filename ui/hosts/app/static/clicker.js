// Keys that press the app's own buttons. This runs on every page, with a board or without.
// Within a scene there is no such button for PageDown, and the board's keys.js takes it.
import { isPlainKey } from "../../../board/static/keys.js";

const BUTTONS = {
  PageDown: ".st-key-presenting .st-key-scene-next button",
  o: ".st-key-overview button",
};

const onKey = (event) => {
  const selector = isPlainKey(event) && BUTTONS[event.key];
  const button = selector && document.querySelector(selector);
  if (!button) return;
  event.preventDefault(); // a focused slider would jump
  button.click();
};
addEventListener("keydown", onKey, true);
