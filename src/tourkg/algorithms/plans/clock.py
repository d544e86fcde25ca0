"""Times of day, as minutes after midnight, and the meals that interrupt a day."""

import re
from dataclasses import dataclass

from tourkg.core.errors import UsageError
from tourkg.core.text import fold

MIDNIGHT = 24 * 60
Span = tuple[int, int]


def hhmm(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def parse_span(text: str, option: str) -> Span:
    found = re.fullmatch(r"(\d\d?)(?::([0-5]\d))? ?[-–~] ?(\d\d?)(?::([0-5]\d))?", fold(text).strip())
    if found:
        start, end = (60 * int(found[at]) + int(found[at + 1] or 0) for at in (1, 3))
        if start < end <= MIDNIGHT:
            return start, end
    raise UsageError(f"Write {option} as two times within one day, such as 09:00-18:00, not {text}.")


@dataclass(frozen=True)
class DayClock:
    """The solver knows no breaks, so it counts active minutes: those of the day with its meals cut out.

    Opening times are converted so that they hold wherever in its span each meal is then taken.
    """

    start: int
    end: int
    meals: tuple[Span, ...] = ()  # in order, and within the day
    meal_minutes: int = 0

    @property
    def length(self) -> int:
        return self.end - self.start - len(self.meals) * self.meal_minutes

    def not_before(self, time: int) -> int:
        """The first active minute that is certainly at or after `time`."""
        eaten = sum(min(max(time - (end - self.meal_minutes), 0), self.meal_minutes) for _, end in self.meals)
        return max(0, time - self.start - eaten)

    def not_after(self, time: int) -> int:
        """The last active minute that is certainly at or before `time`."""
        eaten = sum(min(max(time - start, 0), self.meal_minutes) for start, _ in self.meals)
        return min(self.length, time - self.start - eaten)

    def meal_windows(self) -> list[Span]:
        """The active minutes between which each meal may begin."""
        return [
            (start - self.start - before * self.meal_minutes, end - self.start - (before + 1) * self.meal_minutes)
            for before, (start, end) in enumerate(self.meals)
        ]
