// A presenter's clicker sends PageDown and PageUp. This runs on every page, with a board or without.
const onKey = (event) => {
  const name = { PageDown: "next", PageUp: "previous" }[event.key];
  if (!name || !document.querySelector(".st-key-presenting")) return;
  event.preventDefault(); // a focused slider would jump
  event.stopPropagation();
  document.querySelector(`.st-key-scene-${name} button`)?.click();
};
addEventListener("keydown", onKey, true);
