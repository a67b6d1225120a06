/** The facts from which a ruined run is explained. Finding them leaves the run as it is. */

import { measure } from "./loss.js";
import { ForwardPass } from "./network.js";
import { standardScale } from "./units.js";

/** @typedef {import("./network.js").Network} Network @typedef {import("./loss.js").Samples} Samples */

/** A unit with less slope than this at every point passes next to no gradient back. */
const LEAST_SLOPE = 0.01;
/** A model with over this share of a constant's loss has hardly fitted its training points. */
const UNFITTED = 0.95;
/** A model whose error is under this share of a constant's has learned, whatever its loss. */
export const LEARNED = 0.75;

/**
 * The hidden layer with the greatest share of stuck units: dead ReLUs, or saturated tanh and
 * sigmoid units. Null unless that is half of them, since many a good run has a few.
 * @param {Network} network @param {Samples} samples
 */
function stuckUnits(network, { X, y }) {
  if (network.activation === "cos" || !y.length) return null;
  const pass = new ForwardPass(network);
  const stuck = network.sizes.slice(1, -1).map((units) => new Set(Array(units).keys()));
  const isAnyLeft = () => stuck.some(({ size }, l) => size >= network.sizes[l + 1] / 2);
  for (let i = 0; i < y.length && isAnyLeft(); i++) {
    pass.run(X, i);
    for (const [l, units] of stuck.entries())
      for (const j of units) if (pass.slopes[l + 1][j] >= LEAST_SLOPE) units.delete(j);
  }
  const shares = stuck.map(({ size }, l) => size / network.sizes[l + 1]);
  const l = shares.indexOf(Math.max(...shares));
  return shares[l] >= 0.5 ? { layer: l + 1, count: stuck[l].size, share: shares[l] } : null;
}

/** The mean loss and the error of the best model that ignores its inputs.
 * @param {Samples} samples @param {import("./loss.js").Task} task */
export function constantFit({ y }, task) {
  if (y.every((value) => value === y[0])) return { loss: 0, error: 0 };
  const variance = standardScale(y).spread ** 2;
  if (task === "curve") return { loss: variance / 2, error: variance };
  const shares = [...new Set(y)].map((k) => y.filter((label) => label === k).length / y.length);
  const entropy = shares.reduce((sum, p) => sum - p * Math.log(p), 0);
  return { loss: entropy, error: 1 - Math.max(...shares) };
}

/**
 * @param {import("./training.js").Training} training
 * @param {ReturnType<import("./training.js").Training["measure"]>} measured
 * @param {boolean} isRough If so, only what is cheap is found.
 */
export function healthOf(training, measured, isRough) {
  const { network, watched, constants, problem, course } = training;
  const { train, noiseless, task, frozen } = problem;
  const stuck = stuckUnits(network, watched);
  const isDead = network.activation === "relu" && stuck?.share === 1;
  const health = {
    constant: constants.train,
    course,
    isDead,
    stuck: frozen && !isDead ? null : stuck,
  };
  // Where the targets differ by little but their noise, a constant is the right answer.
  const hasPattern = constants.noiseless.loss > 0.1 * constants.train.loss;
  if (!measured || !hasPattern || (isRough && !isDead))
    return { ...health, isUnlearned: false, isPoor: false };

  // Noise and wrong labels keep the loss of even the best model high, so the loss cannot decide alone.
  const share = (measure(network, noiseless, task)?.error ?? 0) / constants.noiseless.error;
  const isFitted = measured.sumOfLosses / train.y.length < UNFITTED * constants.train.loss;
  const passesTest = (measured.errors.test ?? Infinity) < LEARNED * constants.test.error;
  const isUnlearned = !isFitted && !passesTest && share >= LEARNED;
  return { ...health, isUnlearned, isPoor: share > 0.5 };
}
