"""`multiresident fit`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

import click

from multiresident_engine.parameters import parse_parameters

from ..composition import read_source
from ..errors import InputError
from ..markdown import Cell, table
from ..options import INPUT, OUTPUT_FILE, SEED
from ..recording import Recording, read_recording, refuse_unwritable, write_files
from ..tracker.calibration import calibrate, outcomes
from ..tracker.descent import descend, log_probability
from ..tracker.examples import DETECTORS, PLACES, example_of, fits
from ..tracker.export import parameter_file
from ..tracker.initial import initial
from ..tracker.sources import calibration_homes, held_out_homes, training_homes
from ..tracker.steps import PEOPLE

REPORTS = 10
"""Lines of progress for each stage. A fit is often run with its output in a file."""


@click.command("fit", context_settings={"show_default": True})
@click.argument("source", type=INPUT)
@click.argument("recordings", metavar="[RECORDING]...", nargs=-1, type=INPUT)
@click.option("--output", type=OUTPUT_FILE, required=True, help="The parameter file to write.")
@SEED
@click.option("--homes", type=click.IntRange(1), default=160, help="Households to compose.")
@click.option("--updates", type=click.IntRange(1), default=1200, help="Steps of gradient descent.")
def command(
    source: Path, recordings: tuple[Path, ...], output: Path, seed: int, homes: int, updates: int
) -> None:
    """Fit the tracker's parameters.

    SOURCE is the recording of one person, from which households are composed. Simulated homes are
    added, and the first two thirds of each labelled RECORDING of one or two residents.
    """
    refuse_unwritable([output])
    days, recorded = read_source(source), {str(path): _read(path) for path in recordings}
    sources = training_homes(days, recorded, homes, seed)
    examples = [
        example_of(each.recording, adapted=each.adapted)
        for each in _counted("Reading homes", sources, len(sources))
    ]
    start = initial()
    descent = descend(start, examples, [each.weight for each in sources], updates, seed)
    *_, fitted = _counted("Fitting", descent, updates)
    # As the device will have them: rounded, and in numpy.
    fitted = parse_parameters(parameter_file(fitted))
    replayed = calibration_homes(days, recorded, homes, seed)
    results = (outcomes(fitted, each) for each in replayed)
    fitted = fitted._replace(calibration=calibrate(_counted("Calibrating", results, len(replayed))))
    write_files({output: parameter_file(fitted)})

    rows: list[list[Cell]] = []
    for name, group in held_out_homes(days, recorded, homes, seed).items():
        held_out = [example_of(recording, adapted=True) for recording in group]
        scores = [fmean(log_probability(p, each) for each in held_out) for p in (start, fitted)]
        rows.append([Path(name).name, str(len(group)), *scores])
    title = "The mean log-probability of the true area, on homes and days that were not fitted on:"
    click.echo(table(title, ("Held out", "Homes", "Before", "After"), rows))


def _read(path: Path) -> Recording:
    recording = read_recording(path)
    if not fits(recording.home):
        raise InputError(
            f"{path} is too large to fit on: the most is {PEOPLE} residents, {PLACES - 1} areas "
            f"and {DETECTORS} groups of sensors, one for each role in each area"
        )
    if not any(spell.area for spell in recording.labels):
        raise InputError(f"{path} has no truth.csv with areas to fit on")
    return recording


def _counted[T](stage: str, items: Iterable[T], total: int) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        if done * REPORTS // total != (done - 1) * REPORTS // total:
            click.echo(f"{stage}: {done} of {total}", err=True)
