"""`multiresident benchmark homes`."""

from pathlib import Path

import click

from ...options import CACHE, INPUT_FOLDER, OUTPUT_FOLDER, SEED
from ...recording import write_files


@click.command("homes")
@click.argument("folder", type=INPUT_FOLDER)
@click.option(
    "--models",
    type=OUTPUT_FOLDER,
    help="A folder in which to write the left-out models, for `replay --model`.",
)
@CACHE
@SEED
def command(folder: Path, models: Path | None, cache: Path | None, seed: int) -> None:
    """Score the activity model in homes that it was not trained on.

    FOLDER holds the reference homes. Each is left out in turn, beside an HMM and a CRF.
    """
    from ...activity.sources import FAMILIES
    from ...benchmarks.activity.homes import by_sensors, left_out
    from ...benchmarks.activity.leave_one_out import LeaveOneOut

    folds = LeaveOneOut(folder, seed, cache)
    if models:
        write_files({models / f"without-{family}.onnx": folds.file(family) for family in FAMILIES})
    for tables in (left_out(folds), by_sensors(folds)):
        for table in tables:
            click.echo(f"{table}\n")
