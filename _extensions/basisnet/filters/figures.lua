-- Adds the figures' runtime to a page, and moves their data to a file that loads after the text.
-- That file is a script, so that it also loads from disk.

local bundles = require("bundles")

local OPENING, CLOSING = '<script type="application/json">', "</script>"
local PLOTLY_BUILDS = {
  reduced = { "plotly.js" },
  whole = { "plotly.min.js" },
  atlas = { "plotly-geo-assets.js", "plotly.min.js" },
}
local states, needs = pandoc.List(), {}

local function extract_data(raw)
  local opens = raw.text:find('^%s*<div class="bn%-figure"') and raw.text:find(OPENING, 1, true)
  if not opens then
    return
  end
  local closes = raw.text:find(CLOSING, opens, true)
  local before, after = raw.text:sub(1, opens - 1), raw.text:sub(closes + #CLOSING)
  states:insert(raw.text:sub(opens + #OPENING, closes - 1))
  needs[before:match('data%-plotly%-build="(%a+)"') or "reduced"] = true
  -- Figures are numbered, because a deck may drop slides before the runtime starts.
  local numbered = before:gsub('class="bn%-figure"', '%0 data-figure="' .. #states - 1 .. '"', 1)
  return pandoc.RawBlock("html", numbered .. after)
end

-- A browser does not fetch a script of this type, so the runtime can load it later.
-- Quarto still publishes the file, or puts it in the page under `embed-resources`.
local function lazy_script(part, path)
  return { path = path, attribs = { type = "text/plain", ["data-basisnet"] = part } }
end

local function add_runtime()
  local data = "window.figureStates=[" .. table.concat(states, ",") .. "]"
  local name = "states-" .. pandoc.utils.sha1(data):sub(1, 12) .. ".js"
  local data_file = pandoc.path.join({ bundles.temporary_folder(), name })
  pandoc.system.write_file(data_file, data)
  local scripts = pandoc.List({ lazy_script("states", data_file), bundles.deferred("figures.js") })
  for _, file in ipairs(PLOTLY_BUILDS[needs.atlas and "atlas" or needs.whole and "whole" or "reduced"]) do
    scripts:insert(lazy_script("plotly", bundles.path(file)))
  end
  bundles.add({ name = "basisnet-figures", scripts = scripts })
end

return function(doc)
  doc = doc:walk({ RawBlock = extract_data })
  if #states > 0 then
    add_runtime()
  end
  return doc
end
