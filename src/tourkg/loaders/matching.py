"""Whether two accounts are of one attraction, by name, position and city."""

from enum import IntEnum
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz

from tourkg.core.coordinates import distance_km
from tourkg.core.names import bracketed_name, city_in_address, city_key, core_name, short_name
from tourkg.core.text import HAN, squeeze
from tourkg.loaders.listings import names_of, point_of

Values = dict[str, Any]


class Likeness(IntEnum):
    NONE = 0
    SHORT = 1  # 故宫 and 故宫博物院
    CORE = 2  # 青龙峡 and 北京青龙峡风景区
    EXACT = 3


class Verdict(IntEnum):
    DIFFERENT = 0
    DOUBTFUL = 1
    SAME = 2


# Platforms pin a large park at different gates: Ctrip's and Mafengwo's 颐和园 lie 1.1 km apart.
_SAME_KM = {Likeness.EXACT: 3.0, Likeness.CORE: 2.0, Likeness.SHORT: 0.5}
_DOUBTFUL_KM = {Likeness.EXACT: 30.0, Likeness.CORE: 30.0, Likeness.SHORT: 3.0}

NEIGHBOUR_KM = 1.0


def name_forms(values: Values) -> dict[str, Likeness]:
    """Each form of its names, and how much agreeing in that form shows."""
    return _forms(tuple(names_of(values)), values.get("city"))


@lru_cache(maxsize=100_000)
def _forms(names: tuple[str, ...], city: str | None) -> dict[str, Likeness]:
    forms: dict[str, Likeness] = {}
    for name in names:
        for spelling in filter(None, (name, bracketed_name(name))):
            core = core_name(spelling, city)
            found = (
                (short_name(core), Likeness.SHORT),
                (core, Likeness.CORE),
                (squeeze(spelling), Likeness.EXACT),
            )
            for form, likeness in found:
                forms[form] = max(likeness, forms.get(form, Likeness.NONE))
    forms.pop("", None)
    return forms


def likeness(a: Values, b: Values) -> Likeness:
    # Either may leave its city out of the file but keep it in the name.
    city = {"city": a.get("city") or b.get("city")}
    ours, theirs = name_forms(city | a), name_forms(city | b)
    # 北海公园 and 北海博物馆 share a short form, but neither is short for the other.
    shared = [form for form in ours.keys() & theirs.keys() if max(ours[form], theirs[form]) > Likeness.SHORT]
    return max((min(ours[form], theirs[form]) for form in shared), default=Likeness.NONE)


def km_between(a: Values, b: Values) -> float | None:
    here, there = point_of(a), point_of(b)
    return distance_km(here, there) if here and there else None


def same_city(a: Values, b: Values) -> bool | None:
    """None where the files do not say."""
    if a.get("city") and b.get("city"):
        ours, theirs = city_key(a["city"]), city_key(b["city"])
        return ours == theirs if bool(HAN.search(ours)) == bool(HAN.search(theirs)) else None
    for one, other in ((a, b), (b, a)):
        if one.get("city") and other.get("address"):
            if city_key(one["city"]) in squeeze(other["address"]):
                return True
            if "市" in other["address"] and HAN.search(one["city"]):
                return False
    here, there = (city_in_address(one.get("address", "")) for one in (a, b))
    # One address may start at the province, and so end with the other's city.
    return here.endswith(there) or there.endswith(here) if here and there else None


def compare(a: Values, b: Values, by_name_alone: bool) -> Verdict:
    """`by_name_alone`: one is only a name that reviews gave, with nothing else to identify it."""
    alike = likeness(a, b)
    km = km_between(a, b)
    if not alike:
        return Verdict.DOUBTFUL if km is not None and km <= NEIGHBOUR_KM and _respelt(a, b) else Verdict.DIFFERENT
    if km is not None:
        if km <= _SAME_KM[alike]:
            return Verdict.SAME
        return Verdict.DOUBTFUL if km <= _DOUBTFUL_KM[alike] else Verdict.DIFFERENT
    city = same_city(a, b)
    if city is False:
        return Verdict.DIFFERENT
    return Verdict.SAME if alike >= Likeness.CORE and (city or by_name_alone) else Verdict.DOUBTFUL


def _respelt(a: Values, b: Values) -> bool:
    """Such as 中央电视塔 and 中央广播电视塔. A name that only goes on, as 颐和园长廊 does, is a part's."""
    if not names_of(a) or not names_of(b):
        return False
    short, long = sorted((core_name(one["name"], a.get("city") or b.get("city")) for one in (a, b)), key=len)
    if long.startswith(short) or "(" in short + long:
        return False
    return (len(short) >= 3 and long.endswith(short)) or fuzz.ratio(short, long) >= 75


def related_names(a: Values, b: Values) -> bool:
    """Whether one id could carry both: a renaming or a respelling, not another place."""
    if not names_of(a) or not names_of(b):
        return True
    km = km_between(a, b)
    if km is not None and km < 0.1:
        return True
    if (km > 30) if km is not None else same_city(a, b) is False:
        return False
    ours, theirs = (short_name(core_name(one["name"], one.get("city"))) for one in (a, b))
    contains = min(len(ours), len(theirs)) >= 2 and (ours in theirs or theirs in ours)
    return bool(likeness(a, b)) or contains or fuzz.ratio(ours, theirs) >= 80
