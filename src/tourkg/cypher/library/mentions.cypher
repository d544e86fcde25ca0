// The attractions that one attraction's reviews name.
MATCH (attraction:Attraction {id: $attraction})<-[:REVIEWS]-(:Review)-[mention:MENTIONS]->(other:Attraction)
WHERE other <> attraction
RETURN other.id AS id, other.name AS name, count(*) AS reviews, collect(DISTINCT mention.text) AS written_as
ORDER BY reviews DESC, id
