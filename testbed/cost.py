"""`scripts/testbed cost`: what Multi-Resident costs a real Home Assistant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from multiresident_engine.home import DAY, Change
from multiresident_training.benchmarks.speed import FORTY_SENSORS
from multiresident_training.recording import Recording, read_recording
from multiresident_training.simulation import simulate

from .hass import Hass
from .household import backfill
from .isolation import isolate

HISTORY_DAYS = 10
LIVE_DAYS = 14  # since full garbage collections are days apart
INTERRUPT_AFTER = 3  # seconds, when a day of history is being replayed

type Figures = Iterator[tuple[str, str]]


def _megabytes(hass: Hass) -> float:
    return float(hass.ask("driver.memory")["bytes"] / 1e6)


def _timed(wall: float, cpu: float) -> str:
    return f"{1000 * wall:.1f} ms ({1000 * cpu:.1f} ms of the loop's own work)"


def _holds(during: str, measured: dict[str, Any]) -> Figures:
    yield f"longest hold of the loop, {during}", _timed(measured["hold"], measured["hold_cpu"])
    if count := measured["collections"]:
        longest = f"{1000 * measured['collection']:.0f} ms"
        yield "  besides full garbage collections", f"{count}, of up to {longest}"


def _learning(days: int, measured: dict[str, Any]) -> Figures:
    set_up, learning = measured["set_up"], measured["learning"]
    yield f"set-up, with {days} days in the recorder", f"{set_up['seconds']:.2f} s"
    yield from _holds("set-up", set_up)
    yield "learning from them", f"{learning['seconds']:.1f} s"
    yield from _holds("learning", learning)


def _living(measured: dict[str, Any]) -> Figures:
    latencies = measured["latencies"]
    for name, percent in (("median", 50), ("99th percentile", 99)):
        yield (
            f"change to updated entity, {name} of {len(latencies)}",
            _timed(*np.percentile(latencies, percent, axis=0)),
        )
    yield from _holds(f"{LIVE_DAYS} days live", measured)
    yield "CPU a day, the whole process and its meters", f"{measured['cpu'] / LIVE_DAYS:.1f} s"


def _with_a_past(folder: Path, days: int) -> tuple[Hass, Sequence[Change]]:
    """Return a Home Assistant with days in its recorder, and the changes still to come.

    It is stopped, so that filling the recorder leaves no spare memory for us to hide in.
    """
    recording = simulate(replace(FORTY_SENSORS, days=days + LIVE_DAYS))
    with Hass(folder, recording.home, FORTY_SENSORS.period[0] + days * DAY) as hass:
        return hass, backfill(hass, recording.changes)


def busy_home(folder: Path) -> Figures:
    """Install in a simulated home with days in its recorder, and live on for some more."""
    hass, live = _with_a_past(folder, HISTORY_DAYS)
    with hass:
        before = _megabytes(hass)
        yield from _learning(HISTORY_DAYS, hass.ask("driver.install"))
        yield "memory gained by then", f"{_megabytes(hass) - before:.0f} MB"
        yield from _living(hass.ask("driver.fast_forward", file=hass.write_changes(live)))
        yield "memory gained in all", f"{_megabytes(hass) - before:.0f} MB"


def control(folder: Path) -> Figures:
    """Live the same days without Multi-Resident, to show what is not its doing."""
    hass, live = _with_a_past(folder, HISTORY_DAYS)
    with hass:
        before = _megabytes(hass)
        hass.act("driver.echo")
        yield from _living(hass.ask("driver.fast_forward", file=hass.write_changes(live)))
        yield "memory gained in all", f"{_megabytes(hass) - before:.0f} MB"


def long_history(folder: Path) -> Figures:
    """Install in the same home with ten times the past, and then interrupt its learning."""
    hass, _ = _with_a_past(folder, 10 * HISTORY_DAYS)
    with hass:
        yield from _learning(10 * HISTORY_DAYS, hass.ask("driver.install"))
        seconds = hass.ask("driver.interrupt", after=INTERRUPT_AFTER)["seconds"]
        yield "unloading while it learns", f"{seconds:.2f} s"


def state_writes(folder: Path, recording: Recording) -> Figures:
    """Live through a whole recording, knowing nothing at first, with the default entities."""
    first, last = recording.changes[0].time, recording.changes[-1].time
    with Hass(folder, recording.home, first) as hass:
        hass.act("driver.install")
        measured = hass.ask("driver.fast_forward", file=hass.write_changes(recording.changes))
    writes, days = Counter[str](measured["writes"]), (last - first) / DAY
    yield "state writes a day", f"{writes.total() / days:.0f}"
    for entity_id, count in writes.most_common():
        yield f"  {entity_id}", f"{count / days:.0f}"


@click.command()
@click.argument("homes", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--writes-only", is_flag=True, help="Time nothing. This needs no quiet machine.")
def main(homes: tuple[Path, ...], writes_only: bool) -> None:
    """Measure Multi-Resident inside a real Home Assistant. Run it on a quiet machine.

    State writes are counted on each of HOMES: folders or zips with a home.yaml and a history.csv.
    """
    if writes_only and not homes:
        raise click.UsageError("--writes-only needs a home to count the writes on")
    isolate()
    with TemporaryDirectory() as name:
        folder = Path(name)
        timings = {
            "A simulated home with two residents and 40 sensors": busy_home(folder / "busy"),
            "The same without Multi-Resident, each change echoed": control(folder / "control"),
            "The same with ten times the history": long_history(folder / "long"),
        }
        sections = {} if writes_only else timings
        for number, home in enumerate(homes):
            sections[str(home)] = state_writes(folder / str(number), read_recording(home))
        for title, figures in sections.items():
            click.echo(title)
            for what, figure in figures:
                click.echo(f"  {what:<56}{figure}")


if __name__ == "__main__":
    main(prog_name="scripts/testbed cost")
