import numpy as np
import pytest

from basisnet.live.checking import compare

CASES = [(np.array([1.0, 3.0]),), (np.array([2.0, 8.0]),)]


def ends(x):
    return x.min(), x.max()


def spoils_its_input(x):
    x *= 0
    return 0, 0


def fails(x):
    return x[5]


@pytest.mark.parametrize("answer", [ends, list, np.sort, lambda x: x * (1 + 1e-7)])
def test_the_right_numbers_pass_in_any_container(answer):
    assert compare(answer, ends, CASES).passed


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda x: (1, 3), "Given x = [2, 8], it returns (1, 3), and should return (2, 8)."),
        (lambda x: x[::-1], "should return (1, 3). Least first."),
        (spoils_its_input, "Given x = [1, 3], it returns (0, 0)"),
        (lambda x: x * np.nan, "it returns [nan, nan]"),
        (lambda x: ("1", "3"), "it returns ('1', '3')"),
        (np.max, "it returns a number, but should return a number and a number."),
        (lambda x: None, "does not return its answer yet"),
        (lambda x: (1, ...), "does not return its answer yet"),
        (fails, "“return x[5]”. IndexError"),
        (lambda: 0, "Given [1, 3], it cannot be used as the exercise asks. TypeError"),
        (lambda mine: [np.float64(3) + 1e-15, 2], "Given mine = [1, 3], it returns [3, 2], and"),
        (lambda x: (3, 1) if x[0] == 1 else x[5], "it returns (3, 1), and should return (1, 3)."),
        (3, "must be a function"),
    ],
)
def test_anything_else_is_told_what_is_off(answer, message):
    verdict = compare(answer, ends, CASES, {"Least first.": lambda x: ends(x)[::-1]})
    assert not verdict.passed
    assert message in verdict.message


ROW, WIDE = np.array([[1.0, 2.0]]), np.arange(6.0).reshape(2, 3)


def verdict(got, right):
    return compare(lambda: got, lambda: right, [()])


@pytest.mark.parametrize(
    ("got", "right"),
    [
        ((1, 2), [1, 2]),
        ([1, 2], np.array([1, 2])),
        (3, np.array(3.0)),
        (np.array([3.0]), 3),
        (3, np.array([3.0])),
        (1, True),
        (WIDE.tolist(), WIDE),
        (tuple(WIDE), WIDE),
        ([ROW.tolist(), (4, 5)], (ROW, np.array([4, 5]))),
        ((ROW, 4), [ROW, 4]),
        ((np.array([1.0]), 2), (1, 2)),
        ([], np.zeros(0)),
    ],
)
def test_the_right_shape_passes_however_it_is_held(got, right):
    assert verdict(got, right).passed


@pytest.mark.parametrize(
    ("got", "right", "message"),
    [
        (ROW.T, ROW, "shape (2, 1), but should return an array of shape (1, 2)."),
        (ROW[0], ROW, "shape (2,), but should return an array of shape (1, 2)."),
        (ROW.T, ROW[0], "shape (2, 1), but should return an array of shape (2,)."),
        (ROW.T, (1, 2), "shape (2, 1), but should return a number and a number."),
        (WIDE.ravel(), WIDE, "shape (6,), but"),
        (WIDE.reshape(3, 2), WIDE, "shape (3, 2), but"),
        ((ROW.T, 4), (ROW, 4), "shape (2, 1) and a number, but"),
        ([1, 2, 4], (ROW, 4), "should return an array of shape (1, 2) and a number."),
        ([[1], [2, 4]], WIDE, "but should return an array of shape (2, 3)."),
        (0, np.zeros(3), "it returns a number, but"),
        ("no", 3, "it returns 'no', and should return 3."),
        (np.tri(4), np.eye(4), "it returns 1 as entry [1, 0], and should return 0 there."),
        ((1, np.tri(4)), (1, np.eye(4)), "as value 2 of 2 it returns 1 as entry [1, 0]"),
        (1.00002, 1, "it returns 1.00002, and should return 1."),
    ],
)
def test_a_wrong_shape_or_entry_is_named(got, right, message):
    assert not verdict(got, right).passed
    assert message in verdict(got, right).message


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ("data.min(), data.max()", "Your function uses the page's own data,"),
        ("helper(x)", "The function helper uses the page's own data,"),
    ],
)
def test_a_wrong_answer_that_reads_the_pages_data_is_told_so(body, warning):
    page = {"data": np.arange(3)}
    exec(f"def helper(x): return x - data\ndef answer(x): return {body}", page)
    assert warning in compare(page["answer"], ends, CASES).message
