/** A ruined run in words: what was measured, and what helped in a trial. */

import { diagnose, hasRelapsed } from "../diagnosis.js";
import { errorText, lossText } from "./words.js";

/** @typedef {import("../player.js").Frame} Frame */

/** @type {Record<import("../diagnosis.js").Symptom, string>} */
const LABELS = {
  diverged: "training diverged",
  dead: "a whole layer is dead",
  relapsed: "the loss went back up",
  stuck: "much of a layer is stuck",
  unlearned: "next to nothing was learned",
};

/** A label for the play bar, and the explanation. Null if nothing is wrong. @param {Frame} frame */
export function troubleOf(frame) {
  const symptom = diagnose(frame.scene);
  if (!symptom) return null;
  const sentences =
    symptom === "diverged"
      ? [blowUpText(frame)]
      : [courseText(frame), stuckText(frame), symptom !== "relapsed" && comparisonText(frame)];
  return { label: LABELS[symptom], text: sentences.filter(Boolean).join(" ") };
}

/** @param {import("../remedies.js").Remedy | undefined} remedy Undefined until the trials end.
 * @param {Frame} frame */
export function remedyText(remedy, { dataset }) {
  if (remedy === undefined) return "Trying some changes…";
  if (!remedy) return "None of the usual changes helped in a quick trial.";
  const { name, errors, units } = remedy;
  const error = errorText(errors.train, { ...dataset, units });
  return `A trial with ${name} had a training error of ${error} at step ${errors.step.toLocaleString("en")}.`;
}

/** @param {Frame} frame */
function comparisonText({ scene: { health, measured }, dataset }) {
  const [own, constant] = [measured?.errors.train, health.constant.error].map((error) =>
    errorText(error, dataset),
  );
  return `The training error is ${own}, and one answer everywhere gets ${constant}.`;
}

/** @param {Frame} frame */
function blowUpText({ scene: { health, steps } }) {
  const { latest = 0, peak } = health.course ?? {};
  return (
    `At step ${steps.toLocaleString("en")} the loss rose from ${lossText(latest)} to ${lossText(peak?.loss ?? 0)}. ` +
    "That step was undone."
  );
}

/** Empty unless the loss has gone back up. @param {Frame} frame */
function courseText(frame) {
  const { course } = frame.scene.health;
  if (!course || !hasRelapsed(frame.scene)) return "";
  return `The loss was as low as ${lossText(course.lowest)}, and is now ${lossText(course.latest)}.`;
}

/** @param {Frame} frame */
function stuckText({ scene: { health, network } }) {
  if (!health.stuck) return "";
  const { layer, count } = health.stuck;
  const units = network.sizes[layer];
  const where = network.sizes.length > 3 ? ` of layer ${layer}` : "";
  const subject =
    count === units
      ? `Every unit${where} is`
      : `${count} of the ${units} units${where} ${count > 1 ? "are" : "is"}`;
  return network.activation === "relu"
    ? `${subject} dead: zero at every training point.`
    : `${subject} saturated: flat at every training point.`;
}
