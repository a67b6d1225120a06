import assert from "node:assert/strict";
import { test } from "node:test";
import { Runner } from "../../lab/worker/runner.js";
import { finish, frameOf, start } from "./running.js";

const PLAY = { type: "advance", steps: Infinity, milliseconds: Infinity };

/** A runner that is interrupted once it has asked `patience` times. */
async function loaded(settings) {
  const { problem, dataset } = start(settings);
  const runner = Object.assign(new Runner(async () => runner.patience-- <= 0), { patience: 0 });
  await runner.answer({ type: "load", problem, stage: dataset }, {});
  return runner;
}

test("a pause stops training after the step in hand, and the run goes on as it would have", async () => {
  const settings = { samples: 40, layers: [4] };
  const runner = await loaded(settings);
  runner.patience = 6;
  assert.equal((await runner.answer(PLAY, { isMoving: true })).steps, 7);
  runner.patience = Infinity;
  const { network, isRough } = await runner.answer(PLAY, { isMoving: true });
  assert.deepEqual([network, isRough], [finish(start(settings)).network, false]);
});

test("the next command does not wait for the probes of a paused scene", async () => {
  const runner = await loaded({ samples: 40, layers: [16, 16, 4] });
  const look = () => runner.answer({ type: "look" }, { wantsWiring: true });
  const probed = [];
  let scene;
  for (let patience = 0; scene?.isRough !== false; patience++) {
    runner.patience = patience;
    scene = await look();
    probed.push(runner.scenes.probes.latest.length);
  }
  assert.deepEqual([...new Set(probed)], [0, 1, 2, 3, 4]);
  assert.equal(scene.wiring.probes.length, 4);
});

test("on many rows a moving scene estimates the loss and gradient, and a paused one has them exactly", () => {
  const rows = Array.from({ length: 9000 }, (_, i) => [i, Math.sin(i / 900)]);
  const tables = { "file-curve": { rows, names: [], classes: [] } };
  const training = start({ data: "file-curve", penalty: 10, l1: 10 }, tables);
  const [moving, paused] = [true, false].map(
    (isMoving) => frameOf(training, { isMoving, wantsWiring: true }).scene,
  );
  assert.deepEqual([moving.isEstimate, paused.isEstimate], [true, false]);
  const loss = training.objective.evaluate();
  assert.ok(Math.abs(paused.measured.loss - loss) < 1e-12);
  assert.deepEqual(paused.wiring.gradient, training.objective.gradient);
  const gap = Math.abs(moving.measured.loss / loss - 1);
  assert.ok(gap > 1e-9 && gap < 0.01);
  assert.ok(
    moving.wiring.gradient.every((g, k) => Math.abs(g - paused.wiring.gradient[k]) < 0.002),
  );
});
