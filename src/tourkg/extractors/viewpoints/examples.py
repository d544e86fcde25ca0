"""Labelled texts for training and scoring, from JSON Lines. docs/training.md gives the fields."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tourkg.core.errors import TourKGError
from tourkg.core.progress import note
from tourkg.core.text import encoding_of
from tourkg.extractors.viewpoints.analysis import EMOTION_CLASSES, POLARITIES, THEME_CLASSES, Span, Viewpoint

Record = dict[str, Any]


@dataclass
class Example:
    """None means not labelled; an empty list means that there is nothing to find."""

    text: str
    viewpoints: list[Viewpoint] | None = None
    spans: list[Span] | None = None
    polarity: str | None = None
    emotion: str | None = None


def text_hash(text: str) -> str:
    """Labels are filed under this, so that they can be shared without the reviews."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def read_records(path: Path) -> Iterator[tuple[int, Record]]:
    """The objects of a JSON Lines file, perhaps gzipped, with their line numbers."""
    try:
        yield from _records(path)
    except (UnicodeError, EOFError, zlib.error) as error:
        raise TourKGError(f"{path.name} cannot be read ({error}). Save it again, as UTF-8.") from None


def _records(path: Path) -> Iterator[tuple[int, Record]]:
    opened: Any = gzip.open if path.suffix == ".gz" else open
    with opened(path, "rb") as stream:
        encoding = encoding_of(stream.read(200_000))
    with opened(path, "rt", encoding=encoding) as stream:
        for number, line in enumerate(stream, 1):
            if line.strip():
                try:
                    record = json.loads(line, strict=False)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict):
                    raise TourKGError(f"{path.name}, line {number}: not a JSON object. Give one a line.")
                yield number, record


def read_examples(files: Iterable[Path], texts: Iterable[str] = ()) -> list[Example]:
    """A line has its `text`, or the `hash` of one of `texts`."""
    by_hash = {text_hash(text): text for text in texts}
    examples = []
    for path in files:
        unmatched = 0
        for number, record in read_records(path):
            if "hash" in record and "text" not in record:
                record["text"] = by_hash.get(record["hash"])
                if record["text"] is None:
                    unmatched += 1
                    continue
            try:
                examples.append(_example(record))
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                fault = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise TourKGError(
                    f"{path.name}, line {number}: {fault}. See docs/training.md for the fields."
                ) from None
        if unmatched:
            note(f"{path.name}: {unmatched:,} labels are for texts that --texts does not hold.")
    return examples


def polarity_of_rating(rating: float) -> str:
    return POLARITIES[(rating >= 2.5) + (rating >= 3.5)]


def _example(record: Record) -> Example:
    text = record["text"]
    if not isinstance(text, str):
        raise TypeError("`text` is not a string")
    example = Example(text, emotion=_one_of(record.get("emotion"), (*EMOTION_CLASSES, None)))
    if record.get("label") in POLARITIES:
        example.polarity = record["label"]
    elif record.get("rating"):
        example.polarity = polarity_of_rating(float(record["rating"]))
    if "spans" in record:
        example.spans = [Span(*_offsets(one, text), str(one["label"])) for one in record["spans"]]
    if "viewpoints" in record:
        example.viewpoints = [
            Viewpoint(
                *_offsets(one, text), _one_of(one.get("theme"), THEME_CLASSES), _one_of(one["polarity"], POLARITIES)
            )
            for one in record["viewpoints"]
        ]
    return example


def _offsets(item: Record, text: str) -> tuple[int, int]:
    if "start" not in item:  # a phrase that is not in the text still has its theme and polarity
        start = text.find(item["phrase"])
        return (start, start + len(item["phrase"])) if start >= 0 else (0, 0)
    if not 0 <= int(item["start"]) < int(item["end"]) <= len(text):
        raise ValueError(f"the offsets {item['start']} to {item['end']} are not within its text")
    return int(item["start"]), int(item["end"])


def _one_of(value: Any, allowed: tuple[Any, ...]) -> Any:
    if value not in allowed:
        raise ValueError(f"{value!r} is none of {', '.join(filter(None, allowed))}")
    return value


def read_texts(files: Iterable[Path]) -> list[Example]:
    """The `text` of each line or CSV row, with the polarity of its `rating` where there is one."""
    examples = []
    for path in files:
        if ".csv" in path.suffixes:
            import pandas as pd

            try:
                rows = pd.read_csv(path, dtype=str, keep_default_na=False).to_dict("records")
            except ValueError as error:
                raise TourKGError(f"{path.name} is not UTF-8 CSV ({error}). Save it so, or as JSON Lines.") from None
        else:
            rows = [record for _, record in read_records(path)]
        if rows and "text" not in rows[0]:
            raise TourKGError(f"{path.name} has no `text` field. Rename the field that holds the texts.")
        for row in rows:
            if isinstance(row.get("text"), str) and row["text"].strip():
                rating = str(row.get("rating"))
                stars = float(rating) if re.fullmatch(r"[1-5](\.\d+)?", rating) else None
                examples.append(Example(row["text"], polarity=polarity_of_rating(stars) if stars else None))
    return examples
