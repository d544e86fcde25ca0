"""The day plans' solver on orienteering instances with best known scores.

python benchmarks/orienteering.py FOLDER [--seeds N]

FOLDER holds best_known.csv (instance, days1 to days4) and one CSV for each instance
(id, x, y, duration, score, open, close), whose first row is the depot.
"""

import argparse
import csv
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from tourkg.algorithms.plans.solver import Problem, Slot, Tour, Visit, solve

TICKS = 10  # the published scores cut distances to one decimal
PRIZE = 1000  # so that a point of score outweighs any saving in distance


def read_instance(path: Path, days: int) -> Problem:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    points = table[:, 1:3]
    travel = np.floor(TICKS * np.linalg.norm(points[:, None] - points, axis=-1)).astype(np.int64)
    visits = [
        Visit(PRIZE * score, [Slot(day, TICKS * opens, TICKS * closes, TICKS * duration) for day in range(days)])
        for duration, score, opens, closes in table[1:, 3:].astype(int).tolist()
    ]
    return Problem(visits, travel, travel, days, TICKS * int(table[0, 6]))


def checked_score(problem: Problem, tours: list[Tour]) -> int:
    """Walk each day again, so that the score does not rest on the solver's word."""
    visited = [at for tour in tours for at, _ in tour]
    assert len(visited) == len(set(visited))
    for tour in tours:
        clock = 0
        for here, there in pairwise([0, *(at + 1 for at, _ in tour), 0]):
            clock += problem.travel[here, there]
            if there:
                slot = problem.visits[there - 1].slots[0]
                assert clock <= slot.latest
                clock = max(clock, slot.earliest) + slot.duration
        assert clock <= problem.day_length
    return sum(problem.visits[at].prize for at in visited) // PRIZE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    print("instance  days  best known  scores  worst gap  most CPU s  most wall s")
    with (arguments.folder / "best_known.csv").open(encoding="utf-8") as stream:
        instances = list(csv.DictReader(stream))
    for row in instances:
        for days in range(1, 5):
            problem = read_instance(arguments.folder / f"{row['instance']}.csv", days)
            scores, cpu, wall = [], [], []
            for seed in range(arguments.seeds):
                began, began_cpu = time.perf_counter(), time.process_time()
                scores.append(checked_score(problem, solve(problem, seed) or []))
                cpu.append(time.process_time() - began_cpu)
                wall.append(time.perf_counter() - began)
            best = int(row[f"days{days}"])
            gap = 1 - min(scores) / best
            print(f"{row['instance']:8}  {days}  {best:5}  {scores}  {gap:.1%}  {max(cpu):.1f}  {max(wall):.1f}")


if __name__ == "__main__":
    main()
