"""JSON, JSON Lines and GeoJSON: find the records, however they are wrapped, and flatten them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from tourkg.loaders import limits
from tourkg.loaders.headers import Kind, fields_named
from tourkg.loaders.readers.grid import Grid, RawRow, cell_text
from tourkg.loaders.readers.json_values import json_values, too_deep
from tourkg.loaders.readers.streams import open_text

Record = dict[str, Any]
Route = tuple[str, ...]  # the flattened keys of the lists that lead to the records
_RECORDS_TO_CHOOSE_BY = 50
_OF_ATTRACTION = {
    "attraction", "attraction_id", "attraction_rating", "review_count", "address", "city",
    "lon", "lat", "lonlat", "latlon", "coordinates",
}  # fmt: skip


def read_json(path: Path, encoding: str, kind: Kind) -> Grid:
    def documents() -> Iterator[Any]:
        with open_text(path, encoding) as stream:
            for value in json_values(stream):
                yield from _unwrap(value, kind)

    first = [one for one in islice(documents(), _RECORDS_TO_CHOOSE_BY) if isinstance(one, dict)]
    _, route = max(_routes(first, kind), key=lambda scored: scored[0])

    def records() -> Iterator[tuple[int, Any]]:
        return enumerate((record for one in documents() for record in _follow(one, route, kind)), 1)

    return grid_of_records(records)


def grid_of_records(records: Callable[[], Iterator[tuple[int, Any]]]) -> Grid:
    keys: dict[str, Any] = {}
    for _, record in records():
        if isinstance(record, dict):
            keys.update(_flatten(record))
            if len(keys) > limits.COLUMNS:
                raise limits.too_wide()
    header = list(keys)

    def rows() -> Iterator[RawRow]:
        for number, record in records():
            if isinstance(record, dict):
                flat = _flatten(record)
                yield RawRow(number, [cell_text(flat.get(key)) for key in header])
            else:
                yield RawRow(number, [str(getattr(record, "msg", record))], "not a complete JSON object")

    return Grid(rows, header)


def _flatten(record: Record, prefix: str = "", depth: int = 1) -> Record:
    if depth > limits.NESTING:
        raise too_deep()
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update(_flatten(value, f"{prefix}{key}.", depth + 1))
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def _unwrap(value: Any, kind: Kind) -> Iterable[Any]:
    """Records that are not kept in a list: GeoJSON, pandas' layouts, and objects keyed by id or name."""
    if not isinstance(value, dict) or not value:
        return [value]
    if value.get("type") in ("FeatureCollection", "Feature"):
        return map(_feature, value["features"] if isinstance(value.get("features"), list) else [value])
    if isinstance(value.get("columns"), list) and _holds_only(value.get("data"), list):
        return (dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"])
    parts = list(value.values())
    if all(_holds_only(part, str | int | float | None) and len(part) == len(parts[0]) for part in parts):
        return (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
    if all(isinstance(part, dict) and part and part.keys() == parts[0].keys() for part in parts):
        if any(fields_named(key, kind) for key in value):
            return ({key: column[row] for key, column in value.items()} for row in parts[0])
        if len(parts) > 1:
            return ({"key": key} | part for key, part in value.items())
    if kind == "reviews" and len(parts) > 1 and all(isinstance(part, list) for part in parts):
        shapes = {frozenset(part[0]) for part in parts if part and isinstance(part[0], dict)}
        if len(shapes) == 1 and not any(key.isascii() and key.islower() for key in value):
            return ({"name": key, "reviews": part} for key, part in value.items())
    return [value]


def _holds_only(value: Any, sort: Any) -> bool:
    return isinstance(value, list) and all(isinstance(one, sort) for one in value)


def _feature(feature: Any) -> Any:
    import shapely

    if not isinstance(feature, dict) or not isinstance(feature.get("properties") or {}, dict):
        return "a broken feature"
    record = ({"id": feature["id"]} if "id" in feature else {}) | (feature.get("properties") or {})
    if feature.get("geometry"):
        try:
            shape = shapely.geometry.shape(feature["geometry"])
        except (ValueError, TypeError, LookupError, AttributeError, shapely.errors.ShapelyError):
            return "a feature with a broken geometry"
        if shape.area > 0:
            record["boundary"] = shape.wkt
        elif not shape.is_empty:
            record["lon"], record["lat"] = shape.representative_point().coords[0][:2]
    return record


def _routes(records: list[Record], kind: Kind, route: Route = ()) -> Iterator[tuple[tuple[int, ...], Route]]:
    """Each level of nesting, scored by how well its keys name the fields of `kind`."""
    if len(route) > limits.NESTING:
        raise too_deep()
    fields: set[str] = set()
    children: dict[str, list[Record]] = {}
    for record in records:
        for key, value in _flatten(record).items():
            if isinstance(value, list) and value and isinstance(value[0], dict):
                children.setdefault(key, []).extend(value[:_RECORDS_TO_CHOOSE_BY])
            elif not (isinstance(value, int | float) and "text" in fields_named(key, kind)):
                fields.update(list(fields_named(key, kind))[:1])
    essential = "name" if kind == "attractions" else "text"
    yield (essential in fields, len(fields), len(records)), route
    for key, found in children.items():
        sample = [one for one in found[:_RECORDS_TO_CHOOSE_BY] if isinstance(one, dict)]
        yield from _routes(sample, kind, (*route, key))


def _said_of_attraction(around: Record, route: Route, kind: Kind) -> Record:
    """The object that holds a list of reviews describes their attraction. Other wrappers can only give a city."""
    said = {key: value for key, value in around.items() if "city" in fields_named(key, kind)}
    if kind != "reviews" or len(route) > 1:
        return said
    holder = route[0][: route[0].rfind(".") + 1]
    for path, value in around.items():
        key = path.removeprefix(holder)
        if key == "code" or path in said:  # an API's status is no id
            continue
        for header in (f"attraction.{key}", key):
            if _OF_ATTRACTION & fields_named(header, kind).keys():
                said[header] = value
                break
    return said


def _follow(document: Any, route: Route, kind: Kind) -> Iterator[Any]:
    if not route or not isinstance(document, dict):
        yield document
        return
    flat = _flatten(document)
    children = flat.pop(route[0], None)
    inherited = _said_of_attraction(flat, route, kind)
    for child in children if isinstance(children, list) else []:
        for record in _follow(child, route[1:], kind):
            yield inherited | record if isinstance(record, dict) else record
