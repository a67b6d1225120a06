"""What this site needs before a render: its address, and the downloads that only it offers."""

import json
import os
from pathlib import Path

from tools.address import site_url
from tools.bootstrap import EXTENSION, ROOT, write_if_changed


def write_extension(folder: Path) -> Path:
    """The archive for `quarto add`. The wheel goes along, so that an error can name its path."""
    from basisnet.site.wheel import build_wheel, files_in, write_zip

    wheel = build_wheel(folder)
    contents = files_in(EXTENSION) | {
        f"basisnet/built/{wheel.name}": wheel.read_bytes(),
        "basisnet/LICENSE": (ROOT / "LICENSE").read_bytes(),
    }
    named = {f"_extensions/{name}": data for name, data in contents.items()}
    return write_zip(folder / "basisnet-quarto.zip", named)


def main() -> None:
    # Quarto would take a relative address for the picture from each page's own folder.
    website = {"site-url": site_url(), "image": f"{site_url()}assets/card.png"}
    write_if_changed(ROOT / "_address.local", json.dumps({"website": website}))
    if os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
        write_extension(Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"], "downloads"))


if __name__ == "__main__":
    main()
