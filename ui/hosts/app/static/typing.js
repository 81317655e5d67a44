// Text boxes that act at once: Enter checks a task's answer, and pasted cells are read.
addEventListener("keyup", ({ key, target }) => {
  // By now Streamlit has taken the number, which it does when the key goes down.
  if (key !== "Enter" || !target.matches(".st-key-answer input")) return;
  document.querySelector(".st-key-task-check button").click();
});

addEventListener("input", ({ inputType, target }) => {
  if (!target.matches("[class*=st-key-paste-] textarea")) return;
  // Streamlit sends a box's text when it loses the focus.
  if (["insertFromPaste", "insertFromDrop"].includes(inputType)) setTimeout(() => target.blur());
});
