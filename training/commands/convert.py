"""`multiresident convert`."""

from pathlib import Path

import click

from ..datasets.convert import convert
from ..options import INPUT, OUTPUT_FOLDER, OVERWRITE, refuse_overwrite
from ..recording import write_recording
from ..terminal import note


@click.command("convert")
@click.argument("source", type=INPUT)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option(
    "--house", type=click.Choice(["a", "b"], case_sensitive=False), help="Which house of ARAS."
)
@click.option(
    "--kyoto",
    is_flag=True,
    help="Place the sensors by the plan of CASAS's Kyoto apartment, as for adlmr and twor.",
)
@OVERWRITE
def command(source: Path, folder: Path, house: str | None, kyoto: bool, overwrite: bool) -> None:
    """Turn a CASAS or ARAS recording into a home.

    SOURCE is a file, folder or zip as it was published. FOLDER gets a home.yaml, a history.csv and
    a truth.csv, which `replay` and `train` accept.
    """
    if not overwrite:
        refuse_overwrite(folder)
    recording = convert(source, house, kyoto, note)
    write_recording(recording, folder)
    click.echo(
        f"Converted {len(recording.changes):,} changes of {len(recording.home.sensors)} sensors "
        f"and {len(recording.labels):,} spells, in {folder}"
    )
