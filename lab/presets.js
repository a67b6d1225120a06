/** The experiments. The posts and the lecture link to them by name, so names never change. */

import { DEFAULTS } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 *
 * @typedef {"tiles" | "space" | "errors"} Plot
 *
 * @typedef {object} Preset
 * @property {string} title
 * @property {string} story What to watch, in two sentences.
 * @property {Plot} [plot] What a small frame shows beside the fit, if not the feature space.
 * @property {Partial<Settings>} settings
 * @property {{action: string, story: string, plot?: Plot, settings: Partial<Settings>}} sequel One change to try.
 */

/** @type {Partial<Settings>} */
const BUMPS = {
  data: "bumps",
  samples: 120,
  noise: 0,
  penalty: 0,
  activation: "tanh",
  layers: [6],
};

/** @type {Record<string, Preset>} */
export const PRESETS = {
  "three-creases": {
    title: "Three creases",
    story:
      "No straight line separates the disc from the ring, so three ReLU units each crease the plane. " +
      "Press Play and watch the creases fence in the disc, until one flat plane splits the classes in feature space.",
    settings: {},
    sequel: {
      action: "try eight units",
      plot: "tiles",
      story:
        "Eight creases cut the plane into more pieces, and the fence gets more corners. " +
        "Switch a feature off to see which side of the fence it holds up.",
      settings: { layers: [8] },
    },
  },
  "two-creases": {
    title: "Two are too few",
    story:
      "Two creases can make a wedge or a corridor, but never a closed fence. " +
      "Whatever the seed, training settles with part of the ring on the wrong side.",
    settings: { layers: [2], seed: 2 },
    sequel: {
      action: "add a third unit",
      story:
        "A third crease closes the gap. " +
        "The feature space gains a dimension, and in it a plane fits between the classes.",
      settings: { layers: [3] },
    },
  },
  xor: {
    title: "XOR",
    story:
      "Opposite corners belong together, which defeats any line, yet two creases are enough. " +
      "Watch the feature space fold the four clusters until a line can split them.",
    settings: { data: "xor", layers: [2], seed: 2 },
    sequel: {
      action: "try another seed",
      story:
        "The same network from another seed gets stuck, with about a quarter of the points wrong. " +
        "That a solution exists does not mean training will find it; spare units improve the odds.",
      settings: { seed: 3 },
    },
  },
  spirals: {
    title: "Spirals",
    story:
      "Later layers bend the creases of earlier ones, so three narrow layers make hundreds of flat pieces. " +
      "Watch the two arms, tangled in the plane, come apart in feature space until one plane splits them.",
    settings: { data: "spirals", layers: [8, 8, 8], samples: 500, noise: 0.03, holdout: 20 },
    sequel: {
      action: "keep one layer",
      story:
        "Eight straight creases cannot follow the turns, so the model underfits. " +
        "It has lost most of its weights as well as its depth: widen the one layer to 32, and compare.",
      settings: { layers: [8] },
    },
  },
  "fourier-vs-learned": {
    title: "Fourier or learned",
    plot: "tiles",
    story:
      "Six fixed waves approximate the first post’s function, and training can change only their weights. " +
      "Watch the fit undershoot both peaks and dip below zero, because no wave can move to where it is needed.",
    settings: { ...BUMPS, features: "fourier" },
    sequel: {
      action: "learn the features",
      story:
        "Now six tanh steps slide and stretch to fit the bumps. " +
        "The error ends more than ten times lower, but with 19 numbers to fit against 7: for a fair race, try 18 waves.",
      settings: { features: "learned" },
    },
  },
  "frozen-features": {
    title: "Frozen features",
    plot: "tiles",
    story:
      "These six features are drawn at random and never move, so there is nothing to find but least squares. " +
      "Press Solve last layer to get in one go the best fit they allow, and see how poor it is.",
    settings: { ...BUMPS, features: "random" },
    sequel: {
      action: "draw forty of them",
      story:
        "Among forty random features, some land where they are needed. " +
        "Numbers make up for not learning, at least with a single input.",
      settings: { layers: [40] },
    },
  },
  overfit: {
    title: "Overfitting",
    plot: "errors",
    story:
      "Some training labels are wrong, and this network is wide enough to memorise them. " +
      "Watch it carve out a place for each: the training error falls to zero while the test error climbs.",
    settings: { layers: [32, 32], samples: 300, holdout: 50, noise: 0.15, flip: 15, penalty: 0 },
    sequel: {
      action: "add a penalty",
      story:
        "With a price on large weights, the detours are no longer worth making. " +
        "The wrong labels stay misclassified, and the test error falls.",
      settings: { penalty: 1 },
    },
  },
  "no-activation": {
    title: "No activation",
    plot: "tiles",
    story:
      "Three layers with nothing between them add up to one linear map. " +
      "Every feature is a flat ramp, and the boundary stays straight however long it trains.",
    settings: { data: "moons", layers: [6, 6, 6], activation: "identity", noise: 0.15 },
    sequel: {
      action: "add tanh",
      plot: "space",
      story:
        "The same layers can now bend the plane. " +
        "The boundary winds between the moons, and is still flat in feature space.",
      settings: { activation: "tanh" },
    },
  },
  "rate-too-high": {
    title: "Rate too high",
    plot: "errors",
    story:
      "With fixed waves the loss is a bowl, and gradient descent on this one is stable only at learning rates up to just under 2. " +
      "At 2, each step overshoots the bottom by a little more than the last, until the run is stopped.",
    settings: { ...BUMPS, features: "fourier", optimiser: "gd", batch: 0, rate: 2 },
    sequel: {
      action: "halve the rate",
      story:
        "At a rate of 1 the same rule reaches the least-squares fit in a few steps. " +
        "Lower rates are safe too, but slower: try them under Training.",
      settings: { rate: 1 },
    },
  },
  "start-of-zeros": {
    title: "Zero start",
    plot: "tiles",
    story:
      "Every weight starts at zero, so the four units get the same gradient and make the same move at every step. " +
      "They stay copies of each other, and can do no more than one unit: draw a straight boundary.",
    settings: { layers: [4], activation: "sigmoid", scale: 0 },
    sequel: {
      action: "start at random",
      story:
        "Random starting weights break the symmetry. " +
        "Each unit now gets a gradient of its own, and together they fence in the disc.",
      settings: { scale: 1 },
    },
  },
  squares: {
    title: "Squares",
    story:
      "There is no hidden layer here, only two inputs made by hand: x₁² and x₂². " +
      "A circle in the plane is a straight line in their space, so logistic regression is enough.",
    settings: { layers: [], inputs: ["x1*x1", "x2*x2"] },
    sequel: {
      action: "try them on XOR",
      story:
        "Squares lose the signs, so XOR’s four clusters land on each other and no line splits them. " +
        "Someone has to know the right feature: here it is x₁x₂, which you can add under Network.",
      settings: { data: "xor" },
    },
  },
  "deep-or-wide": {
    title: "Deep or wide",
    plot: "tiles",
    story:
      "Three layers of two ReLU units can make this zigzag exactly, because each layer can fold the one before it in two. " +
      "Those weights exist, but from a random start training almost never finds them.",
    settings: { data: "zigzag", samples: 200, noise: 0, penalty: 0, layers: [2, 2, 2], seed: 8 },
    sequel: {
      action: "try one wide layer",
      story:
        "A single layer needs a unit for each of the seven corners, and with 24 to draw on, training finds them all. " +
        "Depth can do more with fewer units, but here it is spare width that makes training work.",
      settings: { layers: [24] },
    },
  },
};

export const FIRST_PRESET = "three-creases";

/** @param {string} name @param {boolean} isSequel @returns {Settings} */
export function presetSettings(name, isSequel = false) {
  const { settings, sequel } = PRESETS[name];
  return { ...DEFAULTS, ...settings, ...(isSequel ? sequel.settings : {}) };
}
