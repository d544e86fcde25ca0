"""The best trip that can be put together from days that a search met in different trips."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import csc_array

_MOST_DAYS = 400  # that go on from the relaxation to the integer program
_MOST_NODES = 100  # a limit in nodes, unlike one in seconds, gives the same answer on any machine


class Day(NamedTuple):
    kind: int  # days of one kind offer the same visits at the same times
    visits: frozenset[int]
    value: int


def best_days(days: Sequence[Day], of_each_kind: Sequence[int], visits: int, required: Collection[int]) -> list[int]:
    """Set packing: the numbers of the days to take, so that no visit is made twice. Empty if none were found."""
    rows = [row for day in days for row in (*day.visits, visits + day.kind)]
    columns = np.repeat(np.arange(len(days)), [len(day.visits) + 1 for day in days])
    uses = csc_array((np.ones(len(rows)), (rows, columns)), shape=(visits + len(of_each_kind), len(days)))
    most = np.array([*[1] * visits, *of_each_kind], float)
    least = np.isin(np.arange(len(most)), list(required)).astype(float)
    values = np.array([day.value for day in days], float)
    costs = -values / max(1, np.abs(values).max())

    # A bonus for each required visit steers the relaxation, which only has to rank the days.
    relaxed = linprog(costs - least @ uses, A_ub=uses, b_ub=most)
    if not relaxed.success:
        return []
    kept = np.argsort(relaxed.lower.marginals - relaxed.x, kind="stable")[:_MOST_DAYS]
    found = milp(
        costs[kept],
        constraints=LinearConstraint(uses[:, kept], least, most),
        integrality=np.ones(len(kept)),
        bounds=Bounds(0, 1),
        options={"node_limit": _MOST_NODES},
    )
    return [] if found.x is None else kept[found.x > 0.5].tolist()
