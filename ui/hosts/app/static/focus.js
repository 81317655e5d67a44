// When a new widget takes the place of one that has the focus, it gets the focus too. Streamlit
// replaces the tabs at each change of tab, and binding.py replaces any widget whose value is stale.
const BOUND_KEY = /st-key-\S+--(?=\d+(\s|$))/;
const FOCUSABLE = "[role=tab][aria-selected=true], input:not([type=hidden]), [tabindex='0']";

let focused, key;
const watcher = new MutationObserver(() => {
  if (focused.isConnected) return;
  const heir = document.querySelector(`[class*="${key}"]`)?.querySelector(FOCUSABLE);
  if (document.activeElement === document.body) heir?.focus({ preventScroll: true });
});

addEventListener("focusin", ({ target }) => {
  watcher.disconnect();
  focused = target;
  key = target.closest("[class*=st-key-]")?.className.match(BOUND_KEY)?.[0];
  if (key) watcher.observe(document.body, { childList: true, subtree: true });
});
addEventListener("pointerdown", ({ target }) => focused?.contains(target) || watcher.disconnect());
