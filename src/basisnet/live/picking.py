"""Let a reader run a cell on files of their own, which never leave their machine.

A live cell that calls one of these functions gets a picker under its code. Until the reader picks
something, and in the build and the notebook, the function reads the author's samples. List those
under the page's `resources`.
"""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from basisnet.live.tables import parse_table

__all__ = ["pick_pictures", "pick_table"]

LONGEST_SIDE = 1024  # In pixels, as in runtime/live/pictures.js.
# In a browser, the author's files and those that the page supplies: see runtime/live/disk.js.
ROOT, SUPPLIED = Path("/site"), Path("/supplied")

picked: dict[str, list[str]] = {}  # The names in SUPPLIED of the reader's files, for each picker.
asked: list[dict[str, str]] = []  # The pickers that cells have called for, which the build reads.


def pick_table(sample: str, label: str = "Your table") -> dict[str, Any]:
    """A table that the reader picks or drops, as a CSV file of up to 20 MB.

    Entries may be separated by commas, semicolons, tabs, bars or spaces. Empty rows and a title
    above the header are skipped.

    Parameters
    ----------
    sample : the path of the table to use until the reader picks one
    label : the picker's label

    Returns
    -------
    dict from heading to array of shape (N,)
        A column holds floats, with NaN for a blank, unless some entry is not a number. Then it
        holds text. With no header, the headings are "column 1", "column 2" and so on.
    """
    for name in _readers_files("table", [sample], label):
        return parse_table((SUPPLIED / name).read_bytes(), unquote(name).partition(":")[2])
    return parse_table(Path(sample).read_bytes(), sample)


def pick_pictures(*samples: str, label: str = "Your pictures") -> list[Any]:
    """Pictures that the reader picks, drops or takes with a camera: up to 50, of 40 MB each.

    Each is turned the right way up, set on white if it is transparent, and scaled down if a side
    is longer than 1,024 pixels.

    Parameters
    ----------
    *samples : the paths of the pictures to use until the reader picks some
    label : the picker's label

    Returns
    -------
    list of arrays of shape (height, width, 3), with red, green and blue as `uint8`
    """
    if not samples:
        raise ValueError("pick_pictures needs the path of at least one sample")
    names = _readers_files("pictures", list(samples), label)
    if sys.platform != "emscripten":
        return [decoded_by_pillow(sample) for sample in samples]
    for sample in samples:
        Path(sample).stat()  # A misspelt name gets Python's usual error.
    names = names or [quote(f"sample:{os.path.relpath(one, ROOT)}", safe="") for one in samples]
    return [_decoded_by_the_page(name) for name in names]


def _readers_files(kind: str, samples: list[str], label: str) -> list[str]:
    key = "\n".join([label, *map(str, samples)])
    asked.append({"kind": kind, "key": key, "label": label})
    return picked.get(key, [])


def _decoded_by_the_page(name: str) -> Any:
    """The file holds the height and the width, and then four bytes for each pixel."""
    data = (SUPPLIED / name).read_bytes()
    height, width = np.frombuffer(data, "<u4", 2)
    return np.frombuffer(data, np.uint8, offset=8).reshape(height, width, 4)[..., :3].copy()


def decoded_by_pillow(path: str) -> Any:
    import PIL.Image
    import PIL.ImageOps

    with PIL.Image.open(path) as file:
        picture = PIL.ImageOps.exif_transpose(file)
    if picture.mode.startswith("I"):  # Converting would clip 16-bit grey, and not scale it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    white = PIL.Image.new("RGBA", picture.size, "white")
    picture = PIL.Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    scale = min(1, LONGEST_SIDE / max(picture.size))
    return np.array(picture.resize([max(1, int(side * scale + 0.5)) for side in picture.size]))
