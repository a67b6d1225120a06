-- A lecture's pages take their title from _metadata.yml. Quarto's Jupyter engine does not look there:
-- it removes a heading that opens the page, and makes that the title. This puts both back.

local place = require("place")

local stringify = pandoc.utils.stringify

local function read(name)
  local folder = name:match("^/") and quarto.project.directory or pandoc.path.directory(quarto.doc.input_file)
  local found, text = pcall(pandoc.system.read_file, folder .. "/" .. name)
  return found and text:gsub("\r", "") or ""
end

-- The first line of a file's text, after any front matter and through any includes.
local function first_line(name)
  local line = read(name):gsub("^%-%-%-\n.-\n%-%-%-", ""):match("%S[^\n]*") or ""
  local included = line:match("^{{< *include +[\"']?(.-)[\"']? *>}}")
  return included and first_line(included) or line
end

local function is_same_heading(block, heading)
  return block and block.t == "Header" and stringify(block) == stringify(heading)
end

return function(doc)
  if not (place.is_lecture and doc.meta.title) then
    return doc
  end
  local heading = pandoc.read(first_line(pandoc.path.filename(place.name))).blocks[1]
  local is_title = heading and heading.t == "Header" and stringify(heading) == stringify(doc.meta.title)
  local title = is_title and pandoc.read("---\n" .. read("_metadata.yml") .. "\n---").meta.title
  if title and not is_same_heading(doc.blocks[1], heading) then
    doc.blocks:insert(1, heading)
    doc.meta.title, doc.meta.pagetitle = title, stringify(title)
  end
  return doc
end
