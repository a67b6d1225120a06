/** Save and share: the link and its snippet, the data as CSV, and the network as JSON in both directions. */

import { checksumOf } from "../data/pairing.js";
import { explainRefusal, isEmbedded, make, onClick, onFile, part, setText, tell } from "../dom.js";
import { writeData } from "../formats/data-file.js";
import { linkTo, snippetFor, writeLink } from "../formats/link.js";
import { readNetwork, writeNetwork } from "../formats/network-file.js";
import { quoted, textOf } from "../formats/refusal.js";
import { inRawUnits } from "../numerics/units.js";
import { isFile } from "../settings.js";
import { linkCaveat } from "../views/words.js";

export class Sharing {
  notice = part("share-notice");
  link = part("link", HTMLInputElement);
  snippet = part("snippet", HTMLInputElement);

  /**
   * @param {import("../session.js").Session} session @param {import("../player.js").Player} player
   * @param {import("./address.js").Address} address @param {import("./own-data.js").OwnData} ownData
   */
  constructor(session, player, address, ownData) {
    this.session = session;
    this.player = player;
    this.address = address;
    this.ownData = ownData;
    onFile("json", (file) => this.open(file));
    onClick("copy", () => this.copy(this.link, "Link"));
    onClick("copy-snippet", () => this.copy(this.snippet, "Snippet"));
    // Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    onClick("save-data", () =>
      download("lab-data.csv", "text/csv", `\ufeff${writeData(session.run.dataset)}`),
    );
    onClick("save-network", () => this.saveNetwork());
    session.watch(({ settings }) => {
      const link = linkTo(location.href, settings);
      this.link.value = part("open-whole", HTMLAnchorElement).href = link;
      this.snippet.value = snippetFor(location.href, settings);
      tell(this.notice, "");
    });
    player.watch((frame) => {
      const caveat = linkCaveat(frame);
      setText(part("link-caveat"), caveat);
      setText(
        part("link-label"),
        caveat ? "A link to this run’s settings" : "A link that reproduces this run from its start",
      );
    });
    part("snippet-local").hidden = !/^(|localhost|127\.0\.0\.1)$/.test(location.hostname);
    // Followed inside a frame, a link would replace the experiment with no way back to it.
    if (isEmbedded()) for (const link of part("app").querySelectorAll("a")) link.target = "_blank";
  }

  /** @param {HTMLInputElement} box @param {string} name */
  async copy(box, name) {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      tell(this.notice, `${name} copied.`);
    } catch {
      tell(this.notice, "The browser would not copy it. It is selected: copy it from there.");
    }
  }

  saveNetwork() {
    if (!this.player.frame) return;
    const { scene, dataset, settings, opened } = this.player.frame;
    const { units } = dataset;
    // A network that is still waiting for its file keeps what it knows of it.
    const waiting = opened?.names.length && !dataset.rows.length ? opened : null;
    const { names, classes } = waiting ?? dataset;
    const P = units.inputs.length;
    const about = {
      inputs: names.slice(0, P),
      output: names[P],
      classes,
      link: writeLink(settings),
      checksum: waiting ? waiting.checksum : isFile(settings) ? checksumOf(dataset) : undefined,
    };
    download(
      "lab-network.json",
      "application/json",
      writeNetwork(inRawUnits(scene.network, units), about),
    );
  }

  /** @param {File} file */
  async open(file) {
    part("share-fold", HTMLDetailsElement).open = true;
    try {
      const opened = readNetwork(await textOf(file));
      const { session, ownData } = this;
      const source = ownData.sourceFor(opened);
      this.player.stop();
      this.address.jump(() => session.open(opened, source));
      const difference = ownData.difference();
      if (difference) {
        const pair = `${quoted(file.name)} and ${quoted(ownData.file?.name)}`;
        tell(part("notice"), `${pair} do not belong together. ${difference}`, true);
      }
      tell(
        this.notice,
        `Opened ${quoted(file.name)}, a ${opened.network.sizes.join("-")} network.`,
      );
      part("story").scrollIntoView({ block: "nearest" });
    } catch (error) {
      explainRefusal(this.notice, `${quoted(file.name)} was not opened.`, error);
      this.notice.scrollIntoView({ block: "nearest" });
    }
  }
}

/** @param {string} name @param {string} type @param {string} text */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
