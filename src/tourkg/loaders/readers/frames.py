"""Parquet files and pandas DataFrames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tourkg.loaders import limits
from tourkg.loaders.readers.documents import grid_of_records
from tourkg.loaders.readers.grid import Grid, RawRow, cell_text

_BATCH_ROWS = 5_000


def read_parquet(path: Path) -> Grid:
    from pyarrow.parquet import ParquetFile

    layout = ParquetFile(path).metadata
    unpacked = sum(layout.row_group(group).total_byte_size for group in range(layout.num_row_groups))
    # Runs of one value are stored once, so each cell counts as a byte at least.
    limits.check_unpacked(max(unpacked, layout.num_rows * layout.num_columns), path.stat().st_size)

    def records() -> Iterator[tuple[int, Any]]:
        with ParquetFile(path, pre_buffer=False, buffer_size=2**20) as parquet:
            yield from enumerate((row for batch in parquet.iter_batches(_BATCH_ROWS) for row in batch.to_pylist()), 1)

    return grid_of_records(records)


def read_frame(frame: Any) -> Grid:
    if any(frame.index.names):  # a named index holds data, usually the id
        frame = frame.reset_index(allow_duplicates=True)

    def rows() -> Iterator[RawRow]:
        for start in range(0, len(frame), _BATCH_ROWS):
            part = frame.iloc[start : start + _BATCH_ROWS].astype(object)
            for number, values in enumerate(part.where(part.notna(), None).to_numpy().tolist(), start + 1):
                yield RawRow(number, [cell_text(value) for value in values])

    return Grid(rows, header=[str(name) for name in frame.columns])
