"""Whether a point lies where Chinese map platforms shift their coordinates.

The outline is coarse (tens of kilometres, generous at sea) and serves only that question; it states
no border. A bounding box will not do: it would hold Kyoto, Seoul, Hanoi and Delhi.
"""

from functools import cache
from typing import Any

_MAINLAND = """POLYGON ((
  73.5 39.4, 74.9 40.5, 76.5 40.6, 78.2 41.3, 80.2 42.2, 80.3 44.2, 79.9 44.95, 82.4 45.4, 82.8 47.2,
  85.5 47.2, 85.7 48.4, 87.0 49.2, 87.9 49.2, 90.3 47.7, 91.1 45.3, 95.4 44.3, 96.4 42.8, 101.0 42.7,
  105.0 41.7, 107.5 42.5, 110.4 42.8, 111.8 43.75, 111.6 45.1, 114.5 45.5, 117.4 46.6, 119.7 46.8,
  118.4 48.0, 115.5 47.8, 116.7 49.9, 117.9 49.7, 119.2 50.4, 120.8 53.3, 123.5 53.6, 126.0 52.9,
  127.55 50.26, 130.7 48.9, 131.1 47.8, 134.8 48.45, 133.2 45.05, 131.9 45.3, 131.3 44.4, 131.3 42.9,
  130.65 42.38, 129.9 42.95, 129.0 42.0, 128.1 41.95, 128.25 41.38, 126.9 41.75, 126.2 41.08,
  124.6 40.22, 124.38 39.95, 123.8 39.2, 123.5 31.0, 122.5 28.0, 120.2 25.4, 118.0 23.3, 114.5 21.6, 118.0 15.5,
  116.0 9.0, 112.0 8.5, 110.5 16.0, 108.2 18.2, 108.0 21.5, 106.7 21.95, 106.5 22.85, 105.3 23.3,
  103.95 22.48, 102.1 22.35, 101.75 21.1, 100.2 21.4, 99.1 22.1, 98.7 23.95, 97.55 23.85, 97.6 24.8,
  98.6 26.0, 98.5 27.5, 97.3 28.1, 95.5 28.9, 91.7 27.7, 90.0 28.2, 88.9 27.25, 88.7 28.05, 85.95 27.9,
  83.9 29.25, 81.1 30.1, 78.7 31.3, 78.7 34.0, 77.8 35.5, 75.9 36.2, 74.5 37.1, 74.8 38.4, 73.5 39.4))"""
_HONG_KONG_AND_MACAO = """MULTIPOLYGON (
  ((113.82 22.15, 113.86 22.42, 114.05 22.505, 114.22 22.55, 114.45 22.55, 114.45 22.15, 113.82 22.15)),
  ((113.55 22.105, 113.528 22.185, 113.54 22.216, 113.60 22.21, 113.60 22.105, 113.55 22.105)))"""
_TAIWAN = "POLYGON ((119.2 23.0, 121.0 21.6, 122.2 22.0, 122.2 25.5, 120.8 25.5, 119.2 23.9, 119.2 23.0))"


@cache
def _area(outline: str) -> Any:
    import shapely

    area = shapely.from_wkt(outline)
    shapely.prepare(area)
    return area


def _within(outline: str, lon: float, lat: float) -> bool:
    import shapely

    return bool(shapely.contains_xy(_area(outline), lon, lat))


def in_mainland(lon: float, lat: float) -> bool:
    """Where coordinates with no stated system are ambiguous."""
    return _within(_MAINLAND, lon, lat) and not _within(_HONG_KONG_AND_MACAO, lon, lat)


def is_shifted(lon: float, lat: float) -> bool:
    """Where GCJ-02 and BD-09 differ from WGS-84. Elsewhere Chinese platforms publish WGS-84."""
    return _within(_MAINLAND, lon, lat) or _within(_TAIWAN, lon, lat)
