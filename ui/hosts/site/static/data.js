// Loads what `pictures.script` writes. Each file is asked for once, when it is first needed.
import { el } from "../../../board/static/dom.js";
import { unpack } from "../../../board/static/unpack.js";
import { inflate } from "../../web_page/static/inflate.js";

const MOST_KEPT = 40;
const [kept, waiting] = [new Map(), new Map()];

window.learnlabData = (name, text) => waiting.get(name)?.(text);

export function load(name) {
  const found = kept.get(name) ?? fetchScript(name);
  kept.delete(name);
  kept.set(name, found);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return found;
}

async function fetchScript(name) {
  const script = el("script", { src: `data/${name}.js` });
  try {
    const text = await new Promise((resolve, reject) => {
      waiting.set(name, resolve);
      // A whole file has called back before it counts as loaded.
      script.onerror = script.onload = () => reject(new Error(script.getAttribute("src")));
      document.head.append(script);
    });
    return unpack(new Uint8Array(await inflate(text).arrayBuffer()));
  } catch (error) {
    kept.delete(name);
    throw error;
  } finally {
    waiting.delete(name);
    script.remove();
  }
}
