"""`multiresident benchmark simulated`."""

import click

from ...benchmarks import FIRST_SEED


@click.command("simulated", context_settings={"show_default": True})
@click.option("--days", type=click.FloatRange(0.5, 365), default=4, help="For each household.")
@click.option("--households", type=click.IntRange(1), default=2, help="For each row.")
def command(days: float, households: int) -> None:
    """Score the tracker on simulated households.

    Prints Markdown tables: for one to six residents, for PIR holds of 5 to 180 s, and for a couple
    with one bedroom and no clues. Every engine starts knowing nothing, and all its days count.
    """
    from ...benchmarks.tracking import tables

    click.echo(f"Each row is over {households} simulated households of {days:g} days.")
    for table in tables(range(FIRST_SEED, FIRST_SEED + households), days):
        click.echo(f"\n{table}")
