/** What the worker is asked to train, given the settings and their data. */

import { fourierNetwork, randomNetwork } from "./numerics/initial.js";
import { zeroNetwork } from "./numerics/network.js";
import { inStandardUnits, UNSCALED } from "./numerics/units.js";
import { hasHandMadeInputs, termsOf } from "./settings.js";

/**
 * @param {import("./settings.js").Settings} settings
 * @param {import("./data/dataset.js").Dataset} dataset
 * @param {import("./numerics/network.js").Network} [opened] A saved network, in raw units.
 * @returns {import("./numerics/training.js").Problem}
 */
export function makeProblem(settings, dataset, opened) {
  const { task, train, test, noiseless, units, box, outputs } = dataset;
  const { features, layers, activation, seed, penalty, l1, optimiser, rate, batch, scale } =
    settings;
  const start = () => {
    if (opened) return inStandardUnits(opened, units);
    if (features === "fourier") return fourierNetwork(layers[0], box[0]);
    const terms = termsOf(settings);
    const scales = units.inputs.map(() => ({ ...UNSCALED }));
    const lift = hasHandMadeInputs(settings) ? { terms, scales } : undefined;
    const blank = zeroNetwork([terms.length, ...layers, outputs], activation, lift);
    return randomNetwork(blank, seed, train.X, scale);
  };
  const frozen = features !== "learned" || !layers.length;
  return {
    network: start(),
    task,
    train,
    test,
    noiseless,
    alpha: penalty,
    l1,
    optimiser,
    rate,
    batch,
    frozen,
    seed,
  };
}
