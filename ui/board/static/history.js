// One action is one step for the Back button. On a change of page, Streamlit may write the new
// query and the new path as two steps, and the first would pair one page with another's settings.
let hasActed = false;
for (const action of ["pointerdown", "click", "keydown", "input", "drop"]) {
  addEventListener(action, () => (hasActed = true), true);
}
addEventListener("popstate", () => (hasActed = false));

const addStep = history.pushState.bind(history);
history.pushState = (...entry) => {
  if (hasActed) addStep(...entry);
  else history.replaceState(...entry);
  hasActed = false;
};
