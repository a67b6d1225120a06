"""Remove from a site what an earlier render published, and this one withholds."""

import re
from pathlib import Path
from urllib.parse import quote

# filters/withheld.lua lists each page's pictures in this folder.
WITHHELD = Path(".quarto/basisnet/withheld")


def remove_leftovers(site: Path) -> None:
    """Remove withheld pictures and figures' data, unless some page of the site still names them."""
    site, lists = site.resolve(), list(WITHHELD.glob("*"))
    pages = [path.read_text("utf-8", "replace") for path in site.rglob("*.html")]
    used = {name for page in pages for name in re.findall(r"states-\w+\.js", page)}
    for path in site.glob("site_libs/*/basisnet-figures*/states-*.js"):
        if path.name not in used:
            path.unlink()
    for name in {line for path in lists for line in path.read_text("utf-8").splitlines()}:
        picture = (site / name).resolve()
        # A cell's picture belongs to one page, though another page's may have the same name.
        is_a_cells = picture.parent.name.startswith("figure-")
        names = "|".join(map(re.escape, [picture.name, quote(picture.name)]))
        is_shown = not is_a_cells and any(re.search(f'["/]({names})"', page) for page in pages)
        if picture.is_relative_to(site) and picture.is_file() and not is_shown:
            picture.unlink()
    for path in lists:
        path.unlink()
