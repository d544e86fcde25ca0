"""Time loading, building and asking on one corpus, through the CLI, Python and Cypher.

python benchmarks/end_to_end.py attractions.csv reviews.csv.gz 颐和园 --crs gcj02
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import typer
from timing import command, medians, report, seconds

from tourkg import TourGraph
from tourkg.cypher.connection import batches

_USUAL_SCRIPT = """
UNWIND $rows AS row
MATCH (attraction:Attraction {id: row.attraction_id})
MERGE (review:Review {key: row.key})
SET review.text = row.text, review.rating = toFloat(row.rating), review.date = date(row.date)
MERGE (review)-[:REVIEWS]->(attraction)
WITH review, row WHERE row.tourist IS NOT NULL
MERGE (tourist:Tourist {id: row.tourist})
MERGE (tourist)-[:WROTE]->(review)
"""


def load_as_usual(tour: TourGraph, reviews: Path) -> None:
    """The peer: pandas and batched MERGE, with no checks."""
    frame = pd.read_csv(reviews, dtype=str).rename_axis("key").reset_index().astype(object)
    for rows in batches(frame.where(frame.notna(), None).to_dict("records")):
        tour.db.connection().write(_USUAL_SCRIPT, rows=rows)


def time_answers(tour: TourGraph, attraction: str) -> None:
    workspace, status = tour.workspace.root, tour.db.status()
    minimal = [sys.executable, Path(__file__).with_name("minimal_command.py"), status["uri"], status["password_file"]]
    processes = medians(
        15,
        minimal=lambda: subprocess.run(minimal, check=True, capture_output=True),
        related=lambda: command(workspace, "related", attraction),
        profile=lambda: command(workspace, "profile", attraction),
        stats=lambda: command(workspace, "stats"),
    )
    for name, taken in processes.items():
        report(f"process: {name} ({taken / processes['minimal']:.2f} x minimal)", taken)
    calls = medians(
        50,
        related=lambda: tour.related(attraction),
        profile=lambda: tour.profile(attraction),
        vector_search=lambda: tour.query("vector_search", {"attraction": attraction}),
        mentions=lambda: tour.query("mentions", {"attraction": attraction}),
    )
    for name, taken in calls.items():
        report(f"Python, warm: {name}", 1000 * taken, "ms")


@contextmanager
def new_graph(attractions: Path, crs: str) -> Iterator[TourGraph]:
    """Each contender gets a server that has just started."""
    with tempfile.TemporaryDirectory() as folder, TourGraph(folder, local=True) as tour:
        try:
            tour.load_attractions(attractions, crs=crs)
            yield tour
        finally:
            tour.db.stop()


def main(attractions: Path, reviews: Path, attraction: str, crs: str = "wgs84") -> None:
    os.environ.pop("NEO4J_URI", None)  # the commands must reach the temporary graph, not the user's
    with new_graph(attractions, crs) as peer:
        report("load reviews: pandas and UNWIND … MERGE", seconds(lambda: load_as_usual(peer, reviews)))
    with new_graph(attractions, crs) as tour:
        workspace = tour.workspace.root
        for label in ("load reviews", "load reviews again"):
            report(label, seconds(lambda: command(workspace, "load", "reviews", reviews)))
        steps: list[dict[str, float]] = []
        report("build", seconds(lambda: steps.extend(json.loads(command(workspace, "build", "--format=json")))))
        for step in steps:
            report(f"  {step['step']}", step["seconds"])
        time_answers(tour, attraction)


if __name__ == "__main__":
    typer.run(main)
