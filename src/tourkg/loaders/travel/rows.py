"""Rows of a file of travel times to records."""

import re
from contextlib import suppress
from functools import cache
from statistics import median

from tourkg.core.errors import UsageError
from tourkg.core.progress import note
from tourkg.loaders.plan import Plan
from tourkg.loaders.references import End, References
from tourkg.loaders.travel.store import Timing
from tourkg.loaders.values import BadValue, plain
from tourkg.loaders.values.measures import UNITS, mode_named, parse_measure, unit_in_header

_FASTEST_KMH = {"walk": 15, "bus": 400, "drive": 200}
_LARGEST_BARE = 300  # a usual trip of more is in metres or seconds
_OPTIONS = {"km": "--distance-unit", "minutes": "--time-unit"}


class TimingParser:
    """A row holds one mode's time, or has columns such as `walk_minutes` for each mode."""

    def __init__(self, plan: Plan, references: References) -> None:
        self._plan, self._options, self._at, self._references = plan, plan.options, plan.columns.fields, references
        self._modes = [mode for mode in _FASTEST_KMH if f"{mode}_minutes" in self._at]
        self._require_columns()
        self._units = {field: self._unit(field) for field in self._at if field.endswith(tuple(UNITS))}
        self._end = cache(self._find)

    def timings(self, cells: list[str]) -> list[Timing]:
        start, end = (
            self._end(side, self._cell(cells, f"{side}_id"), self._cell(cells, side)) for side in ("from", "to")
        )
        if start.ref == end.ref and start.id == end.id:
            raise BadValue("to", self._cell(cells, "to") or end.id, "is the same attraction as from")
        found = []
        for mode in self._modes or [self._mode(cells)]:
            prefix = f"{mode}_" if self._modes else ""
            km, minutes = self._measure(cells, f"{prefix}km"), self._measure(cells, f"{prefix}minutes")
            if minutes is None:
                continue
            if km is not None and km > _FASTEST_KMH[mode] * (minutes + 1) / 60:  # the minute allows for rounding
                raise BadValue("mode", mode, f"cannot cover {km:g} km in {minutes:g} minutes; check the units")
            found.append(Timing(start.id, end.id, mode, km, minutes, start.ref, end.ref))
        if not found:
            raise BadValue("minutes", "", "is empty")
        return found

    def _cell(self, cells: list[str], field: str) -> str:
        return cells[self._at[field]] if field in self._at else ""

    def _measure(self, cells: list[str], field: str) -> float | None:
        if field not in self._at:
            return None
        return parse_measure(cells[self._at[field]], field.rpartition("_")[2], self._units[field])

    def _mode(self, cells: list[str]) -> str:
        cell = self._cell(cells, "mode") or self._options.mode or ""
        if mode := mode_named(cell):
            return mode
        raise BadValue("mode", cell, "is not walk, bus or drive")

    def _find(self, side: str, id_cell: str, name_cell: str) -> End:
        for cell in (id_cell, name_cell):
            if (key := plain.parse_id(cell, side)) and (end := self._references.by_id(self._options.id_prefix + key)):
                return end
        name = plain.parse_label(name_cell or id_cell) or ""
        found = self._references.by_name(name, self._options.city)
        if len(found) > 1:
            raise BadValue(
                side, name, f"could be any of {', '.join(one.id for one in found[:9])}; give an id or --city"
            )
        if not found:
            raise BadValue(side, name, "is not a loaded attraction")
        return found[0]

    def _require_columns(self) -> None:
        missing = [side for side in ("from", "to") if not {side, f"{side}_id"} & self._at.keys()]
        if missing := missing or ["minutes"] * (not self._modes and "minutes" not in self._at):
            raise UsageError(
                f"No column looks like `{missing[0]}`. Name it with --column {missing[0]}=HEADER. "
                f"Its columns: {', '.join(self._plan.table.header)[:400]}"
            )
        if not self._modes and "mode" not in self._at and not self._options.mode:
            raise UsageError("No column says how one travels. Say --mode walk, bus or drive, or --column mode=HEADER.")

    def _unit(self, field: str) -> str:
        measure, column = field.rpartition("_")[2], self._at[field]
        header, usual = self._plan.table.header[column], next(iter(UNITS[measure]))
        said = self._options.distance_unit if measure == "km" else self._options.time_unit
        if unit := said or unit_in_header(header, measure):
            return unit
        bare = []
        for cell in self._plan.table.sample[column]:
            with suppress(BadValue):
                bare += [parse_measure(cell, measure, usual) or 0] if re.fullmatch(r"[\d.,]+", cell) else []
        if bare and median(bare) > _LARGEST_BARE:
            raise UsageError(
                f"{header!r} names no unit, and its numbers are large for {measure}. "
                f"Say {_OPTIONS[measure]} with one of {', '.join(UNITS[measure])}."
            )
        if bare:
            note(f"  {header!r} names no unit, and is read as {measure}; {_OPTIONS[measure]} changes that")
        return usual
