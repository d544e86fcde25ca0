// :any
MATCH (review:Review) WHERE (review)<-[:WROTE]-() OR (review)-[:HAS_TOPIC]->() RETURN true LIMIT 1

// :read
UNWIND $ids AS id
MATCH (attraction:Attraction {id: id})
RETURN id AS attraction, COLLECT {
  MATCH (attraction)<-[:REVIEWS]-(review:Review)
  OPTIONAL MATCH (review)<-[:WROTE]-(tourist)
  OPTIONAL MATCH (review)-[:HAS_TOPIC]->(topic)
  RETURN [tourist.id, topic.id, coalesce(review.weight, 1.0)]
} AS rows

// :vectors
UNWIND range(0, size($ids) - 1) AS at
MATCH (node:<label> {id: $ids[at]})
CALL db.create.setNodeVectorProperty(node, 'embedding', $vectors[at])

// :await_index
CALL db.awaitIndex($name, 600)

// :link
UNWIND $rows AS row
MATCH (source:Attraction {id: row[0]}), (target:Attraction {id: row[1]})
CREATE (source)-[:<type> {score: row[2], rank: row[3], shared_tourists: row[4], shared_topics: row[5]}]->(target)

// :related
MATCH (attraction:Attraction {id: $id})
RETURN EXISTS { (attraction)<-[:REVIEWS]-() } AS has_reviews, COLLECT {
  MATCH (attraction)-[edge:<type>]->(other:Attraction) WHERE edge.rank <= $top
  WITH edge, other ORDER BY edge.rank
  RETURN edge {id: other.id, name: other.name, .score, .shared_tourists, .shared_topics}
} AS neighbours

// :categories
MATCH (attraction:Attraction)
RETURN attraction.id AS id, attraction.category AS category
