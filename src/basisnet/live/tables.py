"""Read a table of text, as a spreadsheet saves it, with NumPy alone."""

import csv
import io
import re
from collections import Counter
from itertools import compress
from typing import Any

import numpy as np

SEPARATORS = "\t;,| "  # Of two that fit equally well, the earlier is taken.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-"}
YEAR = re.compile(r"(19|20)\d\d")
NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def parse_table(data: bytes, name: str) -> dict[str, Any]:
    """Each column by its heading, as floats if all its entries are numbers, and else as text."""
    text = _decoded(data, name)
    try:
        readings = {one: _rows(text, one) for one in SEPARATORS}
    except csv.Error as error:
        raise ValueError(f"{name} is not a table: {error}") from None
    separator = max(SEPARATORS, key=lambda one: _fit(readings[one], one))
    rows = readings[separator]
    if not rows:
        raise ValueError(f"{name} is empty")
    width = Counter(len(row) for _, row in reversed(rows)).most_common(1)[0][0]
    while len(rows) > 1 and _is_a_title([row for _, row in rows[:3]], width, separator):
        del rows[0]
    for line, row in rows:
        if len(row) != width:
            raise ValueError(f"{name}: line {line} has {len(row)} entries, and most have {width}")

    columns = [column for column in zip(*(row for _, row in rows), strict=True) if any(column)]
    has_header = _has_header(columns, separator)
    if has_header and len(rows) == 1:
        raise ValueError(f"{name} has a header, and no rows under it")
    table: dict[str, Any] = {}
    for i, column in enumerate(columns):
        heading = (has_header and column[0]) or f"column {i + 1}"
        if heading in table:
            raise ValueError(f"{name} has two columns named {heading!r}")
        entries = column[1:] if has_header else column
        numbers = _numbers(entries, separator)
        table[heading] = np.array(entries) if numbers is None else numbers
    return table


def _is_a_title(rows: list[list[str]], width: int, separator: str) -> bool:
    """Whether the first row is text that stands alone, or does not fit, above a row of headings."""
    first, second = rows[:2]
    is_alone = sum(map(bool, first)) == 1 and (bool(first[0]) or width > 2)
    if _numbers(tuple(first), separator) is not None:
        return False
    if width == 1 or (len(first) != width and not is_alone):
        # Only numbers under the second row can tell a title from a header and its first entry.
        return len(rows) > 2 and any(
            _numbers((heading,), separator) is None and _numbers((entry,), separator) is not None
            for heading, entry in zip(second, rows[2], strict=False)
        )
    return is_alone


def _has_header(columns: list[tuple[str, ...]], separator: str) -> bool:
    """There is none if the first row is like the rest: numbers over numbers, text over text."""
    tops = [_numbers(column[:1], separator) is not None for column in columns]
    rest = [_numbers(column[1:], separator) is not None for column in columns]
    # Years head the columns of many tables, unless the entries under them are years too.
    numeric = list(compress(columns, tops))
    has_years = all(YEAR.fullmatch(one[0]) and not YEAR.fullmatch(one[-1]) for one in numeric)
    return not all(tops) and (tops != rest or has_years)


def _decoded(data: bytes, name: str) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    kinds = [kind for start, kind in NOT_TEXT.items() if data.startswith(start)]
    if kinds or b"\0" in data:
        kind = kinds[0] if kinds else "not text"
        raise ValueError(f"{name} is {kind}. Save the table as CSV, and choose that file")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # This is Excel's default in western Europe.


def _rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, each with the number of its line."""
    lines = io.StringIO(text, newline=None)
    stripped = map(str.strip, lines) if separator == " " else lines
    reader = csv.reader(stripped, delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, [entry.strip() for entry in row]) for row in reader]
    return [(line, row) for line, row in rows if any(row) and not row[0].startswith("sep=")]


def _fit(rows: list[tuple[int, list[str]]], separator: str) -> float:
    """The share of the rows that a separator splits into the commonest number of entries."""
    widths = Counter(len(row) for _, row in rows if len(row) > 1)
    share = max(widths.values(), default=0) / max(len(rows), 1)
    if separator == " ":  # Spaces also come inside text, so they count only between numbers.
        return share / 2 if rows and _numbers(tuple(rows[-1][1]), ",") is not None else 0
    # A semicolon or a tab that splits most rows wins over the decimal commas between them.
    return share + (share > 0.5 and separator in "\t;") if share >= 0.5 else 0


def _numbers(entries: tuple[str, ...], separator: str) -> Any:
    """The entries as floats, with NaN for a missing one, or None if any is not a number."""
    texts = ["nan" if one.lower() in MISSING else one.replace("−", "-") for one in entries]
    # Beside semicolons a comma is a decimal mark. Elsewhere 1,234 may be either, and stays text.
    commas = [one for one in texts if "," in one]
    if separator == ";" or not all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", one) for one in commas):
        texts = [one.replace(",", ".") for one in texts]
    try:
        return np.array([float(one) for one in texts])
    except ValueError:
        return None
