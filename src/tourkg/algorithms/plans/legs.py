"""The way between each two places of a plan."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tourkg.algorithms.travel import MODES, estimate, great_circle_km
from tourkg.core.coordinates import Point

NO_WAY = 10_000  # minutes
_STROLL_MINUTES = 20  # nobody takes a ride to save less
Known = tuple[int, int, str, float | None, float]  # from, to, mode, km, minutes


class Legs(NamedTuple):
    minutes: NDArray[np.int64]
    km: NDArray[np.float64]
    mode: NDArray[np.intp]  # in MODES
    is_estimated: NDArray[np.bool_]


def find_legs(points: Sequence[Point | None], known: Iterable[Known], mode: str | None) -> Legs:
    """Short legs are walked, and others made by `mode`; with none, by any ride whose time is known, else by car."""
    located = np.array([point or (np.nan, np.nan) for point in points], float)
    straight = great_circle_km(located[:, None], located)
    km, minutes = np.stack([estimate(straight, one) for one in MODES], axis=1)
    minutes = np.nan_to_num(5 * np.ceil(minutes / 5), nan=NO_WAY)  # an estimate deserves no finer figure
    is_known = np.zeros(minutes.shape, bool)
    known = [one for one in known if one[2] in MODES]
    # A time known one way serves for the way back, unless that has its own.
    for here, there, how, length, time in [*((one[1], one[0], *one[2:]) for one in known), *known]:
        at = MODES.index(how), here, there
        minutes[at], is_known[at] = time, True
        km[at] = km[at] if length is None else length

    walk, bus, drive = (MODES.index(one) for one in ("walk", "bus", "drive"))
    ride = (
        np.full(straight.shape, MODES.index(mode)) if mode else np.where(is_known[bus] & ~is_known[drive], bus, drive)
    )

    def by(choice: NDArray[np.intp], values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.take_along_axis(values, choice[None], 0)[0]  # type: ignore[no-any-return]

    is_short = minutes[walk] <= np.maximum(_STROLL_MINUTES, by(ride, minutes))
    chosen = np.where(is_short & (is_known[walk] | (by(ride, is_known) == 0)), walk, ride)
    times = np.ceil(by(chosen, minutes)).astype(np.int64)
    np.fill_diagonal(times, 0)
    return Legs(times, by(chosen, km), chosen, by(chosen, is_known) == 0)
