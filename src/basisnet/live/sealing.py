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
    given = dict(zip(["answer", "expected"], call.args, strict=False))
    given |= {one.arg or "": one.value for one in call.keywords}
    if not given.keys() >= {"answer", "expected"}:
        raise ValueError("it does not pass `compare` the two functions by name or by position")
    answer = given["answer"]
    # The check may wrap the reader's function in one of its own, which must then stay.
    used, needed = syntax.names_read(answer), list[ast.stmt]()
    for statement in reversed(statements):
        if used.intersection(syntax.names_assigned(statement)):
            needed.insert(0, statement)
            used |= syntax.names_read(statement)
    own = [one for one in needed if not isinstance(one, ast.Import | ast.ImportFrom)]
    if syntax.names_read(given["expected"]) & set(syntax.names_assigned(ast.Module(own, []))):
        raise ValueError("the function that it tests shares code with the right one")
    try:
        data = zlib.compress(pickle.dumps(values, protocol=4))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(f"its cases or their values cannot be pickled ({error})") from None
    return SEALED.format(
        definitions="".join(f"\n{ast.unparse(one)}\n" for one in needed),
        answer=ast.unparse(answer),
        data=base64.b64encode(data).decode(),
    )
