/** The box that explains a ruined run, and offers a change once a trial of it has helped. */

import { onClick, part, setText } from "../dom.js";
import { remedyText } from "../views/trouble.js";

/** @typedef {import("../player.js").Frame} Frame */

export class Explanation {
  /** Trials have a worker of their own, so that the controls never wait for them.
   * @type {{worker: Worker, moment: string,
   *   remedy?: import("../remedies.js").Remedy} | undefined} */
  trials;

  /** @param {import("../player.js").Player} player */
  constructor(player) {
    this.player = player;
    player.session.watch(() => this.dropTrials());
    onClick("remedy", () => {
      if (!this.trials?.remedy) return;
      player.playsOnChange = true;
      player.session.change(this.trials.remedy.changes);
      part("play").focus({ preventScroll: true });
    });
  }

  /** Returns all that the box now says. @param {Frame} frame @param {string} facts Empty to hide it. */
  show(frame, facts) {
    if (facts && frame.settings === this.player.session.settings) this.startTrials(frame);
    const remedy = this.trials?.remedy;
    const text = facts && `${facts} ${remedyText(remedy, frame)}`;
    // The reader may fold an explanation away, and the next one opens again.
    if (!text) part("trouble", HTMLDetailsElement).open = true;
    part("trouble").hidden = !text;
    part("remedy").hidden = !remedy;
    setText(part("explanation"), text);
    return text;
  }

  /** @param {Frame} frame */
  startTrials({ settings, opened, scene: { byHand, off, steps, measured } }) {
    const isChangedByHand = off.length > 0 || Object.values(byHand).includes(true);
    const moment = `${steps} ${isChangedByHand}`;
    if (this.trials?.moment === moment) return;
    this.dropTrials();
    const { client, session } = this.player;
    const worker = new Worker(client.address);
    this.trials = { worker, moment };
    worker.onerror = ({ message }) => client.onFailure(message);
    worker.onmessage = ({ data }) => {
      worker.terminate();
      if (this.trials?.worker === worker) this.trials.remedy = data;
      this.player.requestTick();
    };
    const ruined = { settings, tables: session.tables, opened: opened?.network, isChangedByHand };
    worker.postMessage({ ruined: { ...ruined, error: measured?.errors.train } });
  }

  dropTrials() {
    this.trials?.worker.terminate();
    this.trials = undefined;
  }
}
