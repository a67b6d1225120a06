// Takes Python back to how it was after an earlier cell. A snapshot is a copy of all its memory and
// files, so it holds what no copy of the variables could: random generators, the state of modules,
// arrays that share their data, and files that are still open.

/** Beyond this, the snapshots that were used longest ago are dropped. */
const MOST_BYTES = 250e6;

/**
 * @typedef {object} Snapshot
 * @property {string[]} steps Those that had been run.
 * @property {Uint8Array} memory
 * @property {ReturnType<import("./disk.js").Disk["save"]>} files
 */

/** @param {string[]} start @param {string[]} whole */
const isPrefix = (start, whole) => start.every((step, i) => step === whole[i]);

export class Snapshots {
  /** @type {Snapshot[]} The first is of Python before any cell. The latest used comes last. */
  all = [];
  /** @type {string[] | undefined} The steps behind Python's state, unless one was cut short. */
  steps = [];

  /** @param {WebAssembly.Memory} memory @param {import("./disk.js").Disk} disk */
  constructor(memory, disk) {
    this.memory = memory;
    this.disk = disk;
    this.take();
  }

  take() {
    const { steps, all } = this;
    if (
      !steps ||
      all.some((one) => one.steps.length === steps.length && isPrefix(one.steps, steps))
    )
      return;
    const memory = new Uint8Array(this.memory.buffer);
    const total = () => all.reduce((sum, one) => sum + one.memory.length, memory.length);
    while (all.length > 1 && total() > MOST_BYTES) all.splice(1, 1);
    try {
      all.push({ steps, memory: memory.slice(), files: this.disk.save() });
    } catch (error) {
      // With no room for another copy, a later run just starts further up the page.
      if (!(error instanceof RangeError) || !all.length) throw error;
    }
  }

  /**
   * Puts Python in the furthest state that it has had on the way through these steps.
   * @param {string[]} steps
   * @returns {number} How many of them need not be run again.
   */
  rewind(steps) {
    const usable = this.all.filter((one) => isPrefix(one.steps, steps));
    const best = usable.reduce((a, b) => (b.steps.length > a.steps.length ? b : a));
    if (this.steps && isPrefix(this.steps, steps) && this.steps.length >= best.steps.length) {
      return this.steps.length;
    }
    new Uint8Array(this.memory.buffer).set(best.memory);
    this.disk.restore(best.files);
    if (best !== this.all[0]) this.all.push(...this.all.splice(this.all.indexOf(best), 1));
    this.steps = best.steps;
    return best.steps.length;
  }
}
