"""Commands that answer questions."""

import json
import re
from typing import Annotated, Any

import typer

from tourkg.cli.common import AttractionArgument, Format, FormatOption, graph, show
from tourkg.core.errors import UsageError

app = typer.Typer()

_RANKING_TITLES = {
    "similar": "Places like {}",
    "visited": "Where else visitors to {} go",
    "near": "Near {}",
    "resonance": "Named together with {}",
    "themes": "Praised and resented like {}",
}


@app.command()
def related(
    context: typer.Context,
    attraction: AttractionArgument,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(_RANKING_TITLES),
            help="Without it, a table shows the first two, and JSON and CSV the first.",
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many.")] = 10,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the attractions related to one, and why.

    tourkg related 颐和园 --by visited --top 5
    """
    tour = graph(context)
    for ranking in [by] if by else ["similar", "visited"] if form is Format.TABLE else ["similar"]:
        rows = tour.related(attraction, ranking, top)
        show(rows, form, _RANKING_TITLES[ranking].format(attraction))
        if not rows:
            break


@app.command()
def profile(
    context: typer.Context,
    attraction: AttractionArgument,
    top: Annotated[int, typer.Option(min=1, help="Points of praise, and of complaint.")] = 8,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show what visitors talk about at an attraction, and what they praise and resent.

    tourkg profile 颐和园
    """
    show_profile(graph(context).profile(attraction, top), form)


def show_profile(found: dict[str, Any], form: Format) -> None:
    if form is not Format.TABLE:
        show(found if form is Format.JSON else found["themes"], form)
        return
    show({name: value for name, value in found.items() if not isinstance(value, list)}, form)
    show(found["themes"], form, "\nThemes")
    for side in ("praise", "complaints"):
        points = [{**point, "quotes": point["quotes"][0]} for point in found[side]]
        show(points, form, f"Most repeated {side}")


@app.command()
def query(
    context: typer.Context,
    cypher: Annotated[str | None, typer.Argument(help="Cypher, or a query's name; none lists the names.")] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Text, or JSON after `:=`.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow it to change the graph.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run Cypher or a named query. Read-only unless --write.

    tourkg query 'MATCH (a:Attraction) RETURN a.name LIMIT $n' --param n=5
    """
    tour = graph(context)
    if cypher is None:
        show(tour.named_queries(), form)
    else:
        show(tour.query(cypher, dict(_parameter(one, cypher) for one in param or []), write=write), form)


def _parameter(setting: str, cypher: str) -> tuple[str, Any]:
    """A plain number is a number, unless the query compares it with an id, which is always text."""
    name, equals, value = setting.partition("=")
    if not equals:
        raise UsageError(f"Write --param NAME=VALUE, not {setting}.")
    if name.endswith(":"):
        try:
            return name[:-1], json.loads(value)
        except (ValueError, RecursionError):
            raise UsageError(f"What follows {name}= must be JSON. For plain text, write {name[:-1]}=VALUE.") from None
    is_id = re.search(rf"\b(id|key|name|trip)\s*(:|=|<>)\s*\${re.escape(name)}\b", cypher)
    is_number = re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", value, re.ASCII)
    return name, json.loads(value) if is_number and not is_id else value


@app.command()
def stats(context: typer.Context, form: FormatOption = Format.TABLE) -> None:
    """Count what the graph holds, and show the state of each step."""
    show(graph(context).stats(), form)
