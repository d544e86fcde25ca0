// The objects and properties that an attraction's visitors use most.
MATCH (:Attraction {id: $attraction})-[edge:DESCRIBED_BY]->(word:Word) WHERE word.type IN ['object', 'property']
RETURN word.text AS word, word.type AS type, edge.count AS tourists
ORDER BY tourists DESC, word
