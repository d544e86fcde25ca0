"""Time the network at 11,000 synthetic attractions, and the route search among 500.

python benchmarks/routes.py
"""

import os
import resource
import statistics
import tempfile
from functools import partial

import numpy as np
import pandas as pd
import typer
from timing import command, report, seconds

from tourkg import TourGraph
from tourkg.algorithms.network.annealing import anneal
from tourkg.algorithms.network.chains import Problem, best_routes
from tourkg.answers.subgraph import read_edges, subgraph_of

CITY_SIZE = 500
REVIEWS_EACH = 6
PHRASES = [
    "风景很美",
    "门票太贵",
    "人太多了",
    "交通方便",
    "孩子很喜欢",
    "文物很精美",
    "小吃很好吃",
    "动物很可爱",
    "服务很差",
    "很好玩",
]


def load_country(tour: TourGraph, size: int) -> None:
    """Cities that are dense at the centre, whose reviews have their own mix of themes and name one another."""
    random = np.random.default_rng(0)
    city = np.arange(size) // CITY_SIZE
    names = [f"{chr(0x4E00 + one // 100)}{chr(0x6000 + one % 100)}鑫湖" for one in range(size)]
    lon, lat = random.laplace(0, 0.06, (2, size))
    places = {
        "id": range(size),
        "name": names,
        "city": city,
        "lon": 100 + 3 * (city % 6) + lon,
        "lat": 24 + 3 * (city // 6) + lat,
    }
    tour.load_attractions(pd.DataFrame(places), crs="wgs84")
    rows = []
    for place in range(size):
        mix = random.dirichlet(np.ones(len(PHRASES)))
        for number in range(REVIEWS_EACH):
            named = names[min(size - 1, city[place] * CITY_SIZE + random.integers(CITY_SIZE))]
            text = "，".join(random.choice(PHRASES, 3, replace=False, p=mix)) + (f"，比{named}好" if number < 2 else "")
            rows.append((place, text))
    tour.load_reviews(pd.DataFrame(rows, columns=["attraction_id", "text"]))


def time_search(tour: TourGraph) -> None:
    ids, db = [str(one) for one in range(CITY_SIZE)], tour.db.connection()
    graph = subgraph_of(db, set(ids), read_edges(db, "leads_to", ids))
    problems = [Problem(graph.moves, start, 10) for start in range(0, CITY_SIZE, 5)]
    for name, solver in (("exact", best_routes), ("anneal", anneal)):
        times = [1000 * seconds(partial(solver, problem)) for problem in problems]
        report(f"{name} search, 10 stops among {CITY_SIZE}: median", statistics.median(times), "ms")
        report("  slowest of 100 starts", max(times), "ms")


def main(size: int = 11_000) -> None:
    os.environ.pop("NEO4J_URI", None)  # the commands must reach the temporary graph, not the user's
    with tempfile.TemporaryDirectory() as folder, TourGraph(folder, local=True) as tour:
        run = partial(command, tour.workspace.root)
        try:
            load_country(tour, size)
            for step in ("structure", "viewpoints", "mentions"):
                tour.build(step)
            report(f"build network, {size:,} attractions", seconds(lambda: run("build", "network")))
            report("  peak client memory (Linux)", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, "MB")
            report("route, whole command", seconds(lambda: run("route", "0")))
            report("network, whole command", seconds(lambda: run("network")))
            time_search(tour)
        finally:
            tour.db.stop()


if __name__ == "__main__":
    typer.run(main)
