"""Digests of the code and the libraries behind a cached result."""

import ast
import functools
import hashlib
import site
import sys
import sysconfig
from importlib.util import find_spec, resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
LIBRARIES = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]


def digest(*parts: object) -> str:
    joined = b"\0".join(one if isinstance(one, bytes) else repr(one).encode() for one in parts)
    return hashlib.sha256(joined).hexdigest()[:16]


def path_digest(path: Path) -> str:
    """Changes with a file's contents, or with the names and contents of all files in a folder."""
    if path.is_dir():
        return digest(*((one.name, path_digest(one)) for one in sorted(path.iterdir())))
    return digest(path.read_bytes()) if path.is_file() else "absent"


@functools.cache
def libraries_digest() -> str:
    """Changes with the version of Python, or of any installed library."""
    folders = [Path(path) for path in sys.path if path and Path(path).is_dir()]
    installed = {one.name for folder in folders for one in folder.glob("*.dist-info")}
    return digest(sys.version, sorted(installed))


def is_in_a_library(path: Path) -> bool:
    return not path.is_relative_to(PACKAGE) and any(map(path.is_relative_to, LIBRARIES))


@functools.cache
def code_digest(module: str) -> str:
    """Changes with a module's source, or that of any module that its imports lead to.

    Imports inside functions count. Installed libraries do not, and neither does `basisnet.site`.
    """
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and not name.startswith("basisnet.site") and _file_of(name):
            sources[name], imported = _source_and_imports(name)
            waiting += imported
    return digest(*(part for name in sorted(sources) for part in (name, sources[name])))


@functools.cache
def _file_of(module: str) -> Path | None:
    """Finds a module's file without importing it. A library's module gives None."""
    top, *inner = module.split(".")
    spec = None if top == "__main__" or top in sys.stdlib_module_names else find_spec(top)
    if spec is None:
        return None
    stems = [Path(folder, *inner) for folder in spec.submodule_search_locations or []]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
    if spec.origin and not inner:
        files.append(Path(spec.origin))
    return next((file for file in files if file.is_file() and not is_in_a_library(file)), None)


@functools.cache
def _source_and_imports(module: str) -> tuple[bytes, list[str]]:
    file = _file_of(module)
    assert file
    source, imported = file.read_bytes(), []
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(source if file.suffix == ".py" else "")):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
            imported += [alias.name.split(".")[0] for alias in node.names if not alias.asname]
        elif isinstance(node, ast.ImportFrom):
            owner = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{owner}.{alias.name}" for alias in node.names]
            imported += [name if _file_of(name) else owner for name in names]
    return source, imported
