/** Whether a run is ruined, by what was measured of it. `views/trouble.js` puts that into words. */

/**
 * @typedef {Pick<import("./worker/scene.js").Scene, "measured" | "ending" | "health" | "steps"
 *   | "isRough" | "byHand">} Facts
 * @typedef {"diverged" | "dead" | "relapsed" | "stuck" | "unlearned"} Symptom
 */

/** Null for a sound run, and for one that it is too soon to judge.
 * @param {Facts} facts @returns {Symptom | null} */
export function diagnose(facts) {
  const { measured, ending, health, steps, isRough, byHand } = facts;
  if (!measured) return null;
  if (ending === "diverged") return "diverged";
  if (health.isDead && health.isUnlearned && (steps || ending || byHand.hasEdited)) return "dead";
  // Death lasts, but the other symptoms come and go while a run moves.
  if (isRough) return null;
  if (hasRelapsed(facts)) return "relapsed";
  if (!ending) return null;
  if (health.isUnlearned) return "unlearned";
  return health.stuck && health.isPoor ? "stuck" : null;
}

/** The highest that the loss has been, if that is far above its start. @param {Facts} facts */
export function spikeOf({ health: { course, constant } }) {
  if (!course) return null;
  const isFar = course.peak.loss > 10 * Math.max(course.first, constant.loss);
  return isFar || course.peak.isUndone ? course.peak : null;
}

/** Whether the loss is above its lowest by more than the noise of batches would put it.
 * @param {Facts} facts */
export function hasRelapsed({ health }) {
  const { latest = 0, lowest = 0 } = health.course ?? {};
  return latest - lowest > Math.max(0.25 * health.constant.loss, 0.1 * lowest, 0.001);
}
