"""The route with the highest sum of CAI (equation 20), by branch and bound."""

import math
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

_TIE = 1e-12


@dataclass(frozen=True)
class Problem:
    """Attractions are numbered from 0. `stops` counts both ends."""

    moves: Sequence[Mapping[int, float]]  # for each attraction, the CAI of each move from it
    start: int
    stops: int
    end: int | None = None
    must: Collection[int] = ()
    avoid: Collection[int] = ()
    clashes: Mapping[int, Collection[int]] = field(default_factory=dict)  # both ways: parts and wholes

    def score(self, path: Sequence[int]) -> float:
        """-inf for a path that breaks a rule."""
        members = set(path)
        is_valid = (
            len(members) == len(path) == self.stops
            and path[0] == self.start
            and self.end in (None, path[-1])
            and members.issuperset(self.must)
            and members.isdisjoint(self.avoid)
            and all(members.isdisjoint(self.clashes.get(one, ())) for one in path)
        )
        return sum(self.moves[a].get(b, -math.inf) for a, b in pairwise(path)) if is_valid else -math.inf


class Solution(NamedTuple):
    paths: list[list[int]]  # the best first; no two hold the same attractions
    complete: bool  # the search ended in time, so that they are proved the best, or proved not to exist


class _Bounds:
    """The best that k more moves can score, if they may revisit anything but may not step straight back."""

    def __init__(self, problem: Problem) -> None:
        fixed = [one for one in (problem.start, problem.end, *problem.must) if one is not None]
        barred = {problem.start, *problem.avoid}.union(*(problem.clashes.get(one, ()) for one in fixed))
        size = len(problem.moves)
        counts = np.array([len(moves) for moves in problem.moves])
        filled = np.arange(max(2, counts.max())) < counts[:, None]
        self.targets = np.zeros(filled.shape, int)
        self.gains = np.full(filled.shape, -np.inf)
        self.targets[filled] = [target for moves in problem.moves for target in moves]
        self.gains[filled] = [gain for moves in problem.moves for gain in moves.values()]
        self.gains[np.isin(self.targets, list(barred))] = -np.inf
        last = np.zeros(size)
        if problem.end is not None:
            self.gains[problem.end] = -np.inf
            last = np.where(np.arange(size) == problem.end, 0, -np.inf)
        self.free = self._table(last, problem.stops)
        # For each must-see, the same over the continuations that pass through it.
        self.through = {
            one: self._table(np.where(np.arange(size) == one, last, -np.inf), problem.stops, one)
            for one in problem.must
        }

    def _table(self, last: Any, stops: int, through: int | None = None) -> list[Any]:
        """Item k, [here, slot]: that move and k more."""
        rows = np.arange(len(last))
        table = [self.gains + last[self.targets]]
        for k in range(stops - 2):
            onward = table[k].copy()
            if through is not None:
                onward[through] = self.free[k][through]
            slot = onward.argmax(axis=1)
            best, best_target = onward[rows, slot], self.targets[rows, slot]
            onward[rows, slot] = -np.inf
            steps_back = best_target[self.targets] == rows[:, None]
            table.append(self.gains + np.where(steps_back, onward.max(axis=1)[self.targets], best[self.targets]))
        return table


def best_routes(problem: Problem, count: int = 1, seconds: float = 5.0) -> Solution:
    bounds = _Bounds(problem)
    deadline = time.perf_counter() + seconds
    found: dict[frozenset[int], tuple[float, list[int]]] = {}
    # The best score with which each set of attractions has been left at each of them.
    reached: dict[tuple[int, int], float] = {}
    masks = {one: sum(1 << other for other in others) for one, others in problem.clashes.items()}
    to_beat = -math.inf
    path = [problem.start]

    @cache
    def options(here: int, more: int, missing: frozenset[int]) -> list[tuple[float, float, int]]:
        bound = np.minimum.reduce([bounds.free[more][here], *(bounds.through[one][more][here] for one in missing)])
        order = np.argsort(-bound, kind="stable")[: np.isfinite(bound).sum()]
        return list(
            zip(*(one[order].tolist() for one in (bound, bounds.gains[here], bounds.targets[here])), strict=True)
        )

    def extend(score: float, visited: int, closed: int, missing: frozenset[int]) -> None:
        nonlocal found, to_beat
        more = problem.stops - len(path) - 1
        if more < 0:
            found[frozenset(path)] = max(found.get(frozenset(path), (-math.inf, [])), (score, path.copy()))
            found = dict(sorted(found.items(), key=lambda item: -item[1][0])[:count])
            if len(found) == count:
                to_beat = min(best for best, _ in found.values()) + _TIE
            return
        if time.perf_counter() > deadline:
            raise TimeoutError
        for bound, gain, there in options(path[-1], more, missing):
            if score + bound <= to_beat:
                return
            bit = 1 << there
            left = missing - {there} if there in missing else missing
            if closed & bit or len(left) > more or reached.get((visited, there), -math.inf) >= score + gain:
                continue
            reached[visited, there] = score + gain
            path.append(there)
            extend(score + gain, visited | bit, closed | bit | masks.get(there, 0), left)
            path.pop()

    try:
        extend(0.0, 0, 0, frozenset(problem.must) - {problem.start})
        complete = True
    except TimeoutError:
        complete = False
    return Solution([route for _, route in found.values()], complete)
