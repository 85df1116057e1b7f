"""`multiresident benchmark care`."""

import click

from ...benchmarks import FIRST_SEED


@click.command("care", context_settings={"show_default": True})
@click.option("--days", type=click.IntRange(4, 365), default=60, help="For each household.")
@click.option("--households", type=click.IntRange(1), default=1, help="For each row.")
def command(days: int, households: int) -> None:
    """Count the care check-in's false and missed alerts.

    Every third day, a simulated resident lies still for six hours or the sensors go down. It runs
    the blueprint in Home Assistant, and needs the `automations` extra. Prints a Markdown table.
    """
    from ...benchmarks.automations.benchmark import player, simulated
    from ...benchmarks.automations.households import HOUSEHOLDS

    seeds = range(FIRST_SEED, FIRST_SEED + households)
    (table,) = simulated(player(), ["care_check_in"], list(HOUSEHOLDS), seeds, days)
    click.echo(table)
