// :sources
MATCH (source:Source)
RETURN source.id AS id, source.name AS name, source.sheet AS sheet, source.kind AS kind, source.hash AS hash,
       source.platform AS platform, source.finished AS finished
ORDER BY name, id

// :begin_source
MERGE (source:Source {id: $values.id})
SET source += $values, source.finished = false

// :finish_source
MATCH (source:Source {id: $id})
SET source.finished = true

// :known
UNWIND $keys AS key
MATCH (node:<label> {key: key})
RETURN collect(key) AS known, collect(CASE WHEN NOT $source IN node.sources THEN key END) AS from_elsewhere

// :add_source
UNWIND $keys AS key
MATCH (node:<label> {key: key}) WHERE NOT $source IN node.sources
SET node.sources = node.sources + $source
WITH node
MATCH (node)<-[:WROTE]-(tourist:Tourist) WHERE NOT $source IN tourist.sources
WITH DISTINCT tourist
SET tourist.sources = tourist.sources + $source

// :tourists
UNWIND $ids AS id
MERGE (tourist:Tourist {id: id})
ON CREATE SET tourist.sources = [$source]
ON MATCH SET tourist.sources = [other IN tourist.sources WHERE other <> $source] + $source

// :reviews
UNWIND $groups AS group
MATCH (attraction:Attraction {id: group.attraction})
UNWIND group.rows AS row
CREATE (review:Review)-[:REVIEWS]->(attraction)
SET review = row[0], review.date = date(row[1]), review.time = localtime(row[2]),
    review.listed_as = group.ref, review.sources = [$source]
WITH review, row[3] AS id WHERE id IS NOT NULL
MATCH (tourist:Tourist {id: id})
CREATE (tourist)-[:WROTE]->(review)

// :posts
UNWIND $groups AS group
UNWIND group.rows AS row
CREATE (post:Post)
SET post = row[0], post.date = date(row[1]), post.time = localtime(row[2]), post.sources = [$source],
    post.location = point({longitude: post.lon, latitude: post.lat})
REMOVE post.lon, post.lat
WITH post, row[3] AS id WHERE id IS NOT NULL
MATCH (tourist:Tourist {id: id})
CREATE (tourist)-[:WROTE]->(post)
