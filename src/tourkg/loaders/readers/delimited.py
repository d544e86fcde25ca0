"""CSV and TSV."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tourkg.loaders import limits
from tourkg.loaders.headers import Kind, fields_named
from tourkg.loaders.readers.grid import Grid, RawRow
from tourkg.loaders.readers.streams import open_text

_SEPARATORS = "\t,;|"
_ROWS_TO_CHOOSE_BY = 100


def read_delimited(path: Path, encoding: str, kind: Kind) -> Grid:
    def promise(candidate: str) -> tuple[bool, tuple[float, int]]:
        rows = [row.cells for row in islice(_rows(path, encoding, candidate), _ROWS_TO_CHOOSE_BY) if row.cells]
        has_header = any(sum(bool(fields_named(cell, kind)) for cell in row) >= 2 for row in rows[:5])
        return has_header, _regularity([len(row) for row in rows])

    separator = max(_SEPARATORS, key=promise)
    return Grid(lambda: _rows(path, encoding, separator))


def _regularity(widths: list[int]) -> tuple[float, int]:
    """How evenly a separator splits the first rows. `csv.Sniffer` is misled by prose and title rows."""
    if not widths:
        return 0, 0
    width, count = max(Counter(widths).items(), key=lambda pair: (pair[1], pair[0]))
    if width == 1:  # a list of texts or names, unless another separator splits most rows alike
        return 0.3 * count / len(widths), 1
    # Commas in a one-column list of sentences split its rows unevenly, and its header not at all.
    share = sum(one > 1 for one in widths) / len(widths)
    return count / len(widths) * share * (1 if widths[0] > 1 or count > 0.8 * len(widths) else 0.25), width


def _rows(path: Path, encoding: str, separator: str) -> Iterator[RawRow]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    taken: list[str] = []  # the lines of the record being read
    returned: deque[str] = deque()

    with open_text(path, encoding) as stream:

        def lines() -> Iterator[str]:
            while line := (returned.popleft() if returned else stream.readline(limits.LINE_CHARACTERS)):
                if len(line) >= limits.LINE_CHARACTERS:
                    raise limits.long_cell()
                taken.append(line)
                yield line

        number = 1
        while True:
            try:
                for cells in csv.reader(lines(), delimiter=separator, strict=True, skipinitialspace=True):
                    if number > 1 or not re.fullmatch(r"\ufeff?\"?sep=.\"?\s*", taken[0]):  # Excel's hint
                        yield RawRow(number, cells)
                    number += len(taken)
                    taken.clear()
                return
            except csv.Error:
                # A quote that does not close must not swallow the rows after it: there it is just text.
                returned.extendleft(reversed(taken[1:]))
                yield RawRow(number, _split_loosely(taken[0], separator))
                number += 1
                taken.clear()


def _split_loosely(line: str, separator: str) -> list[str]:
    gap = re.escape(separator)
    cells = re.findall(rf'{gap}(?:"((?:[^"]|"")*+)" *(?={gap}|$)|([^{gap}]*))', separator + line.rstrip("\r\n"))
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]
