/** The play bar, and what a screen reader is told about the run. */

import { onClick, part, setText } from "../dom.js";
import { troubleOf } from "../views/trouble.js";
import { errorSentence, errorText, regionsText, stateText } from "../views/words.js";
import { Explanation } from "./explanation.js";

/** While training runs, a screen reader hears the errors this often and no more. */
const REPORT_MILLISECONDS = 8000;
/** A report waits for this much quiet, so dragging a slider gives one report and not fifty. */
const QUIET_MILLISECONDS = 500;

let pending = 0;

/** @param {string} text */
function announce(text) {
  clearTimeout(pending);
  pending = window.setTimeout(() => setText(part("announcer"), text), QUIET_MILLISECONDS);
}

/** @param {import("../player.js").Player} player */
export function connectTransport(player) {
  onClick("play", () => (player.isPlaying ? player.pause() : player.play()));
  onClick("step", () => player.step());
  onClick("reset", () => player.reset());
  onClick("solve", () => player.solve());
  const speed = part("speed", HTMLSelectElement);
  speed.value = player.speed;
  speed.addEventListener("change", () => {
    player.speed = speed.value;
  });

  const box = new Explanation(player);
  let lastReport = "";
  let lastReportTime = 0;
  player.watch((frame) => {
    const { scene, dataset } = frame;
    const { isPlaying } = player;
    const isOver = scene.ending && scene.ending !== "limit";
    const state = isPlaying
      ? "playing"
      : !player.client.isIdle
        ? "busy"
        : scene.ending
          ? "done"
          : "paused";
    if (part("app").dataset.state !== state) part("app").dataset.state = state;
    setText(part("play-label"), isPlaying ? "Pause" : isOver ? "Replay" : "Play");
    for (const name of ["play", "step", "solve"])
      part(name, HTMLButtonElement).disabled = !scene.measured;
    setText(part("steps"), scene.steps.toLocaleString("en"));
    const trouble = troubleOf(frame);
    const status = stateText(frame, isPlaying, trouble?.label);
    // Its numbers would flicker while the run moves, so until then there is only the label.
    const explanation = box.show(frame, (!scene.isRough && !isPlaying && trouble?.text) || "");
    setText(part("state"), status);
    const about = scene.isEstimate ? "≈" : "";
    setText(part("train-error"), about + errorText(scene.measured?.errors.train, dataset));
    setText(
      part("test-error"),
      (dataset.test.y.length ? about : "") + errorText(scene.measured?.errors.test, dataset),
    );

    const now = performance.now();
    if (isPlaying && now - lastReportTime < REPORT_MILLISECONDS) return;
    const report = `${status}. ${explanation} Step ${scene.steps}. ${errorSentence(frame)} ${regionsText(frame)}`;
    // The first frame is the page loading, which is not news.
    if (lastReport && report !== lastReport) announce(report);
    [lastReport, lastReportTime] = [report, now];
  });
}
