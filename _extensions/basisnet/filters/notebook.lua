-- Saves a page's cells for its notebook, which basisnet.site.notebooks finishes. The page has just been
-- executed, so its prose holds the inline results, and keep-hidden has left all its code in place.

local bibliography, place = require("bibliography"), require("place")

local SITE = "SITE-URL/"
local MARKDOWN = "commonmark+tex_math_dollars+pipe_tables+footnotes"
local NUMBERED = { fig = "Figure", tbl = "Table", eq = "Equation" }
local FOLDS = { answer = "Answer", hint = "Hint", solution = "Solution" }

local numbers, counts = {}, {}

local function number(id)
  local kind = id:match("^(%a+)%-")
  if NUMBERED[kind] then
    counts[kind] = (counts[kind] or 0) + 1
    numbers[id] = NUMBERED[kind] .. "\u{a0}" .. counts[kind]
    return counts[kind]
  end
end

-- Pandoc reads an equation's label as a word that follows it.
local function number_equations(inlines)
  for i = #inlines, 3, -1 do
    local id = inlines[i].t == "Str" and inlines[i].text:match("^{#(eq%-.+)}$")
    if id and inlines[i - 2].t == "Math" then
      inlines[i - 2] = pandoc.Span(inlines[i - 2], { id = id })
      inlines:remove(i)
    end
  end
  return inlines
end

local function tag_equation(span)
  if span.identifier:match("^eq%-") then
    local tex = span.content[1].text .. "\\tag{" .. number(span.identifier) .. "}\n"
    return pandoc.Math("DisplayMath", tex)
  end
end

local function number_caption(div)
  local caption = div.content[#div.content]
  if number(div.identifier) and caption.t == "Para" then
    caption.content:insert(1, pandoc.Space())
    caption.content:insert(1, pandoc.Strong(numbers[div.identifier] .. "."))
    return div
  end
end

-- A notebook is read far from the site, so its links are absolute.
local function absolute(target)
  if target:match("^%a[%w+.-]*:") then
    return target
  end
  local path, rest = target:match("^([^#?]*)(.*)$")
  path = path == "" and place.page or path:gsub("%.qmd$", ".html"):gsub("%.ipynb$", ".html")
  local parts = pandoc.List()
  for part in (path:match("^/") and path or place.folder .. "/" .. path):gmatch("[^/]+") do
    if part == ".." then
      parts:remove()
    elseif part ~= "." then
      parts:insert(part)
    end
  end
  return SITE .. table.concat(parts, "/") .. rest
end

local function resolve(blocks)
  local has_top_heading = blocks:find_if(function(block)
    return block.t == "Header" and block.level == 1
  end)
  return blocks
    :walk({ Inlines = number_equations })
    :walk({ Span = tag_equation, Div = number_caption })
    :walk({
      Cite = function(cite)
        local name = numbers[cite.citations[1].id]
        return name and pandoc.Str(name) or nil
      end,
      Link = function(link)
        return pandoc.Link(link.content, absolute(link.target))
      end,
      Image = function(image)
        return pandoc.Image(image.caption, absolute(image.src))
      end,
      Header = function(header)
        return pandoc.Header(header.level + (has_top_heading and 1 or 0), header.content)
      end,
    })
end

local function is_code(block)
  return block.t == "CodeBlock" and block.classes:includes("cell-code")
end

-- A fold cannot span cells, so its code and what that printed stay in it as text.
local function fold(div, summary)
  local inside = div.content:walk({
    CodeBlock = function(code)
      local language = is_code(code) and "python" or "text"
      return code.classes:includes("hidden") and {} or pandoc.CodeBlock(code.text, { class = language })
    end,
    Div = function(inner)
      return inner.classes:includes("hidden") and {} or inner.content
    end,
  })
  inside:insert(1, pandoc.RawBlock("html", "<details><summary>" .. summary .. "</summary>\n"))
  inside:insert(pandoc.RawBlock("html", "</details>"))
  return inside
end

local SEALED = [[
# This checks your answer. It is encoded, so that it does not give the answer away.
import base64

_ = get_ipython().run_cell(base64.b64decode("%s").decode())]]

-- Prose and code in reading order, without the divs around them or the cells' outputs.
local function flatten(blocks)
  local flat = pandoc.Blocks({})
  for _, block in ipairs(blocks) do
    local class = block.t == "Div" and (block.classes[1] or "")
    if not class then
      flat:insert(block)
    elseif class == "cell" then
      flat:extend(block.attributes.notebook == "false" and {} or block.content:filter(is_code))
    elseif class == "attempt" and place.for_students then
      flat:extend(flatten(block.content))
      local check = flat:filter(is_code):at(-1)
      check.text = SEALED:format(quarto.base64.encode(check.text))
    elseif FOLDS[class] then
      flat:extend(fold(block, FOLDS[class]))
    elseif class ~= "cue" and class ~= "hidden" then
      flat:extend(flatten(block.content))
    end
  end
  return flat
end

local function cells_of(blocks)
  local cells, prose = {}, pandoc.Blocks({})
  local function end_prose()
    if #prose > 0 then
      local text = pandoc.write(pandoc.Pandoc(prose), MARKDOWN, { wrap_text = "wrap-none" })
      table.insert(cells, { "markdown", text })
      prose = pandoc.Blocks({})
    end
  end
  for _, block in ipairs(blocks) do
    if is_code(block) or block.t == "Header" then
      end_prose()
    end
    if is_code(block) then
      table.insert(cells, { "code", block.text })
    else
      prose:insert(block)
    end
  end
  end_prose()
  return cells
end

local function with_citations(blocks, meta)
  local settings = { bibliography = bibliography(blocks, meta), lang = meta.lang }
  return pandoc.utils.citeproc(pandoc.Pandoc(blocks, settings)).blocks:walk({
    Cite = function(cite)
      return cite.content
    end,
    Span = function(span)
      return span.content
    end,
    Link = function(link)
      return link.target:match("^#ref%-") and link.content or nil
    end,
  })
end

local function save(doc)
  local blocks = flatten(with_citations(resolve(doc.blocks), doc.meta))
  if doc.meta.credit and not place.is_exercises then
    blocks:insert(pandoc.Para(doc.meta.credit))
  end
  local folder = quarto.project.directory .. "/.quarto/basisnet/notebooks/" .. place.folder
  pandoc.system.make_directory(folder, true)
  local file = assert(io.open(folder .. "/" .. place.notebook, "w"))
  file:write(pandoc.json.encode({
    title = pandoc.utils.stringify(doc.meta.title or place.slug),
    page = absolute(""),
    cells = cells_of(blocks),
  }))
  file:close()
end

return save
