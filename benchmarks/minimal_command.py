"""The floor for any read command: typer, the driver and one query."""

from pathlib import Path

import neo4j
import typer


def main(uri: str, password_file: Path) -> None:
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", password_file.read_text().strip())) as driver:
        print(driver.execute_query("RETURN 1").records)


if __name__ == "__main__":
    typer.run(main)
