declare var createEditor: typeof import("./editor.js").createEditor;
declare var downloadEditedNotebook: typeof import("./edited-notebook.js").downloadEditedNotebook;
declare var basisnetPicker: typeof import("./picker.js").picker;
/** Written by filters/live.lua. */
declare var basisnetCells: {
  program: import("./steps.js").Entry[];
  bars: HTMLElement[];
  folder: string;
  resources: Record<string, { address: string; size: number }>;
  notebook?: string;
  released?: import("./outline.js").Outline;
};
