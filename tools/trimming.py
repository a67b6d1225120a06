"""Cut Bootstrap's styles and icons down to what the rendered site uses, after a whole render."""

import base64
import hashlib
import io
import json
import logging
import os
import re
import subprocess
from pathlib import Path

from tools.paths import ROOT, VENV

BOOTSTRAP_SHEET = r"(?<=site_libs/bootstrap/)bootstrap[\w.-]*\.css"
SKIPPED_SCRIPTS = "plotly|editor|states-"  # Their many words would keep rules by chance.
ICON_FONT = r"\./bootstrap-icons\.woff\?\w+"


def trim_styles(site: Path, rendered: list[Path]) -> None:
    """Point every page at copies of Bootstrap's sheets that hold only the rules the site uses.

    The originals stay, because a later render of a single page links to them.
    """
    folder = site / "site_libs" / "bootstrap"
    pages = {path: path.read_text("utf-8") for path in rendered}
    pages = {path: html for path, html in pages.items() if re.search(BOOTSTRAP_SHEET, html)}
    names = sorted({name for html in pages.values() for name in re.findall(BOOTSTRAP_SHEET, html)})
    scripts = site.glob("site_libs/quarto-*/**/*.js")
    texts = [
        path.read_text("utf-8") for path in scripts if not re.match(SKIPPED_SCRIPTS, path.name)
    ]
    words = {word for text in [*pages.values(), *texts] for word in re.findall(r"[\w-]+", text)}
    request = {
        "styles": [(folder / name).read_text(encoding="utf-8") for name in names],
        "words": " ".join([*sorted(words), "show showing active fade"]),  # Bootstrap sets these.
    }
    node = [VENV / "bin" / "node", ROOT / "tools" / "trim_styles.js"]
    trimmed = json.loads(subprocess.check_output(node, input=json.dumps(request), text=True))
    renamed = {}
    for name, css in zip(names, trimmed, strict=True):
        if re.search(ICON_FONT, css):
            css = re.sub(ICON_FONT, _font_of_its_icons(css, folder), css)
        renamed[name] = f"trimmed-{hashlib.sha256(css.encode()).hexdigest()[:12]}.css"
        (folder / renamed[name]).write_text(css, encoding="utf-8")
    for path, html in pages.items():
        path.write_text(re.sub(BOOTSTRAP_SHEET, lambda name: renamed[name[0]], html), "utf-8")


def _font_of_its_icons(css: str, folder: Path) -> str:
    """A data URL of a font that holds only the icons that the sheet names."""
    from fontTools.subset import Subsetter  # This is slow to import.
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It warns of the font's padding.
    font, subsetter = TTFont(folder / "bootstrap-icons.woff", recalcTimestamp=False), Subsetter()
    subsetter.populate(unicodes=[int(code, 16) for code in re.findall(r'"\\(f\w{3})"', css)])
    subsetter.subset(font)
    font.save(file := io.BytesIO())
    return f"data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()}"


if __name__ == "__main__" and os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
    outputs = os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()
    site = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"])
    trim_styles(site, [Path(name) for name in outputs if name.endswith(".html")])
