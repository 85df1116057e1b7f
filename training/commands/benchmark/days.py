"""`multiresident benchmark days`."""

from pathlib import Path

import click

from ...benchmarks import FIRST_SEED
from ...options import INPUT


@click.command("days", context_settings={"show_default": True})
@click.argument("recordings", nargs=-1, type=INPUT)
@click.option("--days", type=click.IntRange(15, 365), default=24, help="For each household.")
@click.option("--households", type=click.IntRange(1), default=1, help="For each row.")
def command(recordings: tuple[Path, ...], days: int, households: int) -> None:
    """Score the daily figures and `routine`.

    Prints Markdown tables of the errors against the labels and of the days called unusual, for
    RECORDINGS. With none it simulates households, and plants four changes on each day after the
    14th.
    """
    from ...benchmarks.days.tables import HOUSEHOLDS, recorded, simulated
    from ...recording import read_recording

    if recordings:
        names = [path.resolve().name for path in recordings]
        unique = names if len({*names}) == len(names) else map(str, recordings)
        tables = recorded(dict(zip(unique, map(read_recording, recordings), strict=True)))
    else:
        tables = simulated(list(HOUSEHOLDS), range(FIRST_SEED, FIRST_SEED + households), days)
    for table in tables:
        click.echo(f"{table}\n")
