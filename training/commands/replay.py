"""`multiresident replay`."""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from ..errors import InputError
from ..recording import read_history, read_home, read_truth, write_files
from ..replay import read_model, replay
from ..replay.summary import summarize
from ..replay.tables import events_csv, timeline_csv

IMAGE_FORMATS = ("png", "svg", "pdf")
INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


@click.command("replay")
@click.argument("home_file", metavar="HOME", type=INPUT)
@click.argument("history", type=INPUT)
@click.option("--timeline", type=OUTPUT, help="Write each resident's area and activity (CSV).")
@click.option("--events", type=OUTPUT, help="Write who each detection was taken to be (CSV).")
@click.option("--plot", type=OUTPUT, help="Draw each resident's days (PNG, SVG or PDF).")
@click.option("--model", type=INPUT, help="An activity model to use instead of the shipped one.")
@click.option(
    "--corrections", type=INPUT, help="Spells in truth.csv's format, each given once it has ended."
)
@click.option("--no-clustering", is_flag=True, help="Learn no habits, to see what they add.")
def command(
    home_file: Path,
    history: Path,
    timeline: Path | None,
    events: Path | None,
    plot: Path | None,
    model: Path | None,
    corrections: Path | None,
    no_clustering: bool,
) -> None:
    """Play a home's history through the engine.

    HOME is a home.yaml, and HISTORY a download from Home Assistant's History panel. The engine
    starts knowing nothing, learns as it goes and never looks ahead. With no file to write, it
    prints a summary.
    """
    outputs = [path for path in (timeline, events, plot) if path]
    _refuse_clashes([path for path in (home_file, history, model, corrections) if path], outputs)
    if plot and plot.suffix[1:].lower() not in IMAGE_FORMATS:
        raise InputError(f"cannot draw {plot}: its name must end in .png, .svg or .pdf")
    home = read_home(home_file)
    changes = read_history(history, home)
    labels = read_truth(corrections, home) if corrections else []
    if absent := sorted(home.entities - {change.entity for change in changes}):
        click.echo(f"Note: {history} has no rows for {', '.join(absent)}", err=True)

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Replaying", total=changes[-1].time - changes[0].time)
        result = replay(
            home,
            changes,
            read_model(model) if model else None,
            corrections=labels,
            habits=not no_clustering,
            watch=lambda engine: progress.update(task, completed=engine.time - changes[0].time),
        )
    if unused := len(labels) - result.corrected:
        click.echo(
            f"Note: {unused} of {len(labels)} corrections are blank or end outside the history",
            err=True,
        )

    files: dict[Path, str | bytes] = {}
    if timeline:
        files[timeline] = timeline_csv(result.timeline)
    if events:
        files[events] = events_csv(result.events)
    if plot:
        from ..replay.plot import draw

        files[plot] = draw(home, result, plot.suffix[1:].lower())
    write_files(files)
    if not outputs:
        console = Console()
        for part in summarize(home, result):
            console.print(part)


def _refuse_clashes(inputs: list[Path], outputs: list[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken and not path.is_char_device():
            raise InputError(f"{path} is given twice, and would be overwritten")
        taken.add(path.resolve())
