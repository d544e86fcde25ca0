"""The clusters of attractions."""

from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.runner import require


def clusters(db: Connection) -> list[Row]:
    require(read_state(db), "clusters")
    return db.read(statement("clusters.list"))
