-- Reads a page's Python cells from its source. What Quarto gives a filter lacks their options,
-- and lacks hidden cells altogether unless the page says `keep-hidden`.

local source = {}

local function read(path)
  local found, text = pcall(pandoc.system.read_file, path)
  return found and text:gsub("^\u{feff}", ""):gsub("\r", "") or ""
end

function source.read_yaml(path)
  local is_valid, doc = pcall(pandoc.read, "---\n" .. read(path):gsub("^%s+", "") .. "\n---")
  return is_valid and doc.meta or {}
end

local function with_includes(text)
  return (text:gsub("[^\n]+", function(line)
    local name = line:match("^%s*{{< *include +[\"']?(.-)[\"']? *>}}%s*$")
    local page_folder = pandoc.path.directory(quarto.doc.input_file)
    local folder = name and name:match("^/") and quarto.project.directory or page_folder
    return name and with_includes(read(folder .. "/" .. name)) .. "\n"
  end))
end

local function markdown_of_notebook(text)
  local parts = pandoc.List()
  for _, cell in ipairs(pandoc.json.decode(text, false).cells) do
    local lines = type(cell.source) == "table" and table.concat(cell.source) or cell.source
    parts:insert(cell.cell_type == "code" and "``````{python}\n" .. lines .. "\n``````" or lines)
  end
  return table.concat(parts, "\n\n")
end

-- The page's defaults for its cells' options. A filter is given only those in its own front matter,
-- so the rest are read from its project's files, in which the nearest one wins.
function source.cell_defaults(meta)
  local folder, project = pandoc.path.directory(quarto.doc.input_file), quarto.project.directory
  local paths = pandoc.List()
  while project and #folder > #project do
    paths:insert(folder .. "/_metadata.yml")
    folder = pandoc.path.directory(folder)
  end
  for _, profile in ipairs(project and quarto.project.profile or {}) do
    paths:insert(project .. "/_quarto-" .. profile .. ".yml")
  end
  paths:extend({ project and project .. "/_quarto.yml" })
  local defaults = {}
  for _, settings in ipairs(pandoc.List({ meta }) .. paths:map(source.read_yaml)) do
    for _, name in ipairs({ "eval", "error", "output" }) do
      local value = (type(settings.execute) == "table" and settings.execute or settings)[name]
      defaults[name] = defaults[name] or (value ~= nil and pandoc.utils.stringify(value)) or nil
    end
  end
  return defaults
end

-- Splits a cell into its code and its options. Only options with a plain value are of use here.
function source.parse_cell(text)
  local options, code = {}, text:gsub("^%s*\n", "") .. "\n"
  while code:match("^#%s*|") do
    local key, value = code:match("^#%s*| ?([%w-]+): *([^\n]*)")
    if key then
      options[key] = value:gsub("%s+#.*", ""):gsub("[\"']", ""):gsub("%s+$", "")
    end
    code = code:gsub("^[^\n]*\n", "")
  end
  return { options = options, source = code:gsub("^%s*\n", ""):gsub("%s+$", "") }
end

-- Returns the cells in order, and the page's blocks, in which a div numbered `data-cell` stands for each.
function source.read()
  local text = read(quarto.doc.input_file)
  text = quarto.doc.input_file:match("%.ipynb$") and markdown_of_notebook(text) or text
  text = text:gsub("^%-%-%-\n.-\n%-%-%-%s-\n", "") -- The front matter is not part of the text.
  local cells, prose = pandoc.List(), pandoc.List()
  local fence, indent, code
  for line in (with_includes(text) .. "\n"):gmatch("(.-)\n") do
    if not fence then
      indent, fence = line:match("^(%s*)(```+)[^`]*$")
      code = fence and line:match("`%s*{python[%s,}]") and pandoc.List() or nil
      prose:insert(code and "" or line)
    elseif not line:match("^%s*" .. fence .. "`*%s*$") then
      (code or prose):insert(code and line:gsub("^" .. indent, "") or line)
    elseif code then
      cells:insert(source.parse_cell(table.concat(code, "\n")))
      prose:insert(('%s[]{data-cell="%d"}\n'):format(indent, #cells))
      fence = nil
    else
      prose:insert(line)
      fence = nil
    end
  end
  local blocks = pandoc.read(table.concat(prose, "\n"), "markdown-yaml_metadata_block").blocks
  local headings = 0
  return cells, blocks:walk({
    Header = function()
      headings = headings + 1
    end,
    Para = function(para)
      local index = para.content[1].t == "Span" and para.content[1].attributes["data-cell"]
      if index then
        local cell = cells[tonumber(index)]
        cell.section = headings
        local classes = (cell.options.classes or ""):gsub("[.,%[%]]", " ")
        return pandoc.Div({}, { id = cell.options.label, class = classes, ["data-cell"] = index })
      end
    end,
  })
end

return source
