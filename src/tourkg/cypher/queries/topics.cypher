// :any
MATCH (review:Review) WHERE review.text IS NOT NULL OR review.topic IS NOT NULL RETURN true LIMIT 1

// :read
UNWIND $ids AS id
MATCH (attraction:Attraction {id: id})
RETURN id AS attraction, COLLECT {
  MATCH (attraction)<-[:REVIEWS]-(review:Review)
  WITH review, review.text AS text, review.topic AS topic WHERE text IS NOT NULL OR topic IS NOT NULL
  RETURN [elementId(review), review.key, text, topic]
} AS rows

// :create
UNWIND $rows AS row
MERGE (topic:Topic {id: row[0]})
SET topic.keywords = row[1]

// :link
UNWIND $rows AS row
MATCH (topic:Topic {id: row[0]})
UNWIND row[1] AS element
MATCH (review:Review) WHERE elementId(review) = element
CREATE (review)-[:HAS_TOPIC]->(topic)

// :keywords
MATCH (topic:Topic)
RETURN topic.id AS id, topic.keywords AS keywords
