/** Everything that the page draws, worked out here so that the page only has to paint. */

import { unitName } from "../names.js";
import { contour, gridOver } from "../numerics/contour.js";
import { healthOf } from "../numerics/health.js";
import { coordinateCount, evaluate } from "../numerics/network.js";
import { Probes } from "../numerics/probe.js";
import { exactBoundary, linearRegions } from "../numerics/regions.js";
import { SpaceFinder } from "./space.js";
import { wiringOf } from "./wiring.js";

/**
 * @typedef {import("../numerics/regions.js").Pair} Pair
 * @typedef {{box: import("../numerics/regions.js").Box, drawn: import("../numerics/loss.js").Samples}} Stage
 * @typedef {ReturnType<SceneMaker["make"]>} Scene
 *
 * @typedef {object} Look What the page is showing.
 * @property {boolean} isMoving
 * @property {boolean} wantsSurface
 * @property {boolean} wantsWiring
 * @property {number | null} layer Whose units are the features: 0 for the inputs, null for the last.
 */

/** Above the first count regions are found only on pause, and above the second not at all. */
export const MOST_REGIONS = { moving: 2000, paused: 50_000 };
/** The sheet is drawn as this many cells each way, so every grid has a multiple of it. */
export const SHEET_CELLS = 12;
const CURVE_POINTS = 385;

export class SceneMaker {
  /** @param {import("../numerics/training.js").Training} training @param {Stage} stage */
  constructor(training, stage) {
    this.training = training;
    this.stage = stage;
    this.spaces = new SpaceFinder();
    this.probes = new Probes(training.problem);
  }

  /** @param {Look} look @param {boolean} isRough Coarser, and without what is dear to find. */
  make(look, isRough = look.isMoving) {
    const parts = this.inParts(look, isRough);
    for (;;) {
      const { done, value } = parts.next();
      if (done) return value;
    }
  }

  /** Yields between the dear parts, where a scene can be given up. @param {Look} look @param {boolean} isRough */
  *inParts({ wantsSurface, wantsWiring, layer: wanted }, isRough) {
    const { training } = this;
    const { network, steps, ending, history } = training;
    const { box, drawn } = this.stage;
    const isCurve = training.problem.task === "curve";
    const size = network.parameters.length;
    const cells = !isRough || size < 100 ? 96 : size < 2000 ? 48 : 24;
    const n = isCurve ? CURVE_POINTS : cells + 1;
    const X = gridOver(box, n, coordinateCount(network));
    const grid = evaluate(network, X);
    yield;
    const last = network.sizes.length - 2;
    const layer = Math.min(wanted ?? last, last);
    // An earlier layer has no linear model on top, so a probe stands in for it.
    const probed = layer < last ? this.probes.on(network, layer) : null;
    const shown = probed?.network ?? network;
    const shownGrid = probed ? evaluate(shown, X) : grid;
    const data = { ...drawn, ...evaluate(shown, drawn.X) };
    const off = [...training.off.keys()];
    yield;
    const hasRegions = !network.lift && (network.activation === "relu" || !last);
    const regions = hasRegions
      ? linearRegions(network, box, MOST_REGIONS[isRough ? "moving" : "paused"])
      : null;
    const boundary = isCurve
      ? []
      : regions
        ? exactBoundary(regions)
        : contour(grid.outputs, box, grid.K);
    yield;
    const measured = isRough ? training.estimate() : training.measure();
    const wiring = wantsWiring ? yield* wiringOf(training, this.probes, box, isRough) : null;
    return {
      network,
      steps,
      ending,
      history,
      isRough,
      isEstimate: isRough && training.hasManyRows,
      off,
      isSolved: training.isSolved,
      byHand: training.byHand,
      health: healthOf(training, measured, isRough),
      layer,
      probe: probed,
      wiring,
      measured,
      outputs: grid.outputs,
      features: featureTiles(shownGrid, n, isCurve),
      boundary: polylines(boundary),
      hasRegions,
      regions: regions && {
        count: regions.length,
        outlines: polylines(regions.map(({ vertices }) => [...vertices, vertices[0]])),
      },
      space: this.spaces.find(
        { network: shown, off: probed ? [] : off, name: (j) => unitName(network, layer, j) },
        data,
        { ...shownGrid, X, y: shownGrid.outputs },
        wantsSurface,
      ),
    };
  }
}

/** Each feature on a grid thinned to suit its tile.
 * @param {{H: Float64Array, M: number}} grid @param {number} n @param {boolean} isCurve */
function featureTiles({ H, M }, n, isCurve) {
  const stride = isCurve ? 2 : Math.max(1, (n - 1) / (M > 16 ? 24 : 48));
  const side = (n - 1) / stride + 1;
  return Array.from({ length: M }, (_, j) => {
    const tile = new Float64Array(isCurve ? side : side * side);
    for (let k = 0; k < tile.length; k++) {
      tile[k] = H[(Math.floor(k / side) * n + (k % side)) * stride * M + j];
    }
    return tile;
  });
}

/** One flat array, which is quick to post: x, y, x, y, … with a pair of NaNs ending each line.
 * @param {Pair[][]} lines */
export function polylines(lines) {
  const flat = new Float64Array(lines.reduce((sum, line) => sum + 2 * line.length + 2, 0)).fill(
    Number.NaN,
  );
  let k = 0;
  for (const line of lines) {
    for (const [x, y] of line) {
      flat[k++] = x;
      flat[k++] = y;
    }
    k += 2;
  }
  return flat;
}
