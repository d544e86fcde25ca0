"""How long a visit takes."""

from tourkg.algorithms.plans.sorts import sort_of


def visit_minutes(name: str, category: str | None, kind: str | None, given: float | None) -> tuple[int, bool]:
    """The minutes, and whether they are assumed from the sort of place rather than `given`."""
    if given is not None and given > 0:
        return max(1, round(given)), False
    return sort_of(name, category, kind).minutes, True
