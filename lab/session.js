/** What the reader is working on: the settings, the data, and any network they have opened. */

import { makeDataset } from "./data/dataset.js";
import { differenceInNames, hasSameRows, warningOf } from "./data/pairing.js";
import { outputCount } from "./numerics/network.js";
import { makeProblem } from "./problem.js";
import { consistent, DEFAULTS, isFile, keepsNetwork, taskOf } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./formats/network-file.js").Opened} Opened
 * @typedef {import("./data/dataset.js").Source} Source
 *
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {import("./data/dataset.js").Dataset} dataset
 * @property {import("./numerics/training.js").Problem} problem
 * @property {Opened | null} opened The saved network that it starts from, if any.
 * @property {string} warning If that network does not belong with the reader's file.
 */

export class Session {
  /** @type {((run: Run) => void)[]} */
  listeners = [];

  /** @param {Settings} settings @param {import("./data/dataset.js").Tables} tables */
  constructor(settings, tables) {
    this.tables = tables;
    this.run = this.makeRun(settings, null);
  }

  get settings() {
    return this.run.settings;
  }

  /** Calls the listener now, and with every new run. @param {(run: Run) => void} listener */
  watch(listener) {
    this.listeners.push(listener);
    listener(this.run);
  }

  /** Start afresh. The reader's drawing and points stay, unless these settings use their own.
   * @param {Settings} settings @param {Opened | null} opened */
  start(settings, opened = null) {
    const { curve } = settings.data === "drawn" ? settings : this.settings;
    const { points } = settings.data === "placed" ? settings : this.settings;
    this.run = this.makeRun({ ...settings, curve, points }, opened);
    for (const listener of this.listeners) listener(this.run);
  }

  /** An opened network stays for as long as it fits the settings. @param {Partial<Settings>} changes */
  change(changes) {
    const settings = { ...this.settings, ...changes };
    // An experiment's wrong labels must not carry over, unasked, to the reader's own.
    if (changes.data === "placed" || changes.data === "file-classes") settings.flip = 0;
    // Asking for a share of test rows overrules the split that a file came with.
    const table = this.tables[settings.data];
    if (table && "holdout" in changes)
      this.tables[settings.data] = { ...table, heldOut: undefined };
    const stillFits =
      taskOf(settings) === taskOf(this.settings) &&
      settings.features !== "fourier" &&
      keepsNetwork(changes);
    this.start(settings, stillFits ? this.run.opened : null);
  }

  /** @param {Source} source The reader's file. */
  useFile(source) {
    const { opened } = this.run;
    if (opened?.settings && !differenceInNames(opened, source)) return this.open(opened, source);
    const data = source.classes.length ? "file-classes" : "file-curve";
    this.tables[data] = source;
    this.change({ data });
  }

  /** Show a saved network: on the reader's file if it has one, or else on the data of its link.
   * @param {Opened} opened @param {Source | null} source */
  open(opened, source) {
    const { network, task, settings: saved } = opened;
    /** @type {Settings} */
    const settings = {
      ...(saved ?? this.settings),
      layers: network.sizes.slice(1, -1),
      activation: network.activation,
      inputs: network.lift?.terms ?? DEFAULTS.inputs,
      // Fourier features that were saved are, from here on, just frozen cosine units.
      features: saved && saved.features !== "learned" ? "random" : "learned",
    };
    if (taskOf(settings) !== task) settings.data = task === "curve" ? "bumps" : "circles";
    const K = Math.max(2, outputCount(network));
    if (!saved && task === "classes") settings.classes = K;
    if (!source || Math.max(2, source.classes.length) !== K) {
      // Data with another number of classes is set aside. A file's network waits for its own file.
      if (!fits(opened, makeDataset(settings, this.tables))) {
        if (saved && isFile(saved)) delete this.tables[saved.data];
        else Object.assign(settings, { data: "circles", classes: K });
      }
      return this.start(settings, opened);
    }
    const data = task === "curve" ? "file-curve" : "file-classes";
    this.tables[data] = source;
    // Saved data has its wrong labels in it already.
    /** @type {Settings} */
    const onFile = { ...settings, data, flip: source.heldOut ? 0 : settings.flip };
    // A copy of built-in data gives way to the original, which also has its true curve and scale.
    const isCopy =
      saved && !isFile(saved) && hasSameRows(opened, makeDataset(onFile, this.tables), this.tables);
    this.start(isCopy ? settings : onFile, opened);
  }

  /** @param {Settings} wanted @param {Opened | null} offered @returns {Run} */
  makeRun(wanted, offered) {
    const settings = consistent(wanted);
    const dataset = makeDataset(settings, this.tables);
    const opened = offered && fits(offered, dataset) ? offered : null;
    const problem = makeProblem(settings, dataset, opened?.network);
    const isPair = opened && isFile(settings) && dataset.rows.length;
    return {
      settings,
      dataset,
      opened,
      problem,
      warning: isPair ? warningOf(opened, dataset, this.tables) : "",
    };
  }
}

/** Whether the network has a score for each class. @param {Opened} opened @param {Run["dataset"]} dataset */
function fits({ network }, { rows, outputs }) {
  return !rows.length || outputCount(network) === outputs;
}
