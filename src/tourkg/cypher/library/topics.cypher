// The topics, with their keywords and their share of the reviews.
MATCH (topic:Topic)
WITH topic, COUNT { (topic)<-[:HAS_TOPIC]-() } AS reviews
WITH collect({topic: topic, reviews: reviews}) AS rows, sum(reviews) AS total
UNWIND rows AS row
RETURN row.topic.id AS id, row.topic.keywords AS keywords, row.reviews AS reviews,
       round(1.0 * row.reviews / total, 4) AS share
ORDER BY reviews DESC, id
