// The known travel times from and to one attraction, and where each came from.
MATCH (:Attraction {id: $attraction})-[travel:TRAVEL]-()
OPTIONAL MATCH (source:Source {id: travel.source})
RETURN startNode(travel).name AS from, endNode(travel).name AS to, travel.mode AS mode, travel.km AS km,
       travel.minutes AS minutes, source.name AS source
ORDER BY minutes, from, to, mode
