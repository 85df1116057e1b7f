"""`multiresident benchmark speed`."""

from pathlib import Path

import click

from ...options import INPUT


@click.command("speed", context_settings={"show_default": True})
@click.argument("homes", nargs=-1, type=INPUT)
@click.option("--days", type=click.FloatRange(0.1, 30), default=3, help="For each size of home.")
@click.option("--months", type=click.IntRange(0, 24), default=12, help="For which one home runs.")
def command(homes: tuple[Path, ...], days: float, months: int) -> None:
    """Measure the engine's CPU time, memory and stored size.

    Prints Markdown tables: for replaying any HOMES (folders or exports), for one change in
    simulated homes of several sizes, and month by month for one of them.
    """
    from threadpoolctl import threadpool_limits

    from ...benchmarks import speed

    with threadpool_limits(1):
        if homes:
            click.echo(f"{speed.recordings(homes)}\n")
        click.echo(speed.sizes(days))
        if months:
            click.echo(f"\n{speed.ageing(months)}")
