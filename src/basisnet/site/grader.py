"""Runs an exercise's check in sandbox_process.py, and seals it from what it passed to `compare`."""

import functools
import inspect
from types import FunctionType
from typing import Any
from unittest import mock

from basisnet.live import checking
from basisnet.live.errors import cause_of, summary
from basisnet.live.sealing import seal
from basisnet.live.session import Session, Step
from basisnet.live.syntax import names_read, tree_of


def _functions_behind(right: Any) -> list[FunctionType]:
    """The right function first, and then every function that it reaches by a global name."""
    while isinstance(right := inspect.unwrap(right), functools.partial):
        right = right.func
    found = [right] if inspect.isfunction(right) else []
    for function in found:
        named = map(function.__globals__.get, sorted(checking.globals_of(function.__code__)))
        found += [one for one in named if inspect.isfunction(one) and one not in found]
    return found


class Grader:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.sealed: dict[int, str] = {}
        # These are replaced before any cell runs, since a cell may import them for the checks.
        self.compare = checking.compare = mock.Mock(wraps=checking.compare)
        self.compare_with_values = mock.Mock(wraps=checking.compare_with_values)
        checking.compare_with_values = self.compare_with_values

    def grade(self, step: dict[str, Any]) -> dict[str, Any]:
        """Check the answer that is defined now. `checksOwn` are names that only checks assign."""
        self.compare.reset_mock()
        result = self._verdict(step["source"])
        if not self.compare.called:
            is_a_property = "judge" in names_read(tree_of(step["source"]))
            return result | ({} if is_a_property else {"unsealed": "it does not call `compare`"})
        try:
            if self.compare.call_count > 1:
                raise ValueError("it calls `compare` more than once")
            if step["check"] not in self.sealed and "cause" not in result:
                values = self.compare_with_values.call_args.args[1:]
                self.sealed[step["check"]] = seal(step["source"], values)
        except ValueError as error:
            return result | {"unsealed": str(error)}
        if sealed := self.sealed.get(step["check"]):
            names = self.session.names
            absent = {name: names.pop(name) for name in step["checksOwn"] if name in names}
            replayed = self._verdict(sealed)
            names |= absent
            if replayed["passed"] != result["passed"] or "cause" in replayed:
                return result | {"unsealed": f"without its code, it says: {replayed['message']}"}
        given = self.compare.call_args
        expected = given.args[1] if len(given.args) > 1 else given.kwargs["expected"]
        files = [function.__code__.co_filename for function in _functions_behind(expected)]
        return result | {"sealed": sealed, "definedIn": files}

    def _verdict(self, source: str) -> dict[str, Any]:
        """A check that gives no verdict, such as a list of assertions, passes unless it raises."""
        error = self.session.run(Step(name="The check", source=source))
        if error:
            cause = cause_of(error, self.session.undefined)
            return {"passed": False, "message": summary(error), "cause": cause}
        failures = [text for kind, text in self.session.outputs if kind == "failed"]
        return {"passed": not failures, "message": " ".join(failures)}
