-- Finds what kind of page is being rendered. In a project of our type, each folder of posts/ and
-- lectures/ is one post or lecture, and its downloads are named after that folder.

local place = {}

function place.has_file(name)
  local folder = pandoc.path.directory(quarto.doc.input_file)
  return (pcall(pandoc.system.read_file, pandoc.path.join({ folder, name })))
end

function place.find(meta)
  local path = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory or ".")
  place.name = path:gsub("\\", "/")
  place.is_site = meta["basisnet-site"] == true
  place.is_slides = quarto.format.format_identifier()["target-format"] == "basisnet-revealjs"
  place.for_students = pandoc.List(quarto.project.profile):includes("students")

  local kind, slug, page = place.name:match("^(%a+)/([^/]+)/([^/]+)%.%a+$")
  local text = place.is_site and ({ posts = "index", lectures = "reading" })[kind]
  if text then
    place.has_downloads = page == text or page == "exercises"
    place.is_lecture = kind == "lectures"
    place.is_reading = kind == "lectures" and page == "reading"
    place.is_exercises = page == "exercises"
    place.slug = slug
    place.folder = kind .. "/" .. slug
    place.page = page .. ".html"
    place.notebook = slug .. (page == "exercises" and "-exercises" or "") .. ".ipynb"
  end
end

return place
