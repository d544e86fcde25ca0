"""The paper's search for a route: simulated annealing, equations 21 to 23."""

import math
import random

from tourkg.algorithms.network.chains import Problem

# The paper's.
TEMPERATURE = 5.0
COOLING = 0.95
ITERATIONS = 1_000
_FIRST_ROUTE_TRIES = 20_000


def anneal(problem: Problem, seed: int = 0) -> list[int] | None:
    """None if no random walk met the conditions, so that there was nothing to start from."""
    chance = random.Random(seed)
    walks = (_walk(problem, chance) for _ in range(_FIRST_ROUTE_TRIES))
    path = best = next((walk for walk in walks if math.isfinite(problem.score(walk))), None)
    if path is None or best is None:
        return None
    movable = range(1, problem.stops - (problem.end is not None))
    temperature = TEMPERATURE
    for _ in range(ITERATIONS if movable else 0):
        first, last = sorted(chance.sample(movable, 2) if len(movable) > 1 else [*movable] * 2)
        changed = path.copy()
        match chance.choice(("swap", "reverse", "replace")):
            case "swap":
                changed[first], changed[last] = path[last], path[first]
            case "reverse":
                changed[first : last + 1] = reversed(path[first : last + 1])
            case _:
                at = chance.choice(movable)
                changed[at] = chance.choice(list(problem.moves[path[at - 1]]))
        gain = problem.score(changed) - problem.score(path)
        if gain > 0 or chance.random() < math.exp(gain / temperature):
            path = changed
            best = max(best, path, key=problem.score)
        temperature *= COOLING
    return best


def _walk(problem: Problem, chance: random.Random) -> list[int]:
    path = [problem.start]
    closed = {problem.start, problem.end, *problem.avoid}
    while len(path) < problem.stops - (problem.end is not None):
        closed.update((path[-1], *problem.clashes.get(path[-1], ())))
        moves = {target: cai for target, cai in problem.moves[path[-1]].items() if target not in closed}
        if not moves:
            break
        path += chance.choices(list(moves), list(moves.values()))
    return path if problem.end is None else [*path, problem.end]
