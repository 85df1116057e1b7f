"""`multiresident replay`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from multiresident_engine.engine import Engine

from ..errors import InputError
from ..options import INPUT_FILE, OUTPUT_FILE, image_format
from ..recording import read_history, read_home, read_truth, refuse_unwritable, write_files
from ..replay import read_model, replay
from ..replay.tables import events_csv, household_csv, timeline_csv
from ..terminal import note, progress

PROGRESS_STEPS = 200
"""How often the bar moves: an update costs more than a step of the engine."""


@click.command("replay")
@click.argument("home_file", metavar="HOME", type=INPUT_FILE)
@click.argument("history", type=INPUT_FILE)
@click.option("--timeline", type=OUTPUT_FILE, help="Write each resident's area and activity (CSV).")
@click.option("--events", type=OUTPUT_FILE, help="Write who each detection was taken to be (CSV).")
@click.option("--household", type=OUTPUT_FILE, help="Write the household's entities (CSV).")
@click.option("--plot", type=OUTPUT_FILE, help="Draw each resident's days (PNG, SVG or PDF).")
@click.option(
    "--model", type=INPUT_FILE, help="An activity model to use instead of the shipped one."
)
@click.option(
    "--corrections",
    type=INPUT_FILE,
    help="Spells in truth.csv's format, each given once it has ended.",
)
@click.option("--no-clustering", is_flag=True, help="Learn no habits, to see what they add.")
def command(
    home_file: Path,
    history: Path,
    timeline: Path | None,
    events: Path | None,
    household: Path | None,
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
    outputs = [path for path in (timeline, events, household, plot) if path]
    _refuse_clashes([path for path in (home_file, history, model, corrections) if path], outputs)
    refuse_unwritable(outputs)
    picture = image_format(plot) if plot else ""
    home = read_home(home_file)
    changes = read_history(history, home)
    labels = read_truth(corrections, home) if corrections else []

    with _progress(changes[0].time, changes[-1].time) as watch:
        result = replay(
            home,
            changes,
            read_model(model) if model else None,
            corrections=labels,
            habits=not no_clustering,
            watch=watch,
        )
    if unused := len(labels) - result.corrected:
        note(f"{unused} of {len(labels)} corrections are blank or end outside the history")

    files: dict[Path, str | bytes] = {}
    if timeline:
        files[timeline] = timeline_csv(result.timeline)
    if events:
        files[events] = events_csv(result.events)
    if household:
        files[household] = household_csv(result.households)
    if plot:
        from ..replay.plot import draw

        files[plot] = draw(home, result, picture)
    write_files(files)
    if not outputs:
        from rich.console import Console

        from ..replay.summary import summarize

        console = Console()
        for part in summarize(home, result):
            console.print(part)


@contextmanager
def _progress(start: int, end: int) -> Iterator[Callable[[Engine], None] | None]:
    """Show a bar and yield what moves it, or yield nothing where nobody would see it."""
    if not sys.stderr.isatty():
        yield None
        return
    with progress() as bar:
        task = bar.add_task("Replaying", total=end - start)
        due = start

        def watch(engine: Engine) -> None:
            nonlocal due
            if engine.time >= due:
                due = engine.time + (end - start) // PROGRESS_STEPS
                bar.update(task, completed=engine.time - start)

        yield watch


def _refuse_clashes(inputs: list[Path], outputs: list[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken and not path.is_char_device():
            raise InputError(f"{path} is given twice, and would be overwritten")
        taken.add(path.resolve())
