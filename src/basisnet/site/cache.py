"""Reuse the results of slow functions from one render to the next.

To clear them, run `python -m basisnet.site.cache clear` in the project's folder.
"""

import contextlib
import functools
import inspect
import io
import os
import pickle
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

from basisnet.site import digests

__all__ = ["cached"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

RESULTS = Path(".quarto/basisnet/results")
IMPORTED_AT = time.time()
_opened: set[str] = set()


def cached(experiment: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let a render reuse the result of a seeded function, across pages and renders.

    The function runs again only after a change to one of these:

    - its arguments, where a `pathlib.Path` counts by the contents of its file or folder;
    - the source of its module, or of a module that an `import` statement there leads to;
    - a number, string, range, tuple, list or dict that its module holds under an upper-case name;
    - the version of Python, or of an installed library;
    - a data file in the project that Python's own `open` read after this module was imported.

    Nothing else is watched: not the environment, the profile, the clock, the network, a folder's
    listing, or a file that compiled code or another program reads. Pass those in as arguments.
    A reused call prints nothing and has no other effect.

    The function always runs if it, or an argument, is a lambda or is defined in a cell or inside
    another function, or if an argument does not pickle. Results go in the project's
    `.quarto/basisnet/results`, or in the folder that `BASISNET_RESULTS` names. Outside a render
    and without that variable, as in a notebook, the function simply runs.

    Parameters
    ----------
    experiment : function
        Its result must pickle.

    Returns
    -------
    function
        Takes the same arguments and gives the same result.
    """
    module, name = experiment.__module__, experiment.__qualname__
    has_a_file = module != "__main__" and "<" not in name
    if _results_folder() and has_a_file:
        # The sources are read now, because they may be edited while the loaded code runs on.
        digests.code_digest(module)

    @functools.wraps(experiment)
    def reusing(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        folder = _results_folder()
        call = inspect.signature(experiment).bind(*args, **kwargs)
        call.apply_defaults()
        if not (folder and has_a_file and (key := _key(module, call.arguments))):
            return experiment(*args, **kwargs)
        arguments, code = key
        path = folder / f"{module}-{name}-{arguments}.pickle"
        with contextlib.suppress(FileNotFoundError, EOFError, pickle.UnpicklingError):
            saved_code, files, result = pickle.loads(path.read_bytes())
            if saved_code == code and files == _file_digests(list(files)):
                _opened.update(str(_project() / file) for file in files)  # for a cached caller
                return pickle.loads(result)

        result = pickle.dumps(experiment(*args, **kwargs))
        files = _file_digests(_project_files_read(folder))
        # A file that changed during this process may have been read before the change.
        if all((_project() / file).stat().st_mtime <= IMPORTED_AT for file in files):
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps((code, files, result)))
        return pickle.loads(result)

    return reusing


def _project() -> Path:
    return Path(_rendered_project() or "").absolute()


def _rendered_project() -> str | None:
    """Quarto sets the first variable for a project's scripts, and the second for any cell."""
    return os.environ.get("QUARTO_PROJECT_DIR") or os.environ.get("QUARTO_PROJECT_ROOT")


def _results_folder() -> Path | None:
    named = os.environ.get("BASISNET_RESULTS", RESULTS if _rendered_project() else "")
    return _project() / named if named else None


def _key(module: str, arguments: dict[str, Any]) -> tuple[str, list[str]] | None:
    """The digests of a call's arguments and of its code, or None if they cannot be known."""
    modules = {module}

    class KeyPickler(pickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, FunctionType | type):  # Pickle stores these by name alone.
                modules.add(thing.__module__)
            elif isinstance(thing, Path):
                return tuple, ([str(thing), digests.path_digest(thing)],)
            elif hasattr(thing, "untyped_storage"):  # A tensor's own pickle holds its address.
                gradient = thing.grad if thing.is_leaf else None
                return type(thing), (thing.detach().numpy(), thing.requires_grad, gradient)
            return NotImplemented

    # A page may set one of the module's constants before its call.
    constants = [
        (name, re.sub(r" at 0x\w+", "", repr(value)))
        for name, value in vars(sys.modules[module]).items()
        if name.isupper() and isinstance(value, int | float | str | range | tuple | list | dict)
    ]
    pickled = io.BytesIO()
    try:
        pickler = KeyPickler(pickled)
        pickler.fast = True  # Equal values then pickle alike, whichever are the same object.
        pickler.dump((arguments, constants))
    except (pickle.PicklingError, AttributeError, TypeError, ValueError, RuntimeError):
        return None
    if "__main__" in modules:
        return None
    code = [digests.code_digest(one) for one in sorted(modules)]
    return digests.digest(digests.libraries_digest(), pickled.getvalue()), code


def _note_opened_file(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
        name, _, flags = arguments
        if not flags & os.O_WRONLY and not (name := os.fsdecode(name)).endswith((".py", ".pyc")):
            _opened.add(os.path.normpath(Path(name).absolute()))


def _project_files_read(results: Path) -> list[str]:
    """The data files that this process has read, by their paths from the project's folder."""
    project = _project()
    return [
        path.relative_to(project).as_posix()
        for path in map(Path, sorted(_opened))
        if path.is_relative_to(project) and path.is_file() and not digests.is_in_a_library(path)
        if not path.is_relative_to(results) and not path.is_relative_to(project / ".quarto")
    ]


def _file_digests(files: list[str]) -> dict[str, str]:
    return {file: digests.path_digest(_project() / file) for file in files}


def _clear() -> None:
    named = os.environ.get("BASISNET_RESULTS") or RESULTS
    for project in (Path.cwd(), *Path.cwd().parents):
        if (folder := project / named).is_dir():
            files = list(folder.glob("*.pickle"))
            for file in files:
                file.unlink()
            print(f"Removed {len(files)} cached results from {folder}")
            return
    print("This project has no cached results.")


if __name__ != "__main__":
    sys.addaudithook(_note_opened_file)
elif sys.argv[1:] == ["clear"]:
    _clear()
else:
    sys.exit("Usage: python -m basisnet.site.cache clear")
