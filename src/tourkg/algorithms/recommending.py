"""What to see next, from where the visitors of the liked places go."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)


def pool_rankings(
    rankings: Mapping[Place, Mapping[Place, float]], leave_out: Collection[Place]
) -> dict[Place, dict[Place, float]]:
    """For each candidate, best first, what each liked place gives it. Each liked place shares out one vote."""
    votes: dict[Place, dict[Place, float]] = defaultdict(dict)
    for liked, scores in rankings.items():
        total = sum(score for score in scores.values() if score > 0)
        for place, score in scores.items():
            if score > 0 and place not in leave_out:
                votes[place][liked] = score / total / len(rankings)
    return dict(sorted(votes.items(), key=lambda item: -sum(item[1].values())))
