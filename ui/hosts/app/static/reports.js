// Reports to Python: one in flight at a time, and the newest value wins.

const PATIENCE_MS = 8000; // after this, a report is taken to be lost with its connection

export class Reports {
  stage = null;
  values = {};
  gestures = new Map();
  asked = new Set();
  number = 0;
  sentAt = -Infinity;

  get waiting() {
    return performance.now() - this.sentAt < PATIENCE_MS;
  }

  /** Whether Python has seen everything that the user did. */
  get settled() {
    return !this.waiting && !this.queued;
  }

  value(key, value) {
    this.values[key] = value;
    this.queue();
  }

  /** A stage puts the sliders in its own places, so earlier values no longer count. */
  walk(scene, number) {
    Object.assign(this, { stage: { scene, number }, values: {} });
    this.queue();
  }

  gesture(gesture) {
    this.gestures.set(gesture.id, gesture);
    this.queue();
  }

  /** Asks Python to act on the view as it now is: to "share" it, or to keep it as an "answer". */
  ask(action) {
    this.asked.add(action);
    this.queue();
  }

  acknowledge(receipt) {
    if (receipt >= this.number) this.sentAt = -Infinity;
    this.flush();
  }

  queue() {
    this.queued = true;
    this.flush();
  }

  flush() {
    clearTimeout(this.retry);
    if (!this.queued) return;
    if (this.waiting) {
      this.retry = setTimeout(() => this.flush(), 500);
      return;
    }
    this.number = Math.max(this.number + 1, Date.now());
    const { number, stage, values, asked } = this;
    this.send({ number, stage, values, gestures: [...this.gestures.values()], asked: [...asked] });
    Object.assign(this, {
      stage: null,
      values: {},
      gestures: new Map(),
      asked: new Set(),
      queued: false,
      sentAt: performance.now(),
    });
  }
}
