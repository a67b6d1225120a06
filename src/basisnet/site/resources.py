"""The author's files that a page's cells may read: those listed under Quarto's `resources`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import yaml

from basisnet.site.digests import path_digest

MOST_BYTES, MOST_BYTES_A_RUN = 50_000_000, 100_000_000


@dataclass(frozen=True)
class Resources:
    """Names are paths from the nearest folder that holds both the page and all of its files."""

    page_folder: Path
    folder: str  # The name of the page's own folder.
    files: dict[str, Path]
    too_large: set[Path]

    def for_the_browser(self) -> dict[str, dict[str, object]]:
        """An address changes with the contents, so that a browser never uses an old copy."""
        found: dict[str, dict[str, object]] = {}
        for name, path in self.files.items():
            address = quote(Path(os.path.relpath(path, self.page_folder)).as_posix())
            found[name] = {"address": f"{address}?{path_digest(path)}", "size": path.stat().st_size}
        return found


def find_resources(page: Path, project: Path | None, patterns: list[str], code: str) -> Resources:
    """All of the page's own resources, and those of its project that its code mentions."""
    paths = _matches(patterns, page.parent, project or page.parent)
    settings = [*project.glob("_quarto.yml"), *project.glob("_quarto.yaml")] if project else []
    if project and settings:
        listed = (yaml.safe_load(settings[0].read_bytes()) or {}).get("project", {})
        shared = listed.get("resources") or []
        for path in _matches([shared] if isinstance(shared, str) else shared, project, project):
            if (path.stem if path.suffix == ".py" else path.name) in code:
                paths.add(path)
        paths = {path for path in paths if path.is_relative_to(project)}  # No other is published.
    too_large = {path for path in paths if path.stat().st_size > MOST_BYTES}
    root = Path(os.path.commonpath([page.parent, *(path.parent for path in paths)]))
    files = {path.relative_to(root).as_posix(): path for path in sorted(paths - too_large)}
    return Resources(page.parent, page.parent.relative_to(root).as_posix(), files, too_large)


def _matches(patterns: Iterable[str], folder: Path, project: Path) -> set[Path]:
    found: set[Path] = set()
    for pattern in patterns:
        glob = pattern.removeprefix("!")
        start = project if glob.startswith("/") else folder
        matched = {Path(os.path.normpath(one)) for one in start.glob(glob.strip("/") or "*")}
        inside = {
            path
            for parent in matched
            for path in parent.rglob("*")
            if not any(
                part.startswith((".", "__pycache__")) for part in path.relative_to(parent).parts
            )
        }
        files = {path for path in matched | inside if path.is_file()}
        found = found - files if pattern.startswith("!") else found | files
    return found
