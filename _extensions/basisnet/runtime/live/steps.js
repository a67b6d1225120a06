// What a press of Run executes: every cell above, in order, and then the cell itself.

/**
 * A cell as Python runs it. basisnet.live.session describes the fields.
 * @typedef {object} Step
 * @property {string} source
 * @property {boolean} [partial]
 * @property {boolean} [mayFail]
 */

/**
 * A cell of the page, as basisnet.site.live_cells lists it.
 * @typedef {object} Entry
 * @property {number} index Its place in the page's source.
 * @property {"code" | "hidden" | "answer" | "check"} kind A check follows its exercise's answer.
 * @property {number} number What the reader knows it by.
 * @property {string} [label]
 * @property {Step} step
 * @property {number[]} before The entries that run first.
 * @property {string[][]} [built] Its output in the build, if the page shows any.
 * @property {boolean} [varies] Two runs in the build gave different outputs.
 * @property {boolean} [muted] The page does not show its output.
 * @property {string[]} [files] The resources that it and those before it opened in the build.
 * @property {string[]} [imports] The library modules that it was the first to import.
 * @property {import("./picker.js").Picker[]} [pickers]
 */

/**
 * @typedef {object} Run
 * @property {Step[]} steps
 * @property {number} asked The position of the cell whose button was pressed. It always runs anew.
 * @property {string[]} files
 * @property {string[]} imports To be made before the snapshot, or each Run would make them again.
 */

/**
 * Other exercises run as their author wrote them, so a wrong answer spoils nothing but its check.
 * @param {Entry[]} program
 * @param {(import("./cell.js").Cell | undefined)[]} cells For each entry that is in view.
 * @param {number} asked
 * @param {boolean} withCheck
 */
export function planRun(program, cells, asked, withCheck) {
  const order = [...program[asked].before, asked, ...(withCheck ? [asked + 1] : [])];
  let isChanged = false;
  const steps = order.map((i) => {
    const { step, kind, built } = program[i];
    const cell = kind === "answer" && i !== asked ? undefined : cells[i];
    const { source = step.source, picked = {} } = cell ?? {};
    isChanged ||= source !== step.source || Object.keys(picked).length > 0;
    const isOthersCheck = kind === "check" && i !== asked + 1;
    const mayFail = step.mayFail || isOthersCheck;
    return { ...step, source, picked, mayFail, built: isChanged ? undefined : built };
  });
  const files = program[order[order.length - 1]].files ?? [];
  const { imports = [] } = program[asked];
  return { order, isChanged, request: { steps, asked: order.indexOf(asked), files, imports } };
}
