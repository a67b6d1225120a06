"""A deck as a zip, with the pages that its slides link to, so that those links work offline."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from basisnet.site.address import published_url
from basisnet.site.links import read
from basisnet.site.materials import Material
from basisnet.site.wheel import write_zip

OPENING_PAGE = """\
<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<title>Open the slides</title>
<meta http-equiv="refresh" content="0; url={deck}">
<p><a href="{deck}">Open the slides</a>. If that fails, unpack the whole zip first.</p>
</html>
"""
LINK = re.compile(r'(<a\b[^>]*?) href="([^"]*)"')
# A zip leaves these libraries out. Python cannot start from disk, the pen's icons are hidden,
# and a page's figure data is added with that page.
NOT_SHARED = re.compile(r"basisnet-python|/states-|font-awesome/webfonts|\.map$")


def _target(page: str, address: str) -> str | None:
    """The file of the site that a page's address leads to, if it leads to one."""
    url = urlsplit(address)
    if url.scheme or url.netloc or not url.path:
        return None
    path = unquote(url.path) + ("index.html" if url.path.endswith("/") else "")
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def _files_used_by(site: Path, page: str) -> set[str]:
    targets = (_target(page, address) for address in read(site / page).addresses)
    return {name for name in targets if name and (site / name).is_file()}


def zip_deck(site: Path, lecture: Material) -> None:
    names = {lecture.index} | _files_used_by(site, lecture.index)
    pages = {name for name in names if name.endswith(".html")}
    for page in pages:
        others = _files_used_by(site, page)
        names |= {one for one in others if not one.endswith((".html", ".zip", ".pdf", ".xml"))}
    libraries = (path for path in site.glob("site_libs/**/*") if path.is_file())
    shared = (path.relative_to(site).as_posix() for path in libraries)
    names |= {name for name in shared if not NOT_SHARED.search(name)}
    published = published_url(site)

    def with_working_links(page: str) -> bytes:
        """A link that leaves the zip leads to the site, if it has an address. Its text stays."""

        def relinked(link: re.Match[str]) -> str:
            target = _target(page, link[2])
            if target is None or target in names:
                return link[0]
            anchor = "".join(link[2].partition("#")[1:])
            return f'{link[1]} href="{published}{target}{anchor}"' if published else link[1]

        return LINK.sub(relinked, (site / page).read_text(encoding="utf-8")).encode()

    target = site / lecture.download(".zip")
    contents = {"index.html": OPENING_PAGE.format(deck=f"site/{lecture.index}").encode()} | {
        f"site/{name}": with_working_links(name) if name in pages else (site / name).read_bytes()
        for name in sorted(names)
    }
    write_zip(target, {f"{target.stem}/{name}": data for name, data in contents.items()})
