/** The row of experiments, with their commentary. */

import { listed } from "../data/pairing.js";
import { isEmbedded, make, onClick, part, setText } from "../dom.js";
import { matchingPreset } from "../formats/link.js";
import { PRESETS, presetSettings } from "../presets.js";
import { isFile } from "../settings.js";

/** The rest are in a menu, which keeps the row to one line. */
const BUTTONS = 8;

const HOW_TO_PLAY = "Press Play to train; from then on, every change trains again from the start.";

/**
 * @param {import("../session.js").Session} session @param {import("../player.js").Player} player
 * @param {import("./address.js").Address} address
 */
export function connectExperiments(session, player, address) {
  /** @param {string} name */
  function open(name) {
    player.stop();
    address.jump(() => session.start(presetSettings(name)));
  }

  const presets = Object.entries(PRESETS);
  const buttons = presets.slice(0, BUTTONS).map(([name, { title }]) => {
    const button = make("button", { type: "button", value: name }, title);
    button.addEventListener("click", () => open(name));
    return button;
  });
  part("presets").prepend(...buttons);
  // On a phone the buttons would push the plot off the first screen, so a menu stands in.
  const menus = ["preset-menu", "more-presets"].map((id, k) => {
    const menu = part(id, HTMLSelectElement);
    menu.append(...presets.slice(k * BUTTONS).map(([name, { title }]) => new Option(title, name)));
    menu.addEventListener("change", () => open(menu.value));
    return menu;
  });
  // Unseen copies of all the stories hold the room of the longest, so that the plots stay put.
  for (const [, preset] of presets)
    for (const { story } of [preset, preset.sequel])
      part("story").after(make("p", { class: "lab-story-room" }, story));

  onClick("sequel", () => {
    const preset = matchingPreset(session.settings);
    if (!preset) return;
    player.playsOnChange = true;
    session.start(presetSettings(preset.name, !preset.isSequel));
  });

  session.watch((run) => {
    const match = run.opened ? null : matchingPreset(run.settings);
    for (const button of buttons) button.ariaPressed = String(button.value === match?.name);
    for (const menu of menus)
      menu.selectedIndex = Math.max(
        0,
        [...menu.options].findIndex(({ value }) => value === match?.name),
      );
    const preset = match && PRESETS[match.name];
    const stage = match?.isSequel ? preset?.sequel : preset;
    setText(part("story"), stage?.story ?? ownStory(run));
    if (stage) part("app").dataset.plot = stage.plot ?? preset?.plot ?? "space";
    part("sequel").hidden = !preset;
    setText(
      part("sequel"),
      match?.isSequel ? "Go back and compare" : `Next: ${preset?.sequel.action ?? ""}`,
    );
  });
}

/** @param {import("../session.js").Run} run */
function ownStory({ opened, settings, dataset }) {
  const lacksFile = isFile(settings) && !dataset.rows.length;
  if (lacksFile && opened?.names.length && opened.settings && isFile(opened.settings))
    return `This network was trained on a file with the columns ${listed(opened.names)}. To see it at work, choose the file under Data.`;
  if (lacksFile)
    return "These settings are for a file of your own. A link never carries the data, so choose the file under Data.";
  if (opened)
    return "This is the network you opened. Play trains it further and Reset brings it back; changing its inputs, layers, activation or starting scale starts a new one.";
  // In somebody's page, the settings are more likely theirs than the reader's.
  return isEmbedded() ? HOW_TO_PLAY : `These settings are your own. ${HOW_TO_PLAY}`;
}
