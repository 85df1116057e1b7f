"""`multiresident benchmark own`."""

import click

from ...benchmarks import FIRST_SEED


@click.command("own", context_settings={"show_default": True})
@click.option("--days", type=click.IntRange(8, 365), default=18, help="For each household.")
@click.option("--households", type=click.IntRange(1), default=6, help="How many to simulate.")
def command(days: int, households: int) -> None:
    """Measure how well five corrections teach an own activity.

    Simulated residents play the piano, exercise and game, each at a steady place and hour. Prints
    a Markdown table.
    """
    from ...benchmarks.activity.own import report

    click.echo(report(range(FIRST_SEED, FIRST_SEED + households), days))
