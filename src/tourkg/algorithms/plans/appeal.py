"""How much each sight is worth seeing, for one traveller."""

from collections import Counter
from collections.abc import Sequence
from math import exp
from statistics import fmean, median

from tourkg.algorithms.plans.sights import Sight

_PRIOR_VOICES = 30  # a mean of so few is trusted by half
_LEVELS = {"5A": 1.25}
# Booking sites count buyers, which flatters amusements; and these are much the same in every city.
_AMUSEMENTS = ("theme park", "water park", "waxworks", "aquarium", "safari", "zoo", "ski", "activity")
_FUN = {"family", "leisure", "wildlife"}
_EVEN_SHARE = 0.1  # of ten themes


def appeals(sights: Sequence[Sight], likes: Sequence[str], month: int) -> dict[str, float]:
    """Worth of an hour at each, about 1 for the middling: exposure x quality x taste x season x novelty."""
    usual_exposure = median(sight.exposure for sight in sights) + 1
    edges = _quality_edges(sights)
    worth = {
        sight.id: ((sight.exposure + 1) / usual_exposure) ** 0.5
        * _LEVELS.get(sight.level or "", 1)
        * exp(max(-1.5, min(1.2 * edges[sight.id], 0.6)))
        * _taste(sight, likes)
        * (0.5 if sight.sort.key == "campus" else 1)  # often shut to outsiders at short notice
        * (min(1.0, max(0.25, sight.demand[month - 1])) ** 0.3 if sight.demand else 1)
        for sight in sights
    }
    # A second theme park or stretch of wall adds much less than the first, and a second temple a little less.
    seen: Counter[str] = Counter()
    for sight in sorted(sights, key=lambda one: (-worth[one.id], one.id)):
        fading, floor = (0.55, 0.3) if sight.sort.minutes >= 180 else (0.93, 0.7)
        worth[sight.id] *= max(floor, fading ** seen[sight.sort.key])
        seen[sight.sort.key] += 1
    return worth


def _quality_edges(sights: Sequence[Sight]) -> dict[str, float]:
    """Stars above the mean, by the platform's rating and by the reviews, each shrunk by how few stand behind it."""
    measures = [
        {sight.id: (sight.rating, sight.exposure or _PRIOR_VOICES) for sight in sights if sight.rating is not None},
        {sight.id: (sight.opinion, sight.voices) for sight in sights if sight.opinion is not None},
    ]
    edges: dict[str, list[float]] = {sight.id: [] for sight in sights}
    for measure in filter(None, measures):
        mean = fmean(stars for stars, _ in measure.values())
        for one, (stars, voices) in measure.items():
            edges[one].append((stars - mean) * voices / (voices + _PRIOR_VOICES))
    return {one: fmean(found) if found else 0 for one, found in edges.items()}


def _taste(sight: Sight, likes: Sequence[str]) -> float:
    """By the liked theme that marks it most, less so where that theme is what people complain of."""
    fits = [
        share / _EVEN_SHARE * min(1, 1 + sentiment)
        for share, sentiment in (sight.themes.get(theme, (_EVEN_SHARE / 2, 0)) for theme in likes)
    ]
    taste = float(min(2.5, max(0.1, *fits)) ** 0.6) if likes else 1
    # Talk of famous figures at a waxworks does not make it a place of culture.
    return 0.5 * min(taste, 1) if sight.sort.key in _AMUSEMENTS and _FUN.isdisjoint(likes) else taste
