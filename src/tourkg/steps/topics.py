"""Give each review its topic."""

from dataclasses import dataclass

from tourkg.core.names import bracketed_name, core_name
from tourkg.cypher.connection import batches
from tourkg.cypher.statements import statement
from tourkg.steps.reading import read_reviews
from tourkg.steps.step import Context, Owned, Step, option


@dataclass(frozen=True)
class Options:
    topics: int = option(0, "Number of topics; 0 fits it to the corpus.", least=0, most=2000)
    similar_words: int = option(25, "Word2Vec neighbours added for each keyword; 0 for plain LDA.", least=0)
    seed: int = option(0, "Random seed.", least=0)


def run(context: Context, options: Options) -> str:
    db = context.db
    # In the order of their keys, so that a seed gives the same topics whatever the order of loading.
    reviews = read_reviews(db, "topics.read", ["element", "key", "text", "topic"]).sort_values("key")
    keywords = {topic: [topic] for topic in reviews.topic.dropna().unique()}
    unlabelled = reviews[reviews.topic.isna()]
    if len(unlabelled):
        from tourkg.extractors.topics.model import find_topics

        names = [
            form
            for row in db.read(statement("attractions.names"))
            for name in (row["name"], *row["aliases"])
            for form in (name, core_name(name, row["city"]), bracketed_name(name))
            if form
        ]
        found = find_topics(unlabelled.text.tolist(), names, options.topics, options.similar_words, options.seed)
        ids = [f"lda-{number}" for number in range(len(found.keywords))]
        keywords |= {topic: words for topic, words in zip(ids, found.keywords, strict=True) if words}
        reviews.loc[unlabelled.index, "topic"] = [ids[number] if number >= 0 else None for number in found.of_text]
    db.write_rows("Writing topics", statement("topics.create"), list(map(list, keywords.items())))
    groups = [
        [topic, some] for topic, elements in reviews.groupby("topic").element for some in batches(elements, 1_000)
    ]
    db.write_rows("Linking topics", statement("topics.link"), groups, size=20)
    return f"{len(keywords):,} topics for {reviews.topic.count():,} reviews"


STEP = Step(
    name="topics",
    summary="Find what reviews talk about: TextRank, Word2Vec expansion and LDA.",
    version=1,
    reads=("attractions", "reviews"),
    needs=("topics.any", "reviews with a text or a topic"),
    owns=Owned(relationships=("HAS_TOPIC",), labels=("Topic",)),
    run=run,
    options=Options,
)
