"""The attraction that a user means by an id, a name or an alias."""

from collections.abc import Callable, Iterable

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.names import bracketed_name, core_name, short_name
from tourkg.core.text import squeeze
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.statements import statement


def find_attraction(db: Connection, reference: str) -> Row:
    """Its `id`, `name` and `city`."""
    reference = str(reference).strip()  # ids are text, though Python callers may hold them as numbers
    if not reference:
        raise UsageError("Give an attraction's id, name or alias.")
    exact = db.read(statement("attractions.exact"), reference=reference)
    found = [row for row in exact if row["distance"] == exact[0]["distance"]] or _loose_matches(db, reference)
    if len(found) > 1:
        # The sight that is meant may be 象鼻山景区, beside two hills called just 象鼻山.
        rows = db.read(statement("attractions.names"))
        alike = [row for row in rows if core_name(row["name"], row["city"]) == core_name(reference)]
        found = db.read(statement("attractions.namesakes"), ids=list({row["id"] for row in (*found, *alike)}))
        listed = "".join(
            f"\n  {row['id']}  {row['name']}  {row['city'] or ''}  reviews: {row['reviews']:,}" for row in found[:20]
        )
        listed += "\n  …" * (len(found) > 20)
        raise UsageError(f"{reference} could mean {len(found)} attractions. Give one of these ids:{listed}")
    return found[0]


def _loose_matches(db: Connection, reference: str) -> list[Row]:
    rows = db.read(statement("attractions.names"))
    if found := [row for row in rows if reference in row["other_ids"]]:
        return found
    spellings: list[Callable[[str, str | None], Iterable[str]]] = [
        lambda name, _: [squeeze(name)],
        lambda name, city: [core_name(name, city), squeeze(bracketed_name(name) or name)],
        lambda name, city: [short_name(core_name(name, city))],
    ]
    wanted = {squeeze(reference), core_name(reference)} - {""}
    for spell in spellings:
        if found := [
            row for row in rows if any(wanted & {*spell(name, row["city"])} for name in (row["name"], *row["aliases"]))
        ]:
            return found

    from rapidfuzz import process

    close = process.extract(reference, [row["name"] for row in rows], processor=squeeze, limit=3, score_cutoff=55)
    hint = (
        f"Did you mean {' or '.join(name for name, _, _ in close)}?"
        if close
        else "`tourkg query attractions` lists them."
    )
    raise TourKGError(f"No attraction is called {reference}. {hint}")
