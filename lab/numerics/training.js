/**
 * One training run, by the optimiser that the reader chose. The automatic recipe is Adam, whose
 * noise shakes units out of poor starting places, then L-BFGS or a solve to reach the valley's floor.
 *
 * Saved links promise the same run for good, and tests/lab/fixtures holds their exact results. A
 * change that moves those needs a new version of the link's format.
 */

import { Descent } from "./descent.js";
import { constantFit } from "./health.js";
import { solveLastLayer } from "./last-layer.js";
import { LBFGS } from "./lbfgs.js";
import {
  absoluteWeights,
  measure,
  Objective,
  SEPARATED_LOSS,
  squaredWeights,
  thinned,
} from "./loss.js";
import { lastLayer, layersOf } from "./network.js";
import { Random } from "./random.js";
import { extent } from "./vectors.js";

/**
 * @typedef {object} Problem
 * @property {import("./network.js").Network} network Where training starts.
 * @property {import("./loss.js").Task} task
 * @property {import("./loss.js").Samples} train
 * @property {import("./loss.js").Samples} test
 * @property {import("./loss.js").Samples} noiseless The training rows, before any noise or wrong labels.
 * @property {number} alpha
 * @property {number} l1
 * @property {"auto" | "lbfgs" | import("./descent.js").Rule} optimiser
 * @property {number} rate
 * @property {number} batch 0 for all the rows.
 * @property {boolean} frozen Whether only the last layer is trained.
 * @property {number} seed
 *
 * @typedef {"settled" | "separated" | "solved" | "limit" | "diverged"} Ending
 * @typedef {{step: number, train: number, test: number | null}} Errors
 *
 * @typedef {object} Course The loss at a fixed rate, since the start or the last change by hand.
 * @property {number} first
 * @property {number} lowest
 * @property {number} latest
 * @property {{step: number, loss: number, isUndone?: boolean}} peak
 */

const ADAM_STEPS = { learned: 300, frozen: 100, large: 600 };
/** Above this many rows L-BFGS would be too slow to watch, so Adam does the work alone. */
const MOST_LBFGS_ROWS = 2000;
const STEP_LIMIT = 2000;
/** L-BFGS has settled when so many steps lower the loss by less than such a share of it. */
const PATIENCE = [
  { steps: 50, share: 3e-4 },
  { steps: 200, share: 0.03 },
];
/** A run has diverged when its loss is this many times what it began with, or than 1. */
const DIVERGED = 1e4;

export class Training {
  /** @param {Problem} problem */
  constructor(problem) {
    const { train, test, noiseless, task, alpha, l1, seed } = problem;
    this.problem = problem;
    this.network = structuredClone(problem.network);
    this.objective = new Objective(this.network, train, task, alpha, l1);
    this.random = new Random(seed, "batches");
    this.descent = this.newDescent();
    /** The rows on which a chosen optimiser's progress is judged. */
    this.watched = thinned(train, MOST_LBFGS_ROWS);
    this.isLarge = train.y.length > MOST_LBFGS_ROWS;
    this.hasManyRows = this.isLarge || test.y.length > MOST_LBFGS_ROWS;
    this.adamSteps = ADAM_STEPS[problem.frozen ? "frozen" : this.isLarge ? "large" : "learned"];
    this.steps = 0;
    this.limit = STEP_LIMIT;
    /** Features that are switched off, with the weights they had. @type {Map<number, Float64Array>} */
    this.off = new Map();
    /** What else the reader has done that the settings do not record. */
    this.byHand = { hasSolved: false, hasSwitched: false, hasEdited: false };
    /** Whether the last thing done to the network was a solve. */
    this.isSolved = false;
    /** @type {Course | null} */
    this.course = null;
    /** @type {Errors[]} */
    this.history = [];
    /** @type {LBFGS | null} */
    this.lbfgs = null;
    /** @type {number[]} */
    this.recentLosses = [];
    /** Why training stopped, if it has. @type {Ending | null} */
    this.ending = null;
    this.markFreeParameters();
    this.record();
    /** How well one answer everywhere does on each set of rows. */
    this.constants = {
      train: constantFit(train, task),
      test: constantFit(test, task),
      noiseless: constantFit(noiseless, task),
    };
  }

  newDescent() {
    const { optimiser, batch, train } = this.problem;
    if (optimiser === "auto" || optimiser === "lbfgs")
      return new Descent(
        this.objective,
        this.random,
        "adam",
        train.y.length > 1000 ? 64 : 16,
        0.99,
      );
    return new Descent(this.objective, this.random, optimiser, batch);
  }

  step() {
    if (!this.problem.train.y.length) return;
    if (this.ending === "limit") this.limit += STEP_LIMIT;
    this.ending = null;
    this.isSolved = false;
    const { optimiser } = this.problem;
    if (optimiser === "lbfgs") this.descend();
    else if (optimiser !== "auto") this.takePass();
    else if (this.steps < this.adamSteps) this.descent.batches(this.rate(), this.batches());
    else if (this.problem.frozen || this.isLarge) this.solve(true);
    else this.descend();
    this.steps++;
    if (this.steps >= this.limit) this.ending ??= "limit";
    // Errors are plotted against log(step), and on many rows they are dear to measure.
    const spacing = this.isLarge ? 1.5 : 1.04;
    if (this.ending || this.steps >= spacing * (this.history.at(-1)?.step ?? 0)) this.record();
  }

  /** Weights move fastest at the start, so early steps are short enough to follow. */
  batches() {
    return Math.min(Math.ceil((this.steps + 1) / 10), 16);
  }

  /** Adam's rate: lower for wide, deep networks, eased in at the start and out at the end. */
  rate() {
    const fanIn = Math.max(8, ...this.network.sizes.slice(0, -2));
    const peak = 0.02 * Math.sqrt(8 / fanIn);
    return peak * Math.min((this.steps + 1) / 5, 1, 2 * (1 - this.steps / this.adamSteps));
  }

  descend() {
    this.lbfgs ??= new LBFGS(this.objective);
    const moved = this.lbfgs.step();
    const { loss } = this.lbfgs;
    const hasSettled = PATIENCE.some(({ steps, share }) => {
      return (this.recentLosses.at(-steps) ?? Infinity) - loss < share * loss + 1e-10;
    });
    this.recentLosses.push(loss);
    this.judge(loss, !moved || hasSettled);
  }

  /** At a fixed rate the loss may rise or crawl, and the reader is left to see that it does. */
  takePass() {
    const { parameters } = this.network;
    const before = parameters.slice();
    if (!this.recentLosses.length) this.recentLosses.push(this.watchedLoss());
    this.descent.pass(this.problem.rate, MOST_LBFGS_ROWS);
    const loss = this.watchedLoss();
    const [first] = this.recentLosses;
    const now = { step: this.steps + 1, loss };
    this.course ??= {
      first,
      lowest: first,
      latest: first,
      peak: { step: this.steps, loss: first },
    };
    const { course } = this;
    if (!(loss < DIVERGED * Math.max(first, 1))) {
      course.peak = { ...now, isUndone: true };
      parameters.set(before);
      this.descent = this.newDescent();
      this.ending = "diverged";
      return;
    }
    if (loss > course.peak.loss) course.peak = now;
    course.lowest = Math.min(course.lowest, loss);
    course.latest = loss;
    this.recentLosses.push(loss);
    const [low, high] = extent(this.recentLosses.slice(-50));
    this.judge(loss, this.recentLosses.length > 50 && high - low <= 1e-7 * low);
  }

  watchedLoss() {
    return this.lossWith(measure(this.network, this.watched, this.problem.task)?.loss ?? 0).loss;
  }

  /** @param {number} loss @param {boolean} hasSettled */
  judge(loss, hasSettled) {
    const { task, alpha, l1 } = this.problem;
    if (task === "classes" && !alpha && !l1 && loss < SEPARATED_LOSS) this.ending = "separated";
    else if (hasSettled) this.ending = "settled";
  }

  /** Fit the last layer exactly, on the features as they stand. */
  solve(isLastStep = false) {
    const { train, task, alpha, l1, frozen } = this.problem;
    if (!train.y.length) return;
    solveLastLayer(this.network, train, { task, alpha, l1, off: [...this.off.keys()] });
    this.byHand.hasSolved ||= !isLastStep;
    this.startAfresh();
    this.isSolved = true;
    if (frozen || isLastStep) this.ending = "solved";
  }

  /** Take a feature out of the model, or put it back. @param {number} j @param {boolean} on */
  switchFeature(j, on) {
    if (on !== this.off.has(j)) return;
    const { W, units } = lastLayer(this.network);
    const c = W.subarray(j * units, (j + 1) * units);
    const saved = this.off.get(j) ?? new Float64Array(units);
    if (on) this.off.delete(j);
    else this.off.set(j, c.slice());
    c.set(saved);
    this.byHand.hasSwitched ||= this.steps > 0;
    this.markFreeParameters();
    this.startAfresh();
  }

  /** Set one parameter by hand. Giving a feature a weight switches it on.
   * @param {number} k @param {number} value */
  setParameter(k, value) {
    const { parameters } = this.network;
    const { W, units } = lastLayer(this.network);
    this.switchFeature(Math.floor((k - (parameters.length - units - W.length)) / units), true);
    parameters[k] = value;
    this.byHand.hasEdited = true;
    this.startAfresh();
  }

  /** After a jump in the weights, what an optimiser remembers no longer holds. */
  startAfresh() {
    if (this.problem.optimiser !== "auto") this.descent = this.newDescent();
    this.lbfgs = null;
    this.recentLosses = [];
    this.course = null;
    this.isSolved = false;
    this.ending = null;
    this.limit = this.steps + STEP_LIMIT;
    this.record();
  }

  markFreeParameters() {
    const parameters = this.objective.free.fill(+!this.problem.frozen);
    const [last, hidden] = layersOf({ sizes: this.network.sizes, parameters }).reverse();
    last.W.fill(1);
    last.beta.fill(1);
    for (const j of this.off.keys()) {
      last.W.fill(0, j * last.units, (j + 1) * last.units);
      if (!hidden) continue;
      hidden.beta[j] = 0;
      for (let i = 0; i < hidden.inputs; i++) hidden.W[i * hidden.units + j] = 0;
    }
  }

  record() {
    const measured = this.measure();
    if (measured) this.history.push(measured.errors);
  }

  /** The errors now, and the loss E with its parts. Null without training data. */
  measure({ train, test } = this.problem) {
    const { task } = this.problem;
    const fit = measure(this.network, train, task);
    if (!fit) return null;
    const testError = measure(this.network, test, task)?.error ?? null;
    return {
      errors: { step: this.steps, train: fit.error, test: testError },
      sumOfLosses: fit.loss * this.problem.train.y.length,
      ...this.lossWith(fit.loss),
    };
  }

  /** The same, from at most 2,000 rows of each kind. */
  estimate() {
    const test = thinned(this.problem.test, MOST_LBFGS_ROWS);
    return this.measure({ ...this.problem, train: this.watched, test });
  }

  /** @param {number} meanLoss */
  lossWith(meanLoss) {
    const { train, alpha, l1 } = this.problem;
    const [sumOfSquares, sumOfSizes] = [
      squaredWeights(this.network),
      absoluteWeights(this.network),
    ];
    const penalty = 0.5 * alpha * sumOfSquares + l1 * sumOfSizes;
    return { sumOfSquares, sumOfSizes, loss: meanLoss + penalty / train.y.length };
  }
}
