/** Numbers and the state of a run, in words. */

import { isFile } from "../settings.js";
import { MOST_REGIONS } from "../worker/scene.js";

/** @typedef {import("../player.js").Frame} Frame @typedef {import("../data/dataset.js").Dataset} Dataset */

/** @param {number} value @param {number} digits Significant ones. */
export function number(value, digits = 3) {
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-3 && size < 10 ** Math.max(digits, 5));
  const text = isPlain
    ? String(Number(value.toPrecision(digits)))
    : value.toExponential(digits - 1);
  return text.replace(/\.?0*e\+?/, "e").replaceAll("-", "−");
}

/** A dead unit's weights decay to 1e−51 and beyond, which is zero to a reader.
 * @param {number} value @param {number} digits */
export const weightText = (value, digits) => number(Math.abs(value) < 1e-6 ? 0 : value, digits);

/** The same for what is worked out from weights, where a small size can still be of interest.
 * @param {number} value @param {number} digits */
export const resultText = (value, digits) => number(Math.abs(value) < 1e-15 ? 0 : value, digits);

/** @param {number} loss */
export function lossText(loss) {
  if (!Number.isFinite(loss)) return "more than a computer can hold";
  return loss >= 100 && loss < 1e9 ? Math.round(loss).toLocaleString("en") : resultText(loss, 2);
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** An MSE in the data's own units, or a percentage. @param {number} error @param {Dataset} dataset */
export function shownError(error, { task, units }) {
  return error * (task === "curve" ? units.output.spread ** 2 : 100);
}

/** @param {number | null | undefined} error @param {Dataset} dataset */
export function errorText(error, dataset) {
  if (error === null || error === undefined) return "none";
  // An exact fit leaves only rounding.
  const shown = shownError(error < 1e-20 ? 0 : error, dataset);
  return dataset.task === "curve" ? number(shown, 2) : `${shown.toFixed(1)}%`;
}

/** @param {Frame} frame */
export function errorSentence({ scene, dataset }) {
  if (!scene.measured) return "There are no points to fit.";
  const { train, test } = scene.measured.errors;
  const kind = dataset.task === "curve" ? "Mean squared error" : "Points in the wrong class";
  const heldOut = test === null ? "" : `, ${errorText(test, dataset)} in the test`;
  return `${kind}: ${errorText(train, dataset)} in training${heldOut}.`;
}

/** @param {{train?: number, test?: number} | undefined} errors @param {Dataset} dataset */
export function probeSentence(errors, dataset) {
  if (errors?.train === undefined) return "";
  const kind = dataset.task === "curve" ? "an MSE" : "an error";
  const heldOut =
    errors.test === undefined ? "" : `, ${errorText(errors.test, dataset)} in the test`;
  return `A linear probe has ${kind} of ${errorText(errors.train, dataset)} in training${heldOut}.`;
}

const ENDINGS = {
  settled: "Done: the loss has stopped falling",
  separated: "Done: every training point is right",
  solved: "Done: the last layer is solved",
  limit: "Stopped at the step limit",
  diverged: "Stopped: training diverged",
};

/** @param {Frame} frame @param {boolean} isPlaying @param {string} [trouble] What has gone wrong. */
export function stateText({ scene }, isPlaying, trouble) {
  if (!scene.measured) return "Waiting for data";
  if (trouble)
    return `${isPlaying ? "Training, but" : scene.ending ? "Stopped:" : "Paused:"} ${trouble}`;
  if (isPlaying) return "Training";
  // Among very many rows, a few can be wrong at a mean loss that is next to zero.
  if (scene.ending === "separated" && scene.measured.errors.train)
    return "Done: the loss is next to zero";
  if (scene.ending) return ENDINGS[scene.ending];
  if (scene.isSolved) return "Last layer solved on these features";
  if (scene.isRough && scene.steps) return "Paused: adding detail…";
  return scene.steps ? "Paused" : "Ready";
}

/** What the reader did that the settings, and so a link, do not record. @param {Frame} frame */
export function linkCaveat({ settings, opened, scene: { off, byHand } }) {
  const omissions = [
    off.length
      ? `that you switched off ${count(off.length, "feature")}`
      : byHand.hasSwitched && "that you switched a feature off for a while",
    byHand.hasSolved && "that you solved the last layer",
    byHand.hasEdited && "the weights that you changed",
  ].filter((omission) => omission !== false);
  const caveats = [
    isFile(settings) &&
      "It cannot carry your file: send that too, and say which columns you chose.",
    opened && "It cannot carry the network you opened: send that file too.",
    omissions.length &&
      `It leaves out ${new Intl.ListFormat("en-GB").format(omissions)}: save the network to keep the result.`,
  ];
  return caveats.filter(Boolean).join(" ");
}

/** Empty for an activation that makes no flat pieces. @param {Frame} frame */
export function regionsText({ scene, dataset }) {
  if (!scene.hasRegions) return "";
  const noun = dataset.task === "curve" ? "straight piece" : "region";
  if (scene.regions) return count(scene.regions.count, noun);
  if (scene.isRough) return `over ${count(MOST_REGIONS.moving, noun)}: drawn on pause`;
  return `over ${count(MOST_REGIONS.paused, noun)}: too many to draw`;
}
