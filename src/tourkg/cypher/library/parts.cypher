// Attractions that lie within another, and the basis for saying so.
MATCH (part:Attraction)-[edge:PART_OF]->(whole:Attraction)
RETURN part.id AS id, part.name AS name, part.inferred_kind AS kind, whole.name AS part_of, edge.basis AS basis
ORDER BY part_of, name
