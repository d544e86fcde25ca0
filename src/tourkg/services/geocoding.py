"""Where an attraction is, from its address or name. No point is better than a wrong one."""

from typing import Any, NamedTuple

from tourkg.core.coordinates import Point, distance_km
from tourkg.core.names import city_in_address, city_key
from tourkg.core.text import HAN
from tourkg.services.amap import Amap
from tourkg.services.cache import Cache
from tourkg.services.http import Unanswerable
from tourkg.services.routing import unexpected

# Any other level is the middle of a road, a village, a district or a whole city.
_PRECISE = ("兴趣点", "门牌号", "门址", "单元号", "道路交叉路口", "公交")
SAME_PLACE_KM = 2


class Located(NamedTuple):
    point: Point | None
    remark: str  # the address matched, or why there is no point
    answered: bool = True  # False: a request failed, so this proves nothing


def locate(amap: Amap, cache: Cache, name: str, address: str | None, city: str | None) -> Located:
    city = city or city_in_address(address or "")
    if not city:
        return Located(None, "no city to search in; say --city", answered=False)
    refusals = []
    for text in dict.fromkeys(filter(None, (address, name))):
        try:
            found = _judge(_matches(amap, cache, text, city), city)
        except Unanswerable as reason:
            found = Located(None, str(reason), answered=False)
        if found.point:
            return found
        refusals.append(found)
    return Located(
        None, "; ".join(dict.fromkeys(one.remark for one in refusals)), all(one.answered for one in refusals)
    )


def _matches(amap: Amap, cache: Cache, text: str, city: str) -> list[dict[str, Any]]:
    question = [amap.client.url, "geocode", text, city]
    matches: list[dict[str, Any]] | None = cache.get(question)
    if matches is None:
        try:
            matches = amap.geocode(text, city)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise unexpected(amap.client) from None
        cache.put([(question, matches)])
    return matches


def _judge(matches: list[dict[str, Any]], city: str) -> Located:
    if not matches:
        return Located(None, "not found")
    # Areas come in Chinese, so a city in pinyin cannot be checked.
    local = [one for one in matches if not HAN.search(city) or city_key(city) in one["area"] + one["address"]]
    if not local:
        return Located(None, f"found only outside {city}")
    precise = [one for one in local if one["level"].startswith(_PRECISE)]
    if not precise:
        return Located(None, f"too coarse ({local[0]['level'] or 'no level'})")
    lon, lat = precise[0]["point"]
    if any(distance_km((lon, lat), one["point"]) > SAME_PLACE_KM for one in precise):
        return Located(None, f"{len(precise)} places match")
    return Located((lon, lat), precise[0]["address"])
