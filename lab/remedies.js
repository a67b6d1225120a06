/** Looks for a change that mends a ruined run, by training with each in turn. */

import { makeDataset } from "./data/dataset.js";
import { diagnose } from "./diagnosis.js";
import { healthOf, LEARNED } from "./numerics/health.js";
import { termsFor } from "./numerics/lift.js";
import { Training } from "./numerics/training.js";
import { makeProblem } from "./problem.js";
import { DEFAULTS, hasHandMadeInputs, keepsNetwork, LADDERS, RANGES } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {ReturnType<typeof findRemedy>} Remedy
 *
 * @typedef {object} Case
 * @property {Settings} settings
 * @property {import("./data/dataset.js").Tables} tables
 * @property {import("./numerics/network.js").Network} [opened]
 * @property {boolean} isChangedByHand
 * @property {number} error The run's training error, which a trial must not exceed.
 */

/** A trial is cut short when its steps × rows × parameters reach this, after about a second. */
const MOST_WORK = 1e8;

/** The changes to try, mildest first: whether each applies, its name, and its settings.
 * @param {Case} ruined @returns {[unknown, string, Partial<Settings>][]} */
function changesFor({ settings, opened, isChangedByHand }) {
  const { scale, l1, penalty, optimiser, rate, layers, activation, features, seed } = settings;
  const hasRate = optimiser !== "auto" && optimiser !== "lbfgs";
  // Three rungs of the ladder are a factor of ten.
  const rates = [-3, -6, -9, 3, 6].map((by) => LADDERS.rate[LADDERS.rate.indexOf(rate) + by]);
  const wider = layers.map((units) => Math.max(units, 16));
  const { inputs } = DEFAULTS;
  /** @type {Partial<Settings>} */
  const usual = { inputs, features: "learned", activation: "relu", optimiser: "auto", scale: 1 };
  return [
    [isChangedByHand, "a fresh start without your changes", {}],
    [opened, "a new network in place of yours", { layers }],
    [scale !== 1 && !opened, "a starting scale of 1", { scale: 1 }],
    [l1, "no L1 penalty", { l1: 0 }],
    [penalty > 0.01, "an L2 penalty of 0.01", { penalty: 0.01 }],
    ...rates.map(
      /** @returns {[unknown, string, Partial<Settings>]} */
      (other) => [hasRate && other, `a learning rate of ${other}`, { rate: other }],
    ),
    [optimiser !== "auto", "the Automatic optimiser", { optimiser: "auto" }],
    [hasHandMadeInputs(settings), "the plain inputs", { inputs }],
    [layers.length && activation === "identity", "tanh units", { activation: "tanh" }],
    [layers.length && features !== "learned", "learned features", { features: "learned" }],
    [layers.length && !opened, "the next seed", { seed: (seed + 1) % (RANGES.seed.max + 1) }],
    [layers.some((units) => units < 16), "at least 16 units a layer", { layers: wider }],
    [features !== "fourier", "all the hand-made inputs", { inputs: termsFor(2) }],
    [true, "a default 16-16 network", { ...usual, layers: [16, 16], l1: 0, penalty: 0.01 }],
  ];
}

/** The first change that gives a good run, or else the best that gives a sound one, or null.
 * @param {Case} ruined */
export function findRemedy(ruined) {
  let best = null;
  for (const [applies, name, changes] of changesFor(ruined)) {
    if (!applies) continue;
    const settings = { ...ruined.settings, ...changes };
    const dataset = makeDataset(settings, ruined.tables);
    const opened = keepsNetwork(changes) ? ruined.opened : undefined;
    const training = new Training(makeProblem(settings, dataset, opened));
    const work = dataset.train.y.length * training.network.parameters.length;
    while (!training.ending && training.steps * work < MOST_WORK) training.step();

    const measured = training.measure();
    const health = healthOf(training, measured, false);
    const facts = { ...training, measured, health, ending: training.ending ?? "limit" };
    if (!measured || measured.errors.train > ruined.error) continue;
    if (diagnose({ ...facts, isRough: false })) continue;
    const remedy = { name, changes, errors: measured.errors, units: dataset.units };
    if (!health.isPoor) return remedy;
    if (remedy.errors.train < (best?.errors.train ?? LEARNED * health.constant.error))
      best = remedy;
  }
  return best;
}
