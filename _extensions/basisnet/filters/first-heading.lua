-- A lecture's pages take their title from _metadata.yml. Quarto's Jupyter engine does not look there:
-- it removes a heading that opens the page's text, and makes that the title. This puts both back.

local place, source = require("place"), require("source")

local stringify = pandoc.utils.stringify

local function is_heading(block, text)
  return block and block.t == "Header" and stringify(block) == text
end

return function(doc)
  if not (place.is_lecture and doc.meta.title) then
    return doc
  end
  local _, blocks = source.read()
  local opening, position = blocks:find_if(function(block)
    return not (block.t == "Div" and block.attributes["data-cell"])
  end)
  local taken = stringify(doc.meta.title)
  local title = source.read_yaml(pandoc.path.directory(quarto.doc.input_file) .. "/_metadata.yml").title
  if title and is_heading(opening, taken) and not is_heading(doc.blocks[position], taken) then
    doc.blocks:insert(math.min(position, #doc.blocks + 1), opening)
    doc.meta.title, doc.meta.pagetitle = title, stringify(title)
  end
  return doc
end
