"""What sort of place an attraction is, and what is usual at such places."""

import re
from functools import lru_cache
from typing import NamedTuple

from tourkg.core.text import fold


class Sort(NamedTuple):
    key: str
    pattern: str
    minutes: int
    hours: str
    price: float  # a usual ticket in mainland China, in yuan
    rests_on_monday: bool = False
    season: str | None = None  # `winter`, `summer` or `warm`


# The first that matches decides, so 博物馆 comes before 宫, and 动物园 before 园.
SORTS = (
    Sort("ski", r"滑雪|雪场|\bski(ing)?\b", 240, "09:00-16:30", 250, season="winter"),
    Sort("ice", r"冰场|冰雪|冰灯|雪乐园|\bice (rink|festival)\b", 90, "09:00-17:00", 80, season="winter"),
    Sort("water park", r"水(上)?(乐园|世界)|浴场|\bwater ?park\b", 240, "10:00-18:00", 180, season="summer"),
    Sort("rafting", r"漂流|\brafting\b", 150, "09:00-16:30", 150, season="warm"),
    Sort("show", r"演出|相声|曲艺|剧场|千古情|\b(show|cabaret|musical)\b", 90, "19:00-21:30", 180),
    Sort("night cruise", r"夜游|\bnight (cruise|tour)\b", 75, "19:00-22:00", 150),
    Sort("cruise", r"游船|游轮|竹筏|\b(cruises?|ferry|boat)\b", 120, "09:00-17:00", 150),
    Sort("theme park", r"游乐[场园]|乐园|欢乐谷|度假区|\b(theme|amusement) park|amusement", 360, "09:30-20:00", 300),
    Sort("safari", r"野生动物|\bsafari\b", 240, "08:30-17:00", 120),
    Sort("aquarium", r"海洋[馆世公]|水族|海底世界|\baquarium\b", 120, "09:00-17:00", 150),
    Sort("zoo", r"动物园|熊猫|\bzoo\b", 180, "08:00-17:00", 30),
    Sort("waxworks", r"蜡像|体验馆|\bwax\b|tussauds", 75, "10:00-19:00", 120),
    Sort("palace", r"(故|皇|王|行)宫(博物院)?$|\bpalace\b", 150, "08:30-17:00", 60, rests_on_monday=True),
    Sort("gallery", r"美术馆|艺术馆|画廊|\bgaller(y|ies)\b", 90, "09:00-17:00", 0, rests_on_monday=True),
    Sort("museum", r"博物[馆院]|科[学技].{0,2}馆|天文馆|\bmuseums?\b|planetarium", 120, "09:00-17:00", 0, True),
    Sort("mausoleum", r"纪念堂|\bmausoleum\b", 60, "08:00-12:00", 0, rests_on_monday=True),
    Sort("hall", r"纪念馆|[展陈]..?馆|展馆|图书馆|会堂|剧院|城楼|\blibrary\b", 60, "09:00-16:30", 15, True),
    Sort("residence", r"故居|旧居|王府$|公馆|\b(residence|mansion)\b", 90, "08:30-17:00", 30, True),
    Sort("wall", r"长城|\bgreat wall\b", 180, "07:30-17:00", 45),
    Sort("old town", r"古镇|古城|水镇|古村|\b(old town|village)\b", 180, "09:00-21:00", 80),
    Sort(
        "street", r"[街巷路里]$|街区|胡同|夜市|艺术区|\b(street|market|alley|quarter|shopping)\b", 60, "09:30-22:00", 0
    ),
    Sort("square", r"广场$|桥$|码头$|\b(square|bridge|plaza|station|monument|statue)\b", 45, "07:00-21:00", 0),
    Sort("campus", r"大学$|学院$|\b(university|college)\b", 90, "09:00-17:00", 0),
    Sort("tower", r"塔$|观景|体育[场馆]|\b(tower|stadium|observatory|viewpoint)\b", 60, "09:00-20:00", 60),
    Sort(
        "temple",
        r"[寺庙祠观宫庵]$|神社|教堂|-(ji|in|dera|do|gu|taisha)$|\b(temple|shrine|church|cathedral|mosque)s?\b",
        75,
        "08:30-16:30",
        25,
    ),
    Sort("park", r"园$|园林|坛$|\b(parks?|gardens?|grove)\b", 90, "07:00-19:00", 10),
    Sort("cave", r"[洞岩窟]$|\bcaves?\b", 90, "08:30-17:00", 80),
    Sort("nature", r"[山峡湖沟峰岛谷]$|景区|瀑布|湿地|梯田|山水|\b(mount|lake|falls|beach)", 150, "08:00-17:30", 50),
    Sort("heritage", r"古迹|遗址|陵$|城$|\b(castle|ruins|tombs?|fort|historic(al)?)\b", 90, "08:30-17:00", 40),
)
OTHER = Sort("place", "", 75, "09:00-17:00", 30)
_ACTIVITY = Sort("activity", "", 120, "09:00-17:00", 150)
_BY_KIND = {"show": ("show",), "cruise": ("cruise", "night cruise"), "activity": ("rafting", "ski", "ice")}
_VAGUE = ("park", "nature", "heritage")  # 世界公园 is a park by name, and a theme park by its tags


@lru_cache(maxsize=1 << 16)
def sort_of(name: str, category: str | None, kind: str | None) -> Sort:
    """By its name, else by the first of its file's tags that says something."""
    named = _first_match(re.sub(r"\([^()]*\)", "", fold(name)).strip()) or _first_match(fold(name).rstrip(")"))
    if kind in _BY_KIND:
        if named and named.key in _BY_KIND[kind]:
            return named
        return next((sort for sort in SORTS if sort.key == kind), _ACTIVITY)
    tagged = [sort for tag in re.split(r"[|,;、]", fold(category or "")) if (sort := _first_match(tag.strip()))]
    if named and named.key in _VAGUE:
        return next((sort for sort in tagged[:1] if sort.key in ("theme park", "zoo", "water park")), named)
    return named or (tagged[0] if tagged else OTHER)


def _first_match(text: str) -> Sort | None:
    return next((sort for sort in SORTS if re.search(sort.pattern, text)), None)
