"""`multiresident convert`."""

from pathlib import Path

import click

from multiresident_engine.formats import HISTORY_FILE, HOME_FILE, TRUTH_FILE

from ..datasets.convert import convert
from ..errors import InputError
from ..recording import write_recording


@click.command("convert")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--house", type=click.Choice(["a", "b"], case_sensitive=False), help="Which house of ARAS."
)
@click.option(
    "--kyoto",
    is_flag=True,
    help="Place the sensors by the plan of CASAS's Kyoto apartment, as for adlmr and twor.",
)
@click.option("--overwrite", is_flag=True, help="Replace a recording that is in the folder.")
def command(source: Path, folder: Path, house: str | None, kyoto: bool, overwrite: bool) -> None:
    """Turn a CASAS or ARAS recording into a home.

    SOURCE is a file, folder or zip as it was published. FOLDER gets a home.yaml, a history.csv and
    a truth.csv, which `replay` and `train` accept.
    """
    for name in (HOME_FILE, HISTORY_FILE, TRUTH_FILE):
        if (folder / name).exists() and not overwrite:
            raise InputError(f"{folder / name} exists; choose another folder, or add --overwrite")
    recording = convert(source, house, kyoto, lambda note: click.echo(f"Note: {note}", err=True))
    write_recording(recording, folder)
    click.echo(
        f"Converted {len(recording.changes):,} changes of {len(recording.home.sensors)} sensors "
        f"and {len(recording.labels):,} spells, in {folder}"
    )
