// A Quarto engine for the pages that use this extension. It is Quarto's Jupyter engine with two
// changes, both in basisnet.site: outputs ask no other host for anything, and are kept for reuse.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { refreshPreviewOn } from "./preview.js";

const HERE = dirname(fileURLToPath(import.meta.url));
const NO_BUNDLES = `The basisnet extension is here without its bundles. Install it from the archive
that its site offers under downloads/:\n\n    quarto add basisnet-quarto.zip\n`;
const OWN_KERNEL = { name: "python3", language: "python", display_name: "Python 3" };
const ASKS_FOR_US = /^[^#\n]*(?:(?:type|format|filters):.*\bbasisnet\b|^[\s-]*basisnet\b)/m;

/** @type {any} Quarto's interface for engines. */
let quarto;

/** @param {string} path */
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");

/**
 * The settings that bear on the pages of a folder, up to its project's.
 * @param {string} folder
 * @returns {string}
 */
function settingsOf(folder) {
  const names = readdirSync(folder).filter((name) => /^_(metadata|quarto.*)\.ya?ml$/.test(name));
  const isLast = names.some((name) => name.startsWith("_quarto.")) || dirname(folder) === folder;
  const own = names.map((name) => read(join(folder, name))).join("\n");
  return isLast ? own : `${own}\n${settingsOf(dirname(folder))}`;
}

/**
 * A page and the files that it includes.
 * @param {string} page
 */
function sourcesOf(page) {
  let root = dirname(page);
  while (dirname(root) !== root && !existsSync(join(root, "_quarto.yml"))) root = dirname(root);
  const files = new Set([page]);
  for (const file of files) {
    for (const [, name] of read(file).matchAll(/^\s*\{\{< include +["']?(.*?)["']? *>\}\}/gm)) {
      files.add(join(name.startsWith("/") ? root : dirname(page), name));
    }
  }
  return [...files];
}

/** @param {string} markdown */
const languagesOf = (markdown) => quarto.markdownRegex.getLanguages(markdown);

/** @param {string} file @param {string} extension */
function claimsFile(file, extension) {
  if (extension !== ".qmd") return false;
  const [frontMatter = ""] = /^\uFEFF?---[\s\S]*?\n---/.exec(read(file)) ?? [];
  const settings = `${frontMatter}\n${settingsOf(dirname(file))}`;
  const languages = languagesOf(sourcesOf(file).map(read).join("\n"));
  const isAnothers = /^(engine: *(?!jupyter)\w|knitr:|server:)/m.test(frontMatter);
  return ASKS_FOR_US.test(settings) && !isAnothers && !["r", "julia"].some((l) => languages.has(l));
}

/** @param {any} options @param {string} root @param {boolean} isSite */
async function executeCells(options, root, isSite) {
  const { target, format, tempDir } = options;
  // With its kernel given, Quarto spares itself a search. It then drops this first block.
  const kernel = JSON.stringify(format.metadata.jupyter ?? { kernelspec: OWN_KERNEL });
  const opening = target.metadata.jupyter ? "" : `---\njupyter: ${kernel}\n---\n`;
  const markdown = opening + target.markdown.value.trimStart();
  const notebook = await quarto.jupyter.quartoMdToJupyter(markdown, false);
  if (format.execute.enabled === false) return { notebook, files: [] };

  const [python, ...flags] = await quarto.jupyter.pythonExec();
  process.env.BASISNET_PYTHON = JSON.stringify([python, ...flags]); // for filters/live.lua
  const { cache, freeze } = format.execute;
  if (isSite || !cache) format.execute = { ...format.execute, cache: false }; // Jupyter's, not ours
  const [request, answer] = ["request", "answer"].map((name) => join(tempDir, `${name}.json`));
  const { resourceDir, params, cwd, quiet } = options;
  const forRunner = {
    execute: format.execute,
    metadata: {},
    identifier: format.identifier,
  };
  const asked = {
    ...{ notebook, root, source: target.source, temp: tempDir },
    options: { format: forRunner, resourceDir, params, cwd, quiet },
    is_html: quarto.format.isHtmlCompatible(format),
    keep: isSite && cache !== false,
    frozen: isSite && Boolean(freeze),
    refresh: cache === "refresh",
  };
  writeFileSync(request, JSON.stringify(asked));
  const args = [...flags, join(HERE, "run.py"), "execute", request, answer];
  const { success } = await quarto.system.execProcess({ cmd: python, args, stdout: "piped" });
  return success ? JSON.parse(read(answer)) : Promise.reject();
}

/** @param {any} options @param {any} executed A notebook. */
async function asMarkdown(options, executed) {
  const { format, target, tempDir } = options;
  const { jupyter } = quarto;
  const assets = jupyter.assets(target.source, format.pandoc.to);
  const result = await jupyter.toMarkdown(jupyter.fromJSON(JSON.stringify(executed)), {
    executeOptions: options,
    language: "python",
    assets,
    execute: format.execute,
    keepHidden: format.render["keep-hidden"],
    toHtml: quarto.format.isHtmlCompatible(format),
    toLatex: quarto.format.isLatexOutput(format.pandoc),
    toMarkdown: quarto.format.isMarkdownOutput(format),
    toIpynb: quarto.format.isIpynbOutput(format.pandoc),
    toPresentation: quarto.format.isPresentationOutput(format.pandoc),
    figFormat: format.execute["fig-format"],
    figDpi: format.execute["fig-dpi"],
    figPos: format.render["fig-pos"],
    // Or Quarto takes the first headline for the title, even if `_metadata.yml` gives one.
    fixups: format.metadata.title ? "minimal" : "default",
  });
  return {
    markdown: result.cellOutputs.map((/** @type {any} */ cell) => cell.markdown).join(""),
    supporting: [join(assets.base_dir, assets.supporting_dir)],
    pandoc: result.pandoc,
    includes: jupyter.resultIncludes(tempDir, result.dependencies),
  };
}

/** @param {any} project */
function launch(project) {
  const isSite = /^\s*(project:.*)?type: *["']?basisnet/m.test(settingsOf(project.dir));
  return {
    name: "basisnet",
    // Quarto's freezer sees only a page's own source, so a preview from it would be out of date.
    canFreeze: !isSite,
    markdownForFile: async (/** @type {string} */ file) => quarto.mappedString.fromFile(file),
    partitionedMarkdown: async (/** @type {string} */ file) =>
      quarto.markdownRegex.partition(read(file)),
    /** @param {string} file @param {boolean} _quiet @param {any} markdown */
    target: async (file, _quiet, markdown = quarto.mappedString.fromFile(file)) => {
      const metadata = quarto.markdownRegex.extractYaml(markdown.value);
      return { source: file, input: file, markdown, metadata };
    },
    /** @param {any} options */
    async execute(options) {
      if (!existsSync(join(HERE, "built/manifest.json"))) {
        quarto.console.error(NO_BUNDLES);
        return Promise.reject();
      }
      const { source, markdown } = options.target;
      const watch = isSite && options.previewServer ? refreshPreviewOn(project) : undefined;
      watch?.(sourcesOf(source).slice(1));
      const { pandoc } = options.format;
      const isOneFile = Boolean(pandoc["embed-resources"] || pandoc["self-contained"]);
      const metadata = { "basisnet-one-file": isOneFile };
      const result = { engine: "jupyter", filters: [], supporting: [], metadata };
      if (!languagesOf(markdown.value).has("python")) {
        return { ...result, markdown: markdown.value };
      }
      const { notebook, files } = await executeCells(options, project.dir, isSite);
      watch?.(files);
      return { ...result, ...(await asMarkdown(options, notebook)) };
    },
    dependencies: async () => ({ includes: {} }),
    postprocess: async () => {},
  };
}

export default {
  /** @param {any} given */
  init(given) {
    quarto = given;
    process.env.BASISNET_DENO = Deno.execPath(); // for filters/maths.lua
  },
  name: "basisnet",
  defaultExt: ".qmd",
  defaultYaml: () => [],
  defaultContent: () => [],
  validExtensions: () => [],
  claimsFile,
  claimsLanguage: () => false,
  canFreeze: true,
  generatesFigures: true,
  launch,
};
