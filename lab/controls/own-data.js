/** The reader's CSV file: read it, let them pick its columns, and say what was left out. */

import { differenceInNames, listed } from "../data/pairing.js";
import { explainRefusal, make, onClick, onFile, part, setText, tell } from "../dom.js";
import { choiceFor, isSavedByLab, suggestChoice } from "../formats/choices.js";
import { extractColumns } from "../formats/columns.js";
import { classPerLabel, keyOf, labelsOf } from "../formats/labels.js";
import { quoted, textOf } from "../formats/refusal.js";
import { readTable } from "../formats/table.js";
import { count } from "../views/words.js";

/**
 * @typedef {import("../formats/choices.js").Choice} Choice
 * @typedef {import("../formats/table.js").Table} Table
 */

const MOST_SKIPS_LISTED = 5;

/** @param {string} name */
const select = (name) => part(name, HTMLSelectElement);

export class OwnData {
  notice = part("csv-notice");
  columns = ["first", "second", "label"].map((role) => select(`column-${role}`));
  /** The file in the picker. @type {{name: string, text: string, table: Table} | null} */
  file = null;
  /** The chosen columns, while they can be used. @type {import("../data/dataset.js").Source | null} */
  source = null;
  /** The classes of the network that chose the columns. @type {string[] | undefined} */
  known = undefined;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    onFile("csv", (file) => this.open(file));
    part("picker").addEventListener("change", ({ target }) => {
      if (target === select("csv-header")) return this.changeHeader();
      if (target === this.columns[2]) this.listLabels();
      this.preview();
    });
    onClick("use-columns", () => this.use());
    let { opened } = session.run;
    session.watch((run) => {
      // A refusal is old news in the next experiment, as is a warning about a network now closed.
      if (!this.file && run.opened === opened) tell(this.notice, "");
      if (opened && !run.opened) this.preview();
      opened = run.opened;
    });
  }

  /** @param {File} file */
  async open(file) {
    part("data-fold", HTMLDetailsElement).open = true;
    try {
      const text = await textOf(file);
      const table = readTable(text);
      this.file = { name: file.name, text, table };
      select("csv-mark").value = "";
      const isNetworks = this.offer(table);
      if ((isNetworks || isSavedByLab(table)) && this.source && !this.difference())
        return this.use();
    } catch (error) {
      this.file = this.source = null;
      part("picker").hidden = true;
      part("skipped").replaceChildren();
      explainRefusal(this.notice, `${quoted(file.name)} was not opened.`, error);
    }
    this.notice.scrollIntoView({ block: "nearest" });
  }

  use() {
    if (!this.source) return;
    const [{ opened }, difference] = [this.session.run, this.difference()];
    this.session.useFile(this.source);
    if (opened && !this.session.run.opened)
      tell(
        part("notice"),
        `The two files do not belong together. ${difference} It has been closed.`,
        true,
      );
    part("fit").scrollIntoView({ block: "nearest" });
  }

  /** The file's data for a network, if it has the columns that the network was trained on.
   * @param {import("../formats/network-file.js").Opened} opened */
  sourceFor(opened) {
    const choice = this.file && choiceFor(this.file.table, opened);
    if (choice) this.choose(choice);
    this.preview(opened);
    return choice && this.source;
  }

  /** How the chosen columns differ from those of the network, or "". */
  difference(opened = this.session.run.opened) {
    return opened && this.source ? differenceInNames(opened, this.source) : "";
  }

  changeHeader() {
    if (!this.file) return;
    try {
      this.file.table = readTable(this.file.text, Number(select("csv-header").value));
      this.offer(this.file.table);
    } catch (error) {
      select("csv-header").value = String(this.file.table.headerRow);
      explainRefusal(this.notice, "The header was not changed.", error);
    }
  }

  /** Fill in the picker. True if the table has the columns of the opened network. @param {Table} table */
  offer(table) {
    select("csv-header").replaceChildren(
      new Option("None", "0"),
      ...table.top.map(
        ({ number, cells }) =>
          new Option(`Row ${number}: ${cells.join(", ").slice(0, 60)}`, String(number)),
      ),
    );
    select("csv-header").value = String(table.headerRow);
    for (const menu of this.columns)
      menu.replaceChildren(...table.names.map((name, j) => new Option(name, String(j))));
    setText(part("picker-title"), this.file?.name ?? "");
    part("picker").hidden = false;
    const { opened } = this.session.run;
    const networks = opened && choiceFor(table, opened);
    this.choose(networks ?? suggestChoice(table));
    this.preview();
    return Boolean(networks);
  }

  /** @param {Choice} choice */
  choose({ task, columns, positive, known }) {
    this.known = known;
    select("csv-task").value = task;
    this.columns.forEach((menu, k) => {
      menu.selectedIndex = columns[k] ?? menu.length - 1;
    });
    this.listLabels(positive);
  }

  listLabels(positive = "") {
    const labels = (this.file && labelsOf(this.file.table, this.columns[2].selectedIndex)) ?? [];
    const menu = select("csv-positive");
    const hasEach = Boolean(classPerLabel(labels, this.known));
    menu.replaceChildren(
      ...(hasEach ? [new Option("One for each label", "")] : []),
      ...labels.map((label) => new Option(`${label} against the rest`, label)),
    );
    const chosen = labels.find((label) => keyOf(label) === keyOf(positive));
    menu.value = chosen ?? (hasEach ? "" : (labels.at(-1) ?? ""));
  }

  /** @returns {Choice} */
  get choice() {
    const task = select("csv-task").value === "curve" ? "curve" : "classes";
    return {
      task,
      columns: this.columns.slice(0, task === "curve" ? 2 : 3).map((menu) => menu.selectedIndex),
      positive: select("csv-positive").value,
      known: this.known,
      mark: /** @type {Choice["mark"]} */ (select("csv-mark").value || undefined),
    };
  }

  preview(opened = this.session.run.opened) {
    if (!this.file) return;
    const {
      choice,
      file: { table },
    } = this;
    const isCurve = choice.task === "curve";
    part("picker-classes").hidden = isCurve;
    setText(part("first-role"), isCurve ? "Input x" : "Input x₁");
    setText(part("second-role"), isCurve ? "Target y" : "Input x₂");
    part("skipped").replaceChildren();
    this.source = null;
    try {
      const { source, skipped, notes } = extractColumns(table, choice);
      this.source = source;
      const empty = table.emptyRows ? `, ${table.emptyRows.toLocaleString("en")} empty` : "";
      const difference = this.difference(opened);
      const sentences = [
        `${count(source.rows.length, "row")} read, ${skipped.length.toLocaleString("en")} skipped${empty}.`,
        table.headerRow ? `The header is row ${table.headerRow}.` : "No header was found.",
        !isCurve && `The classes are ${listed(source.classes)}.`,
        ...notes,
        difference && `The network you opened and this file do not belong together. ${difference}`,
      ];
      tell(this.notice, sentences.filter(Boolean).join(" "), Boolean(difference));
      const more = skipped.length - MOST_SKIPS_LISTED;
      const lines = [
        ...skipped.slice(0, MOST_SKIPS_LISTED),
        ...(more > 0 ? [`And ${count(more, "other row")}.`] : []),
      ];
      part("skipped").append(...lines.map((line) => make("li", {}, line)));
    } catch (error) {
      explainRefusal(this.notice, "", error);
    }
    part("use-columns", HTMLButtonElement).disabled = !this.source;
  }
}
