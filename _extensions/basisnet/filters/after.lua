-- What is done to a page after Quarto's own filters, once: its maths, figures, styles and scripts.

local bundles, place = require("bundles"), require("place")

local function add_look()
  local has_our_theme = place.is_site or place.is_slides
  local sheets = { bundles.path("basisnet.css"), has_our_theme and bundles.path("fonts.css") or nil }
  bundles.add({ name = "basisnet-styles", stylesheets = sheets })
  -- After every style sheet, since it waits for fonts that are inside them.
  local scripts = pandoc.List({ bundles.path("first-paint.js") })
  if place.is_slides then
    scripts:insert(bundles.path("deck.js"))
  elseif place.is_site and not quarto.doc.is_format("revealjs") then
    scripts:insert(bundles.deferred("page.js"))
  end
  bundles.add({ name = "basisnet", scripts = scripts })
end

function Pandoc(doc)
  if doc.meta["basisnet-after"] or not quarto.doc.is_format("html:js") then
    return
  end
  doc.meta["basisnet-after"] = true
  place.find(doc.meta)
  if place.is_site or place.is_slides then
    doc = require("maths")(doc)
  end
  doc = require("figures")(doc)
  if place.is_site then
    doc.meta.bibliography = require("bibliography")(doc, doc.meta)
  end
  add_look()
  return doc
end
