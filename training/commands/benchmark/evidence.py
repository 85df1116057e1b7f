"""`multiresident benchmark evidence`."""

from itertools import islice
from pathlib import Path

import click

from ...benchmarks import FIRST_SEED
from ...options import INPUT


@click.command("evidence", context_settings={"show_default": True})
@click.argument("source", type=INPUT)
@click.option("--days", type=click.FloatRange(1, 365), default=7, help="For each couple.")
@click.option("--households", type=click.IntRange(1), default=4, help="For each row.")
def command(source: Path, days: float, households: int) -> None:
    """Show what each kind of clue and sensor adds to `who` and `counts`.

    SOURCE is the recording of one person, from which couples are composed. Prints a Markdown table.
    """
    from ...benchmarks.evidence import couples, evidence_table
    from ...composition import read_source

    drawn = list(islice(couples(FIRST_SEED, days), households))
    click.echo(evidence_table(read_source(source), drawn, lambda row: click.echo(row, err=True)))
