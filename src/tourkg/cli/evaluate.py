"""`tourkg evaluate`."""

from typing import Annotated

import typer

from tourkg.cli.common import Format, FormatOption, graph, show

app = typer.Typer(help="Score a method on held-out data. Writes nothing.", no_args_is_help=True)
FoldOption = Annotated[int, typer.Option(help="Which fifth of the tourists to hold out, 0 to 4.")]
SeedOption = Annotated[int | None, typer.Option(help="Random seed; else that of `embed`.")]


@app.command()
def related(
    context: typer.Context,
    fold: FoldOption = 0,
    seed: SeedOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score both rankings' top ten on tourists that the model has not seen."""
    show(graph(context).evaluate_related(fold, seed), form)


@app.command()
def trips(
    context: typer.Context,
    sample: Annotated[int, typer.Option(help="Score at most this many trips, drawn at random.")] = 1000,
    seed: Annotated[int, typer.Option(help="Random seed of that draw.")] = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score routes between two places against tourists' own trips, each kept out in turn."""
    show(graph(context).evaluate_trips(sample, seed), form)


@app.command()
def recommend(
    context: typer.Context, fold: FoldOption = 0, seed: SeedOption = None, form: FormatOption = Format.TABLE
) -> None:
    """Score recommendations beside popularity, on tourists that the model has not seen."""
    show(graph(context).evaluate_recommend(fold, seed), form)
