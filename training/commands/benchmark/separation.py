"""`multiresident benchmark separation`."""

from pathlib import Path

import click

from ...benchmarks import FIRST_SEED
from ...errors import InputError
from ...options import INPUT, OUTPUT_FILE, image_format
from ...recording import read_recording, write_files
from ...simulation import Scenario, simulate

DAYS = 14  # of each simulated household


@click.command("separation", context_settings={"show_default": True})
@click.argument("homes", nargs=-1, type=INPUT)
@click.option(
    "--households",
    type=click.IntRange(0),
    default=3,
    help=f"Simulated ones, each of two residents over {DAYS} days.",
)
@click.option(
    "--plot",
    type=OUTPUT_FILE,
    help="Draw accuracy against the share of tracks kept (PNG, SVG or PDF).",
)
def command(homes: tuple[Path, ...], households: int, plot: Path | None) -> None:
    """Compare the clustering methods of Müller and Hein with ours.

    Each of HOMES is a folder or zip with home.yaml, history.csv and truth.csv.
    """
    picture = image_format(plot) if plot else ""
    if not homes and not households:
        raise InputError("there is nothing to compare on: name a home, or leave out --households 0")
    from ...benchmarks.separation.comparison import compare_on
    from ...benchmarks.separation.report import draw, tables

    names = [path.resolve().name for path in homes]
    columns = {
        name if names.count(name) == 1 else str(path): [read_recording(path)]
        for name, path in zip(names, homes, strict=True)
    }
    if seeds := range(FIRST_SEED, FIRST_SEED + households):
        columns[f"{households} simulated"] = [simulate(Scenario(seed=s, days=DAYS)) for s in seeds]
    results = {name: compare_on(name, recordings) for name, recordings in columns.items()}
    click.echo("\n\n".join(tables(results)))
    if plot:
        write_files({plot: draw(results, picture)})
