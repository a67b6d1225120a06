// What the commentary says must not be the luck of one seed. The page itself is in tests/site.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { diagnose } from "../../lab/diagnosis.js";
import { matchingPreset, writeLink } from "../../lab/formats/link.js";
import { evaluate, layersOf } from "../../lab/numerics/network.js";
import { dot, scale } from "../../lab/numerics/vectors.js";
import { PRESETS, presetSettings } from "../../lab/presets.js";
import { SceneMaker } from "../../lab/worker/scene.js";
import { finish, frameOf, start } from "./running.js";

const finished = new Map();

/** Several claims rest on the same run, which is trained once. */
function trained(settings) {
  const link = writeLink(settings);
  if (!finished.has(link)) finished.set(link, finish(start(settings)));
  return finished.get(link);
}

/** The errors at the end of a run, which is trained only if they are asked for. */
const errorsOf = (settings) => ({
  get train() {
    return trained(settings).measure().errors.train;
  },
  get test() {
    return trained(settings).measure().errors.test;
  },
});

const isPerfect = ({ train, test }) => train === 0 && test === 0;

/** What each commentary promises of the errors on the page's own seed, before and after its sequel. */
const OUTCOMES = {
  "three-creases": (three, eight) => isPerfect(three) && isPerfect(eight),
  "two-creases": (two, three) => two.train > 0.08 && isPerfect(three),
  xor: (lucky, stuck) => isPerfect(lucky) && stuck.train > 0.2 && stuck.train < 0.3,
  spirals: (deep, shallow) => Math.max(deep.train, deep.test) < 0.02 && shallow.train > 0.15,
  "fourier-vs-learned": (fourier, learned) => fourier.test > 10 * learned.test,
  "frozen-features": (six, forty) => six.test > 0.005 && forty.test < 1e-5,
  overfit: (free, held) =>
    free.train === 0 && free.test > 0.1 && held.train > 0.1 && held.test < 0.03,
  "no-activation": (linear, tanh) => linear.train > 0.08 && tanh.train === 0,
  "rate-too-high": (two, one) => two.train > 1000 && one.train < 0.003,
  "start-of-zeros": (zeros, random) => zeros.train > 0.25 && isPerfect(random),
  squares: (circles, xor) => isPerfect(circles) && xor.train > 0.35,
  "deep-or-wide": (deep, wide) => deep.train > 0.1 && wide.train < 1e-4,
};

/** What each experiment claims from any seed. */
const CLAIMS = {
  "three-creases": (_, eight) => eight.train === 0,
  "two-creases": (two) => two.train > 0.08,
  xor: (two) => two.train === 0 || Math.abs(two.train - 0.25) < 0.06,
  spirals: (deep, shallow) => deep.test < 0.05 && shallow.train > 0.15,
  "fourier-vs-learned": (fourier, learned) => fourier.test > 10 * learned.test,
  "frozen-features": (six, forty) => six.train > 0.003 && forty.test < six.test / 100,
  overfit: (free, penalised) => free.train < 0.01 && free.test > 0.08 && penalised.test < 0.03,
  "no-activation": (linear, tanh) => linear.train > 0.08 && tanh.train < 0.01,
  "rate-too-high": (two, one) => two.train > 1000 && one.train < 0.003,
  "start-of-zeros": (zeros, random) => zeros.train > 0.25 && random.train === 0,
  squares: (circles, xor) => circles.train === 0 && circles.test === 0 && xor.train > 0.35,
  "deep-or-wide": (deep, wide) => deep.train > 0.1 && wide.train < 1e-4,
};

for (const name of Object.keys(PRESETS)) {
  const stages = [false, true].map((isSequel) => presetSettings(name, isSequel));
  const check = (claims, changes) => {
    const errors = stages.map((settings) => errorsOf({ ...settings, ...changes }));
    if (!claims[name](...errors)) assert.fail(JSON.stringify(errors));
  };
  test(`${name} ends as it says`, () => check(OUTCOMES));
  for (const seed of [1, 2, 3, 4])
    test(`${seed > 1 ? "slow: " : ""}${name} holds from seed ${seed}`, () =>
      check(CLAIMS, { seed }));
}

test("of the experiments, only those that are meant to fail are called ruined", () => {
  const ruined = Object.keys(PRESETS).flatMap((name) =>
    [false, true].flatMap((isSequel) => {
      const symptom = diagnose(frameOf(trained(presetSettings(name, isSequel))).scene);
      return symptom ? [`${name}${isSequel ? "'s sequel" : ""}: ${symptom}`] : [];
    }),
  );
  assert.deepEqual(ruined, [
    "rate-too-high: diverged",
    "squares's sequel: unlearned",
    "deep-or-wide: stuck",
  ]);
});

test("every sequel changes one setting, and each stage is recognised from its settings", () => {
  for (const name of Object.keys(PRESETS)) {
    const stages = [false, true].map((isSequel) => presetSettings(name, isSequel));
    const changed = Object.keys(stages[0]).filter(
      (key) => !isDeepStrictEqual(stages[0][key], stages[1][key]),
    );
    assert.equal(changed.length, 1, name);
    assert.deepEqual(stages.map(matchingPreset), [
      { name, isSequel: false },
      { name, isSequel: true },
    ]);
  }
});

const successesOf12 = (settings) =>
  Array.from({ length: 12 }, (_, seed) => trained({ ...settings, seed })).filter(
    (training) => training.measure().errors.train === 0,
  ).length;

test("slow: three creases close the fence from most seeds", () => {
  assert.ok(successesOf12(presetSettings("three-creases")) >= 8);
});

test("slow: spare units improve the odds on XOR", () => {
  const xor = presetSettings("xor");
  assert.ok(successesOf12({ ...xor, layers: [6] }) > successesOf12(xor) + 3);
});

const SEEDS = [1, 2, 3, 4, 5, 6];

test("on the waves' bowl, 2/λ is just under 2, and the error grows by (ηλ − 1)² a step", () => {
  for (const seed of SEEDS) {
    const training = start({ ...presetSettings("rate-too-high"), seed });
    const rows = [...training.dataset.train.X].map((x) => [
      1,
      ...[1, 2, 3].flatMap((n) => [Math.cos(n * x), Math.sin(n * x)]),
    ]);
    // Power iteration on G/N.
    let [v, lambda] = [rows[0], 0];
    for (let k = 0; k < 100; k++) {
      const along = rows.map((row) => dot(row, v) / rows.length);
      v = v.map((_, j) => rows.reduce((sum, row, i) => sum + row[j] * along[i], 0));
      lambda = Math.hypot(...v);
      scale(v, 1 / lambda);
    }
    assert.ok(2 / lambda > 1.85 && 2 / lambda < 2);
    const errors = [];
    while (!training.ending) {
      errors.push(training.measure().errors.train);
      training.step();
    }
    assert.equal(training.ending, "diverged");
    assert.ok(Math.abs(errors.at(-1) / errors.at(-2) - (2 * lambda - 1) ** 2) < 1e-5);

    const [halved, solved] = [0, 1].map(() =>
      start({ ...presetSettings("rate-too-high", true), seed }),
    );
    for (let step = 0; step < 10; step++) halved.step();
    solved.solve();
    assert.ok(halved.measure().loss < 1.01 * solved.measure().loss);
  }
});

test("from zeros, units move but stay copies of each other", () => {
  for (const seed of SEEDS) {
    const { network } = trained({ ...presetSettings("start-of-zeros"), seed });
    const [{ W, beta }, last] = layersOf(network);
    for (const copies of [W.subarray(0, 4), W.subarray(4), beta, last.W])
      assert.ok(copies.every((value) => value && value === copies[0]));
  }
});

test("the product makes XOR linear", () => {
  const settings = presetSettings("squares", true);
  for (const seed of SEEDS) {
    const training = finish(start({ ...settings, inputs: [...settings.inputs, "x1*x2"], seed }));
    assert.equal(training.measure().errors.train, 0);
  }
});

test("three layers of two units can make the zigzag exactly", () => {
  const { network, dataset } = start(presetSettings("deep-or-wide"));
  // With t from 0 to 1, the tent is 2 relu(t) − 4 relu(t − ½).
  const a = 1 / (2 * Math.PI);
  const fold = [2, 2, -4, -4, 0, -0.5];
  network.parameters.set([a, a, 0.5, 0, ...fold, ...fold, 4, -8, -1]);
  const { outputs } = evaluate(network, dataset.train.X);
  assert.ok(outputs.every((y, i) => Math.abs(y - dataset.train.y[i]) < 1e-12));
});

test("slow: of forty starts, at most one finds those weights", () => {
  const errors = Array.from(
    { length: 40 },
    (_, seed) => trained({ ...presetSettings("deep-or-wide"), seed }).measure().errors.train,
  );
  assert.ok(errors.filter((error) => error < 0.01).length <= 1);
});

test("slow: on the spirals, a probe does better on the last layer than on the first or the inputs", () => {
  for (const seed of [1, 2, 3]) {
    const training = trained({ ...presetSettings("spirals"), seed });
    const { probes } = new SceneMaker(training, training.dataset).make({
      wantsWiring: true,
    }).wiring;
    const [inputs, first, , last] = probes.map(({ test }) => test);
    assert.ok(inputs > 0.3 && first > 0.2 && last < 0.05, JSON.stringify(probes));
  }
});
