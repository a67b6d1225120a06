/**
 * Start the Lab. `controls/` change the session's settings, from which `data/` and `problem.js` make
 * a run. The player paces it, `worker/` trains it with `numerics/` and works out each scene off the
 * page's thread, and `views/` draw that. `formats/` reads and writes links, CSV and JSON.
 */

import { Address, settingsInAddress } from "./controls/address.js";
import { buildDataMenu } from "./controls/data-menu.js";
import { connectExperiments } from "./controls/experiments.js";
import { connectLayerChoice } from "./controls/layer-choice.js";
import { OwnData } from "./controls/own-data.js";
import { connectSettings } from "./controls/settings-form.js";
import { Sharing } from "./controls/sharing.js";
import { connectSketching } from "./controls/sketching.js";
import { connectTransport } from "./controls/transport.js";
import { WeightEditor } from "./controls/weight-editor.js";
import { onClick, part, tell } from "./dom.js";
import { outputCount } from "./numerics/network.js";
import { Player } from "./player.js";
import { FIRST_PRESET, presetSettings } from "./presets.js";
import { Session } from "./session.js";
import { ErrorsView } from "./views/errors.js";
import { FitView } from "./views/fit.js";
import { SpaceView } from "./views/space.js";
import { TilesView } from "./views/tiles.js";
import { WeightsView } from "./views/weights.js";

const app = part("app");
const tables = JSON.parse(part("wine").textContent ?? "");
const session = new Session(settingsInAddress() ?? presetSettings(FIRST_PRESET), tables);
const player = new Player(session, (message) => {
  app.hidden = false;
  tell(
    part("notice"),
    `Training stopped with an error: ${message ?? "the worker did not start"}.`,
    true,
  );
});

/** A point under the pointer is ringed in both plots. @param {number} point */
function pointAt(point) {
  fit.point({ point });
  space.point(point);
}
const fit = new FitView(pointAt);
const space = new SpaceView(pointAt);
const tiles = new TilesView(
  (feature) => player.send({ type: "switch", feature }),
  (feature) => fit.point({ feature }),
);
const views = [fit, tiles, space, new ErrorsView(), new WeightsView(), new WeightEditor(player)];

/** @type {import("./player.js").Frame | null} */
let shown = null;
player.watch((frame) => {
  if (frame === shown) return;
  shown = frame;
  // The page appears whole, with its first frame, so that nothing shifts.
  app.hidden = false;
  app.dataset.task = frame.dataset.task;
  app.dataset.scores = outputCount(frame.scene.network) > 1 ? "several" : "one";
  for (const view of views) view.show(frame);
});

const surface = part("surface", HTMLInputElement);
player.look.wantsSurface = surface.checked;
surface.addEventListener("change", () => player.show({ wantsSurface: surface.checked }));

onClick("dismiss", () => tell(part("notice"), ""));
buildDataMenu(tables);
connectSettings(session);
const address = new Address(session, player);
connectExperiments(session, player, address);
connectTransport(player);
connectLayerChoice(player);
connectSketching(session, fit);
const ownData = new OwnData(session);
const sharing = new Sharing(session, player, address, ownData);

// A file may be dropped anywhere: a near miss would otherwise replace the page, and lose the run.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  app.classList.add("lab-dropping");
});
addEventListener("dragleave", () => app.classList.remove("lab-dropping"));
addEventListener("drop", async (event) => {
  app.classList.remove("lab-dropping");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) event.preventDefault();
  for (const file of files) await (/\.json$/i.test(file.name) ? sharing : ownData).open(file);
});
