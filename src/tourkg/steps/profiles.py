"""Sum the stored viewpoints up into each attraction's themes and words."""

from collections import Counter
from typing import Any

from tourkg.core.progress import progress
from tourkg.cypher.connection import Connection, batches
from tourkg.cypher.statements import statement

WORDS_PER_TYPE = 50  # kept for each attraction
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}


def read_opinions(db: Connection, attraction_ids: list[str]) -> Any:
    """A row for each viewpoint of these attractions."""
    import pandas as pd

    rows = [
        (found["attraction"], review, voice, weight, *viewpoint)
        for found in db.read(statement("viewpoints.opinions"), ids=attraction_ids)
        for review, voice, weight, viewpoints in found["rows"]
        for viewpoint in viewpoints
    ]
    columns = ["attraction", "review", "voice", "weight", "theme", "polarity", "words", "set_aside", "phrase", "start"]
    opinions = pd.DataFrame(rows, columns=columns, dtype=object)
    return opinions.assign(polarity=opinions.polarity.map(SIGNS)).astype({"weight": float, "polarity": float})


def words_of(stored: str | None) -> list[tuple[str, str]]:
    """The type and text of each word in `Viewpoint.words`."""
    return [(word.partition(":")[0], word.partition(":")[2]) for word in stored.split("|")] if stored else []


def write_profiles(db: Connection) -> None:
    import pandas as pd

    from tourkg.algorithms.profiles import theme_profiles, voices
    from tourkg.core.names import city_key

    places = db.read(statement("attractions.names"))
    counts, words = [], []
    with progress("Profiling attractions", len(places)) as advance:
        for some in batches(places, 200):
            opinions = read_opinions(db, [place["id"] for place in some])
            opinions = opinions[opinions.set_aside.isna()]
            if opinions.theme.count():
                counts.append(voices(opinions, ["attraction", "theme"]))
            words += [
                row for attraction, own in opinions.groupby("attraction") for row in _common_words(attraction, own)
            ]
            advance(len(some))
    if counts:
        profiles = theme_profiles(
            pd.concat(counts), {place["id"]: city_key(place["city"] or "") for place in places}
        ).round(4)
        rows = profiles.astype(object).where(profiles.notna(), None).to_dict("records")
        db.write_rows("Writing profiles", statement("viewpoints.profiles"), rows)
    db.write_rows("Writing words", statement("viewpoints.words"), words)


def _common_words(attraction: str, opinions: Any) -> list[list[Any]]:
    """By the number of voices that use them."""
    used = {
        (voice, word) for voice, stored in zip(opinions.voice, opinions.words, strict=True) for word in words_of(stored)
    }
    kept: Counter[str] = Counter()
    rows = []
    for (kind, text), count in sorted(Counter(word for _, word in used).items(), key=lambda pair: (-pair[1], pair[0])):
        kept[kind] += 1
        if kept[kind] <= WORDS_PER_TYPE and len(text) <= 100:
            rows.append([attraction, text, kind, count])
    return rows
