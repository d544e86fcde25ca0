"""The results of the Python face."""

from typing import Any


class Rows(list[dict[str, Any]]):
    """A list of dictionaries, just as `--format json` prints it."""

    def to_frame(self) -> Any:
        """The same as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self)
