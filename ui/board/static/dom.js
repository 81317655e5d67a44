/** An element. Strings among the children become text, never markup. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** An id that no other board on the page has, even one from another copy of this code. */
export const uniqueId = () => `board-${Math.random().toString(36).slice(2)}`;

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const keepEquations = (text) => text.replaceAll(" = ", "\u00a0=\u00a0"); // on one line

export const escapeMarkup = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
