"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from python_calamine import load_workbook

from tourkg.loaders import limits
from tourkg.loaders.readers.grid import Grid, RawRow, cell_text

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,7})(\d{1,10})"[^<>/]*>')


def read_workbook(path: Path) -> list[Grid]:
    if zipfile.is_zipfile(path):
        _check_size(path)
    with path.open("rb") as stream:
        names = load_workbook(stream).sheet_names
    return [Grid(partial(_rows, path, name), sheet=name) for name in names]


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_unpacked(unpacked, path.stat().st_size, limits.WORKBOOK_BYTES)
        # The reader allots the whole rectangle, so one stray cell far away can exhaust memory.
        for name in archive.namelist():
            with archive.open(name) as member:
                if _rectangle(member) > limits.WORKBOOK_CELLS:
                    remedy = "Delete any stray cell far from the table, or save the table as CSV."
                    raise limits.exceeded("cells in a sheet", limits.WORKBOOK_CELLS, remedy)


def _rectangle(sheet: IO[bytes]) -> int:
    """The cells up to the last filled row and column. The size that a sheet declares is often wrong."""
    width = height = 0
    tail = b""
    while chunk := sheet.read(1 << 22):
        if cells := _FILLED_CELL.findall(tail + chunk):
            for letters in {column for column, _ in cells}:
                width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
            height = max(height, *(int(row) for _, row in cells))
        tail = chunk[-200:]
    return width * height


def _rows(path: Path, name: str) -> Iterator[RawRow]:
    # By content: exports named .xls are often .xlsx.
    with path.open("rb") as stream:
        sheet = load_workbook(stream).get_sheet_by_name(name, load_merged_cells=True)
    if sheet.start is None:
        return
    # A cell merged downwards, such as an attraction beside its reviews, stands for each of its rows.
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged.setdefault(row, []).append(left - sheet.start[1])
    above: list[str] = []
    for row, values in enumerate(sheet.iter_rows()):
        cells = [cell_text(value) for value in values]
        for column in merged.get(row, ()):
            if 0 <= column < len(above):
                cells[column] = above[column]
        yield RawRow(row + 1, cells)
        above = cells
