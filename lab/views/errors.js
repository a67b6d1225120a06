/** Training and test error against the step, beside the test error that the last run reached. */

import { spikeOf } from "../diagnosis.js";
import { part, setText } from "../dom.js";
import { UNSCALED } from "../numerics/units.js";
import { extent } from "../numerics/vectors.js";
import { Axes, roundTicks } from "./axes.js";
import { colour, fill, freshPen, keepPainted, stroke, trace } from "./canvas.js";
import { errorSentence, errorText, lossText, number, shownError } from "./words.js";

/** @typedef {import("../player.js").Frame} Frame */

export class ErrorsView {
  canvas = part("errors", HTMLCanvasElement);
  /** @type {Frame | null} */
  frame = null;
  /** The test error at the end of the last finished run on the same data. @type {number | null} */
  earlier = null;

  constructor() {
    keepPainted(this.canvas, () => this.paint());
  }

  /** @param {Frame} frame */
  show(frame) {
    const last = this.frame;
    if (last && last.problem !== frame.problem) {
      if (!haveSameData(last, frame)) this.earlier = null;
      else if (last.scene.ending === "diverged") this.earlier = null;
      else if (last.scene.ending) this.earlier = last.scene.measured?.errors.test ?? null;
    }
    this.frame = frame;
    part("key-earlier").hidden = this.earlier === null;
    setText(part("earlier"), errorText(this.earlier, frame.dataset));
    const spike = spikeOf(frame.scene);
    part("key-spike").hidden = !spike;
    if (spike) {
      const where = `at step ${spike.step.toLocaleString("en")}${spike.isUndone ? ", undone" : ""}`;
      setText(part("spike"), `loss of ${lossText(spike.loss)} ${where}`);
    }
    this.canvas.ariaLabel = `Training and test error against the step. ${errorSentence(frame)}`;
    this.paint();
  }

  paint() {
    if (!this.frame) return;
    const { scene, dataset } = this.frame;
    const isCurve = dataset.task === "curve";
    const history = scene.measured ? [...scene.history, scene.measured.errors] : [];
    const floor = 1e-10 * shownError(1, dataset);
    /** @param {number} error */
    const height = (error) =>
      isCurve ? Math.log10(Math.max(shownError(error, dataset), floor)) : 100 * error;
    const errors = [...history.flatMap(({ train, test }) => [train, test]), this.earlier];
    const [low, high] = extent(errors.filter((error) => error !== null).map(height));
    const decades = history.length
      ? [Math.floor(Math.min(low, high - 2)), Math.ceil(high)]
      : [-2, 0];
    const range = isCurve ? decades : [0, Math.max(50, high)];
    const steps = [0, Math.log10(1 + Math.max(300, scene.steps))];
    const ticks = [
      [0, 10, 100, 1000, 10000]
        .filter((step) => Math.log10(1 + step) <= steps[1])
        .map((step) => ({ at: Math.log10(1 + step), text: String(step) })),
      roundTicks(range, UNSCALED, 4)
        .filter(({ at }) => Number.isInteger(at))
        .map(({ at }) => ({ at, text: isCurve ? number(10 ** at) : `${at}%` })),
    ];
    const margin = 0.04 * (range[1] - range[0]);
    const canvas = freshPen(this.canvas);
    const { pen } = canvas;
    const axes = new Axes(canvas, [steps, [range[0] - margin, range[1] + margin]], ticks, [
      "step",
      isCurve ? "MSE" : "wrong class",
    ]);
    axes.drawFrame(true);
    const spike = spikeOf(scene);
    if (spike) markSpike(axes, Math.log10(1 + spike.step));
    if (this.earlier !== null) {
      const level = height(this.earlier);
      trace(
        pen,
        steps.map((x) => axes.toPixels(x, level)),
      );
      stroke(pen, colour("muted"), 1.5, [0.5, 4]);
    }
    for (const key of /** @type {const} */ (["train", "test"])) {
      const line = history.flatMap(({ step, [key]: error }) =>
        error === null ? [] : [axes.toPixels(Math.log10(1 + step), height(error))],
      );
      const ink = colour(key === "train" ? "purple" : "ink");
      trace(pen, line);
      stroke(pen, ink, key === "train" ? 2.4 : 1.4, key === "train" ? [] : [4, 4]);
      pen.beginPath();
      for (const [x, y] of line.slice(-1))
        pen.arc(x, y, key === "train" ? 3.5 : 2.2, 0, 2 * Math.PI);
      fill(pen, ink);
    }
  }
}

/** A cross at the top edge, since the loss is off this plot's scale. @param {Axes} axes @param {number} at */
function markSpike(axes, at) {
  const { pen, top, height } = axes;
  const [x] = axes.toPixels(at, 0);
  pen.beginPath();
  pen.rect(x, top, 0, height);
  stroke(pen, colour("red", 0.5));
  pen.beginPath();
  for (const side of [-4.5, 4.5]) {
    pen.moveTo(x - side, top - 4.5);
    pen.lineTo(x + side, top + 4.5);
  }
  stroke(pen, colour("red"), 2.4);
}

/** @param {Frame} a @param {Frame} b */
function haveSameData(a, b) {
  const [first, second] = [a, b].map(({ settings: s }) =>
    JSON.stringify([
      s.data,
      s.samples,
      s.noise,
      s.flip,
      s.holdout,
      s.seed,
      s.classes,
      s.curve,
      s.points,
    ]),
  );
  return first === second && a.dataset.names === b.dataset.names;
}
