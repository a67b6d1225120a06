"""The API reference, as Markdown made from the package's NumPy-style docstrings."""

import importlib
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

import griffe

PARTS = (
    *("views", "training", "bases", "datasets", "targets"),
    *("figures.interactive", "figures.plots", "figures.palette", "figures.text"),
    *("figures.plane", "figures.surfaces", "figures.pictures", "figures.scoreboard"),
    "figures.diagram",
    *("lessons.helpers", "site.cache", "live.checking", "live.picking"),
)
MODULES = [importlib.import_module(f"basisnet.{part}".strip(".")) for part in ("", *PARTS)]


def reference() -> str:
    return "\n\n".join(part for module in MODULES for part in _module(module))


def _module(module: Any) -> Iterator[str]:
    yield f"## `{module.__name__}`"
    yield from _docstring(module)
    things = {name: getattr(module, name) for name in module.__all__}
    if constants := [f"`{name}`" for name, thing in things.items() if not callable(thing)]:
        yield f"Constants: {', '.join(constants)}."
    for name, thing in things.items():
        if callable(thing):
            yield f"### `{name}` {{#{name}}}"
            yield _code(textwrap.fill(name + _arguments(thing), 76, subsequent_indent="    "))
            yield from _docstring(thing)
            for member_name, member in _members(thing).items():
                yield f"#### `.{member_name}{_arguments(member)}` {{#{name}.{member_name}}}"
                yield from _docstring(member)


def _members(thing: Any) -> dict[str, Any]:
    """A class's own documented methods and properties, without those that scikit-learn adds."""
    return {
        name: getattr(thing, name)
        for owner in getattr(thing, "__mro__", ())
        if owner.__module__.startswith("basisnet")
        for name, member in vars(owner).items()
        if name == "__call__" or not name.startswith("_")
        if isinstance(member, property | classmethod) or inspect.isfunction(member)
        if getattr(thing, name).__doc__
    }


def _arguments(thing: Any) -> str:
    """The signature without its type annotations, which the docstring gives in words."""
    if isinstance(thing, property) or str in getattr(thing, "__mro__", ()):
        return ""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def _code(text: str) -> str:
    return f"```python\n{text}\n```"


def _docstring(thing: Any) -> Iterator[str]:
    for section in griffe.Docstring(inspect.getdoc(thing) or "").parse("numpy", warnings=False):
        kind = section.kind.value
        if kind == "text":
            yield section.value
        elif kind == "examples":
            for part, text in section.value:
                yield text if part.value == "text" else _code(text)
        elif kind == "admonition":
            yield f"**{section.title}.** {section.value.description}"
        else:
            yield f"**{kind.capitalize()}**"
            yield "\n".join(map(_entry, section.value))


def _entry(entry: Any) -> str:
    name, kind = getattr(entry, "name", ""), entry.annotation
    label = " ".join(filter(None, [name and f"`{name}`", kind and f"*{kind}*"]))
    return ": ".join(filter(None, [f"- {label}", " ".join(entry.description.split())]))
