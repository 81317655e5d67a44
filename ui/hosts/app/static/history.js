// One action is one step for the Back button. On a change of page, Streamlit may write the new
// query and the new path as two steps, and the first would pair one page with another's settings.
// After Back or Forward the address is right already, and a late answer must not rewrite it.
let [hasActed, hasTravelled] = [false, false];
function act(event) {
  // Alt or Cmd with an arrow key, and a mouse's side buttons, are Back and Forward themselves.
  if (event.altKey || event.metaKey || event.button > 2) return;
  [hasActed, hasTravelled] = [true, false];
}
for (const action of ["pointerdown", "click", "keydown", "input", "drop"]) {
  addEventListener(action, act, true);
}
addEventListener("popstate", () => ([hasActed, hasTravelled] = [false, true]));

const [addStep, rewriteStep] = [history.pushState, history.replaceState].map((f) =>
  f.bind(history),
);
history.replaceState = (...entry) => {
  if (!hasTravelled) rewriteStep(...entry);
};
history.pushState = (...entry) => {
  if (hasActed) addStep(...entry);
  else history.replaceState(...entry);
  hasActed = false;
};
