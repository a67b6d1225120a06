-- Lists a page's Python cells, hidden ones too, and numbers each one's code block `data-cell`.
-- The fields of a cell are described in basisnet.site.page_cells.

local place, source, withheld = require("place"), require("source"), require("withheld")

local cells = { all = pandoc.List() }

function cells.of(block)
  return block.t == "CodeBlock" and cells.all[tonumber(block.attributes["data-cell"] or 0)] or nil
end

function cells.is_python(code)
  return code.t == "CodeBlock"
    and code.classes:includes("cell-code")
    and (code.classes:includes("python") or code.text:match("^```+{+python"))
end

-- Which cells have a code block depends on `echo` and `keep-hidden`. The best match of these rules is used.
local CANDIDATES = {
  function(options)
    return options.include ~= "false" and (options.echo == "true" or options.echo == "fenced")
  end,
  function(options)
    return options.include ~= "false" and options.echo ~= "false"
  end,
  function()
    return true
  end,
}

-- For each code block, the number of the source's cell that has the same code.
local function match_to_source(blocks)
  local best, most = {}, 0
  for _, is_candidate in ipairs(CANDIDATES) do
    local numbers, count, from = {}, 0, 1
    for i, block in ipairs(blocks) do
      local unfenced = block.text:match("^```+{+python}+\n(.*)\n```+%s*$")
      local code = source.parse_cell(unfenced or block.text).source:gsub("%s", "")
      local _, at = cells.all:find_if(function(cell)
        return is_candidate(cell.options) and cell.source:gsub("%s", "") == code
      end, from)
      if at then
        numbers[i], count, from = at, count + 1, at + 1
      end
    end
    if count > most then
      best, most = numbers, count
    end
  end
  return best
end

local function text_of(div)
  local parts = pandoc.List()
  local function add(block)
    parts:insert(block.text)
  end
  div:walk({ CodeBlock = add, RawBlock = add })
  return table.concat(parts, "\n")
end

-- One output of the build, in the form that basisnet.live.agreement compares.
local function built_output(div)
  local text = text_of(div)
  if div.classes:includes("cell-output-stdout") then
    return { "text", text .. "\n" }
  elseif div.classes:includes("cell-output-error") then
    text = text:gsub("<.->", ""):gsub("\27%[[%d;]*m", "")
    return { "error", text:match(".*%f[%w_]([%w_]+) +Traceback %(most") or text:match("(%w+Error):") or "" }
  elseif div.classes:includes("cell-output-display") then
    local description = text:match('class="bn%-description">(.-)</p>')
    local is_text = #div.content == 1 and div.content[1].t == "CodeBlock"
    return description and { "figure", description } or is_text and { "value", text } or { "rich", "" }
  end
end

local function note_outputs(div)
  local code = div.classes:includes("cell") and div.content:find_if(cells.of)
  local cell = code and cells.of(code)
  if not cell then
    return
  end
  cell.hidden = cell.hidden or div.classes:includes("hidden")
  cell.built = pandoc.List()
  div:walk({
    Div = function(inner)
      local output = built_output(inner)
      cell.built:extend({ output })
      cell.mayFail = cell.mayFail or (output ~= nil and output[1] == "error")
    end,
  })
end

local function note_attempt(div)
  if not div.classes:includes("attempt") then
    return
  end
  local inside = pandoc.List()
  div:walk({
    CodeBlock = function(code)
      local cell = cells.of(code)
      inside:extend({ cell and not cell.hidden and cell or nil })
    end,
  })
  if #inside ~= 2 then
    quarto.log.error(place.name .. ": an attempt must have two visible cells, a starter and its check")
    os.exit(1)
  end
  if inside[2].index ~= inside[1].index + 1 or (place.for_students and not inside[2].evaluated) then
    quarto.log.error(place.name .. ": an attempt's check must come straight after its starter, and be evaluated")
    os.exit(1)
  end
  inside[1].kind, inside[2].kind = "answer", "check"
end

-- Sets `field` to false on every cell in `blocks`, which come from the page or from its source.
local function clear_field(field, blocks)
  local function clear(element)
    (cells.all[tonumber(element.attributes["data-cell"] or 0)] or {})[field] = false
  end
  blocks:walk({ Div = clear, CodeBlock = clear })
end

function cells.find(doc)
  local blocks = pandoc.List()
  doc:walk({
    CodeBlock = function(code)
      blocks:extend({ cells.is_python(code) and code or nil })
    end,
  })
  if #blocks == 0 then
    return doc
  end
  local defaults, outline = source.cell_defaults(doc.meta), nil
  cells.all, outline = source.read()
  for index, cell in ipairs(cells.all) do
    local function option(name)
      return (cell.options[name] or defaults[name] or ""):lower()
    end
    cell.index, cell.kind, cell.label, cell.mark = index, "code", cell.options.label, cell.options.live or ""
    cell.evaluated, cell.mayFail = option("eval") ~= "false", option("error") == "true"
    cell.muted = option("output") == "false" or option("output") == "asis"
    cell.inNotebook = cell.options.notebook ~= "false"
    cell.hidden, cell.withheld, cell.inSolution = true, true, true
  end

  local numbers, i = match_to_source(blocks), 0
  doc = doc:walk({
    CodeBlock = function(code)
      i = i + (cells.is_python(code) and 1 or 0)
      if cells.is_python(code) and numbers[i] then
        code.attributes["data-cell"] = tostring(numbers[i])
        cells.of(code).hidden = code.classes:includes("hidden")
        return code
      end
    end,
  })
  for _, part in ipairs({ outline, doc.blocks }) do
    clear_field("withheld", withheld.without(part, doc.meta, place.for_students))
    clear_field("inSolution", withheld.without_solutions(part))
  end
  doc:walk({ Div = note_outputs })
  for _, cell in ipairs(place.for_students and cells.all or {}) do
    -- A hidden cell that asks for the profile holds the code of both builds, answers included.
    cell.withheld = cell.withheld or (cell.hidden and cell.source:find("QUARTO_PROFILE", 1, true) ~= nil)
  end
  doc:walk({ Div = note_attempt })
  return doc
end

return cells
