/** Everything that decides a run, and the values that each setting may take. */

import { KNOTS, knotPosition } from "./data/shapes.js";
import { snapHeight, snapPoint } from "./formats/sketches.js";
import { termsFor } from "./numerics/lift.js";

/**
 * @typedef {{x1: number, x2: number, label: number}} PlacedPoint
 *
 * @typedef {object} Settings
 * @property {keyof typeof DATA_SETS} data
 * @property {number} samples
 * @property {number} noise Standard deviation: of y for a curve, of position for classes.
 * @property {number} flip Percentage of training labels that are made wrong.
 * @property {number} holdout Percentage of samples kept for testing.
 * @property {number} seed
 * @property {"learned" | "random" | "fourier"} features
 * @property {number[]} layers The width of each hidden layer.
 * @property {import("./numerics/network.js").Activation} activation
 * @property {number} penalty α, on the squares of the weights.
 * @property {number} classes How many, for the data sets that let the reader choose.
 * @property {import("./numerics/lift.js").Term[]} inputs
 * @property {number} l1 α₁, on the sizes of the weights.
 * @property {number} scale Multiplies the starting weights.
 * @property {number} rate
 * @property {number} batch 0 for all the rows.
 * @property {keyof typeof OPTIMISERS} optimiser
 * @property {number[]} curve The heights of a drawn curve's knots.
 * @property {PlacedPoint[]} points
 */

/** `sampled` sets are generated, so their size and noise can be chosen. */
export const DATA_SETS = /** @type {const} */ ({
  bumps: { task: "curve", name: "Two bumps", sampled: true },
  square: { task: "curve", name: "Square wave", sampled: true },
  zigzag: { task: "curve", name: "Zigzag", sampled: true },
  drawn: { task: "curve", name: "Your drawing", sampled: true },
  "file-curve": { task: "curve", name: "Your file", sampled: false },
  circles: { task: "classes", name: "Circles", sampled: true },
  xor: { task: "classes", name: "XOR", sampled: true },
  moons: { task: "classes", name: "Moons", sampled: true },
  spirals: { task: "classes", name: "Spirals", sampled: true },
  blobs: { task: "classes", name: "Blobs", sampled: true },
  wine: { task: "classes", name: "Wines", sampled: false },
  placed: { task: "classes", name: "Your points", sampled: false },
  "file-classes": { task: "classes", name: "Your file", sampled: false },
});

export const MOST_CLASSES = 6;
/** The data sets that can have more than two classes on request. @type {Record<string, number>} */
const CLASS_LIMITS = { circles: MOST_CLASSES, spirals: MOST_CLASSES, blobs: MOST_CLASSES, wine: 3 };

export const OPTIMISERS = {
  auto: "Automatic",
  gd: "Gradient descent",
  momentum: "Momentum",
  adam: "Adam",
  lbfgs: "L-BFGS",
};

export const MOST_LAYERS = 3;
export const MOST_UNITS = 64;
export const PENALTIES = [0, 0.0001, 0.001, 0.01, 0.1, 1, 10];
/** The settings whose slider moves through a list. */
export const LADDERS = {
  penalty: PENALTIES,
  l1: PENALTIES,
  scale: [0, 0.01, 0.1, 0.3, 1, 3, 10],
  rate: [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10],
  batch: [1, 2, 4, 8, 16, 32, 64, 128, 0],
};
export const RANGES = {
  classes: { min: 2, max: MOST_CLASSES, step: 1 },
  samples: { min: 10, max: 1000, step: 10 },
  noise: { min: 0, max: 0.5, step: 0.01 },
  flip: { min: 0, max: 40, step: 1 },
  holdout: { min: 0, max: 80, step: 5 },
  seed: { min: 0, max: 999999, step: 1 },
};

/** Also what a link means by a setting that it leaves out, so these must never change.
 * @type {Settings} */
export const DEFAULTS = {
  data: "circles",
  samples: 300,
  noise: 0.05,
  flip: 0,
  holdout: 30,
  seed: 1,
  features: "learned",
  layers: [3],
  activation: "relu",
  penalty: 0.01,
  classes: 2,
  inputs: ["x1", "x2"],
  l1: 0,
  scale: 1,
  rate: 0.05,
  batch: 16,
  optimiser: "auto",
  curve: Array.from({ length: KNOTS }, (_, k) => snapHeight(1 - 0.8 * Math.abs(knotPosition(k)))),
  points: Array.from({ length: 24 }, (_, i) =>
    snapPoint({ x1: (i - 11.5) / 4.6, x2: Math.sin(i / 2.4) + (i % 2 ? 1 : -1), label: i % 2 }),
  ),
};

/** @param {Settings} settings */
export const taskOf = (settings) => DATA_SETS[settings.data].task;

/** @param {Settings} settings */
export const isFile = (settings) => settings.data.startsWith("file");

/** @param {Settings} settings */
export const mostClasses = ({ data }) => CLASS_LIMITS[data] ?? 2;

/** @param {Settings} settings */
export const classCount = (settings) => Math.min(settings.classes, mostClasses(settings));

/** What the first layer gets. A curve has no x₂, and Fourier features take x alone.
 * @param {Settings} settings @returns {Settings["inputs"]} */
export function termsOf(settings) {
  if (taskOf(settings) === "classes") return settings.inputs;
  const terms = settings.inputs.filter((term) => termsFor(1).includes(term));
  return terms.length && settings.features !== "fourier" ? terms : ["x1"];
}

/** @param {Settings} settings */
export const hasHandMadeInputs = (settings) =>
  String(termsOf(settings)) !== (taskOf(settings) === "curve" ? "x1" : "x1,x2");

/** Whether an opened network outlasts these changes. @param {Partial<Settings>} changes */
export const keepsNetwork = (changes) =>
  !["layers", "activation", "inputs", "scale"].some((key) => key in changes);

/** Settle the combinations that mean nothing. @param {Settings} settings @returns {Settings} */
export function consistent(settings) {
  if (settings.features !== "fourier") return settings;
  if (taskOf(settings) === "classes") return { ...settings, features: "learned" };
  return { ...settings, layers: [settings.layers.at(-1) ?? 6] };
}
