-- Lets a reader edit and run a page's visible cells. basisnet.site.live_cells finds which of them
-- can run in a browser, and runtime/live does the rest.

local bundles, place, python = require("bundles"), require("place"), require("python")

local RELEASED = "_cells-0.2.json"

local cells = pandoc.List()

local function code_of(block)
  if block.t == "Div" and block.classes:includes("cell") then
    return block.content:find_if(function(inner)
      return inner.t == "CodeBlock" and inner.classes:includes("cell-code") and inner.classes:includes("python")
    end)
  end
end

-- An attempt holds a starter and then its check. What they gave in the build is of no use.
local function mark_attempt(div)
  if not div.classes:includes("attempt") then
    return
  end
  local inside = div.content:filter(function(block)
    return code_of(block) ~= nil
  end)
  if #inside ~= 2 then
    quarto.log.error(place.name .. ": an attempt must have two visible cells, a starter and its check")
    os.exit(1)
  end
  for i, kind in ipairs({ "answer", "check" }) do
    inside[i].attributes["data-kind"] = kind
    inside[i].content = { (code_of(inside[i])) }
  end
  return div
end

local function collect(div)
  local code = code_of(div)
  if code then
    cells:insert({ source = code.text, kind = div.attributes["data-kind"] or "code" })
  end
end

local function button(action, text, number, is_hidden)
  local form = '<button type="button" data-do="%s" aria-label="%s cell %d"%s>%s</button>'
  return form:format(action, text, number, is_hidden and " hidden" or "", text)
end

local function bar(number, has_check, megabytes)
  return table.concat({
    '<div class="live-bar">',
    button("run", "Run", number),
    has_check and button("check", "Check", number) or "",
    button("edit", "Edit", number),
    button("reset", "Reset", number, true),
    (button("undo", "Undo reset", number, true):gsub("reset cell", "reset of cell")),
    button("stop", "Stop", number, true), -- last, so that no button takes its place when it goes
    ('<span role="status">The first run downloads Python (%d MB).</span>'):format(megabytes),
    '<progress hidden aria-label="Download"></progress>',
    ("<span>Cell %d</span></div>"):format(number),
    '<div class="live-note"></div><div class="live-output" aria-live="polite"></div>',
  })
end

local function notebook_only(cell, number)
  local link = place.has_downloads and ('<a hidden data-file="%s" download>the notebook</a>'):format(place.notebook)
  local text = ("<span>It %s, so run this in %s.</span><span>Cell %d</span>"):format(cell.why, link or "a notebook", number)
  return '<div class="live-bar">' .. text .. '</div><div class="live-note"></div>'
end

-- Version 0.2 stored a reader's edit by its cell's place alone. A file beside the page can give the
-- outline that the page had then (see runtime/live/outline.js), by which those edits follow their cells.
local function released_outline()
  local folder, name = pandoc.path.directory(quarto.doc.input_file), pandoc.path.filename(place.name)
  local has_file = place.has_file(RELEASED)
  local pages = has_file and pandoc.json.decode(pandoc.system.read_file(folder .. "/" .. RELEASED), false)
  return pages and pages[name] and pandoc.json.encode(pages[name]):gsub("<", "\\u003c") or "null"
end

-- It runs as the page is read, before a deck has cut any slides.
local function list_cells()
  local script = '<script>basisnetCells = {elements: [...document.querySelectorAll(".cell[data-needs]")], released: %s}</script>'
  return pandoc.RawBlock("html", script:format(released_outline()))
end

local function add_runtime(found)
  local script = bundles.deferred("live.js")
  local manifest = bundles.manifest()
  local files = pandoc.List(manifest.python)
  local version = manifest.digest .. "-" .. found.digest:sub(1, 8)
  local on_demand = (files .. { "editor.js", "figures.js", "plotly.js" }):map(bundles.path)
  on_demand:insert({ name = "basisnet.zip", path = found.wheel })
  bundles.add({ name = "basisnet-python", version = version, resources = on_demand })
  script.attribs["data-folder"] = "basisnet-python-" .. version
  script.attribs["data-files"] = table.concat(files, " ") .. " basisnet.zip"
  script.attribs["data-bytes"] = ("%d"):format(manifest.bytes + #pandoc.system.read_file(found.wheel))
  bundles.add({ name = "basisnet-live", scripts = { script } })
end

return function(doc)
  if doc.meta.live == false then
    return doc
  end
  doc = doc:walk({ Div = mark_attempt })
  doc:walk({ Div = collect })
  if #cells == 0 then
    return doc
  end
  local found = python.call("prepare", { cells = cells, temp = bundles.temporary_folder() })
  if not found then
    return doc
  end
  local megabytes, i, number = bundles.manifest().megabytes, 0, 0
  add_runtime(found)
  return doc:walk({
    Div = function(div)
      local _, at = code_of(div)
      if not at then
        return
      end
      i = i + 1
      local cell, kind = found.cells[i], cells[i].kind
      div.attributes["data-needs"] = cell.needs
      local ending = i == #cells and list_cells() or pandoc.RawBlock("html", "")
      if kind == "check" then
        -- Encoded, so that the page's source does not give the answer away.
        div.attributes["data-encoded"] = quarto.base64.encode(cells[i].source)
        div.content = { ending }
        return div
      end
      number = number + 1
      div.attributes["data-prevent-swipe"] = place.is_slides and "" or nil -- code scrolls sideways
      if cell.hidden then
        local text = "%s: cell %d cannot run in the page, because no visible cell defines `%s`"
        quarto.log.warning(text:format(place.name, number, cell.hidden))
      elseif cell.slow then
        local text = "%s: cell %d cannot run in the page, because it takes over %s seconds"
        quarto.log.warning(text:format(place.name, number, cell.slow))
      end
      local has_check = kind == "answer"
      local lacking = not cell.live and cell or has_check and not found.cells[i + 1].live and found.cells[i + 1]
      div.classes:insert(lacking and "not-live" or "live")
      local below = lacking and notebook_only(lacking, number) or bar(number, has_check, megabytes)
      div.content:insert(at + 1, pandoc.RawBlock("html", below .. ending.text))
      return div
    end,
  })
end
