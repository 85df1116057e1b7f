"""`multiresident benchmark teaching`."""

from pathlib import Path

import click

from ...options import CACHE, INPUT_FOLDER, SEED


@click.command("teaching")
@click.argument("folder", type=INPUT_FOLDER)
@CACHE
@SEED
def command(folder: Path, cache: Path | None, seed: int) -> None:
    """Measure what corrections and fine-tuning add in a left-out home.

    FOLDER holds the reference homes. With the cache of `benchmark homes`, its models are reused.
    """
    from ...benchmarks.activity.leave_one_out import LeaveOneOut
    from ...benchmarks.activity.teaching import corrections, fine_tuning

    folds = LeaveOneOut(folder, seed, cache)
    for measure in (corrections, fine_tuning):
        click.echo(f"{measure(folds)}\n")
