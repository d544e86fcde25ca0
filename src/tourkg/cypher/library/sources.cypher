// The loaded files.
MATCH (source:Source)
RETURN source.id AS id, source.name AS name, source.sheet AS sheet, source.kind AS kind,
       source.platform AS platform, source.finished AS finished
ORDER BY name, id
