"""A line that says how far a long job has got. A short job prints nothing."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 5.0


def with_progress(items: Iterable[Item], what: str, total: int | None) -> Iterator[Item]:
    if "QUARTO_EXECUTE_INFO" in os.environ:  # A page must not depend on the machine's speed.
        yield from items
        return
    due, shown = time.monotonic() + QUIET_SECONDS, False
    try:
        for count, item in enumerate(items, 1):
            if time.monotonic() >= due or (shown and count == total):
                text = f"\r{what} {count:,}" + (f" of {total:,}" if total else "")
                print(text, end="", file=sys.stderr, flush=True)
                due, shown = time.monotonic() + 1, True
            yield item
    finally:
        if shown:
            print(file=sys.stderr)
