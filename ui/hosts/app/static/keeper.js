// Keeps the server's copy of the visitor's work in step with this browser's. See ui/work/store.py.
import { Storage } from "./storage.js";

const TABLES = "table/";
const RETRY_MS = 3000;

const storage = new Storage();
const otherTabs = new BroadcastChannel("learnlab");
let component, visit, retry;
let edition = 0; // goes up when another tab changes the entries, which must then be sent again
let queue = Promise.resolve();

/** Streamlit calls this whenever the visit is new, or the server has news. */
export function mount(mounted) {
  component = mounted;
  const { secret } = mounted.data;
  if (secret !== visit?.secret) visit = { secret, confirmed: 0, edition: null };
  if (visit.edition !== edition || mounted.data.revision > visit.confirmed) synchronise();
}

/** A table's file, once every change so far has reached this browser. */
export async function fileOf(digest) {
  await synchronise();
  return storage.file(TABLES + digest);
}

function synchronise() {
  clearTimeout(retry);
  queue = queue
    .then(() => exchange(visit))
    .catch(() => (retry = setTimeout(synchronise, RETRY_MS)));
  return queue;
}

async function request(to, path, body) {
  const address = new URL(`_kept/${to.secret}${path}`, document.baseURI);
  const response = await fetch(address, body === undefined ? {} : { method: "POST", body });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response;
}

async function exchange(to) {
  const sending = edition;
  const entries = to.edition === sending ? null : await storage.entries();
  const message = { entries, confirmed: to.confirmed, refused: storage.refused };
  const news = await (await request(to, "", JSON.stringify(message))).json();
  to.edition = sending;
  if (news.forget) return forget();
  if (news.wanted) {
    const file = await storage.file(TABLES + news.wanted);
    await request(to, `/${news.wanted}`, await readable(file));
  }
  if (news.rerun || news.wanted) rerun();
  const changes = Object.entries(news.changes);
  for (const [key, value] of changes)
    await storage.write(key, value, await newFile(to, key, value));
  to.confirmed = news.revision;
  if (!changes.length) return undefined;
  otherTabs.postMessage("changed");
  return exchange(to); // to confirm them
}

/** The file's bytes, or none if the browser has lost them. */
const readable = async (file) => (await file?.arrayBuffer().catch(() => null)) ?? "";

/** The file that belongs to a changed entry, unless it is saved already. */
async function newFile(to, key, value) {
  if (value === null || !key.startsWith(TABLES)) return undefined;
  if (await storage.file(key)) return storage.unsaved.files.get(key);
  // A file that another tab has just removed is gone from both sides.
  const response = await request(to, `/${key.slice(TABLES.length)}`).catch(() => null);
  return response?.blob();
}

function rerun() {
  component?.setTriggerValue("rerun", Date.now());
}

async function forget() {
  await storage.clear();
  otherTabs.postMessage("forgotten");
  startAfresh();
}

/** The address may hold a drawing or a table's name, and the old visit holds its settings. */
const startAfresh = () => location.replace(location.pathname);

const catchUp = () => visit && visit.edition !== edition && !document.hidden && synchronise();
document.addEventListener("visibilitychange", catchUp);
otherTabs.onmessage = ({ data }) => {
  if (data === "forgotten") startAfresh();
  edition++;
  catchUp();
};

// After a restart or a long sleep, the server has a new session that has never run. Streamlit would
// wait for a click and then lose it, since that session knows no widgets yet.
new MutationObserver((changes) => {
  if (changes.at(-1).target.dataset.testConnectionState === "CONNECTED") rerun();
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });

// Streamlit's uploader refuses a large file with only a tooltip, and never tells Python.
for (const type of ["change", "drop"]) {
  const reportOversized = (event) => {
    const [file] = event.dataTransfer?.files ?? event.target.files ?? [];
    if (!(file?.size > component?.data.limit) || !event.target.closest(".st-key-table-file"))
      return;
    component.setTriggerValue("oversized", { name: file.name, size: file.size });
  };
  addEventListener(type, reportOversized, true);
}
