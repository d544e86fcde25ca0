"""What every reader returns."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple


class RawRow(NamedTuple):
    number: int  # the line of a text file, the row of a sheet, or the count of a record
    cells: list[str]
    fault: str | None = None


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[RawRow]]  # each call starts again, so that no file is held in memory
    header: list[str] | None = None  # None: the header, if there is one, is among the rows
    sheet: str | None = None


def cell_text(value: Any) -> str:
    """A typed cell as CSV would hold it, so that one parser serves every format."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):
        if math.isnan(value):
            return ""
        # Past 2**53 a float has lost digits; the exponent left in its text gets such an id rejected.
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ")
    if isinstance(value, list | tuple) and not any(isinstance(one, dict | list) for one in value):
        return "|".join(map(cell_text, value))
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
