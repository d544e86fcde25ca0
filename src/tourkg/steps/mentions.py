"""Link reviews and posts to the attractions that they name."""

from collections import Counter

from tourkg.core.progress import progress
from tourkg.cypher.statements import statement
from tourkg.steps.reading import read_reviews
from tourkg.steps.step import Context, NoOptions, Owned, Step


def run(context: Context, _: NoOptions) -> str:
    from tourkg.extractors.mentions.forms import Named
    from tourkg.extractors.mentions.linker import Linker, Setting

    db = context.db
    places = [Named(**row) for row in db.read(statement("mentions.places"))]
    settings = {place.id: Setting(place.id, place.city, place.point) for place in places}
    reviews = read_reviews(db, "mentions.reviews", ["element", "text"])
    texts = list(zip(reviews.element, reviews.text, [settings[one] for one in reviews.attraction], strict=True))
    for post in db.read(statement("mentions.posts")):
        texts.append((post["element"], post["text"], Setting(None, post["city"], post["point"])))

    linker = Linker(places, zip(reviews.attraction, reviews.text, strict=True))
    links: dict[str, list[list[object]]] = {}
    others = 0
    with progress("Finding names", len(texts)) as advance:
        for element, text, setting in texts:
            found = list(linker.link(text, setting))
            counts = Counter(one.attraction for one in found)
            for first in {one.attraction: one for one in reversed(found)}.values():
                row = [element, text[first.start : first.end], first.start, first.end, counts[first.attraction]]
                links.setdefault(first.attraction, []).append(row)
            others += len(counts.keys() - {setting.attraction})
            advance(1)
    groups = [
        [attraction, rows[at : at + 500]] for attraction, rows in links.items() for at in range(0, len(rows), 500)
    ]
    db.write_rows("Linking mentions", statement("mentions.link"), groups, size=40)
    return f"{sum(map(len, links.values())):,} mentions, {others:,} of an attraction other than the one reviewed"


STEP = Step(
    name="mentions",
    summary="Link the names, aliases and short forms in reviews and posts to attractions.",
    version=1,
    reads=("attractions", "reviews", "posts"),
    needs=("mentions.any", "texts, or no attractions for them to name"),
    owns=Owned(relationships=("MENTIONS",)),
    run=run,
)
