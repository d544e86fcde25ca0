"""Notes and progress, on stderr. Raise the level of the `tourkg` logger to silence both."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 5


class _CurrentStderr(logging.Handler):
    """Looks stderr up for each note: a progress bar or a notebook may have replaced it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


_log = logging.getLogger("tourkg")
_log.addHandler(_CurrentStderr())
_log.setLevel(_log.level or logging.INFO)
_log.propagate = False


def note(message: str) -> None:
    _log.info(message)


@contextmanager
def progress(task: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield a function that reports more units done: a bar on a terminal, occasional lines elsewhere."""
    if sys.stderr.isatty() and _log.isEnabledFor(logging.INFO):
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bars:
            bar = bars.add_task(escape(task), total=total)
            yield lambda units: bars.advance(bar, units)
        return

    done, last_line = 0, time.monotonic()

    def advance(units: int) -> None:
        nonlocal done, last_line
        done += units
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            note(f"{task}: {done / total:.0%}" if total else f"{task}: {done:,}")

    yield advance
