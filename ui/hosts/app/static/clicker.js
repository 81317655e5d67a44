// Keys that press the app's own buttons. This runs on every page, with a board or without.
// Within a scene there is no such button for PageDown, and the board's keys.js takes it.
const onKey = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const isTyping = event.target.closest("input:not([type=range], [type=checkbox]), textarea");
  const selector =
    event.key === "PageDown"
      ? ".st-key-presenting .st-key-scene-next button"
      : event.key.toLowerCase() === "o" && !isTyping && ".st-key-overview button";
  const button = selector && document.querySelector(selector);
  if (!button) return;
  event.preventDefault(); // a focused slider would jump
  button.click();
};
addEventListener("keydown", onKey, true);
