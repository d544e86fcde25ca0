"""Estimates, the solver and the timetable, without a database. All data are synthetic."""

from datetime import date
from itertools import pairwise, permutations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tourkg.algorithms.plans.clock import DayClock
from tourkg.algorithms.plans.durations import visit_minutes
from tourkg.algorithms.plans.evidence import monthly_demand, read_remarks
from tourkg.algorithms.plans.legs import find_legs
from tourkg.algorithms.plans.recombine import Day, best_days
from tourkg.algorithms.plans.sights import Sight
from tourkg.algorithms.plans.solver import Problem, Slot, Visit, solve
from tourkg.algorithms.plans.timetable import lay_out
from tourkg.algorithms.travel import MODES

MONDAY, MAY, JANUARY = date(2027, 5, 10), date(2027, 5, 11), date(2027, 1, 12)


@pytest.mark.parametrize(
    ("name", "category", "kind", "given", "expected"),
    [
        ("青石博物馆", None, "place", None, (120, True)),
        ("青石博物馆", None, "place", 50, (50, False)),
        ("青石野生动物园", None, None, None, (240, True)),
        ("青石公园", "游乐场|亲子", None, None, (360, True)),
        ("青石（夜间场）", "街区", None, None, (60, True)),
        ("青石江夜游", None, "cruise", None, (75, True)),
        ("Aoishi-ji", None, None, 0, (75, True)),
    ],
)
def test_visit_lengths(name, category, kind, given, expected):
    assert visit_minutes(name, category, kind, given) == expected


def test_remarks_on_time_and_price():
    remarks = read_remarks(
        ["逛了两个半小时，门票30元", "排队两个小时", "玩了大半天", "免费讲解", "免费参观", "We spent about 2 hours"]
    )
    assert (remarks.minutes, remarks.tickets, remarks.free) == ([150, 180, 120], [(30, "yuan")], 1)
    assert Sight("1", "青石公园", remarks=read_remarks(["逛了三个小时"] * 60)).duration() == (150, True)


def test_a_tour_price_yields_to_reviews_and_a_true_one_stands():
    free = Sight("1", "青石博物馆", listed_price=256, texts=100, remarks=read_remarks(["免费参观"] * 10))
    ticketed = Sight("2", "青石寺", listed_price=40, texts=100, remarks=read_remarks(["门票35元"] * 4))
    assert free.price("yuan", False) == (0, True)
    assert free.price("yuan", True) == (256, False)
    assert ticketed.price("yuan", False) == (40, False)
    assert Sight("3", "Aoishi-ji").price(None, False) == (None, True)


def test_a_season_needs_more_than_one_year_of_reviews():
    winters = [(year, month, 20) for year in range(2019, 2024) for month in (1, 2, 12)]
    sight = Sight("1", "青石秘境", demand=monthly_demand(winters))
    assert sight.availability(MAY).why_closed == "assumed out of season"
    assert sight.availability(JANUARY).openings
    assert monthly_demand([(2021, 7, 3), (2023, 1, 600), (2023, 2, 600), (2023, 3, 600)]) is None


@pytest.mark.parametrize(
    ("sight", "day", "is_open"),
    [
        (Sight("1", "青石冰场", opening_hours="9:00-17:00"), MAY, False),
        (Sight("1", "青石冰场", opening_hours="4月-6月 9:00-17:00"), MAY, True),
        (Sight("1", "青石冰场", demand=[1.0] * 12), MAY, True),
        (Sight("1", "Aoishi Ski Field", point=(169.0, -45.0)), JANUARY, False),
        (Sight("1", "青石博物馆"), MONDAY, False),
        (Sight("1", "青石博物馆", opening_hours="9:00-17:00"), MONDAY, False),
        (Sight("1", "青石博物馆", opening_hours="每天9:00-17:00"), MONDAY, True),
        (Sight("1", "青石博物馆", opening_hours="9:00-17:00，周二闭馆"), MONDAY, True),
    ],
)
def test_assumed_closures_and_what_overrides_them(sight, day, is_open):
    assert bool(sight.availability(day).openings) == is_open


def test_known_travel_beats_an_estimate_both_ways():
    legs = find_legs([(116.0, 40.0), (116.005, 40.0), (116.1, 40.0), None], [(0, 2, "bus", 12.0, 47)], None)
    ways = [(MODES[legs.mode[pair]], legs.minutes[pair], legs.is_estimated[pair]) for pair in ((0, 1), (2, 0), (1, 2))]
    assert ways == [("walk", 10, True), ("bus", 47, False), ("drive", 35, True)]
    assert legs.minutes[0, 3] > 1440


def _day_value(problem, day, order):
    """None if the day cannot be walked."""
    clock = value = 0
    for here, there in pairwise([0, *(at + 1 for at in order), 0]):
        clock, value = clock + problem.travel[here, there], value - problem.cost[here, there]
        if there:
            slot = next((one for one in problem.visits[there - 1].slots if one.day == day), None)
            if slot is None or clock > slot.latest:
                return None
            clock, value = max(clock, slot.earliest) + slot.duration, value + problem.visits[there - 1].prize
    return value if clock <= problem.day_length else None


@pytest.mark.parametrize(("seed", "budget"), [(0, None), (1, None), (2, 60), (3, 45)])
def test_the_solver_matches_exhaustive_search(seed, budget):
    random = np.random.default_rng(seed)
    points = random.uniform(0, 40, (8, 2))
    travel = np.linalg.norm(points[:, None] - points, axis=-1).astype(np.int64)
    visits = [
        Visit(
            int(random.integers(100, 900)),
            [Slot(day, (opens := int(random.integers(0, 100))), opens + 60, 50) for day in range(2) if at != day + 1],
            int(random.integers(5, 30)),
            required=at == 0,
        )
        for at in range(7)
    ]
    problem = Problem(visits, travel, travel, 2, 240, budget)
    totals = []
    for days in product((0, 1, None), repeat=7):
        taken = [[at for at in range(7) if days[at] == day] for day in (0, 1)]
        price = sum(visits[at].price for day in taken for at in day)
        if days[0] is not None and max(map(len, taken)) <= 4 and price <= (budget or price):
            values = [{_day_value(problem, day, one) for one in permutations(taken[day])} - {None} for day in (0, 1)]
            totals += [sum(map(max, values))] if all(values) else []
    tours = solve(problem, iterations=2000)
    assert sum(_day_value(problem, day, [at for at, _ in tour]) for day, tour in enumerate(tours)) == max(totals)


def test_days_of_different_trips_recombine():
    days = [Day(0, frozenset(visits), value) for visits, value in [({0, 1}, 10), ({1, 2}, 12), ({2, 3}, 9), ({4}, 1)]]
    assert sorted(best_days(days, [2], 5, [])) == [0, 2]
    assert sorted(best_days(days, [2], 5, [4])) == [1, 3]


@settings(max_examples=400, suppress_health_check=["filter_too_much"])
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 20), st.integers(32, 76)), min_size=1, max_size=3))
def test_a_timetable_keeps_hours_journeys_and_meals(stops):
    clock = DayClock(480, 1320, ((690, 840), (1050, 1200)), 60)
    legs = [5 * leg for leg, _, _ in stops] + [20]
    slots = [Slot(0, clock.not_before(15 * opens), 9999, 15 * length) for _, length, opens in stops]
    now = 0
    for slot, leg in zip(slots, legs, strict=False):
        now = max(now + leg, slot.earliest) + slot.duration
    assume(now + 20 <= clock.length)
    table = lay_out(slots, legs, clock)

    def eaten(start, end):
        return sum(max(0, min(end, meal.end) - max(start, meal.start)) for meal in table.meals)

    for meal, (first, last) in zip(table.meals, clock.meals, strict=True):
        assert first <= meal.start == meal.end - 60 <= last - 60
    for (arrive, leave), slot, (_, _, opens) in zip(table.visits, slots, stops, strict=True):
        assert arrive >= 15 * opens
        assert leave - arrive - eaten(arrive, leave) == slot.duration
    times = [table.depart, *(time for visit in table.visits for time in visit), table.back]
    for left, came, leg in zip(times[::2], times[1::2], legs, strict=True):
        assert came - left - eaten(left, came) >= leg
    assert clock.start <= table.depart < table.back <= clock.end
