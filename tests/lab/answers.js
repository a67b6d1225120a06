// Lets test_parity.py call the Lab's numerics: a line of JSON in, a line of JSON out.
import { createInterface } from "node:readline";
import { twoBumps } from "../../lab/data/shapes.js";
import { readNetwork, writeNetwork } from "../../lab/formats/network-file.js";
import { fourierNetwork } from "../../lab/numerics/initial.js";
import { solveLastLayer } from "../../lab/numerics/last-layer.js";
import { Objective } from "../../lab/numerics/loss.js";
import { evaluate } from "../../lab/numerics/network.js";
import { Probes } from "../../lab/numerics/probe.js";
import { principalDirections } from "../../lab/numerics/projection.js";
import { exactBoundary, linearRegions } from "../../lab/numerics/regions.js";
import { Training } from "../../lab/numerics/training.js";
import { inRawUnits } from "../../lab/numerics/units.js";

const answers = ({ task, alpha, l1 = 0, ...given }, network, X, y) => ({
  evaluate: () => evaluate(network, X),
  twoBumps: () => X.map(twoBumps),
  rawUnits: () => writeNetwork(inRawUnits(network, given.units), {}),
  directions: () => principalDirections(X, y, [y.map(() => 0), y.map(() => 0)], 200),
  gradient() {
    const objective = new Objective(network, { X, y }, task, alpha, l1);
    return { loss: objective.evaluate(), gradient: objective.gradient };
  },
  solve() {
    solveLastLayer(network, { X, y }, { task, alpha, l1, off: given.off });
    return writeNetwork(network, {});
  },
  probe: () =>
    new Probes({ task, train: { X, y }, test: { X, y } }).on(network, given.layer).errors,
  train() {
    const samples = { train: { X, y }, test: { X, y } };
    const problem = { ...given, ...samples, noiseless: samples.train, network, task, alpha, l1 };
    const training = new Training({ ...problem, seed: 0 });
    const orders = [];
    while (training.steps < given.steps && !training.ending) {
      training.step();
      orders.push(training.descent.order.slice());
    }
    return { net: writeNetwork(training.network, {}), loss: training.measure().loss, orders };
  },
  fourier() {
    const series = fourierNetwork(given.M, given.interval);
    solveLastLayer(series, { X, y }, { task: "curve", alpha: 0 });
    return writeNetwork(series, {});
  },
  regions() {
    const regions = linearRegions(network, given.box);
    return { regions, boundary: exactBoundary(regions) };
  },
});

function answer(given) {
  try {
    const network = given.net && readNetwork(given.net).network;
    const [X, y] = [given.X, given.y].map((values) => Float64Array.from(values?.flat() ?? []));
    return { answer: answers(given, network, X, y)[given.question]() };
  } catch (error) {
    return { error: error.stack };
  }
}

const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(answer(JSON.parse(line)), plain));
