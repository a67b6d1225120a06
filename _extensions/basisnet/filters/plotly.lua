-- Turns Plotly's own output, which loads scripts from a CDN, into a figure that our runtime draws.
-- Output that this does not recognise is left as Quarto made it.

local bundles = require("bundles")

local json, P, S, V = pandoc.json, lpeg.P, lpeg.S, lpeg.V
local STRING = P('"') * (P("\\") * 1 + (1 - S('"\\'))) ^ 0 * '"'
local PARENTHESES = P({ "(" * (STRING + (1 - S('()"')) + V(1)) ^ 0 * ")" })
local HEIGHT = 360
local NEED_ATLAS = { scattergeo = true, choropleth = true }

-- The arguments of the first call of a function in a script, as the text of a JSON list.
local function arguments_of(name, script)
  local _, last = script:find(name .. "(", 1, true)
  local after = last and PARENTHESES:match(script, last)
  return after and "[" .. script:sub(last + 1, after - 2):gsub("^'([%w-]+)'", '"%1"') .. "]"
end

local function decode(text)
  local is_json, value = pcall(json.decode, text, false)
  return is_json and type(value) == "table" and value or nil
end

local function title_of(part)
  return part and type(part.title) == "table" and part.title.text or ""
end

local function joined(texts, separator)
  return table.concat(pandoc.List(texts):filter(function(text)
    return text ~= ""
  end), separator)
end

local function description(layout, types)
  local axes = joined({ title_of(layout.yaxis), title_of(layout.xaxis) }, " against ")
  local text = joined({ "A " .. table.concat(types, " and ") .. " plot", title_of(layout), axes }, ": ")
  return (text:gsub("[&<]", { ["&"] = "&amp;", ["<"] = "&lt;" })) .. "."
end

-- Plotly makes room for the labels of Cartesian axes, but not for a title or for other labels.
local function add_margins(layout, build)
  local room = (build == "reduced" or layout.xaxis) and 10 or 40
  local has_heading = title_of(layout) ~= "" or layout.annotations
  layout.margin = layout.margin or {}
  for side, size in pairs({ l = room, r = room, b = room, t = room + (has_heading and 30 or 0) }) do
    layout.margin[side] = layout.margin[side] or size
  end
end

-- Returns the sorted trace types, and the smallest of our builds of plotly.js that draws them.
local function trace_types(traces, theme)
  local types, build = pandoc.List(), "reduced"
  for _, trace in ipairs(traces) do
    trace.type = trace.type or "scatter"
    if not types:includes(trace.type) then
      types:insert(trace.type)
    end
    if NEED_ATLAS[trace.type] then
      build = "atlas"
    elseif build == "reduced" and not theme.reduced:includes(trace.type) then
      build = "whole"
    end
  end
  types:sort()
  return types, build
end

local function is_plotlys_default(template, theme)
  for key, value in pairs(theme.default) do
    if json.encode(template.layout and template.layout[key]) ~= json.encode(value) then
      return false
    end
  end
  return true
end

local function replace_all(text, replacements)
  for _, pair in ipairs(replacements) do
    text = text:gsub(pair[1]:gsub("%p", "%%%0"), pair[2])
  end
  return text
end

-- The figure's data, in the form that runtime/figures/unpack.js reads.
local function packed(traces, layout, frames, theme)
  local has_own_template = layout.template and not is_plotlys_default(layout.template, theme)
  local pool = pandoc.List({ "", has_own_template and layout.template or theme.template })
  layout.template, layout.width, layout.height = nil, nil, nil
  local function positions_in_pool(attributes)
    local keys, positions = pandoc.List(), {}
    for key in pairs(attributes) do
      keys:insert(key)
    end
    keys:sort() -- Every render then gives the same file.
    for _, key in ipairs(keys) do
      positions[key] = #pool
      pool:insert(attributes[key])
    end
    return positions
  end
  local panel = { heading = 0, layout = positions_in_pool(layout), traces = traces:map(positions_in_pool) }
  local none = pandoc.List()
  local figure = { pool = pool, panels = { panel }, readout = 0, template = 1, shape = none, stages = none }
  figure.ordinary = { frames = frames or json.null }
  local text = json.encode(figure)
  -- Plotly Express copies the default template's colours into the traces.
  text = has_own_template and text or replace_all(text, theme.express)
  return (replace_all(text, theme.variables):gsub("<", "\\u003c"))
end

local FIGURE = '<div class="bn-figure" data-plotly-build="%s" data-prevent-swipe><p class="bn-description">%s</p>'
  .. '<div class="bn-panels" style="--bn-columns:minmax(0,1fr)"><div class="bn-panel">'
  .. '<div class="bn-heading bn-steady"><div></div></div><div class="bn-place" style="--bn-height:%dpx"></div>'
  .. '</div></div><script type="application/json">%s</script></div>'

local function convert(raw)
  local is_notebook_output = raw.format == "html" and raw.text:find("#notebook-container", 1, true)
  local arguments = is_notebook_output and decode(arguments_of("Plotly.newPlot", raw.text))
  if not arguments or pandoc.utils.type(arguments[2]) ~= "List" or type(arguments[3]) ~= "table" then
    return
  end
  local traces, layout, theme = arguments[2], arguments[3], bundles.read_json("plotly-theme.json")
  local frames = (decode(arguments_of("Plotly.addFrames", raw.text)) or {})[2]
  local types, build = trace_types(traces, theme)
  local text, height = description(layout, types), math.floor(layout.height or HEIGHT)
  add_margins(layout, build)
  return pandoc.RawBlock("html", FIGURE:format(build, text, height, packed(traces, layout, frames, theme)))
end

return function(doc)
  -- A dashboard sizes Plotly's output to its cards.
  return quarto.doc.is_format("dashboard") and doc or doc:walk({ RawBlock = convert })
end
