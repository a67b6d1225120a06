// A remedy is right if taking it, as the reader would, gives a good run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnose, spikeOf } from "../../lab/diagnosis.js";
import { readLink } from "../../lab/formats/link.js";
import { constantFit } from "../../lab/numerics/health.js";
import { evaluate } from "../../lab/numerics/network.js";
import { Training } from "../../lab/numerics/training.js";
import { findRemedy } from "../../lab/remedies.js";
import { Session } from "../../lab/session.js";
import { remedyText, troubleOf } from "../../lab/views/trouble.js";
import { linkCaveat, stateText } from "../../lab/views/words.js";
import { finish, frameOf, start } from "./running.js";

const begin = (link) => start(readLink(link));
const textOf = (training) => troubleOf(frameOf(training))?.text;
const symptomOf = (training) => diagnose(frameOf(training).scene);
const remedyFor = (link, more = {}) =>
  findRemedy({ settings: readLink(link), tables: {}, ...more });

/** A bad run, and the setting that spoils it. */
const RUINS = [
  ["optimiser=momentum&rate=10", "rate"],
  ["optimiser=gd&rate=10&data=bumps&activation=tanh", "rate"],
  ["optimiser=gd&rate=0.001&batch=0&data=bumps&activation=tanh&layers=6", "rate"],
  ["optimiser=gd&scale=0.01&layers=4-4-4&data=moons&penalty=0", "scale"],
  ["scale=0&layers=6", "scale"],
  ["optimiser=adam&l1=10&layers=6", "l1"],
  ["data=xor&inputs=x1&layers=6", "inputs"],
  ["classes=3&layers=none", "inputs"],
  ["classes=3&activation=identity&layers=8", "activation"],
];

for (const seed of [1, 2, 3]) {
  for (const [ruin, setting] of RUINS) {
    test(`${seed > 1 ? "slow: " : ""}${ruin} is mended by its ${setting}, from seed ${seed}`, () => {
      const link = `samples=100&seed=${seed}&${ruin}`;
      const ruined = finish(begin(link));
      const { changes, errors } = remedyFor(link);
      assert.deepEqual(Object.keys(changes), [setting]);
      const session = new Session(readLink(link), {});
      session.change(changes);
      assert.deepEqual(finish(new Training(session.run.problem)).measure().errors, errors);
      assert.ok(errors.train < 0.6 * ruined.measure().errors.train);
    });
  }

  test(`a model that sees through wrong labels is not ruined, from seed ${seed}`, () => {
    for (const holdout of [30, 0]) {
      const training = finish(begin(`v=2&data=xor&flip=40&seed=${seed}&holdout=${holdout}`));
      const { X, y } = begin(`v=2&data=xor&seed=${seed}&holdout=0`).problem.train;
      const { outputs } = evaluate(training.network, X);
      const wrong = y.filter((label, i) => +(outputs[i] > 0) !== label).length / y.length;
      assert.ok(wrong < 1 / 3, `${wrong} are wrong`);
      assert.notEqual(symptomOf(training), "unlearned");
    }
  });

  test(`XOR seen through x₁ alone, and a heavy penalty, are ruins from seed ${seed}`, () => {
    for (const link of ["data=xor&inputs=x1", "optimiser=adam&l1=10"])
      assert.ok(symptomOf(finish(begin(`v=2&seed=${seed}&${link}`))), link);
  });

  test(`a flat line is fitted by a constant at any noise, from seed ${seed}`, () => {
    for (const noise of [0, 0.05, 0.5]) {
      const flat = { data: "drawn", curve: Array(49).fill(0), samples: 100, noise, seed, l1: 1 };
      assert.equal(symptomOf(finish(start(flat))), null);
    }
  });
}

test("a change that does worse than the run itself is no remedy", () => {
  const link = "data=xor&inputs=x1";
  assert.ok(remedyFor(link, { error: 0.5 }).errors.train > 0.1);
  assert.ok(remedyFor(link, { error: 0.1 }).errors.train <= 0.1);
});

test("where no change can help, none is offered", () => {
  const points = [0, 1].map((label) => ({ x1: 0, x2: 1, label }));
  const training = finish(start({ data: "placed", points, holdout: 0 }));
  assert.match(textOf(training), /error is 50.0%, and one answer everywhere gets 50.0%/);
  const remedy = findRemedy({ settings: training.settings, tables: {} });
  assert.match(remedyText(remedy, training), /^None of the usual changes helped/);
});

test("a loss that soars and kills every unit is told, on a pause and while it plays", () => {
  const training = begin("v=2&optimiser=momentum&rate=10&layers=8-8");
  const losses = [training.measure().loss];
  while (training.steps < 60) {
    training.step();
    losses.push(training.measure().loss);
  }
  const loss = Math.max(...losses);
  assert.deepEqual(spikeOf(frameOf(training).scene), { step: losses.indexOf(loss), loss });
  assert.ok(evaluate(training.network, training.problem.train.X).H.every((h) => h === 0));
  assert.match(textOf(training), /as low as 0.69, .* Every unit of layer 1 is dead/);
  const moving = frameOf(training, { isMoving: true });
  assert.match(stateText(moving, true, troubleOf(moving).label), /^Training, but .* dead/);
});

test("a blow-up gives the loss that the undone step reached", () => {
  const link = "preset=rate-too-high";
  const training = finish(begin(link));
  const unguarded = begin(link);
  for (let step = 0; step < training.steps; step++) unguarded.descent.pass(2, Infinity);
  const { loss } = unguarded.measure();
  assert.deepEqual(spikeOf(frameOf(training).scene), {
    step: training.steps,
    loss,
    isUndone: true,
  });
  assert.ok(training.measure().loss < loss);
  const reached = Math.round(loss).toLocaleString("en");
  assert.match(textOf(training), new RegExp(`to ${reached}. That step was undone`));
});

test("a change by hand, or an opened network, is blamed only if the run is good without it", () => {
  const edited = begin("layers=1");
  edited.setParameter(2, -9);
  assert.equal(symptomOf(edited), "dead");
  const byHand = { isChangedByHand: true };
  assert.deepEqual(remedyFor("samples=100", byHand).changes, {});
  assert.deepEqual(remedyFor("samples=100&layers=6&l1=10", byHand).changes, { l1: 0 });
  const opened = begin("scale=0").network;
  assert.match(remedyFor("samples=100", { opened }).name, /a new network/);
});

test("classes are said to be all right only if they are", () => {
  const frame = frameOf(finish(begin("samples=40&data=blobs&penalty=0")));
  assert.match(stateText(frame, false), /every training point is right/);
  frame.scene.measured.errors.train = 1 / 50_000;
  assert.doesNotMatch(stateText(frame, false), /every/);
});

test("a run that has not begun, or whose right answer is a constant, is not ruined", () => {
  assert.equal(textOf(begin("scale=0")), undefined);
  assert.equal(textOf(begin("data=placed&points=")), undefined);
  const flat = { data: "drawn", curve: Array(49).fill(0.5), noise: 0, samples: 20, l1: 1 };
  const oneClass = { data: "placed", points: [{ x1: 0, x2: 1, label: 1 }] };
  for (const settings of [flat, oneClass]) assert.equal(textOf(finish(start(settings))), undefined);
});

test("a constant's loss is half the variance, or the entropy", () => {
  assert.deepEqual(constantFit({ y: Float64Array.of(1, 5) }, "curve"), { loss: 2, error: 4 });
  const { loss, error } = constantFit({ y: Float64Array.of(0, 0, 1, 2) }, "classes");
  assert.ok(Math.abs(loss - 1.5 * Math.LN2) < 1e-15 && error === 0.5);
});

test("a link owns up exactly when it would give another network", () => {
  const steps = (training) => [1, 2, 3].forEach(() => void training.step());
  const toggle = (training, between) => {
    training.switchFeature(0, false);
    between(training);
    training.switchFeature(0, true);
  };
  const untouched = finish(begin("samples=20"));
  for (const [act, caveat] of [
    [steps, /^$/],
    [(training) => toggle(training, () => {}), /^$/],
    [(training) => toggle(training, steps), /switched a feature off for a while/],
    [(training) => training.solve(), /solved the last layer/],
    [(training) => training.setParameter(0, 1), /weights that you changed/],
  ]) {
    const training = begin("samples=20");
    act(training);
    const text = linkCaveat(frameOf(finish(training)));
    assert.match(text, caveat);
    assert.equal(
      String(training.network.parameters) === String(untouched.network.parameters),
      !text,
    );
  }
  assert.equal(linkCaveat(frameOf(finish(begin("preset=frozen-features")))), "");
});
