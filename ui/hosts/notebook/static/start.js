// The script in every output. The first one on a page loads the board's code, for all of them.
import { inflate } from "../../web_page/static/inflate.js";

export async function start(tag, bundle) {
  dispatchEvent(new Event("learnlab-output")); // this one may have brought plotly.js
  if ((window.learnlabTags ??= new Set()).has(tag)) return;
  window.learnlabTags.add(tag);
  const { styles, modules } = await inflate(bundle).json();
  // It is too late for an import map, so each import gets the address of its module.
  const urls = {};
  for (const [name, code] of Object.entries(modules)) {
    const linked = code.replace(/(?<=from ")[^"]+(?=";$)/gm, (imported) => urls[imported]);
    urls[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
  }
  const { define } = await import(Object.values(urls).at(-1));
  await define(tag, styles);
}
