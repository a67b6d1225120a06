"""Parse a cell as a notebook does, IPython's magics included, and list the names that it uses."""

import ast
import re
import warnings
from collections.abc import Iterator

MAGIC = re.compile(r"(\s*)(?:[\w, ]+=\s*)?(%%?\w+|!)\s*(.*)")
# These set up a notebook's display or its imports, and change no result.
HARMLESS = re.compile(r"%(matplotlib|config InlineBackend|(re)?load_ext autoreload|autoreload)\b")


def parse(source: str, filename: str = "<cell>") -> tuple[ast.Module, bool]:
    """A cell's syntax tree, and whether it asks to be timed. Every line keeps its number.

    A magic that needs IPython becomes a call of `__unavailable__`, which the session defines.
    """
    lines, is_timed = source.split("\n"), False
    while True:
        try:
            return ast.parse("\n".join(lines), filename), is_timed
        except SyntaxError as error:
            # Only a line that Python rejects can be a magic: a `%` may also continue a formula.
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.fullmatch(lines[at])):
                raise
        indent, name, rest = magic.groups()
        if name in ("%time", "%%time"):
            lines[at], is_timed = lines[at][: magic.start(2)] + rest, True
        elif HARMLESS.match(f"{name} {rest}"):
            lines[at] = f"{indent}pass"
        else:
            cause = "runs a shell command" if name == "!" else f"uses IPython's {name}"
            lines[at] = f"{indent}__unavailable__({cause!r})"
            if name.startswith("%%"):  # The rest of the cell belongs to the magic.
                del lines[at + 1 :]


def tree_of(source: str) -> ast.Module:
    """The syntax tree of a cell, which is empty if the cell is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse(source)[0]
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def names_read(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_assigned(node: ast.AST) -> Iterator[str]:
    """The global names that some code assigns to, as in `a = 1`, `a[0] = 1` or `import a`."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            while isinstance(node, ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id
        case ast.comprehension():  # Its variables are its own.
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from names_assigned(child)


def modules_imported(source: str) -> set[str]:
    """The top-level modules that a cell imports."""
    return {
        (getattr(node, "module", None) or alias.name).partition(".")[0]
        for node in ast.walk(tree_of(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
