/** The worker: it answers each command with a scene. A message of null asks it to hurry. */

import { findRemedy } from "../remedies.js";
import { Runner } from "./runner.js";

const LISTEN_MILLISECONDS = 15;

let isInterrupted = false;
let lastListened = 0;
const { port1, port2 } = new MessageChannel();

const runner = new Runner(async () => {
  if (performance.now() - lastListened < LISTEN_MILLISECONDS) return isInterrupted;
  // Messages arrive only between tasks. One to ourselves ends this task, without a timer's delay.
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  });
  lastListened = performance.now();
  return isInterrupted;
});

/** @param {MessageEvent<{command: import("./runner.js").Command, look: import("./scene.js").Look}
 *   | {ruined: import("../remedies.js").Case} | null>} event */
self.onmessage = ({ data }) => {
  isInterrupted = !data;
  if (!data) return;
  if ("ruined" in data) return self.postMessage(findRemedy(data.ruined));
  lastListened = performance.now();
  runner
    .answer(data.command, data.look)
    .then((scene) => self.postMessage(scene))
    // A rejected promise would not reach the page's error handler.
    .catch((error) => self.reportError(error));
};
