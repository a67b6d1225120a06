"""What a kept result was made from, so that it is used only while all of that is unchanged."""

import ast
import functools
import hashlib
import os
import re
import site
import sys
import time
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, resolve_name, source_from_cache
from pathlib import Path
from typing import Any

from basisnet._moved import homes

PACKAGE = Path(__file__).parents[1]
LIBRARIES = [str(Path(os.__file__).parent), *site.getsitepackages(), site.getusersitepackages()]
SYSTEM = re.compile(r"/(dev|etc|proc|sys|usr|System|Library)/")
MADE_BY_A_RENDER = re.compile(r"[._].*|site_libs|.*(_files|\.html|\.quarto_ipynb.*|-listing\.json)")

Digests = dict[str, str]


def digest(*parts: object) -> str:
    joined = b"\0".join(one if isinstance(one, bytes) else repr(one).encode() for one in parts)
    return hashlib.sha256(joined).hexdigest()[:16]


@functools.cache
def environment(folder: Path) -> str:
    """Changes with Python, the installed libraries, and which copy of this package is in use."""
    paths = [path for path in sys.path if path and Path(path).is_dir()]
    installed = {one.name for path in paths for one in Path(path).glob("*.dist-info")}
    return digest(sys.version, sorted(installed), os.path.relpath(PACKAGE, folder))


def _is_own(path: Path) -> bool:
    """Not a library's file, the system's, or a program's settings and caches."""
    if path.is_relative_to(PACKAGE):
        return True
    if any(map(path.is_relative_to, LIBRARIES)):
        return False
    project = Path(os.environ.get("QUARTO_PROJECT_ROOT") or Path.cwd())
    if path.is_relative_to(project):
        return not any(part.startswith(".") for part in path.relative_to(project).parts)
    is_systems = SYSTEM.match(path.as_posix()) or path.is_relative_to(sys.prefix)
    return not is_systems and not any(part.startswith(".") for part in path.parts)


class Reads:
    """The files that this process opens from now on, the folders that it lists, and its modules."""

    def __init__(self) -> None:
        self.since = time.time()
        files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
        self._seen = {name for name in files if isinstance(name, str)}
        self.used_network = False
        sys.addaudithook(self._note)

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.connect":
            self.used_network = True
        elif event in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
            is_import = event != "open" and "importlib" in sys._getframe(1).f_code.co_filename
            if not is_import and isinstance(name := arguments[0] or ".", str | os.PathLike):
                self._seen.add(str(Path(os.fsdecode(name)).absolute()))

    def paths(self) -> set[Path]:
        return {path for name in list(self._seen) if (path := _own_source(name))}


@functools.cache  # a kernel asks after every cell, of thousands of files
def _own_source(name: str) -> Path | None:
    name = os.path.normpath(name)
    if re.fullmatch(r".*__pycache__.[^.]+\.[\w-]+\.pyc", name):
        name = source_from_cache(name)
    return Path(name) if "__pycache__" not in name and _is_own(Path(name)) else None


reads = functools.cache(Reads)  # a hook cannot be removed, so a process has just one


def _digest_of(path: Path) -> str:
    if path.is_dir():
        return digest(sorted(one.name for one in _listed(path)))
    return digest(path.read_bytes()) if path.is_file() else "absent"


def _listed(folder: Path) -> Iterator[Path]:
    return (one for one in folder.iterdir() if not MADE_BY_A_RENDER.fullmatch(one.name))


def digests(paths: Iterable[Path], folder: Path, since: float) -> Digests | None:
    """By their paths from `folder`. None if one has changed `since`, perhaps after it was read."""
    found = {path: _digest_of(path) for path in sorted(paths)}
    if any(path.is_file() and path.stat().st_mtime > since for path in found):
        return None
    return {os.path.relpath(path, folder): one for path, one in found.items()}


def unchanged(kept: Digests, folder: Path) -> bool:
    return all(_digest_of(path) == kept[name] for name, path in located(kept, folder).items())


def located(kept: Digests, folder: Path) -> dict[str, Path]:
    return {name: Path(os.path.normpath(folder / name)) for name in kept}


@functools.cache
def code_digest(module: str) -> str:
    """Changes with the module, and with all that it imports, even in a function, but libraries."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        is_the_keeper = name.startswith("basisnet.site")
        if name not in sources and not is_the_keeper and (found := _source(name)):
            sources[name] = found[0]
            waiting += found[1]
        waiting += [home for home in homes(name) if home not in sources]
    return digest(*(part for name in sorted(sources) for part in (name, sources[name])))


@functools.cache
def _file_of(module: str) -> Path | None:
    top, *inner = module.split(".")
    spec = None if top == "__main__" or top in sys.stdlib_module_names else find_spec(top)
    if spec is None:
        return None
    stems = [Path(folder, *inner) for folder in spec.submodule_search_locations or []]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
    files += [Path(spec.origin)] if spec.origin and not inner else []
    return next((file for file in files if file.is_file() and _is_own(file)), None)


@functools.cache
def _source(module: str) -> tuple[bytes, list[str]] | None:
    """Its text, and the modules that it imports."""
    if not (file := _file_of(module)):
        return None
    text, imported = file.read_bytes(), []
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(text if file.suffix == ".py" else "")):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
            imported += [alias.name.split(".")[0] for alias in node.names if not alias.asname]
        elif isinstance(node, ast.ImportFrom):
            owner = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{owner}.{alias.name}" for alias in node.names]
            imported += [name if _file_of(name) or homes(name) else owner for name in names]
    return text, imported
