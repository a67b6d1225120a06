/** From settings to samples: generate or look up the data, split it, and standardise it. */

import { Random } from "../numerics/random.js";
import { standardScale, toStandard, UNSCALED } from "../numerics/units.js";
import { column, extent, indices } from "../numerics/vectors.js";
import { classCount, DATA_SETS, taskOf } from "../settings.js";
import {
  CURVE_REACH,
  PLANE_REACH,
  PLANE_SHAPES,
  squareWave,
  throughKnots,
  twoBumps,
  zigzag,
} from "./shapes.js";

/**
 * @typedef {import("../settings.js").Settings} Settings
 * @typedef {import("../numerics/loss.js").Samples} Samples
 * @typedef {import("../numerics/regions.js").Box} Box
 *
 * @typedef {object} Source Data in its own units.
 * @property {number[][]} rows One or two inputs, then the target or the class, from 0.
 * @property {string[]} names Of those columns.
 * @property {string[]} classes Their names; empty for a curve.
 * @property {Set<number>} [heldOut] The test rows, if the data came with a split.
 * @property {Box} [box] What to plot. Data with no box is measured data, and is standardised.
 * @property {(x: number) => number} [truth] The function behind a sampled curve.
 *
 * @typedef {Partial<Record<Settings["data"] | "cultivars", Source>>} Tables Data that came from
 * outside. The cultivars are the wines in three classes.
 * @typedef {ReturnType<typeof makeDataset>} Dataset
 */

/** More points than this hide each other, and slow every frame. */
const MOST_POINTS_DRAWN = 1500;

const CURVE = { names: ["x", "y"], classes: [] };
/** @param {number} count */
const numbered = (count) => Array.from({ length: count }, (_, k) => `class ${k}`);
const PLANE = {
  names: ["x₁", "x₂", "class"],
  classes: numbered(2),
  /** @type {Box} */
  box: [
    [-PLANE_REACH, PLANE_REACH],
    [-PLANE_REACH, PLANE_REACH],
  ],
};

/** @param {Settings} settings @param {Tables} tables @returns {Source} */
function sourceOf(settings, tables) {
  const { data, samples, noise, seed, curve, points } = settings;
  const random = new Random(seed, "data");
  if (data === "placed") {
    const classes = numbered(Math.max(2, ...points.map(({ label }) => label + 1)));
    return { ...PLANE, classes, rows: points.map((p) => [p.x1, p.x2, p.label]) };
  }
  const K = classCount(settings);
  if (data === "bumps" || data === "square" || data === "zigzag" || data === "drawn") {
    const truth = { bumps: twoBumps, square: squareWave, zigzag, drawn: throughKnots(curve) }[data];
    const rows = Array.from({ length: samples }, (_, i) => {
      const x = Math.PI * ((2 * i + 1) / samples - 1);
      return [x, truth(x) + noise * random.normal()];
    });
    const [low, high] = data === "bumps" ? [-0.3, 1.2] : [-CURVE_REACH, CURVE_REACH];
    const margin = data === "drawn" ? 0.1 : 2 * noise;
    /** @type {Box} */
    const box = [
      [-Math.PI, Math.PI],
      [low - margin, high + margin],
    ];
    return { ...CURVE, rows, truth, box };
  }
  if (data in PLANE_SHAPES) {
    const rows = Array.from({ length: samples }, (_, i) => {
      const point = PLANE_SHAPES[data](i % K, i / samples, random, K);
      return [...point.map((x) => x + noise * random.normal()), i % K];
    });
    const reach = Math.max(
      PLANE_REACH,
      ...rows.flatMap((row) => row.slice(0, 2)).map((x) => Math.abs(x) + 0.1),
    );
    /** @type {Box} */
    const box = [
      [-reach, reach],
      [-reach, reach],
    ];
    return { ...PLANE, classes: numbered(K), rows, box };
  }
  return (
    tables[data === "wine" && K > 2 ? "cultivars" : data] ?? {
      ...(DATA_SETS[data].task === "curve" ? CURVE : PLANE),
      rows: [],
    }
  );
}

/**
 * A random share of `items`. Each item draws its own lot, so adding one hardly changes the rest.
 * @param {number[]} items @param {number} percent @param {Random} random
 */
function randomShare(items, percent, random) {
  const lots = items.map((item) => ({ item, lot: random.uniform() }));
  const count = Math.floor((items.length * percent) / 100);
  return new Set(
    lots
      .sort((a, b) => a.lot - b.lot)
      .slice(0, count)
      .map(({ item }) => item),
  );
}

/** The range of some values, with room around it. @param {number[]} values @param {number} room */
function padded(values, room) {
  const [low, high] = values.length ? extent(values) : [0, 0];
  const margin = room * (high - low) || 1;
  return /** @type {[number, number]} */ ([low - margin, high + margin]);
}

/** `rows` stay in raw units; `train`, `test`, `drawn` and `box` are in the units of training.
 * @param {Settings} settings @param {Tables} tables */
export function makeDataset(settings, tables) {
  const task = taskOf(settings);
  const source = sourceOf(settings, tables);
  const P = task === "curve" ? 1 : 2;
  const all = [...indices(source.rows.length)];
  const heldOut =
    source.heldOut ?? randomShare(all, settings.holdout, new Random(settings.seed, "split"));
  const trainRows = all.filter((i) => !heldOut.has(i));
  const flip = task === "classes" ? settings.flip : 0;
  const random = new Random(settings.seed, "labels");
  const flipped = randomShare(trainRows, flip, random);
  const K = Math.max(2, source.classes.length);
  /** @param {number} label */
  const another = (label) => (label + Math.floor(random.uniform(1, K))) % K;
  const rows = source.rows.map((row, i) => (flipped.has(i) ? row.with(2, another(row[2])) : row));

  // The two plotted columns: x and y for a curve, x₁ and x₂ for classes.
  const trainValues = Float64Array.from(trainRows.flatMap((i) => rows[i].slice(0, 2)));
  const axes = [0, 1].map((j) =>
    source.box ? UNSCALED : standardScale(column(trainValues, 2, j)),
  );
  const plotted = axes.map((scale, j) => rows.map((row) => toStandard(row[j], scale)));

  /** @param {number[]} chosen @returns {Samples} */
  const samplesOf = (chosen) => ({
    X: Float64Array.from(chosen.flatMap((i) => plotted.slice(0, P).map((values) => values[i]))),
    y: Float64Array.from(chosen, (i) => (task === "curve" ? plotted[1][i] : rows[i][2])),
  });

  const train = samplesOf(trainRows);
  const trueTargets = trainRows.map((i, k) =>
    task === "curve" ? (source.truth?.(rows[i][0]) ?? train.y[k]) : source.rows[i][2],
  );

  const drawnPercent = Math.min(100, (100 * (MOST_POINTS_DRAWN + 0.5)) / rows.length);
  const drawn = [...randomShare(all, drawnPercent, new Random(0, "data"))];

  return {
    task,
    rows,
    heldOut,
    hasOwnSplit: Boolean(source.heldOut),
    names: source.names,
    classes: source.classes,
    /** Two classes need only one score. */
    outputs: K > 2 ? K : 1,
    truth: source.truth,
    isStandardised: !source.box,
    axes,
    units: { inputs: axes.slice(0, P), output: task === "curve" ? axes[1] : UNSCALED },
    box: source.box ?? /** @type {Box} */ ([padded(plotted[0], 0.04), padded(plotted[1], 0.08)]),
    train,
    noiseless: { X: train.X, y: Float64Array.from(trueTargets) },
    test: samplesOf([...heldOut]),
    drawn: { ...samplesOf(drawn), heldOut: drawn.map((i) => heldOut.has(i)) },
  };
}
