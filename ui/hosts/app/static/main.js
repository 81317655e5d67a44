// The component's entry. Streamlit calls it for the sheet and for the cue, in either order, and
// again whenever their data or the theme changes.
import "./clipboard.js";
import { unpack } from "../../../board/static/unpack.js";
import { HostedBoard } from "./hosted.js";

const ID_LENGTH = 16;

let board, sheet, cue;

export function mount({ data, parentElement, setStateValue }) {
  // The page may have moved on while our scripts were loading.
  if (!parentElement.isConnected) return undefined;
  const id = new TextDecoder().decode(data.subarray(0, ID_LENGTH)).trim();
  const body = data.subarray(ID_LENGTH);
  if (id === "cue") {
    cue = unpack(body);
    showWhenPaired();
    return undefined;
  }
  if (board?.parent !== parentElement) {
    board?.remove();
    board = new HostedBoard(parentElement);
  }
  const mounted = board;
  board.reports.send = (report) => setStateValue("report", report);
  if (id !== sheet?.id) sheet = { id, content: unpack(body) };
  showWhenPaired();
  // Streamlit also cleans up after a call whose data was replaced while our scripts were loading.
  return () => parentElement.isConnected || mounted.remove();
}

function showWhenPaired() {
  if (sheet && cue?.sheet === sheet.id) board.show(sheet.content, cue);
}
