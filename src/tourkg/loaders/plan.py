"""Work out how to read a file, and read it through once, before anything is written."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import progress
from tourkg.loaders.filenames import attraction_in, platform_in
from tourkg.loaders.headers import Kind, fields_named
from tourkg.loaders.mapping import ColumnMap, map_columns
from tourkg.loaders.options import LoadOptions
from tourkg.loaders.readers.formats import read_grids, stem
from tourkg.loaders.readers.frames import read_frame
from tourkg.loaders.readers.grid import Grid
from tourkg.loaders.table import Table, find_table
from tourkg.loaders.values.dates import column_order, order_dependent
from tourkg.loaders.values.ratings import column_scale

# A file needs one of these.
_ESSENTIAL = {"attractions": ("name", "id"), "reviews": ("text", "tourist", "rating"), "posts": ("text",)}


@dataclass
class Plan:
    name: str
    kind: Kind
    hash: str
    table: Table
    columns: ColumnMap
    options: LoadOptions  # as given, then completed by what the file shows
    attraction_id: str | None = None  # from the file's name
    rows: int = 0
    # The first row that names each attraction, in a file of reviews.
    attraction_rows: list[list[str]] = field(default_factory=list)

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that decides what the load stores."""
        options = {name: value for name, value in asdict(self.options).items() if value and name != "encoding"}
        # The headers and first rows stand for the encoding, which has many spellings.
        decoded = hashlib.sha256(ascii((self.table.header, self.table.sample)).encode()).hexdigest()[:8]
        return options | {
            "columns": self.columns.fields,
            "attraction_id": self.attraction_id,
            "decoded": decoded,
        }

    @cached_property
    def source_id(self) -> str:
        identity = json.dumps([self.kind, self.hash, self.settings], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:12]

    def describe(self) -> dict[str, str]:
        return {name: self.table.header[at] or str(at) for name, at in self.columns.fields.items()}


def plan_load(source: Any, kind: Kind, options: LoadOptions, is_known: Callable[[str], bool]) -> Plan:
    """`source` is a path or a DataFrame; `is_known` tells whether the graph has an attraction."""
    if isinstance(source, Path):
        name, grids = source.name, read_grids(source, kind, options.encoding)
        with source.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
    else:
        name, grids = "DataFrame", [read_frame(source)]
        digest = hashlib.sha256(ascii(grids[0].header).encode())
        for row in grids[0].rows():
            digest.update("\x1f".join(row.cells).encode(errors="replace") + b"\x1e")
    table = _choose_table(grids, kind, options)
    columns = map_columns(table, kind, options.columns)
    if kind in _ESSENTIAL:  # travel times are checked by their parser
        _require_essentials(table, kind, columns)
    links = " ".join(cell for column in table.sample for cell in column[:3] if cell.startswith("http"))
    platform = options.platform or platform_in(name) or platform_in(links)
    options = replace(options, sheet=table.grid.sheet, platform=platform)
    plan = Plan(name, kind, digest.hexdigest(), table, columns, options)
    if kind == "reviews" and not options.attraction and not {"attraction", "attraction_id"} & columns.fields.keys():
        _name_attraction(plan, [stem(name), table.grid.sheet or ""][:: 1 if len(grids) == 1 else -1], is_known)
    _survey(plan)
    return plan


def _choose_table(grids: list[Grid], kind: Kind, options: LoadOptions) -> Table:
    if options.sheet and grids[0].sheet is not None:
        sheets = [str(grid.sheet) for grid in grids]
        grids = [grid for grid in grids if str(grid.sheet).strip().lower() == options.sheet.strip().lower()]
        if not grids:
            raise UsageError(f"It has no sheet {options.sheet!r}. Its sheets: {', '.join(sheets)}.")
    named = [str(header) for header in options.columns.values()]
    tables = [table for grid in grids if (table := find_table(grid, kind, named))]
    if not tables:
        raise TourKGError("It is empty. Export it again, or leave it out.")

    def promise(table: Table) -> tuple[bool, ...]:
        fields = {name for header in table.header for name in fields_named(header, kind)}
        reviews_attractions = bool({"attraction", "attraction_id"} & fields)
        if kind == "travel-times":
            return bool({"from", "from_id"} & fields), bool({"to", "to_id"} & fields)
        if kind == "attractions":
            return "name" in fields, not any("text" in fields_named(one, "reviews") for one in table.header)
        return (
            "text" in fields,
            reviews_attractions == (kind == "reviews") and bool(fields),
            len(table.header) > 1,
        )

    best = [table for table in tables if promise(table) == max(map(promise, tables))]
    if len(best) > 1:
        choices = "".join(f'\n  --sheet "{table.grid.sheet}"' for table in best)
        raise UsageError(f"More than one sheet could hold {kind}. Load each that you want with:{choices}")
    return best[0]


def _require_essentials(table: Table, kind: Kind, columns: ColumnMap) -> None:
    essential = _ESSENTIAL[kind]
    headers = ", ".join(f"{header or at}" for at, header in enumerate(table.header))
    if not columns.fields.keys() & set(essential):
        raise UsageError(
            f"No column looks like the {essential[0]} of {kind}. Name it with --column {essential[0]}=HEADER, "
            f"or load the file as another kind. Its columns: {headers[:400]}"
        )
    # Each has a name and a rating, so the wrong command would otherwise succeed.
    if kind == "attractions" and "description" not in columns.fields:
        unused = [fields_named(table.header[at], "reviews") for at in columns.extras.values()]
        if any(one.get("text") in (0, 1) or "tourist" in one for one in unused) and _repeats(table, columns):
            raise UsageError("It looks like reviews. Use `load reviews`, or say --column description=HEADER.")
    if kind == "reviews" and "text" not in columns.fields and not {"attraction_id", "date"} & columns.fields.keys():
        as_attractions = {name for header in table.header for name in fields_named(header, "attractions")}
        if {"lon", "address", "description", "price", "coordinates"} & as_attractions:
            raise UsageError("It looks like attractions. Use `load attractions`, or say --column text=HEADER.")


def _repeats(table: Table, columns: ColumnMap) -> bool:
    cells = table.sample[columns.fields.get("name", columns.fields.get("id", 0))]
    return len(set(cells)) < len(cells)


def _name_attraction(plan: Plan, names: list[str], is_known: Callable[[str], bool]) -> None:
    text = plan.columns.fields.get("text")
    for candidate in filter(None, names):
        plan.attraction_id, name = attraction_in(candidate, [] if text is None else plan.table.sample[text], is_known)
        if plan.attraction_id or name:
            plan.options = replace(plan.options, attraction=name)
            return
    raise UsageError(
        "Neither a column nor the file's name says which attraction is reviewed. "
        "Say --attraction NAME, or --column attraction=HEADER."
    )


def _survey(plan: Plan) -> None:
    """A scale or a date order is decided by the whole column: the first rows may not show it."""
    fields, header = plan.columns.fields, plan.table.header
    rating, date = fields.get("rating"), fields.get("date")
    naming = [fields[name] for name in ("attraction_id", "attraction", "city") if name in fields]
    ratings: Counter[str] = Counter()
    dates: set[str | None] = set()
    attractions: dict[tuple[str, ...], list[str]] = {}
    with progress(f"Checking {plan.name}") as advance:
        for _, cells, fault in plan.table.rows():
            plan.rows += 1
            if plan.rows % 10_000 == 0:
                advance(10_000)
            if fault:
                continue
            if rating is not None:
                ratings[cells[rating][:80]] += 1
            if date is not None:
                dates.add(order_dependent(cells[date]))
            if plan.kind == "reviews":
                attractions.setdefault(tuple([cells[at] for at in naming]), cells)
    plan.attraction_rows = list(attractions.values())
    if rating is not None and not plan.options.rating_scale:
        plan.options = replace(plan.options, rating_scale=column_scale(ratings, header[rating]))
    if date is not None and not plan.options.date_order and dates - {None}:
        plan.options = replace(plan.options, date_order=column_order(filter(None, dates), header[date]))
