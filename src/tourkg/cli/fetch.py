"""`tourkg fetch`."""

from typing import Annotated

import typer

from tourkg.cli.common import Format, FormatOption, graph, show

app = typer.Typer(help="Ask a map service for what your files lack.", no_args_is_help=True)

_CityOption = Annotated[str | None, typer.Option(help="Only this city's attractions, and those that name none.")]
_RateOption = Annotated[float | None, typer.Option(help="Requests a second; else 3 for Amap, and no limit for OSRM.")]
_RefreshOption = Annotated[bool, typer.Option("--refresh", help="Ask again for what is cached.")]


@app.command("travel-times")
def travel_times(
    context: typer.Context,
    service: Annotated[str, typer.Option(metavar="amap|osrm", help="Amap's key is read from TOURKG_AMAP_KEY.")],
    mode: Annotated[
        list[str] | None,
        typer.Option(metavar="walk|bus|drive", help="Amap: any, or else all. OSRM: the one that it was built for."),
    ] = None,
    city: _CityOption = None,
    neighbours: Annotated[int, typer.Option(min=1, help="Nearest attractions to time from each.")] = 10,
    within_km: Annotated[float | None, typer.Option(help="Longest straight line; else 5 on foot, and 100.")] = None,
    both_ways: Annotated[bool, typer.Option("--both-ways", help="Time each direction.")] = False,
    url: Annotated[str | None, typer.Option(help="Your OSRM server; else TOURKG_OSRM_URL.")] = None,
    rate: _RateOption = None,
    refresh: _RefreshOption = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count the pairs; ask nothing.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Fetch the travel times between neighbouring attractions. After a stop, run it again.

    tourkg fetch travel-times --service amap --mode walk --mode drive
    """
    result = graph(context).fetch_travel_times(
        service.lower(),
        *mode or [],
        city=city,
        neighbours=neighbours,
        within_km=within_km,
        both_ways=both_ways,
        url=url,
        rate=rate,
        refresh=refresh,
        dry_run=dry_run,
    )
    show(result, form)


@app.command()
def locations(
    context: typer.Context,
    city: _CityOption = None,
    rate: _RateOption = None,
    refresh: _RefreshOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Ask Amap where the attractions with no coordinates are. Its key is read from TOURKG_AMAP_KEY.

    tourkg fetch locations --city 桂林
    """
    show(graph(context).fetch_locations(city=city, rate=rate, refresh=refresh), form)
