-- A lecture's pages take their title from _metadata.yml. Quarto's Jupyter engine does not look there:
-- it removes a heading that opens the page's text, and makes that the title. This puts both back.

local place = require("place")

local stringify = pandoc.utils.stringify

local function read(name)
  local folder = name:match("^/") and quarto.project.directory or pandoc.path.directory(quarto.doc.input_file)
  local found, text = pcall(pandoc.system.read_file, folder .. "/" .. name)
  return found and text:gsub("\r", "") or ""
end

local function with_includes(name)
  return (read(name):gsub("{{< *include +[\"']?(.-)[\"']? *>}}", with_includes))
end

-- Returns the first line of the page's text, and the number of cells before it.
local function first_line()
  local text = with_includes(pandoc.path.filename(place.name)):gsub("^%-%-%-\n.-\n%-%-%-", "")
  local cells, removed = -1, 1
  while removed > 0 do
    text, removed = text:gsub("^%s*(```+) *{python.-\n%1", "")
    cells = cells + 1
  end
  return text:match("%S[^\n]*") or "", cells
end

local function is_same_heading(block, heading)
  return block and block.t == "Header" and stringify(block) == stringify(heading)
end

return function(doc)
  if not (place.is_lecture and doc.meta.title) then
    return doc
  end
  local line, cells = first_line()
  local heading = pandoc.read(line).blocks[1]
  local is_title = heading and heading.t == "Header" and stringify(heading) == stringify(doc.meta.title)
  local title = is_title and pandoc.read("---\n" .. read("_metadata.yml") .. "\n---").meta.title
  if title and not is_same_heading(doc.blocks[cells + 1], heading) then
    doc.blocks:insert(math.min(cells, #doc.blocks) + 1, heading)
    doc.meta.title, doc.meta.pagetitle = title, stringify(title)
  end
  return doc
end
