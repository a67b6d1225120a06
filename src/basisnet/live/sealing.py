"""A sealed check holds only inputs and expected values, so it has no code to give an answer away.

The build runs an author's call of `compare`, and writes a call of `replay` in its place.
"""

import ast
import base64
import pickle
import zlib
from collections.abc import Callable
from typing import Any

from basisnet.live import syntax
from basisnet.live.checking import Verdict, compare_with_values

SEALED = """\
# This checks your answer, on inputs and expected values that are packed in the last line.
from basisnet.live.sealing import replay
{definitions}
replay({answer}, "{data}")"""


def replay(answer: Callable[..., Any], data: str) -> Verdict:
    return compare_with_values(answer, *pickle.loads(zlib.decompress(base64.b64decode(data))))


def seal(source: str, values: tuple[Any, ...]) -> str:
    """Rewrite a check that ends in `compare`, given what that passed to `compare_with_values`."""
    *statements, last = syntax.tree_of(source).body
    call = getattr(last, "value", None)
    if not isinstance(call, ast.Call) or not ast.unparse(call.func).endswith("compare"):
        raise ValueError("its last line is not the call of `compare`")
    [answer] = call.args[:1] or [one.value for one in call.keywords if one.arg == "answer"]
    # The check may wrap the reader's function in one of its own, which must then stay.
    used, needed = syntax.names_read(answer), list[ast.stmt]()
    for statement in reversed(statements):
        if used.intersection(syntax.names_assigned(statement)):
            needed.insert(0, statement)
            used |= syntax.names_read(statement)
    try:
        data = zlib.compress(pickle.dumps(values, protocol=4))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(f"its cases or their values cannot be pickled ({error})") from None
    return SEALED.format(
        definitions="".join(f"\n{ast.unparse(one)}\n" for one in needed),
        answer=ast.unparse(answer),
        data=base64.b64encode(data).decode(),
    )
