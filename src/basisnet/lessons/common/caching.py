"""Cache the figures that are slow to build."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from basisnet.figures import markup
from basisnet.site.cache import cached

Arguments = ParamSpec("Arguments")
Figure = TypeVar("Figure")


def cached_figure(make: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """In a render, the function returns its figure's cached markup, which can only be shown."""

    @functools.wraps(make)
    def figure(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        if not markup.rendering_site():
            return make(*args, **kwargs)
        from IPython.display import Markdown

        return Markdown(_markdown(figure, args, kwargs))

    return figure


@cached
def _markdown(figure: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    return figure.__wrapped__(*args, **kwargs).to_markdown()
