// Starts Pyodide from the files that the page has downloaded, and then runs cells in it.

import { info } from "../../../../node_modules/pyodide/pyodide-lock.json";
import { Disk, ROOT } from "./disk.js";
import { Snapshots } from "./snapshots.js";

/** A cell that takes this many milliseconds is worth a snapshot, which saves running it again. */
const SLOW = 500;

/** @type {{runStep: (step: string) => boolean, disk: Disk, snapshots: Snapshots}} */
let python;
/** The position, in its run, of the step that is running. */
let position = 0;
/** @type {(bytes: Uint8Array | undefined) => void} */
let onSupplied;

/** @param {string} kind */
function tell(kind, text = "") {
  if (!python?.disk.missing) postMessage({ told: [position, kind, text] });
}

/** @param {{files: Record<string, Blob>} & Pick<typeof basisnetCells, "folder" | "resources">} _ */
async function start({ files, folder, resources }) {
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(files[name]));
  // Pyodide fetches its parts by name. It has no other use for the network.
  Object.assign(self, {
    /** @param {string | URL} address */
    async fetch(address) {
      const file = files[`${address}`.split("/").pop() ?? ""];
      if (!file) throw new TypeError("a live cell has no network");
      return new Response(file);
    },
  });
  /** @type {unknown[]} Python's memory is among what its WebAssembly imports or exports. */
  const linked = [];
  // If its WebAssembly is refused, Pyodide only warns, and waits for ever.
  const refused = new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.then(({ instance }) => linked.push(instance.exports.memory), reject);
      linked.push(given[1]?.env?.memory);
      return instance;
    };
  });
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const starting = loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: core.default,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  await Promise.race([starting, refused]);
  const pyodide = await starting;
  pyodide.setStdin({ stdin: () => null });
  // WebKit can end a worker only while it runs JavaScript. Python's loops run some to read this.
  pyodide.setInterruptBuffer(new Int32Array(1));
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "basisnet.zip"]) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  const disk = new Disk(pyodide.FS, folder, resources);
  // Only strings and booleans pass through these two functions. Any other object would be tracked
  // by JavaScript, which a snapshot does not take back.
  const browser = pyodide.pyimport("basisnet.live.browser");
  const runStep = browser.start(tell, ROOT);
  browser.destroy();
  const memory = linked.find((one) => one instanceof WebAssembly.Memory);
  if (!memory) throw new Error("its memory was not found");
  python = { runStep, disk, snapshots: new Snapshots(memory, disk) };
}

/** Asks the page for a file. @param {string} path @returns {Promise<boolean>} Whether it came. */
async function fetchFile(path) {
  postMessage({ wanted: path });
  /** @type {Uint8Array | undefined} */
  const bytes = await new Promise((resolve) => {
    onSupplied = resolve;
  });
  if (bytes) python.disk.receive(path, bytes);
  return Boolean(bytes);
}

/** @param {import("./steps.js").Run} request */
async function run(request) {
  const { steps, asked, files, imports } = request;
  const { runStep, disk, snapshots } = python;
  for (const path of files) {
    if (disk.lacks(`${ROOT}/${path}`) && !(await fetchFile(`${ROOT}/${path}`))) return;
  }
  const texts = steps.map((step) => JSON.stringify(step));
  for (position = snapshots.rewind(texts.slice(0, asked)); position < steps.length; position++) {
    if (position === asked) {
      runStep(JSON.stringify({ name: "Imports", source: "", imports }));
      snapshots.take();
    }
    snapshots.steps = undefined;
    tell("start");
    const started = performance.now();
    const endedWell = runStep(texts[position]);
    if (disk.missing) {
      const path = disk.missing;
      disk.missing = undefined;
      if (await fetchFile(path)) await run(request);
      return;
    }
    if (!endedWell && !steps[position].mayFail && !steps[position].partial) return tell("halt");
    tell("end");
    snapshots.steps = texts.slice(0, position + 1);
    if (position < asked && performance.now() - started > SLOW) snapshots.take();
  }
}

addEventListener("message", async ({ data }) => {
  if ("supplied" in data) return onSupplied(data.supplied);
  try {
    await (data.steps ? run(data) : start(data));
    postMessage({});
  } catch (error) {
    postMessage({ failure: `${error}`.trim().split("\n").at(-1)?.slice(0, 200) });
  }
});
