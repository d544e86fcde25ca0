"""The one connection. Everything above it is the same for a local server, a remote one and a cluster."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import progress
from tourkg.core.settings import Endpoint

Row = dict[str, Any]
BATCH_ROWS = 10_000
OLDEST_SERVER = (5, 26)

# The driver logs each retry and each hint from the planner; failures reach users as errors instead.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def batches(rows: Iterable[Any], size: int = BATCH_ROWS) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        with self._plain_errors():
            self._driver = neo4j.GraphDatabase.driver(
                endpoint.uri,
                auth=(endpoint.username, endpoint.password) if endpoint.password else None,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                connection_timeout=10,
            )
        try:
            self._check_server()
        except TourKGError:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self.records(cypher, parameters, neo4j.RoutingControl.READ)]

    def write(self, cypher: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self.records(cypher, parameters, neo4j.RoutingControl.WRITE)]

    def records(self, cypher: str, parameters: Row, mode: neo4j.RoutingControl) -> list[neo4j.Record]:
        """One transaction, retried after a passing fault."""
        with self._plain_errors():
            return self._driver.execute_query(cypher, parameters, mode, self.endpoint.database).records

    def write_together(self, statements: Sequence[tuple[str, Row]]) -> None:
        """All of the statements or none."""

        def work(transaction: neo4j.ManagedTransaction) -> None:
            for cypher, parameters in statements:
                transaction.run(cypher, parameters).consume()

        with self._plain_errors(), self._session() as session:
            session.execute_write(work)

    def write_rows(self, task: str, cypher: str, rows: Sequence[Any], size: int = BATCH_ROWS) -> None:
        """Run a statement over `$rows`, one transaction to a batch."""
        with progress(task, len(rows)) as advance:
            for batch in batches(rows, size):
                self.write(cypher, rows=batch)
                advance(len(batch))

    def autocommit(self, cypher: str, /, **parameters: Any) -> tuple[list[neo4j.Record], neo4j.SummaryCounters]:
        """For `CALL … IN TRANSACTIONS`, which cannot run inside a transaction. Not retried."""
        with self._plain_errors(), self._session() as session:
            result = session.run(cypher, parameters)
            return list(result), result.consume().counters

    def _session(self) -> neo4j.Session:
        # Shared bookmarks make a cluster's readers see this process's writes.
        bookmarks = self._driver.execute_query_bookmark_manager
        return self._driver.session(database=self.endpoint.database, bookmark_manager=bookmarks)

    def _check_server(self) -> None:
        """Fails at once, where a first query would retry an unreachable server for half a minute."""
        with self._plain_errors():
            try:
                agent = self._driver.get_server_info().agent
            except ValueError as error:  # how the driver reports an unknown host
                raise DriverError(str(error)) from error
        version = tuple(int(part) for part in agent.partition("/")[2].split("-")[0].split(".")[:2] if part.isdigit())
        if version < OLDEST_SERVER:
            raise TourKGError(f"{self.endpoint.uri} runs {agent}. Use Neo4j 5.26 or later, or unset NEO4J_URI.")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        uri, own_password = self.endpoint.uri, self.endpoint.password_file
        try:
            yield
        except AuthError:
            remedy = (
                f"Put its password in {own_password}" if own_password else "Check NEO4J_USERNAME and NEO4J_PASSWORD"
            )
            raise TourKGError(f"{uri} refused the sign-in. {remedy}.") from None
        except Neo4jError as error:
            code = error.code or ""
            if code.endswith("AccessMode"):
                raise UsageError("That query changes the database. Add --write to allow it.") from None
            if code.endswith("DatabaseNotFound"):
                raise TourKGError(f"{uri} has no database of that name. Check NEO4J_DATABASE.") from None
            failure = UsageError if code.endswith(("SyntaxError", "ParameterMissing")) else TourKGError
            raise failure(f"Neo4j answered: {error.message}") from error
        except ConfigurationError as error:
            raise UsageError(f"Cannot use {uri} ({error}). Check NEO4J_URI.") from error
        except DriverError as error:
            cause = str(error).partition("\n")[0][:200].rstrip(":")
            remedy = "Run" if own_password else "Check NEO4J_URI and that the server runs, then run"
            raise TourKGError(f"Cannot reach Neo4j at {uri} ({cause}). {remedy} the command again.") from error
        except UnicodeEncodeError:
            raise UsageError("An argument is not valid text. Set the terminal's encoding to UTF-8.") from None
