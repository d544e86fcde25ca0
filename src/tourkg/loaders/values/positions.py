"""Points and boundaries."""

import re
import unicodedata

from tourkg.core.china import in_mainland
from tourkg.core.coordinates import Crs, Point, to_wgs84
from tourkg.core.errors import UsageError
from tourkg.loaders.values import NO_VALUE, BadValue

_DEGREES = re.compile(
    r"(东经|西经|北纬|南纬|[NSEW])?\s*([-+]?\d+(?:[.,]\d+)?(?:E[-+]?\d\d?)?)\s*(?:[°度]\s*"
    r"(?:(\d+(?:\.\d+)?)\s*['′分]\s*)?(?:(\d+(?:\.\d+)?)\s*(?:\"|′′|''|秒)\s*)?)?([NSEW])?"
)


def parse_degrees(cell: str) -> float | None:
    found = _DEGREES.fullmatch(unicodedata.normalize("NFKC", cell[:60]).upper().replace("−", "-").lstrip("'"))
    if not found:
        return None
    before, degrees, minutes, seconds, after = found.groups()
    size = abs(float(degrees.replace(",", "."))) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if degrees[0] == "-" or (before or after) in ("S", "W", "西经", "南纬") else size


def split_pair(cell: str) -> tuple[str, str] | None:
    """The two numbers of a cell such as "103.83,30.72" or "POINT (103.83 30.72)"."""
    inner = re.sub(r"(?i)^point", "", cell[:120]).strip(" ()[]（）")
    for separator in (r"\s*[;|，]\s*|,\s+", ",", r"\s+"):
        parts = re.split(separator, inner)
        # "116,39" is one number with a decimal comma.
        if len(parts) == 2 and re.search(r"[.,°]", "".join(parts)) and None not in map(parse_degrees, parts):
            return parts[0], parts[1]
    return None


def parse_point(lon_cell: str, lat_cell: str) -> Point | None:
    """As the file has it, not yet in WGS-84."""
    if lon_cell in NO_VALUE and lat_cell in NO_VALUE:
        return None
    lon, lat = parse_degrees(lon_cell), parse_degrees(lat_cell)
    if lon is None or lat is None:
        raise BadValue("position", f"{lon_cell}, {lat_cell}", "is not two numbers")
    if abs(lat) > 90 >= abs(lon):  # swapped, and valid only the other way round
        lon, lat = lat, lon
    if abs(lon) > 180 or abs(lat) > 90:
        raise BadValue("position", f"{lon_cell}, {lat_cell}", "is out of range for degrees")
    return None if (lon, lat) in ((0, 0), (-1, -1)) else (lon, lat)  # how platforms write "unknown"


def in_wgs84(point: Point, crs: Crs | None) -> Point:
    if crs is None and in_mainland(*point):
        raise UsageError(
            "Its coordinates lie in mainland China, where map systems differ by 500 m or more. Say which it uses:\n"
            "  --crs gcj02   Ctrip, Mafengwo, Dianping, Amap, Tencent, Google's maps of China\n"
            "  --crs bd09    Qunar, Baidu\n"
            "  --crs wgs84   GPS, OpenStreetMap"
        )
    return to_wgs84(point, crs or "wgs84")


def parse_boundary(cell: str, crs: Crs | None) -> tuple[str, Point] | None:
    """A polygon's WKT in WGS-84, and a point inside it."""
    import numpy as np
    import shapely

    if cell in NO_VALUE:
        return None
    shape = shapely.from_wkt(cell, on_invalid="ignore")
    if shape is None or not shape.area > 0 or not shapely.box(-180, -90, 180, 90).covers(shape.envelope):
        raise BadValue("boundary", cell, "is not a polygon in longitude and latitude")
    moved = shapely.transform(shape, lambda points: np.array([in_wgs84((x, y), crs) for x, y in points.tolist()]))
    valid = shapely.make_valid(moved)
    return shapely.to_wkt(valid, rounding_precision=7), valid.representative_point().coords[0]
