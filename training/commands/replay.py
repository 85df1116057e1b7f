"""`multiresident replay`."""

import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from multiresident_engine.engine import Engine
from multiresident_engine.home import Home

from ..errors import InputError
from ..options import INPUT, INPUT_FILE, OUTPUT_FILE, image_format
from ..recording import files_of, read_truth, refuse_unwritable, write_files
from ..replay import Replay, read_model, replay
from ..replay.tables import events_csv, household_csv, timeline_csv
from ..replay.trial import NamedRecording, read_labelled, read_unlabelled
from ..scoring.own import find_own, own_table
from ..scoring.report import measure, scores_csv, tables
from ..terminal import note, progress

PROGRESS_STEPS = 200
"""How often the bar moves: an update costs more than a step of the engine."""


@click.command("replay")
@click.argument("paths", metavar="RECORDING... | HOME HISTORY", nargs=-1, required=True, type=INPUT)
@click.option("--timeline", type=OUTPUT_FILE, help="Write each resident's area and activity (CSV).")
@click.option("--events", type=OUTPUT_FILE, help="Write who each detection was taken to be (CSV).")
@click.option("--household", type=OUTPUT_FILE, help="Write the household's entities (CSV).")
@click.option("--scores", type=OUTPUT_FILE, help="Write each recording's scores (CSV).")
@click.option(
    "--plot",
    type=OUTPUT_FILE,
    help="Draw each resident's days, beside any truth (PNG, SVG or PDF).",
)
@click.option(
    "--model", type=INPUT_FILE, help="An activity model to use instead of the shipped one."
)
@click.option(
    "--corrections",
    type=INPUT_FILE,
    help="Spells in truth.csv's format, each given once it has ended.",
)
@click.option("--hindsight", is_flag=True, help="Give the timeline as it stands a day later.")
@click.option("--no-clustering", is_flag=True, help="Learn no habits, to see what they add.")
@click.option(
    "--without",
    type=click.Choice(["neighbours", "person"]),
    multiple=True,
    help="Ignore this setting of home.yaml, to see what it adds. May be repeated.",
)
def command(
    paths: tuple[Path, ...],
    timeline: Path | None,
    events: Path | None,
    household: Path | None,
    scores: Path | None,
    plot: Path | None,
    model: Path | None,
    corrections: Path | None,
    hindsight: bool,
    no_clustering: bool,
    without: tuple[str, ...],
) -> None:
    """Play a home's history through the engine, and score it.

    A RECORDING is a folder or a zip with a home.yaml and a history.csv. If it has a truth.csv or a
    movers.csv, its scores are printed, and those of several recordings share a table. Or give HOME,
    a home.yaml, and HISTORY, a download from Home Assistant's History panel.

    The engine starts knowing nothing, learns as it goes and never looks ahead, but for
    --hindsight. With one history and no file to write, it prints a summary.
    """
    outputs = [path for path in (timeline, events, household, scores, plot) if path]
    inputs = [file for path in (*paths, model, corrections) if path for file in files_of(path)]
    _refuse_clashes(inputs, outputs)
    refuse_unwritable(outputs)
    picture = image_format(plot) if plot else ""
    recordings = _read(paths, without)
    if len(recordings) > 1 and (timeline or events or household or plot or corrections):
        raise click.UsageError(
            "--timeline, --events, --household, --plot and --corrections take one recording"
        )
    if scores or len(recordings) > 1:
        _expect_truth(recordings)
    weights = read_model(model) if model else None

    figures, found = {}, {}
    for name, recording, movers in recordings:
        home, changes = recording.home, recording.changes
        labels = read_truth(corrections, home) if corrections else []
        with _progress(changes[0].time, changes[-1].time) as watch:
            result = replay(
                home,
                changes,
                weights,
                corrections=labels,
                habits=not no_clustering,
                hindsight=hindsight,
                watch=watch,
            )
        if unused := len(labels) - result.corrected:
            note(f"{unused} of {len(labels)} corrections are blank or end outside the history")
        figures[name] = measure(recording, movers, result)
        found[name] = find_own(home.activities, recording.labels, result.timeline)

    files: dict[Path, str | bytes] = {}
    if timeline:
        files[timeline] = timeline_csv(result.timeline)
    if events:
        files[events] = events_csv(result.events)
    if household:
        files[household] = household_csv(result.households)
    if scores:
        files[scores] = scores_csv(figures)
    if plot:
        from ..replay.plot import draw

        files[plot] = draw(recording, result, picture)
    write_files(files)
    if not outputs and len(recordings) == 1:
        _print_summary(home, result)
    # An output such as /dev/stdout must hold nothing but its file.
    piped = not all(path.is_file() for path in outputs)
    for table in filter(None, (*tables(figures), own_table(found))):
        click.echo(f"\n{table}", err=piped)


def _read(paths: tuple[Path, ...], without: tuple[str, ...]) -> list[NamedRecording]:
    """Read everything before anything is played, so that a mistake shows at once."""
    loose = [path for path in paths if not _is_recording(path)]
    if len(loose) == len(paths) == 2:
        return [read_unlabelled(loose[0], loose[1], without)]
    if loose:
        raise click.UsageError(
            f"{loose[0]} is neither a folder nor a zip; give recordings, or else a home.yaml and "
            "then its history"
        )
    short = [path.resolve().name for path in paths]
    return [
        read_labelled(name if short.count(name) == 1 else str(path), path, without)
        for name, path in zip(short, paths, strict=True)
    ]


def _is_recording(path: Path) -> bool:
    # A pipe is not looked into, since it can be read only once.
    is_zip = path.suffix.lower() == ".zip" or (path.is_file() and zipfile.is_zipfile(path))
    return is_zip or path.is_dir()


def _expect_truth(recordings: list[NamedRecording]) -> None:
    bare = [each.name for each in recordings if not (each.recording.labels or each.movers)]
    problem = f"nothing to score in {', '.join(bare)}: that takes a truth.csv or a movers.csv"
    if len(bare) == len(recordings):
        raise InputError(f"{problem}, in a recording's folder or zip")
    if bare:
        note(problem)


def _print_summary(home: Home, result: Replay) -> None:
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
