"""What the user may say about a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from tourkg.core.coordinates import Crs
from tourkg.core.errors import UsageError
from tourkg.loaders.values.dates import DateOrder
from tourkg.loaders.values.measures import MODE_WORDS, UNITS

_CHOICES = {
    "crs": get_args(Crs),
    "date_order": get_args(DateOrder),
    "mode": tuple(MODE_WORDS),
    "distance_unit": tuple(UNITS["km"]),
    "time_unit": tuple(UNITS["minutes"]),
}


@dataclass(frozen=True)
class LoadOptions:
    crs: Crs | None = None
    city: str | None = None
    attraction: str | None = None
    columns: Mapping[str, str | int] = field(default_factory=dict)  # field -> header or position; "" for none
    sheet: str | None = None
    encoding: str | None = None
    id_prefix: str = ""
    rating_scale: int | None = None
    date_order: DateOrder | None = None
    platform: str | None = None
    # Of travel times.
    mode: str | None = None
    distance_unit: str | None = None
    time_unit: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise UsageError(f"{name} cannot be {getattr(self, name)!r}. Use one of {', '.join(choices)}.")
        if self.rating_scale is not None and self.rating_scale < 1:
            raise UsageError("The rating scale is the top mark, such as 5 or 10.")
