// The component's entry. Streamlit calls it for each of the three parts in board.py, in any order,
// and again whenever their data or the theme changes.
import "./clipboard.js";
import { loadPlotly } from "../../../board/static/late-plotly.js";
import { unpack } from "../../../board/static/unpack.js";
import { HostedBoard } from "./hosted.js";

const ID_LENGTH = 16;
const PLOTLY = new URL("../../../plotly.js", import.meta.url).href;

let board, sheet, cue;

export function mount({ data, parentElement, setStateValue }) {
  // The page may have moved on while our scripts were loading.
  if (!parentElement.isConnected) return undefined;
  const [part, message] = [String.fromCharCode(data[0]), data.subarray(1)];
  if (part === "b") return hold(parentElement, message, setStateValue);
  if (part === "c") cue = unpack(message);
  else if (idOf(message) !== sheet?.id) sheet = { id: idOf(message), content: contentOf(message) };
  showWhenPaired();
  return undefined;
}

const idOf = (payload) => new TextDecoder().decode(payload.subarray(0, ID_LENGTH));
const contentOf = (payload) => unpack(payload.subarray(ID_LENGTH));

function hold(parent, draft, setStateValue) {
  const isNew = board?.parent !== parent;
  if (isNew) {
    board?.remove();
    board = new HostedBoard(parent);
  }
  const mounted = board;
  board.reports.send = (report) => setStateValue("report", report);
  if (draft.length) {
    const end = 4 + new DataView(draft.buffer, draft.byteOffset).getUint32(0, true);
    const itsCue = unpack(draft.subarray(4, end));
    // The whole's cue has the same count, so it tells whether this draft has been overtaken.
    if (itsCue.drafts !== cue?.drafts) show(contentOf(draft.subarray(end)), itsCue);
    else showWhenPaired();
  } else if (isNew) showWhenPaired();
  // Streamlit also cleans up after a call whose data was replaced while our scripts were loading.
  return () => parent.isConnected || mounted.remove();
}

function showWhenPaired() {
  if (board && sheet && cue?.sheet === sheet.id) show(sheet.content, cue);
}

function show(content, itsCue) {
  board.show(content, itsCue);
  loadPlotly(PLOTLY, () => board.board.charts);
}
