"""Check a reader's answer to an exercise, by what it gives on inputs that they have not seen."""

import contextlib
import copy
import dis
import inspect
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import CodeType
from typing import Any

import numpy as np

__all__ = ["Verdict", "compare", "judge"]

MOST_SHOWN = 12  # An array with more entries is described by its shape.


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. Leave one as the last line of a cell to show it.

    Attributes
    ----------
    passed : bool
    message : str
        If it did not pass, what is off.
    """

    passed: bool
    message: str

    def __repr__(self) -> str:
        return f"{'Right' if self.passed else 'Not yet'}. {self.message}"


def compare(
    answer: Callable[..., Any],
    expected: Callable[..., Any],
    cases: Iterable[tuple[Any, ...]],
    slips: Mapping[str, Callable[..., Any]] | None = None,
) -> Verdict:
    """Does `answer` return the same numbers as `expected`, to about five digits?

    A page carries only the cases and the values that they give, and none of this code.
    The numbers must be in the same shape. A tuple, a list or an array will do for any of the
    others, and an array of one entry for a number.

    Parameters
    ----------
    answer, expected : function
        Each returns a number, an array, or a tuple of those.
    cases : tuples of arguments
    slips : dict from advice to function
        Likely mistakes. An answer that agrees with one of them in every case gets its advice.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> from basisnet.live.checking import compare
    >>> compare(lambda x: x, abs, [(2,), (-3,)], {"Mind the sign.": lambda x: x})
    Not yet. Given x = -3, it returns -3, and should return 3. Mind the sign.
    """
    cases = list(cases)
    right = [expected(*copy.deepcopy(case)) for case in cases]
    wrong = {}
    for advice, slip in (slips or {}).items():
        with contextlib.suppress(Exception):  # A slip that fails in some case matches no answer.
            wrong[advice] = [slip(*copy.deepcopy(case)) for case in cases]
    return compare_with_values(answer, cases, right, wrong)


def compare_with_values(
    answer: Callable[..., Any],
    cases: list[tuple[Any, ...]],
    right: list[Any],
    wrong: Mapping[str, list[Any]],
) -> Verdict:
    """`compare`, given what the right function and each slip return in every case."""
    remaining = iter(right)

    def gives(values: list[Any]) -> bool:
        with contextlib.suppress(Exception):  # An error in a later case is not the one to report.
            return all(map(_same, (answer(*copy.deepcopy(case)) for case in cases), values))
        return False

    def fault(got: Any, *case: Any) -> str:
        if _same(got, value := next(remaining)):
            return ""
        return " ".join([_difference(got, value), *(text for text in wrong if gives(wrong[text]))])

    return judge(answer, fault, cases)


def judge(
    answer: Callable[..., Any], fault: Callable[..., str], cases: list[tuple[Any, ...]]
) -> Verdict:
    """Check an exercise that has many right answers, by a property that they all share.

    The code of such a check is published, so it should test an answer without making one.

    Parameters
    ----------
    answer : function
    fault : function of a result, followed by the arguments that gave it
        Returns "" for a good result, and otherwise says what is wrong: "it returns 3, which…".
    cases : list of tuples of arguments

    Returns
    -------
    Verdict
    """
    if not callable(answer):
        return Verdict(False, f"The answer must be a function, and is {shown(answer)}.")
    code = getattr(inspect.unwrap(answer), "__code__", None)
    for case in cases:
        try:
            got = answer(*copy.deepcopy(case))
            parts = got if isinstance(got, tuple | list) else [got]
            if any(part is None or part is ... for part in parts):
                return Verdict(False, "Your function does not return its answer yet.")
            problem = fault(got, *case)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [one for one in frames if code and one.filename == code.co_filename]
            where = "cannot be used as the exercise asks"
            if own:
                where = f"fails at line {own[-1].lineno}, “{own[-1].line}”"
            problem = f"it {where}. {type(error).__name__}: {str(error).strip().rstrip('.')}."
        if problem:
            return Verdict(False, _given(answer, case) + problem + _use_of_page_data(answer))
    return Verdict(True, f"It holds in all {len(cases)} cases that the check tried.")


def _given(answer: Callable[..., Any], case: tuple[Any, ...]) -> str:
    """The arguments, by the names that the reader's function has for them."""
    try:
        named = inspect.signature(answer).bind(*case).arguments
        listed = [f"{name} = {shown(value)}" for name, value in named.items()]
    except (TypeError, ValueError):
        listed = list(map(shown, case))
    return f"Given {'; '.join(listed)}, " if listed else "Here "


def globals_of(code: CodeType) -> set[str]:
    """The global names that a function reads, and that the functions inside it read."""
    own = {one.argval for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL"}
    return own.union(*(globals_of(one) for one in code.co_consts if isinstance(one, CodeType)))


def _use_of_page_data(answer: Callable[..., Any]) -> str:
    """A warning, if the answer or a function that it calls reads one of the page's arrays."""
    answer = inspect.unwrap(answer)
    if not inspect.isfunction(answer):
        return ""
    page, users = answer.__globals__, {"Your function": answer}
    for name in sorted(globals_of(answer.__code__)):
        if inspect.isfunction(helper := page.get(name)) and helper.__globals__ is page:
            users[f"The function {name}"] = helper
    for who, function in users.items():
        read = sorted(globals_of(function.__code__))
        if arrays := [name for name in read if isinstance(page.get(name), np.ndarray)]:
            theirs = " and ".join(arrays)
            return f" {who} uses the page's own {theirs}, and the check brings other data."
    return ""


def shown(value: Any) -> str:
    if isinstance(value, tuple | list):
        form = "({})" if isinstance(value, tuple) else "[{}]"
        more = ["…"] * (len(value) > MOST_SHOWN)
        return form.format(", ".join([*map(shown, value[:MOST_SHOWN]), *more]))
    if not isinstance(value, np.ndarray | np.generic | float):
        return repr(value)[:100]
    if np.size(value) > MOST_SHOWN:
        return _form(value)
    text = np.array2string(np.asarray(value), separator=", ", formatter={"float": "{:.6g}".format})
    return " ".join(text.split())


def _shape(value: Any) -> tuple[int, ...] | None:
    """Its shape, or None if it is a list of arrays of different shapes."""
    with contextlib.suppress(ValueError):
        return np.shape(value)
    return None


def _has_parts(value: Any) -> bool:
    return isinstance(value, tuple) or _shape(value) is None


def _form(value: Any) -> str:
    if _has_parts(value):
        return " and ".join(map(_form, value)) if len(value) <= 3 else f"{len(value)} values"
    if _shape(value):
        return f"an array of shape {_shape(value)}"
    return "a number" if np.asarray(value).dtype.kind in "biuf" else shown(value)


def _fits(got: Any, right: Any) -> bool:
    """Whether it has the right shape, whatever it is held in."""
    if _is_single(got) and _is_single(right):
        return True
    if _has_parts(right):
        if isinstance(got, np.ndarray) and _shape(right):  # A column is not a pair of numbers.
            return got.shape == _shape(right)
        return _shape(got) != () and len(got) == len(right) and all(map(_fits, got, right))
    return _shape(got) == _shape(right)


def _is_single(value: Any) -> bool:
    return (shape := _shape(value)) is not None and set(shape) <= {1}


def _flat(value: Any) -> Any:
    return np.concatenate([*map(_flat, value)]) if _shape(value) is None else np.ravel(value)


def _close(got: Any, right: Any) -> Any:
    got = _flat(got)
    return got.dtype.kind in "biuf" and np.isclose(got, _flat(right), rtol=1e-5, atol=1e-9)


def _same(got: Any, right: Any) -> bool:
    return _fits(got, right) and bool(np.all(_close(got, right)))


def _difference(got: Any, right: Any) -> str:
    if not _fits(got, right):
        return f"it returns {_form(got)}, but should return {_form(right)}."
    if _flat(right).size <= MOST_SHOWN:
        return f"it returns {shown(got)}, and should return {shown(right)}."
    if _has_parts(right):
        i = list(map(_same, got, right)).index(False)
        return f"as value {i + 1} of {len(right)} {_difference(got[i], right[i])}"
    i = int(np.argmin(_close(got, right)))
    entry = [int(one) for one in np.unravel_index(i, np.shape(right))]
    ours, theirs = (shown(_flat(one)[i]) for one in (got, right))
    return f"it returns {ours} as entry {entry}, and should return {theirs} there."
