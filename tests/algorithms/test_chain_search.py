import math
import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tourkg.algorithms.network.annealing import anneal
from tourkg.algorithms.network.chains import Problem, best_routes


def random_problem(seed, size=7, stops=None, density=0.7):
    chance = random.Random(seed)
    moves = [{b: chance.random() for b in range(size) if b != a and chance.random() < density} for a in range(size)]
    if stops:
        return Problem(moves, 0, stops)
    end, part, whole, avoided, *must = chance.sample(range(1, size), 6)
    clashes = {part: {whole}, whole: {part}}
    return Problem(
        moves,
        0,
        chance.randint(2, 6),
        chance.choice([None, end]),
        must[: chance.randrange(3)],
        [avoided][: chance.randrange(2)],
        clashes,
    )


@settings(max_examples=300)
@given(st.integers(0, 10**6))
def test_the_search_agrees_with_trying_every_path(seed):
    problem = random_problem(seed)
    by_members = {}
    for rest in permutations(range(1, 7), problem.stops - 1):
        by_members[frozenset(rest)] = max(by_members.get(frozenset(rest), -math.inf), problem.score([0, *rest]))
    expected = sorted(filter(math.isfinite, by_members.values()), reverse=True)[:3]
    paths, complete = best_routes(problem, 3)
    assert complete
    assert [problem.score(path) for path in paths] == pytest.approx(expected)


@given(st.integers(0, 10**6))
@settings(max_examples=20)
def test_annealing_keeps_the_rules_and_repeats(seed):
    problem = random_problem(seed, density=1)
    paths = best_routes(problem).paths
    if paths:
        path = anneal(problem, seed)
        assert -math.inf < problem.score(path) <= problem.score(paths[0]) + 1e-9
        assert anneal(problem, seed) == path


def test_out_of_time_gives_the_best_found_and_says_so():
    problem = random_problem(0, size=60, stops=50)
    paths, complete = best_routes(problem, seconds=0.3)
    assert not complete
    assert math.isfinite(problem.score(paths[0]))
