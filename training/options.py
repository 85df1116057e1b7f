"""The arguments and options that several commands have, and their checks."""

from pathlib import Path

import click

from multiresident_engine.recording.formats import HISTORY_FILE, HOME_FILE, TRUTH_FILE

from .errors import InputError

INPUT = click.Path(exists=True, path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
INPUT_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)
OUTPUT_FOLDER = click.Path(file_okay=False, path_type=Path)

CACHE = click.option(
    "--cache",
    type=OUTPUT_FOLDER,
    help="A folder of your own in which to keep work on the reference homes for the next time.",
)
OVERWRITE = click.option(
    "--overwrite", is_flag=True, help="Replace a recording that is in the folder."
)
SEED = click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    show_default=True,
    help="The same seed gives the same result.",
)


def image_format(plot: Path) -> str:
    """Return the format that a picture's name asks for."""
    if (suffix := plot.suffix[1:].lower()) not in ("png", "svg", "pdf"):
        raise InputError(f"cannot draw {plot}: its name must end in .png, .svg or .pdf")
    return suffix


def refuse_overwrite(folder: Path) -> None:
    """Stop if a folder holds any file of a recording."""
    for name in (HOME_FILE, HISTORY_FILE, TRUTH_FILE):
        if (folder / name).exists():
            raise InputError(f"{folder / name} exists; choose another folder, or add --overwrite")
