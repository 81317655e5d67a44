// Reports to Python: one in flight at a time, and the newest value wins.

const PATIENCE_MS = 8000; // after this, a report is taken to be lost with its connection

export class Reports {
  stage = null;
  values = {};
  gestures = new Map();
  sharing = false;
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

  /** Asks Python for the link to this view. */
  share() {
    this.sharing = true;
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
    const { number, stage, values, sharing } = this;
    this.send({ number, stage, values, gestures: [...this.gestures.values()], share: sharing });
    Object.assign(this, {
      stage: null,
      values: {},
      gestures: new Map(),
      sharing: false,
      queued: false,
      sentAt: performance.now(),
    });
  }
}
