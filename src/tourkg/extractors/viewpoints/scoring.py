"""How well an extractor agrees with labels."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tourkg.extractors.language import language_of
from tourkg.extractors.viewpoints.analysis import Analysis, Viewpoint
from tourkg.extractors.viewpoints.examples import Example

Row = dict[str, Any]


def _pairs(viewpoints: list[Viewpoint]) -> set[tuple[str, str]]:
    return {(one.theme, one.polarity) for one in viewpoints if one.theme}


def score_viewpoints(examples: Sequence[Example], analyses: Sequence[Analysis]) -> list[Row]:
    """Micro F1 over each text's set of (theme, polarity) pairs, by language and theme."""
    counts: dict[tuple[str, str], Counter[str]] = {}
    for example, analysis in zip(examples, analyses, strict=True):
        wanted, found = _pairs(example.viewpoints or []), _pairs(analysis.viewpoints)
        language = language_of(example.text)
        for kind, pairs in (("wanted", wanted), ("found", found), ("right", wanted & found)):
            for theme, _ in pairs:
                for group in ("all", theme):
                    counts.setdefault((language, group), Counter())[kind] += 1
    return [
        {
            "language": language,
            "theme": theme,
            "precision": round(count["right"] / max(1, count["found"]), 3),
            "recall": round(count["right"] / max(1, count["wanted"]), 3),
            "f1": round(2 * count["right"] / (count["found"] + count["wanted"]), 3),
            "support": count["wanted"],
        }
        for (language, theme), count in sorted(counts.items())
    ]


def score_sentiment(examples: Sequence[Example], analyses: Sequence[Analysis]) -> Row:
    """Positive against negative texts; a sentiment above 0 is positive."""
    right: dict[str | None, list[bool]] = {"positive": [], "negative": []}
    for example, analysis in zip(examples, analyses, strict=True):
        if example.polarity in right:
            right[example.polarity].append((analysis.sentiment > 0) == (example.polarity == "positive"))
    recalls = {f"{polarity}_recall": sum(hits) / len(hits) for polarity, hits in right.items() if hits}
    texts = sum(map(len, right.values()))
    accuracies = {
        "accuracy": sum(map(sum, right.values())) / texts,
        "balanced_accuracy": sum(recalls.values()) / len(recalls),
    }
    return {"texts": texts} | {name: round(value, 3) for name, value in (accuracies | recalls).items()}
