// Keys for a page that has one board. They work wherever the focus is.

// These have their own use for the arrow keys.
const TAKES_ARROWS = `input:not([type=checkbox]), textarea, select, [role=application], [role=tab],
  [role=radio], [role=slider], [role=combobox], [role=menu], [role=dialog], .katex-display, pre`;

/** Without a modifier, and not typed into a box. */
export const isPlainKey = ({ altKey, ctrlKey, metaKey, shiftKey, key, target }) =>
  !(altKey || ctrlKey || metaKey || shiftKey) &&
  !(key.length === 1 && target.closest("input:not([type=range], [type=checkbox]), textarea"));

/** Returns a function that stops it. PageDown and PageUp are what a presenter's clicker sends. */
export function listenForKeys(board, isPresenting) {
  const onKey = (event) => {
    if (!isPlainKey(event) || !board.element.checkVisibility()) return;
    const click = { PageDown: 1, PageUp: -1 }[event.key];
    const nudge = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const [slider] = board.sliders;
    if (click && board.scene.scene && isPresenting()) board.walk(click);
    else if (nudge && slider && !slider.slider.ready && !event.target.closest(TAKES_ARROWS))
      slider.nudge(nudge);
    else return;
    event.preventDefault(); // a focused slider would jump, and the page would scroll
  };
  addEventListener("keydown", onKey, true);
  return () => removeEventListener("keydown", onKey, true);
}
