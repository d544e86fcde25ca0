"""Chinese coordinate systems, and distances on the globe."""

from math import asin, atan2, cos, hypot, pi, radians, sin, sqrt
from typing import Literal

from tourkg.core.china import is_shifted

Crs = Literal["wgs84", "gcj02", "bd09"]
Point = tuple[float, float]  # longitude, latitude

EARTH_RADIUS_KM = 6371.0088
_KRASOVSKY_AXIS_M = 6378245.0
_KRASOVSKY_ECCENTRICITY_SQUARED = 0.006693421622965943
_BAIDU_FREQUENCY = pi * 3000 / 180


def to_wgs84(point: Point, crs: Crs) -> Point:
    if crs == "wgs84" or not is_shifted(*point):
        return point
    shifted = _bd09_to_gcj02(*point) if crs == "bd09" else point
    # The shift has no closed inverse, but varies so slowly that iteration reaches millimetres.
    lon, lat = shifted
    for _ in range(3):
        east, north = _gcj02_shift(lon, lat)
        lon, lat = shifted[0] - east, shifted[1] - north
    return round(lon, 7), round(lat, 7)


def to_gcj02(point: Point) -> Point:
    """From WGS-84."""
    east, north = _gcj02_shift(*point) if is_shifted(*point) else (0, 0)
    return round(point[0] + east, 7), round(point[1] + north, 7)


def distance_km(a: Point, b: Point) -> float:
    lon_a, lat_a, lon_b, lat_b = map(radians, (*a, *b))
    haversine = sin((lat_b - lat_a) / 2) ** 2 + cos(lat_a) * cos(lat_b) * sin((lon_b - lon_a) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(sqrt(haversine))


def _bd09_to_gcj02(lon: float, lat: float) -> Point:
    x, y = lon - 0.0065, lat - 0.006
    radius = hypot(x, y) - 0.00002 * sin(y * _BAIDU_FREQUENCY)
    angle = atan2(y, x) - 0.000003 * cos(x * _BAIDU_FREQUENCY)
    return radius * cos(angle), radius * sin(angle)


def _gcj02_shift(lon: float, lat: float) -> Point:
    """Degrees that GCJ-02 adds at a WGS-84 point."""
    x, y = lon - 105, lat - 35

    def waves(angle: float, *terms: tuple[float, float]) -> float:
        return sum(metres * sin(angle * pi / period) for metres, period in terms) * 2 / 3

    both = 0.1 * x * y + waves(x, (20, 1 / 6), (20, 1 / 2))
    east_m = 300 + x + 2 * y + 0.1 * x * x + 0.1 * sqrt(abs(x)) + both
    east_m += waves(x, (20, 1), (40, 3), (150, 12), (300, 30))
    north_m = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.2 * sqrt(abs(x)) + both
    north_m += waves(y, (20, 1), (40, 3), (160, 12), (320, 30))
    flattening = 1 - _KRASOVSKY_ECCENTRICITY_SQUARED * sin(radians(lat)) ** 2
    parallel_m = _KRASOVSKY_AXIS_M / sqrt(flattening) * cos(radians(lat))
    meridian_m = _KRASOVSKY_AXIS_M * (1 - _KRASOVSKY_ECCENTRICITY_SQUARED) / flattening**1.5
    return east_m * 180 / (parallel_m * pi), north_m * 180 / (meridian_m * pi)
