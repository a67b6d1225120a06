"""Keep the results of experiments from one render to the next, until their code changes."""

import contextlib
import functools
import inspect
import io
import os
import pickle
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

from basisnet.site import inputs

__all__ = ["cached"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def cached(experiment: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a seeded function whose result a render may reuse, across pages and renders.

    It runs again for new arguments, or after a change to its module, to a module that this
    imports, to a data file that it read, or to the installed libraries. It always runs if it, or
    one of its arguments, is a lambda or is defined in a page's cell or inside another function.
    Results are kept in the folder that `BASISNET_RESULTS` names, which the project type sets.
    Without that variable, as in a notebook, the function simply runs.

    Parameters
    ----------
    experiment : function
        Its result must depend on nothing else, and must pickle.

    Returns
    -------
    function
        Takes the same arguments and gives the same result.
    """
    module, name = experiment.__module__, experiment.__qualname__
    has_a_file = module != "__main__" and "<" not in name
    if os.environ.get("BASISNET_RESULTS") and has_a_file:
        # Now, since the files may be edited while the code that has been loaded runs on.
        inputs.reads(), inputs.code_digest(module)

    @functools.wraps(experiment)
    def reusing(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        results = os.environ.get("BASISNET_RESULTS")
        call = inspect.signature(experiment).bind(*args, **kwargs)
        call.apply_defaults()
        if not (results and has_a_file and (key := _key(module, call.arguments))):
            return experiment(*args, **kwargs)
        folder = Path(os.environ.get("QUARTO_PROJECT_ROOT", ""), results).absolute()
        given, code = key
        path = folder / f"{module}-{name}-{inputs.digest(inputs.environment(folder), given)}.pickle"
        with contextlib.suppress(FileNotFoundError, EOFError, pickle.UnpicklingError):
            kept_code, data, result = pickle.loads(path.read_bytes())
            if kept_code == code and inputs.unchanged(data, folder):
                return pickle.loads(result)

        reads = inputs.reads()
        result = pickle.dumps(experiment(*args, **kwargs))
        read = [one for one in reads.paths() if one.suffix != ".py" and one.parent != folder]
        data = inputs.digests(filter(Path.is_file, read), folder, reads.since)
        if data is not None:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps((code, data, result)))  # cut short, it will not load
        return pickle.loads(result)

    return reusing


def _key(module: str, arguments: dict[str, Any]) -> tuple[bytes, list[str]] | None:
    """All that a call is given, and the digests of the code behind it, if all that is in files."""
    modules = {module}

    class NotingCode(pickle.Pickler):  # which stores functions and classes by name alone
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, FunctionType | type):
                modules.add(thing.__module__)
            elif hasattr(thing, "untyped_storage"):  # a tensor's own pickle holds its address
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
        pickler = NotingCode(pickled)
        pickler.fast = True  # or equal values would differ by which of them are the same object
        pickler.dump((arguments, constants))
    except (pickle.PicklingError, AttributeError, TypeError, ValueError, RuntimeError):
        return None
    if "__main__" in modules:
        return None
    return pickled.getvalue(), [inputs.code_digest(one) for one in sorted(modules)]
