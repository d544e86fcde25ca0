"""Find the table in a grid: skip title rows, tell a header from data, and square the rows off."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tourkg.loaders import limits
from tourkg.loaders.headers import Kind, fields_named
from tourkg.loaders.readers.grid import Grid, RawRow, cell_text

SAMPLE_ROWS = 1_000
_MOST_TITLE_ROWS = 20
_MISSING = frozenset(("None", "none", "null", "NULL", "nan", "NaN", "NaT", "NA", "N/A", "n/a", "#N/A", "\\N", "<NA>"))
_BLANKS = " \t\r\n\ufeff\u00a0\u3000\u200b\x1a\0"
_PRINTED_LIST = re.compile(r"""\[(?:(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")(?:, ?)?)++\]""")


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: list[str]  # positions from 0, where the file has none
    has_header: bool
    first_row: int  # number of the first row that may hold data

    def rows(self) -> Iterator[RawRow]:
        """The data rows, all as wide as the header. Empty rows and repeated headers are not data."""
        width = len(self.header)
        for number, cells, fault in _filled_rows(self.grid):
            if number < self.first_row:
                continue
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            elif len(cells) > width:
                if any(cells[width:]):
                    fault = f"{len(cells)} cells where the table has {width}; a separator or quote is astray"
                else:
                    del cells[width:]
            if cells != self.header:
                yield RawRow(number, cells, fault)

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows, by column."""
        rows = [row.cells for row in islice(self.rows(), SAMPLE_ROWS) if not row.fault]
        return [[row[column] for row in rows] for column in range(len(self.header))]


def _filled_rows(grid: Grid) -> Iterator[RawRow]:
    for number, raw, fault in grid.rows():
        if len(raw) > limits.COLUMNS and any(raw[limits.COLUMNS :]):
            raise limits.too_wide()
        if raw and max(map(len, raw)) > limits.CELL_CHARACTERS:
            raise limits.long_cell()
        cells = [_unlisted(text) if text[-1:] == "]" else text for text in raw]
        cells = ["" if (cell := text.strip(_BLANKS)) in _MISSING else cell for text in cells]
        if any(cells):
            yield RawRow(number, cells, fault)


def _unlisted(cell: str) -> str:
    """Scrapers often save the list that a selector returned, such as ['4.5'], and not its members."""
    if _PRINTED_LIST.fullmatch(cell):
        with suppress(SyntaxError, ValueError):
            return cell_text(ast.literal_eval(cell))
    return cell


def find_table(grid: Grid, kind: Kind, named: Collection[str] = ()) -> Table | None:
    """`named` are headers that the user mentioned. None: there are no rows at all."""
    if grid.header is not None:
        return Table(grid, grid.header, True, 0) if grid.header else None
    rows = list(islice(_filled_rows(grid), 200))
    if not rows:
        return None
    usual_fill = _commonest([_filled(row) for row in rows])

    def recognised(row: RawRow) -> int:
        return sum(bool(fields_named(cell, kind)) or (cell in named and not cell.isdigit()) for cell in row.cells)

    # A title, or a line such as "景点,颐和园", fills fewer cells than the rows of the table.
    start = next((at for at, row in enumerate(rows[:_MOST_TITLE_ROWS]) if _filled(row) * 2 > usual_fill), 0)
    best = max(range(min(len(rows), _MOST_TITLE_ROWS)), key=lambda at: recognised(rows[at]))
    if recognised(rows[best]) >= 2 or (best == start and recognised(rows[best])):
        start, has_header = best, True
    else:
        has_header = _unlike_data(rows[start].cells, [row.cells for row in rows[start + 1 :]])
    width = _commonest([len(row.cells) for row in rows[start + has_header :]] or [0])
    if not has_header:
        return Table(grid, [str(position) for position in range(width)], False, rows[start].number)
    header = rows[start].cells
    if len(rows) - start < 5:  # too few rows to tell an unnamed last column from a stray separator
        width = 0
    return Table(grid, header + [""] * (width - len(header)), True, rows[start].number + 1)


def _filled(row: RawRow) -> int:
    return sum(map(bool, row.cells))


def _commonest(numbers: list[int]) -> int:
    return max(Counter(numbers).items(), key=lambda pair: (pair[1], pair[0]))[0]


def _unlike_data(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a row of unknown words is a header."""
    labels = [cell for cell in first if cell]
    if len(labels) > 1 and labels == [str(position) for position in range(len(labels))]:
        return True  # pandas' default
    if any(len(cell) > 40 or re.search(r"[，。！？]|^[\d.]+$|\d{4}", cell) for cell in labels):
        return False
    for column, label in enumerate(first):
        cells = [row[column] for row in rest if column < len(row) and row[column]]
        numeric = sum(bool(re.search(r"\d", cell[:20])) for cell in cells)
        if label and not re.search(r"\d{2}|\*|匿名", label) and cells and numeric > 0.9 * len(cells):
            return True
    return all(re.fullmatch(r"[A-Za-z_][\w.-]*", cell, re.ASCII) for cell in labels) and len(labels) > 1
