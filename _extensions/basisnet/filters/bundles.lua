-- Adds the extension's bundled scripts and style sheets to a page.

local bundles = {}

local MISSING = [[
The basisnet extension is here without its bundles. Install it from the archive
that its site offers under downloads/:

    quarto add basisnet-quarto.zip
]]

function bundles.path(name)
  return quarto.utils.resolve_path("../built/" .. name)
end

function bundles.read_json(name)
  local found, text = pcall(pandoc.system.read_file, bundles.path(name))
  if not found then
    quarto.log.error(MISSING)
    os.exit(1)
  end
  return pandoc.json.decode(text, false)
end

function bundles.manifest()
  return bundles.read_json("manifest.json")
end

-- A dependency's folder is named for its contents, so a browser never pairs an old script with a new page.
function bundles.add(dependency)
  dependency.version = dependency.version or bundles.manifest().digest
  quarto.doc.add_html_dependency(dependency)
end

-- The script goes after the body, because `embed-resources` drops the `defer` attribute.
function bundles.deferred(name)
  return { path = bundles.path(name), attribs = { defer = "" }, afterBody = true }
end

-- Quarto gives Pandoc its input in a temporary folder, which lasts until the dependencies are copied.
function bundles.temporary_folder()
  return pandoc.path.directory(PANDOC_STATE.input_files[1])
end

return bundles
