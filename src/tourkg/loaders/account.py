"""The account of a load: every row read is loaded, unchanged, or rejected with its reason."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tourkg.core.progress import note
from tourkg.core.spreadsheet import inert
from tourkg.core.workspace import Workspace
from tourkg.loaders.plan import Plan
from tourkg.loaders.readers.grid import RawRow

SHOWN = 5
_HELD_ROWS = 10_000


@dataclass
class Account:
    plan: Plan
    workspace: Workspace | None  # None: a dry run, which writes no file
    loaded: int = 0
    unchanged: int = 0
    rejected: int = 0
    preview: list[dict[str, Any]] = field(default_factory=list)
    _held: list[list[Any]] = field(default_factory=list)
    _file: Path | None = None

    def reject(self, row: RawRow, reason: str) -> None:
        self.rejected += 1
        if self.rejected <= SHOWN:
            note(f"{self.plan.name}, row {row.number}: {reason}")
        cells = [cell for at, cell in enumerate(row.cells) if at not in self.plan.columns.private]
        if row.fault and self.plan.columns.private:  # its cells have slipped, so any could be personal
            cells = []
        self._held.append([self.plan.name, row.number, reason, *cells])
        if len(self._held) >= _HELD_ROWS:
            self._flush()

    def close(self) -> None:
        self._flush()
        where = f", listed in {self._file}" if self._file else ""
        note(
            f"{self.plan.name}: {self.plan.rows:,} read = {self.loaded:,} {'loaded' if self.workspace else 'to load'}"
            f" + {self.unchanged:,} unchanged + {self.rejected:,} rejected{where}"
        )

    def _flush(self) -> None:
        rows, self._held = self._held, []
        if not rows or not self.workspace:
            return
        if self._file is None:
            self._file = rejects_file(self.workspace, self.plan.source_id)
            self._file.unlink(missing_ok=True)
            header = [name for at, name in enumerate(self.plan.table.header) if at not in self.plan.columns.private]
            rows.insert(0, ["file", "row", "reason", *header])
        with self._file.open("a", encoding="utf-8-sig", errors="replace", newline="") as stream:
            csv.writer(stream).writerows([inert(cell) for cell in row] for row in rows)


def rejects_file(workspace: Workspace, source_id: str) -> Path:
    return workspace.folder("rejected") / f"{source_id}.csv"


def totals(accounts: list[Account]) -> dict[str, Any]:
    result: dict[str, Any] = {"read": sum(account.plan.rows for account in accounts)}
    for outcome in ("loaded", "unchanged", "rejected"):
        result[outcome] = sum(getattr(account, outcome) for account in accounts)
    if any(account.workspace is None for account in accounts):
        result["files"] = [
            {
                "file": one.plan.name,
                "sheet": one.plan.options.sheet,
                "columns": one.plan.describe(),
                "rows": one.preview,
            }
            for one in accounts
        ]
    return result
