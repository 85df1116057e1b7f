"""`multiresident draft`."""

from pathlib import Path
from zoneinfo import available_timezones

import click

from ..drafting import draft_home, home_yaml
from ..drafting.text import MARK
from ..errors import InputError
from ..options import INPUT_FILE, OUTPUT_FILE
from ..recording import write_files
from ..recording.names import Names
from ..terminal import note


@click.command("draft")
@click.argument("history", type=INPUT_FILE)
@click.option("--output", "-o", type=OUTPUT_FILE, help="Write this new file instead of printing.")
@click.option(
    "--time-zone",
    type=lambda text: Names("a time zone", available_timezones()).pick(text),
    metavar="ZONE",
    help="The home's, such as Europe/Berlin. A download does not say.",
)
def command(history: Path, output: Path | None, time_zone: str | None) -> None:
    """Propose a home.yaml for a history.

    HISTORY is a download from Home Assistant's History panel. The guesses are those of the
    integration's set-up, made from the entity ids. What could not be guessed is marked CHECK.
    """
    if output and output.is_file():
        raise InputError(f"{output} exists, and may have been edited; delete it or name another")
    draft = draft_home(history, time_zone)
    if output:
        write_files({output: home_yaml(draft)})
    else:
        click.echo(home_yaml(draft).encode(), nl=False)
    note(
        f"sensors proposed: {len(draft.home.sensors)}, entities left out: {len(draft.left_out)}, "
        f"lines marked {MARK}: {len(draft.doubts)}"
    )
