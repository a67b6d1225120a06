"""The installed package, packed as a wheel again, for a page's Python and for its notebook."""

import base64
import hashlib
import re
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from basisnet.site.digests import PACKAGE

WHEEL = b"Wheel-Version: 1.0\nGenerator: basisnet\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_zip(target: Path, contents: Mapping[str, bytes]) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)  # It has no date, so that builds are equal.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


def files_in(folder: Path) -> dict[str, bytes]:
    """The contents of a folder's files, by paths that start with the folder's own name."""
    paths = {path.relative_to(folder.parent).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not re.search(r"/(\.|__pycache__)", name)
    }


def wheel_name() -> str:
    return f"basisnet-{distribution('basisnet').version}-py3-none-any.whl"


def build_wheel(folder: Path) -> Path:
    installed = distribution("basisnet")
    about = f"basisnet-{installed.version}.dist-info"
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0] + "\n"
    contents = files_in(PACKAGE) | {
        f"{about}/METADATA": headers.encode(),
        f"{about}/WHEEL": WHEEL,
        f"{about}/licenses/LICENSE": (installed.read_text("licenses/LICENSE") or "").encode(),
    }
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in contents.items()]
    contents[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    return write_zip(folder / wheel_name(), contents)


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
