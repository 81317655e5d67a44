// A board in the app: its reports to Python, "Copy link", and its place on Streamlit's page.
import { Board } from "../../../board/static/board.js";
import { listenForKeys } from "../../../board/static/keys.js";
import { Reports } from "./reports.js";
import { Sharing } from "./sharing.js";

export class HostedBoard {
  reports = new Reports();

  constructor(parent) {
    this.parent = parent;
    this.scroller = parent.closest("[data-testid=stMain]");
    this.sharing = new Sharing(() => this.ask("share"));
    addEventListener("click", this.onClick, true);
    this.board = new Board(parent, {
      onValue: (key, value) => this.reports.value(key, value),
      onGesture: (gesture) => this.reports.gesture(gesture),
      onStage: (scene, number) => this.reports.walk(scene, number),
      isSettled: () => this.reports.settled,
      room: () => this.room(),
      controls: [this.sharing.button, this.sharing.panel],
    });
    this.stopKeys = listenForKeys(this.board, () => document.querySelector(".st-key-presenting"));
    this.observer = new ResizeObserver(this.board.refit);
    const page = parent.closest("[data-testid=stMainBlockContainer]");
    for (const watched of [this.scroller, page]) this.observer.observe(watched);
  }

  /** A slider reports after a pause, so a request of Streamlit's own could overtake its last move. */
  ask(action) {
    for (const slider of this.board.sliders) slider.report();
    this.reports.ask(action);
  }

  onClick = (event) => {
    if (!event.target.closest(".st-key-use-board button")) return;
    event.stopPropagation();
    this.ask("answer");
  };

  /** What is left of the window, so that a lesson needs no scrolling. */
  room() {
    const top = this.board.element.getBoundingClientRect().top + this.scroller.scrollTop;
    return Math.floor(innerHeight - top - 6);
  }

  show(content, cue) {
    this.board.element.dataset.draft = cue.draft ?? "";
    this.reports.acknowledge(cue.receipt);
    if (cue.share) this.sharing.receive(cue.share);
    if (cue.lift !== (this.lift ?? cue.lift)) this.scroller.scrollTo({ top: 0 });
    this.lift = cue.lift;
    this.board.show(content, cue);
  }

  remove() {
    removeEventListener("click", this.onClick, true);
    this.stopKeys();
    clearTimeout(this.reports.retry);
    this.observer.disconnect();
    this.board.remove();
  }
}
