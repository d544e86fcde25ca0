// :any
MATCH (attraction:Attraction) WHERE attraction.embedding IS NOT NULL
RETURN true SKIP 2 LIMIT 1

// :read
MATCH (attraction:Attraction) WHERE attraction.embedding IS NOT NULL
WITH attraction, coalesce(attraction.location, attraction.geocoded_location) AS point
RETURN attraction.id AS id, attraction.embedding AS embedding, point.x AS lon, point.y AS lat, COLLECT {
  MATCH (attraction)<-[:REVIEWS]-()-[:HAS_TOPIC]->(topic)
  WITH topic, count(*) AS reviews
  RETURN [topic.id, reviews]
} AS topics
ORDER BY id

// :create
UNWIND $rows AS row
CREATE (cluster:Cluster)
SET cluster = row[0]
WITH cluster, row
UNWIND row[1] AS id
MATCH (attraction:Attraction {id: id})
CREATE (attraction)-[:IN_CLUSTER]->(cluster)

// :list
MATCH (cluster:Cluster)
OPTIONAL MATCH (exemplar:Attraction {id: cluster.exemplar})
RETURN cluster.id AS id, exemplar.name AS name, cluster.relatedness AS score, cluster.label AS label,
       cluster.size AS size, cluster.jenks_class AS jenks_class, cluster.mean_km AS mean_km,
       cluster.deviation_km AS deviation_km, COLLECT {
         MATCH (member:Attraction)-[:IN_CLUSTER]->(cluster)
         WITH member ORDER BY COUNT { (member)<-[:REVIEWS]-() } DESC, member.id
         RETURN member {.id, .name}
       } AS members
ORDER BY toInteger(id)
