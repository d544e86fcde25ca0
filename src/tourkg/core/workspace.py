"""The folder beside the graph: its local server, trained models and rejected rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tourkg.core.progress import note


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()

    def folder(self, *names: str) -> Path:
        """A subfolder that only its owner can enter, made on first use."""
        path = self.root
        path.mkdir(parents=True, exist_ok=True)
        for name in names:
            path /= name
            path.mkdir(mode=0o700, exist_ok=True)
        # Workspaces often lie in a repository, and hold a password and reviewers' texts.
        ignore = self.root / names[0] / ".gitignore"
        if not ignore.exists():
            ignore.write_text("*\n", encoding="utf-8")
        return path

    def models(self, graph_id: str) -> Path:
        """Filed by graph, so that one graph's models never serve another."""
        return self.folder("models", graph_id)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One load or build at a time."""
        with exclusive(self.folder("locks") / "write", f"another command that writes to {self.root}"):
            yield


@contextmanager
def exclusive(lock_file: Path, holder: str) -> Iterator[None]:
    """Hold a lock between processes, saying so if that means waiting. It dies with its process."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        note(f"Waiting for {holder}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
