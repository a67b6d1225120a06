-- Makes a deck from a lecture's source. docs/teaching.qmd has the conventions.

local course, notes, place = require("course"), require("speaker-notes"), require("place")

-- Removes the slides that are for the reading page alone, and returns their ids.
local function drop_reading_only(doc)
  local ids, dropping = pandoc.List(), false
  doc.blocks = doc.blocks:filter(function(block)
    if notes.starts_a_slide(block) then
      dropping = block.classes:includes("reading-only")
      ids:extend({ dropping and block.identifier or nil })
    end
    return not dropping
  end)
  return table.concat(ids, " ")
end

local function add_links(reading_only_ids, whole, short, has_cut)
  local links = pandoc.List()
  if place.is_lecture and place.has_file("../index.qmd") then
    links:insert('<a href="../index.html">Lectures</a>')
  end
  if place.is_lecture and place.has_file("reading.qmd") then
    links:insert(string.format('<a href="reading.html" data-also-has="%s">Read as a page</a>', reading_only_ids))
  end
  links:insert('<button id="find-slide">Find a slide</button>')
  if has_cut then
    local is_shorter = 0 < short and short < whole
    local cut, all = is_shorter and short .. "-minute" or "Short", is_shorter and whole .. " minutes" or "slides"
    links:insert(string.format('<a href="?short" id="short-cut">%s cut</a>', cut))
    links:insert(string.format('<a href="?" id="whole-lecture" hidden>All %s</a>', all))
  end
  local nav = '<nav class="deck-links" aria-label="About this lecture">\n%s\n</nav>'
  quarto.doc.include_text("before-body", nav:format(table.concat(links, "\n")))
end

return function(doc)
  if place.is_lecture and place.page == "index.html" and not place.is_slides then
    quarto.log.error(place.name .. " must say `format: basisnet-revealjs`")
    os.exit(1)
  elseif not place.is_slides then
    return doc
  end
  local reading_only_ids = drop_reading_only(doc)
  local whole, short, has_cut = notes.add_timings(doc)
  local clicks = "Each click moves a figure on to its next stage, and then moves to the next slide."
  doc.meta["title-notes"] = pandoc.Inlines({ pandoc.RawInline("html", notes.length(whole, short) .. clicks) })
  doc.meta["course-line"] = course.line(doc.meta)
  if doc.meta["title-picture"] then -- The SVG goes inside the page, so that it can follow the theme.
    local svg = pandoc.system.read_file(pandoc.utils.stringify(doc.meta["title-picture"]))
    doc.meta["title-picture"] = pandoc.Blocks(pandoc.RawBlock("html", svg))
  end
  doc.blocks = pandoc.Blocks(course.announcements(doc.meta)) .. doc.blocks
  add_links(reading_only_ids, whole, short, has_cut)
  return doc
end
