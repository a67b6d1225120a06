"""Give a reader's arrays 64-bit integers, as on a desktop.

In a browser NumPy's default integer has 32 bits, and it overflows in silence. That default is
compiled in. So every call `f(x)` in a cell, or in an author's module, is rewritten as
`__int64__(f)(x)`, which widens what NumPy's functions return. NumPy's own code is left as it is.
"""

import ast
import builtins
import sys
from functools import partial
from importlib import import_module
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from types import CodeType
from typing import Any

import numpy as np

WIDER = {np.dtype(np.int32): np.dtype(np.int64), np.dtype(np.uint32): np.dtype(np.uint64)}
NARROW_NAMES = {"int32", "uint32", "i4", "u4", "<i4", "<u4", "i", "I"}
# These can overflow on their way to a result, so they are run again with wider integers.
TOTALS = {"sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "trace", "reduce", "accumulate"}
PRODUCTS = {"dot", "vdot", "inner", "outer", "kron", "cross", "convolve", "correlate", "einsum"}
PRODUCTS |= {"tensordot", "polyval", "vander", "matrix_power"}
# These return whatever type was stored.
READERS = {"load", "view"}


class _Rewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = _wrapped("__int64__", node.func)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        makes_an_array = getattr(node.value, "attr", "") in ("r_", "c_", "mgrid", "ogrid")
        is_read = isinstance(node.ctx, ast.Load)
        return _wrapped("__widened__", node) if makes_an_array and is_read else node


def _wrapped(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node], []), node)


def rewritten(tree: ast.Module) -> ast.Module:
    """The same code with 64-bit integers. Where those are the default, it is not changed."""
    if np.dtype(int).itemsize == 8:
        return tree
    return ast.fix_missing_locations(_Rewriter().visit(tree))


def _with_int64(function: Any) -> Any:
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or type(owner).__module__
    if module.startswith("numpy") and not isinstance(function, type):
        return partial(_call, function)
    return function


def _call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    name = getattr(function, "__name__", "")
    args = tuple([np.int64 if value is int else value for value in args])
    dtype = kwargs.get("dtype", int if name == "randint" and len(args) < 4 else None)
    if dtype is int or (isinstance(dtype, str) and dtype == "int"):
        kwargs["dtype"] = np.int64
    try:
        result = function(*args, **kwargs)
    except TypeError as error:
        if "from dtype('int64') to dtype('int32')" not in str(error):
            raise
        # A few functions take only the platform's own integers, as indices or as counts.
        first = args[:1] if name == "reduceat" else ()
        narrowed = {key: _narrowed(value) for key, value in kwargs.items()}
        return _widened(function(*first, *map(_narrowed, args[len(first) :]), **narrowed))
    if not _is_narrow(result) or name in READERS or "out" in kwargs:
        return result
    if name in TOTALS and "dtype" not in kwargs and len(args) < 3:
        return function(*args, **kwargs, dtype=WIDER[result.dtype])
    given = [getattr(function, "__self__", None), *args, *kwargs.values()]
    if any(map(_asks_for_32_bits, given)):
        return result
    if name in PRODUCTS or isinstance(function, np.ufunc):
        args = tuple(one if isinstance(one, str) else _widened(np.asarray(one)) for one in args)
        result = function(*args, **kwargs)
    return _widened(result)


def _is_narrow(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype in WIDER
    return isinstance(value, tuple) and any(map(_is_narrow, value))


def _asks_for_32_bits(value: Any) -> bool:
    if isinstance(value, str):
        return value in NARROW_NAMES
    if isinstance(value, np.dtype):
        return value in WIDER
    if isinstance(value, list):
        return any(map(_is_narrow, value))
    return value is np.int32 or value is np.uint32 or _is_narrow(value)


def _widened(value: Any) -> Any:
    if not _is_narrow(value):
        return value
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_widened, value))
    return value.astype(WIDER[value.dtype])


def _narrowed(value: Any) -> Any:
    if not isinstance(value, np.ndarray | np.generic) or value.dtype != np.int64:
        return value
    if np.any(value.astype(np.int32) != value):
        raise OverflowError("in a browser, this function takes integers of at most 32 bits")
    return value.astype(np.int32)


class _Loader(SourceFileLoader):
    def get_code(self, name: str) -> CodeType:
        tree = ast.parse(self.get_data(self.path), self.path)
        return compile(rewritten(tree), self.path, "exec", dont_inherit=True)


def install(root: str) -> None:
    """Make rewritten code runnable, and rewrite the modules that are imported from under `root`."""
    vars(builtins).update(__int64__=_with_int64, __widened__=_widened)

    def finder(path: str) -> FileFinder:
        if not path.startswith(root):
            raise ImportError(path)  # The next hook is then asked.
        return FileFinder(path, (_Loader, SOURCE_SUFFIXES))

    sys.path_hooks.insert(0, finder)
    for path in [path for path in sys.path_importer_cache if path.startswith(root)]:
        del sys.path_importer_cache[path]
    # An array's repr names its type unless that is in this list of the defaults.
    defaults = getattr(import_module("numpy._core.arrayprint"), "_typelessdata", [])
    defaults[:] = [np.int64 if kind is np.int_ else kind for kind in defaults]
