"""Orienteering with time windows over several days, on PyVRP. Every quantity is an integer."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pyvrp
from numpy.typing import NDArray
from pyvrp.exceptions import PenaltyBoundWarning
from pyvrp.search import NeighbourhoodParams
from pyvrp.stop import FirstFeasible, MaxIterations, MultipleCriteria

from tourkg.algorithms.plans.recombine import Day, best_days

ITERATIONS = 12_000  # never seconds, so that a seed gives the same plan however busy the machine is
_RESTARTS = 4


class Slot(NamedTuple):
    """One way to make a visit: on `day`, starting between `earliest` and `latest`."""

    day: int
    earliest: int
    latest: int
    duration: int


@dataclass(frozen=True)
class Visit:
    prize: int
    slots: Sequence[Slot]
    price: int = 0
    required: bool = False


@dataclass(frozen=True)
class Problem:
    """Row 0 of `travel` and `cost` is the base, where each day starts at time 0 and ends; row i + 1 is visit i."""

    visits: Sequence[Visit]
    travel: NDArray[np.int64]
    cost: NDArray[np.int64]
    days: int
    day_length: int
    budget: int | None = None


Tour = list[tuple[int, Slot]]  # a day's visits in order, by their number


def solve(problem: Problem, seed: int = 0, iterations: int = ITERATIONS) -> list[Tour] | None:
    """The days with the most prize less cost that were found; None if the required visits were not fitted."""
    if not any(visit.slots for visit in problem.visits):
        return [[] for _ in range(problem.days)]
    tours = _search(problem, _side_by_side, seed, iterations)
    if tours is None or problem.budget is None:
        return tours
    if sum(problem.visits[at].price for tour in tours for at, _ in tour) <= problem.budget:
        return tours
    return _search(problem, _end_to_end, seed, iterations)


class _Model(NamedTuple):
    data: pyvrp.ProblemData
    meanings: list[tuple[int, Slot]]  # of its first clients; any others are nights


def _side_by_side(problem: Problem) -> _Model:
    """A vehicle for each day. Days that offer a visit at the same times share one client, which keeps it small."""
    days_of: dict[tuple[int, Slot], set[int]] = defaultdict(set)
    for at, visit in enumerate(problem.visits):
        for slot in visit.slots:
            days_of[at, slot._replace(day=0)].add(slot.day)
    meanings = list(days_of)
    clients, groups = _clients(problem, meanings, 0, priced=False)
    rows = [0, *(at + 1 for at, _ in meanings)]
    travel, vehicles = [], []
    for day in range(problem.days):
        times = problem.travel[np.ix_(rows, rows)]
        times[:, [False, *(day not in days for days in days_of.values())]] = 2 * problem.day_length
        np.fill_diagonal(times, 0)
        travel.append(times)
        vehicles.append(pyvrp.VehicleType(tw_late=problem.day_length, profile=day))
    return _Model(_data(clients, groups, vehicles, problem.cost[np.ix_(rows, rows)], travel), meanings)


def _end_to_end(problem: Problem) -> _Model:
    """One vehicle that calls at the base each night, since only one vehicle's capacity can be a whole trip's budget."""
    meanings = [(at, slot) for at, visit in enumerate(problem.visits) for slot in visit.slots]
    stride = problem.day_length + 1
    clients, groups = _clients(problem, meanings, stride, priced=True)
    for day in range(1, problem.days):
        dusk = day * stride - 1
        clients.append(pyvrp.Client(len(clients) + 1, [0], service_duration=1, tw_early=dusk, tw_late=dusk))
    rows = [0, *(at + 1 for at, _ in meanings), *[0] * (problem.days - 1)]
    vehicle = pyvrp.VehicleType(capacity=[problem.budget or 0], tw_late=problem.days * stride - 1)
    square = np.ix_(rows, rows)
    return _Model(_data(clients, groups, [vehicle], problem.cost[square], [problem.travel[square]]), meanings)


def _clients(
    problem: Problem, meanings: list[tuple[int, Slot]], stride: int, priced: bool
) -> tuple[list[pyvrp.Client], list[pyvrp.ClientGroup]]:
    members = defaultdict(list)
    for number, (at, _) in enumerate(meanings):
        members[at].append(number)
    group_of = {at: group for group, at in enumerate(at for at in members if len(members[at]) > 1)}
    clients = [
        pyvrp.Client(
            location=number + 1,
            delivery=[problem.visits[at].price] if priced else [],
            service_duration=slot.duration,
            tw_early=slot.day * stride + slot.earliest,
            tw_late=slot.day * stride + slot.latest,
            prize=problem.visits[at].prize,
            required=problem.visits[at].required and at not in group_of,
            group=group_of.get(at),
        )
        for number, (at, slot) in enumerate(meanings)
    ]
    return clients, [pyvrp.ClientGroup(members[at], problem.visits[at].required) for at in group_of]


def _data(
    clients: list[pyvrp.Client],
    groups: list[pyvrp.ClientGroup],
    vehicles: list[pyvrp.VehicleType],
    cost: Any,
    travel: list[Any],
) -> pyvrp.ProblemData:
    locations = [pyvrp.Location(0, 0) for _ in cost]
    return pyvrp.ProblemData(locations, clients, [pyvrp.Depot(0)], vehicles, [cost] * len(travel), travel, groups)


def _search(problem: Problem, build: Callable[[Problem], _Model], seed: int, iterations: int) -> list[Tour] | None:
    model = build(problem)
    # The required visits alone come first: among tempting prizes, a search may never find its way to a valid plan.
    bare = replace(problem, visits=[replace(visit, prize=0) for visit in problem.visits], cost=problem.travel)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PenaltyBoundWarning)
        stop = MultipleCriteria([FirstFeasible(), MaxIterations(iterations)])
        first = pyvrp.solve(build(bare).data, stop, seed, collect_stats=False).best
        if not first.is_feasible():
            return None
        routes = [pyvrp.Route(model.data, _clients_of(route), route.vehicle_type()) for route in first.routes()]
        pool = _Pool(problem, model)
        start, settings = pyvrp.Solution(model.data, routes), _settings(problem, pool)
        found = [
            pyvrp.solve(
                model.data,
                MaxIterations(iterations // _RESTARTS),
                seed * _RESTARTS + run,
                False,
                False,
                settings,
                start,
            ).best
            for run in range(_RESTARTS)
        ]
    best = min([*found, *pool.recombined()], key=pyvrp.CostEvaluator([0] * model.data.num_load_dimensions, 0, 0).cost)
    return _tours(problem, model, best)


class _Pool(pyvrp.IteratedLocalSearchCallbacks):
    """Every valid day that the searches meet, even within an invalid trip."""

    def __init__(self, problem: Problem, model: _Model) -> None:
        self._problem, self._model = problem, model
        offers = [
            tuple((at, slot[1:]) for at, visit in enumerate(problem.visits) for slot in visit.slots if slot.day == day)
            for day in range(model.data.num_vehicles)
        ]
        self._kinds = [offers.index(offer) for offer in offers]
        self._seen: set[tuple[int, int, int]] = set()
        self._days: dict[tuple[int, frozenset[int]], tuple[int, list[int]]] = {}

    def on_iteration(self, _current: Any, candidate: pyvrp.Solution, *_: Any) -> None:
        for route in candidate.routes() if len(self._kinds) > 1 else ():
            kind, value = self._kinds[route.vehicle_type()], route.prizes() - route.distance_cost()
            if route.is_feasible() and (mark := (kind, value, route.travel_duration())) not in self._seen:
                self._seen.add(mark)
                clients = _clients_of(route)
                key = kind, frozenset(self._model.meanings[client][0] for client in clients)
                if key not in self._days or self._days[key][0] < value:
                    self._days[key] = value, clients

    def recombined(self) -> list[pyvrp.Solution]:
        if not self._days:
            return []
        days = [Day(kind, visits, value) for (kind, visits), (value, _) in self._days.items()]
        free = [[day for day, one in enumerate(self._kinds) if one == kind] for kind in range(len(self._kinds))]
        required = [at for at, visit in enumerate(self._problem.visits) if visit.required]
        chosen = [days[at] for at in best_days(days, list(map(len, free)), len(self._problem.visits), required)]
        data = self._model.data
        routes = [pyvrp.Route(data, self._days[day.kind, day.visits][1], free[day.kind].pop(0)) for day in chosen]
        return [pyvrp.Solution(data, routes)]


def _clients_of(route: pyvrp.Route) -> list[int]:
    return [activity.idx for activity in route if activity.is_client()]


def _settings(problem: Problem, pool: _Pool) -> pyvrp.SolveParams:
    """PyVRP's defaults suit runs of minutes. Lateness is priced against what a minute can earn."""
    rate = max(1.0, *(visit.prize / max(1, slot.duration) for visit in problem.visits for slot in visit.slots))
    return pyvrp.SolveParams(
        ils=pyvrp.IteratedLocalSearchParams(history_length=50, callbacks=pool),
        penalty=pyvrp.PenaltyParams(
            solutions_between_updates=50, target_feasible=0.5, min_penalty=rate / 1000, max_penalty=2 * rate
        ),
        neighbourhood=NeighbourhoodParams(weight_wait_time=1, num_neighbours=25),
    )


def _tours(problem: Problem, model: _Model, best: pyvrp.Solution) -> list[Tour]:
    tours: list[Tour] = [[] for _ in range(problem.days)]
    for route in best.routes():
        day = route.vehicle_type()
        for client in _clients_of(route):
            if client < len(model.meanings):
                at, slot = model.meanings[client]
                tours[day].append((at, slot._replace(day=day)))
            else:
                day += 1
    return tours
