/** The data with the model over it: a curve, or class probabilities, regions and the boundary. */

import { make, part, setText } from "../dom.js";
import { contour, gridOver } from "../numerics/contour.js";
import { evaluate, lastLayer, layersOf, outputCount, upToLayer } from "../numerics/network.js";
import { column, extent } from "../numerics/vectors.js";
import { polylines } from "../worker/scene.js";
import { Axes, roundTicks } from "./axes.js";
import { colour, freshPen, keepPainted, label, shade, stroke, trace } from "./canvas.js";
import { drawMarks, markAt, markRadius, marksOf, positionOf, ring } from "./marks.js";
import { count, errorSentence, regionsText } from "./words.js";

/** @typedef {import("../player.js").Frame} Frame */

export class FitView {
  canvas = part("fit", HTMLCanvasElement);
  /** What is pointed at has a canvas of its own, so that the regions need no repainting. */
  overlay = part("fit-overlay", HTMLCanvasElement);
  showsRegions = part("show-regions", HTMLInputElement);
  /** @type {Frame | null} */
  frame = null;
  /** @type {Axes | null} */
  axes = null;
  /** @type {import("./marks.js").Mark[]} */
  marks = [];
  /** The indices of a point and a feature (−1 for none), and the keyboard's pen.
   * @type {{point: number, feature: number, pen: number[] | null}} */
  pointed = { point: -1, feature: -1, pen: null };

  /** @param {(point: number) => void} onPoint */
  constructor(onPoint) {
    keepPainted(this.canvas, () => this.paint());
    this.showsRegions.addEventListener("change", () => this.paint());
    this.overlay.addEventListener("pointermove", (event) => onPoint(markAt(this.marks, event)));
    this.overlay.addEventListener("pointerleave", () => onPoint(-1));
  }

  /** @param {Frame} frame */
  show(frame) {
    const { dataset, scene } = frame;
    if (dataset !== this.frame?.dataset) {
      const keys = dataset.classes.map((name, k) =>
        make("span", {}, make("i", { class: `lab-key-class-${k}` }), name),
      );
      part("key-classes").replaceChildren(...keys);
    }
    this.frame = frame;
    const { task, names, classes, rows, drawn } = dataset;
    part("regions").hidden = !scene.hasRegions;
    setText(part("regions-count"), regionsText(frame));
    part("key-truth").hidden = !dataset.truth;
    const isThinned = drawn.y.length < rows.length;
    setText(
      part("key-thinned"),
      isThinned ? `${count(drawn.y.length, "point")} drawn, all used` : "",
    );
    const subject =
      task === "curve"
        ? `${names[1]} against ${names[0]}, with the model’s curve through them`
        : `${classes.join(" and ")} by ${names[0]} and ${names[1]}, with the boundary between them`;
    this.canvas.ariaLabel = `${count(rows.length, "point")} of ${subject}. ${errorSentence(frame)}`;
    this.paint();
  }

  /** @param {Partial<FitView["pointed"]>} changes */
  point(changes) {
    Object.assign(this.pointed, changes);
    this.paintOverlay();
  }

  paint() {
    if (!this.frame) return;
    const { dataset, scene, settings } = this.frame;
    const canvas = freshPen(this.canvas);
    const { pen } = canvas;
    const ticks = dataset.box.map((range, k) => roundTicks(range, dataset.axes[k]));
    const axes = new Axes(canvas, dataset.box, ticks, dataset.names);
    const isCurve = dataset.task === "curve";
    this.axes = axes;
    this.marks = marksOf(dataset, (i) => axes.toPixels(...positionOf(dataset, i)));
    axes.drawFrame(isCurve);
    if (!dataset.rows.length) {
      const advice =
        settings.data === "placed"
          ? "Click or tap to place points"
          : "Choose a CSV file under Data";
      label(pen, advice, axes.left + axes.width / 2, axes.top + axes.height / 2, "center", "ink");
    } else
      axes.clipped(() =>
        isCurve ? this.paintCurve(axes, dataset, scene) : this.paintPlane(axes, scene),
      );
    this.paintOverlay();
  }

  /** @param {Axes} axes @param {Frame["scene"]} scene */
  paintRegions(axes, { regions }) {
    if (!regions || !this.showsRegions.checked) return;
    axes.traceLines(regions.outlines);
    stroke(
      axes.pen,
      colour("muted", regions.count > 300 ? 0.45 : 0.75),
      regions.count > 60 ? 0.6 : 1,
    );
  }

  /** @param {Axes} axes @param {Frame["scene"]} scene */
  paintPlane(axes, scene) {
    // tanh(s/2) is 2p − 1: the shade shows how far the probability is from a half.
    shade(
      axes.pen,
      scene.outputs,
      (size) => 0.26 * Math.tanh(size / 2),
      axes,
      outputCount(scene.network),
    );
    this.paintRegions(axes, scene);
    drawMarks(axes.pen, this.marks, markRadius(this.marks.length));
    axes.traceLines(scene.boundary);
    stroke(axes.pen, colour("ink"), 2.2);
  }

  /** @param {Axes} axes @param {Frame["dataset"]} dataset @param {Frame["scene"]} scene */
  paintCurve(axes, { truth, box }, scene) {
    this.paintRegions(axes, scene);
    if (truth) {
      traceCurve(axes, gridOver(box, scene.outputs.length, 1).map(truth));
      stroke(axes.pen, colour("ink"), 1.2, [5, 5]);
    }
    drawMarks(axes.pen, this.marks, markRadius(2 * this.marks.length));
    traceCurve(axes, scene.outputs);
    stroke(axes.pen, colour("teal"), 2.6);
    const [low, high] = extent(scene.outputs);
    if (low <= box[1][1] && high >= box[1][0]) return;
    const [side, y] =
      low > box[1][1] ? ["above", axes.top + 12] : ["below", axes.top + axes.height - 12];
    label(
      axes.pen,
      axes.width < 170 ? `The model is ${side}` : `The model is ${side} the plot`,
      axes.left + axes.width / 2,
      y,
      "center",
      "ink",
    );
  }

  paintOverlay() {
    if (!this.frame || !this.axes) return;
    const { dataset, scene } = this.frame;
    const { feature, point, pen: tip } = this.pointed;
    const canvas = freshPen(this.overlay);
    const { pen } = canvas;
    const axes = new Axes(canvas, dataset.box, this.axes.ticks, dataset.names);
    if (scene.features[feature] && scene.layer > 0) {
      axes.clipped(() => {
        const c = lastLayer(scene.probe?.network ?? scene.network).W[feature];
        if (dataset.task === "curve")
          traceCurve(
            axes,
            scene.features[feature].map((h) => c * h),
          );
        else axes.traceLines(creaseOf(scene.network, scene.layer, feature, dataset.box));
        stroke(pen, colour("gold"), 3);
      });
    }
    ring(pen, this.marks[point]);
    if (!tip) return;
    const [x, y] = axes.toPixels(tip[0], tip[1]);
    ring(pen, { x, y });
  }
}

/** @param {Axes} axes @param {Float64Array} heights At equal steps across the plot. */
function traceCurve(axes, heights) {
  const [left, right] = axes.box[0];
  trace(
    axes.pen,
    Array.from(heights, (y, k) =>
      axes.toPixels(left + ((right - left) * k) / (heights.length - 1), y),
    ),
  );
}

/**
 * Where unit j of hidden layer l has z = 0: the network is cut off before its activation.
 * @param {import("../numerics/network.js").Network} network @param {number} l @param {number} j
 * @param {import("../numerics/regions.js").Box} box
 */
function creaseOf(network, l, j, box) {
  const { W, beta, units } = layersOf(network)[l - 1];
  const unit = upToLayer(network, l - 1, 1);
  lastLayer(unit).W.set(column(W, units, j));
  lastLayer(unit).beta[0] = beta[j];
  return polylines(contour(evaluate(unit, gridOver(box, 49, 2)).outputs, box));
}
