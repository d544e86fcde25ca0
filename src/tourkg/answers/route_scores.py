"""Routes beside simpler ways of choosing stops, by distance and by coherence of themes. Nothing is written."""

import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from tourkg.answers.subgraph import Subgraph, read_edges, subgraph_of
from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import progress
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.network import FARTHEST_MOVE_KM, read_theme_vectors
from tourkg.steps.runner import require

CLOSE_KM = 5
MOST_STARTS = 200


def evaluate_routes(db: Connection, stops: int) -> list[Row]:
    """From each attraction that has enough others within 5 km for a whole route."""
    if not 2 <= stops <= 12:
        raise UsageError("Score routes of 2 to 12 stops.")
    require(read_state(db), "network")

    import numpy as np

    from tourkg.algorithms.network.annealing import anneal
    from tourkg.algorithms.network.chains import Problem, best_routes
    from tourkg.algorithms.network.layers import divergence
    from tourkg.algorithms.travel import great_circle_km, nearest_pairs

    ids = [row["id"] for row in db.read(statement("attractions.ids"))]
    graph = subgraph_of(db, set(ids), read_edges(db, "leads_to", ids))
    points = graph.places[["lon", "lat"]].to_numpy()
    located = np.flatnonzero(~np.isnan(points[:, 0]))
    starts = located[
        np.bincount(nearest_pairs(points[located], stops - 1, CLOSE_KM)[0], minlength=len(located)) == stops - 1
    ]
    starts = np.random.default_rng(0).permutation(starts)[:MOST_STARTS].tolist()
    profiled, known = read_theme_vectors(db, graph.places)
    vectors = np.full((len(ids), known.shape[1]), np.nan)
    vectors[profiled] = known

    def km_from(here: int) -> Any:
        return np.nan_to_num(great_circle_km(points[here], points), nan=np.inf)

    fame = graph.places.popularity.to_numpy(float)
    methods: dict[str, Callable[[Problem], list[int] | None]] = {
        "exact": lambda problem: next(iter(best_routes(problem).paths), None),
        "anneal": anneal,
        "nearest": lambda problem: _greedy(graph, problem.start, stops, km_from),
        "popular": lambda problem: _greedy(
            graph, problem.start, stops, lambda here: np.where(km_from(here) < FARTHEST_MOVE_KM, -fame, 1)
        ),
    }
    paths: dict[str, list[list[int]]] = defaultdict(list)
    seconds: dict[str, list[float]] = defaultdict(list)
    with progress("Finding routes", len(starts)) as advance:
        for start in starts:
            found = {}
            for name, method in methods.items():
                began = time.perf_counter()
                found[name] = method(Problem(graph.moves, start, stops, clashes=graph.clashes))
                seconds[name].append(time.perf_counter() - began)
            for name, path in found.items():
                if path and all(found.values()):
                    paths[name].append(path)
            advance(1)
    if not paths:
        raise TourKGError(
            f"No attraction has {stops - 1} others within {CLOSE_KM} km and a route. Load positions or lower --stops."
        )

    def mean(values: Any) -> float | None:
        return round(float(np.nanmean(values)), 4) if not np.isnan(values).all() else None

    def scores(name: str) -> Any:
        return np.array([sum(graph.moves[a].get(b, 0) for a, b in pairwise(path)) for path in paths[name]])

    rows = []
    for name, routes in paths.items():
        here, there = np.array(routes)[:, :-1], np.array(routes)[:, 1:]
        km = great_circle_km(points[here], points[there])
        rows.append(
            {
                "method": name,
                "routes": len(routes),
                "within_5_km": mean(np.where(np.isnan(km), np.nan, km <= CLOSE_KM)),
                "mean_km": mean(km),
                "divergence": mean(divergence(vectors[here], vectors[there])),
                "share_of_optimum": mean(scores(name) / scores("exact")),
                "median_ms": round(1000 * float(np.median(seconds[name])), 1),
            }
        )
    return rows


def _greedy(graph: Subgraph, start: int, stops: int, costs_from: Callable[[int], Any]) -> list[int] | None:
    """Always on to the cheapest attraction left, under the same rule on parts."""
    path, closed = [start], set(graph.places.index[graph.places.kind == "district"])
    while len(path) < stops:
        closed.update((path[-1], *graph.clashes.get(path[-1], ())))
        best = next((one for one in costs_from(path[-1]).argsort(kind="stable").tolist() if one not in closed), None)
        if best is None:
            return None
        path.append(best)
    return path
