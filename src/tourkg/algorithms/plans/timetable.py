"""A day's visits in order, put to the clock with its meals."""

from collections.abc import Sequence
from typing import NamedTuple

from tourkg.algorithms.plans.clock import DayClock, Span
from tourkg.algorithms.plans.solver import Slot


class Meal(NamedTuple):
    start: int
    end: int
    after_stops: int  # how many visits have ended
    is_during_visit: bool


class Timetable(NamedTuple):
    depart: int
    visits: list[Span]
    meals: list[Meal]
    back: int


def lay_out(slots: Sequence[Slot], legs: Sequence[int], clock: DayClock) -> Timetable:
    """`legs` has the minutes to each visit, and then home. A meal falls between visits wherever it can."""
    visits: list[Span] = []
    pauses: list[tuple[int, int, int]] = []  # from, to, and how many visits precede
    now = depart = max(0, slots[0].earliest - legs[0])  # wait at the base, not at the first gate
    for done, (slot, leg) in enumerate(zip(slots, legs, strict=False)):
        start = max(now + leg, slot.earliest)
        pauses.append((now + leg, start, done))
        now = start + slot.duration
        visits.append((start, now))
        pauses.append((now, now, done + 1))
    back = now + legs[-1]

    placed: list[tuple[int, int, bool]] = []
    for first, last in clock.meal_windows():
        wanted = (first + last) // 2 if last - first < 60 else first + 30
        choices = [
            (min(max(wanted, start), end), done, False)
            for start, end, done in [(0, depart, 0), *pauses, (back, clock.length, len(visits))]
            if start <= last and end >= first
        ]
        # Failing a pause: inside a long visit, and failing that, on the road.
        choices = choices or [
            (min(max(wanted, start + 1), end - 1), done, True)
            for done, (start, end) in enumerate(visits)
            if start < last and end > first
        ]
        choices = choices or [(wanted, sum(end <= wanted for _, end in visits), False)]
        placed.append(min(choices, key=lambda choice: abs(choice[0] - wanted)))

    def time(active: int, meals_before: int) -> int:
        return clock.start + active + meals_before * clock.meal_minutes

    return Timetable(
        time(depart, sum(at <= depart and not done and at < visits[0][0] for at, done, _ in placed)),
        [
            (
                time(start, sum(done < number or (done == number and not inside) for _, done, inside in placed)),
                time(end, sum(done <= number for _, done, _ in placed)),
            )
            for number, (start, end) in enumerate(visits)
        ],
        [
            Meal(time(at, number), time(at, number + 1), done, inside)
            for number, (at, done, inside) in enumerate(placed)
        ],
        time(back, sum(at < back or at == now for at, _, _ in placed)),
    )
