"""Precision, recall and F1 for each class, with the three averages that the papers print."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tourkg.extractors.viewpoints.analysis import Span

MICRO, MACRO, WEIGHTED = "micro avg", "macro avg", "weighted avg"


class Score(NamedTuple):
    label: str
    precision: float
    recall: float
    f1: float
    support: int


def span_scores(gold: Iterable[Sequence[Span]], found: Iterable[Sequence[Span]]) -> list[Score]:
    """A span is right when its start, end and label all are."""
    wanted, given = (
        {(text, span.start, span.end, span.label) for text, spans in enumerate(side) for span in spans}
        for side in (gold, found)
    )
    return _scores(*(Counter(item[-1] for item in items) for items in (wanted & given, given, wanted)))


def label_scores(gold: Sequence[str], found: Sequence[str]) -> list[Score]:
    right = Counter(wanted for wanted, given in zip(gold, found, strict=True) if wanted == given)
    return _scores(right, Counter(found), Counter(gold))


def _scores(right: Counter[str], given: Counter[str], wanted: Counter[str]) -> list[Score]:
    classes = [_score(label, right[label], given[label], wanted[label]) for label in sorted(given | wanted)]
    return [
        *classes,
        _score(MICRO, right.total(), given.total(), wanted.total()),
        _average(MACRO, classes, [1] * len(classes)),
        _average(WEIGHTED, classes, [score.support for score in classes]),
    ]


def _score(label: str, right: int, given: int, wanted: int) -> Score:
    return Score(label, right / (given or 1), right / (wanted or 1), 2 * right / (given + wanted or 1), wanted)


def _average(label: str, classes: Sequence[Score], weights: Sequence[int]) -> Score:
    def mean(values: Iterable[float]) -> float:
        return sum(value * weight for value, weight in zip(values, weights, strict=True)) / (sum(weights) or 1)

    return Score(
        label,
        mean(score.precision for score in classes),
        mean(score.recall for score in classes),
        mean(score.f1 for score in classes),
        sum(score.support for score in classes),
    )
