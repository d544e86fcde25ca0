"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(runs: int, **works: Callable[[], object]) -> dict[str, float]:
    """Taken in turns, so that a busy moment slows all alike."""
    rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(runs)]
    return {name: statistics.median(one[name] for one in rounds) for name in works}


def command(workspace: Path, *arguments: object) -> str:
    line = [sys.executable, "-m", "tourkg", "--workspace", str(workspace), *map(str, arguments)]
    return subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout


def report(what: str, value: float, unit: str = "s") -> None:
    print(f"{what:<58}{value:>12,.3f} {unit}", flush=True)
