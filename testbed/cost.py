"""`scripts/testbed cost`: what Multi-Resident costs a real Home Assistant."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from multiresident_engine.home import DAY
from multiresident_training.recording import Recording, read_recording
from multiresident_training.simulation import Clues, Kit, Scenario, simulate

from .hass import Hass
from .household import remember
from .isolation import isolate

HISTORY_DAYS = 10
LIVE_DAYS = 4
BUSY_HOME = Scenario(
    plan="bungalow",
    days=HISTORY_DAYS + LIVE_DAYS,
    kit=frozenset(Kit) - {Kit.CONTROL},
    clues=Clues.PERSON,
)

type Figures = Iterator[tuple[str, str]]


def _timed(wall: float, cpu: float) -> str:
    return f"{1000 * wall:.1f} ms ({1000 * cpu:.1f} ms of the loop's own work)"


def _holds(during: str, measured: dict[str, Any]) -> tuple[str, str]:
    return f"longest hold of the loop, {during}", _timed(measured["hold"], measured["hold_cpu"])


def busy_home(folder: Path) -> Figures:
    """Install in a simulated home with days in its recorder, and live on for some more."""
    recording = simulate(BUSY_HOME)
    yield "simulated home", f"{len(recording.home.sensors)} sensors, 2 residents"
    hass = Hass(folder, recording.home, BUSY_HOME.period[0] + HISTORY_DAYS * DAY)
    with hass:
        live = remember(hass, recording.changes)
    # In a new process, so that filling the recorder leaves no spare memory for us to hide in.
    with hass:
        before = hass.ask("stage.weigh")["bytes"]
        learning = hass.ask("stage.install")
        learned = hass.ask("stage.weigh")["bytes"]
        living = hass.ask("stage.hurry", file=hass.script(live))
        lived = hass.ask("stage.weigh")["bytes"]
    past = len(recording.changes) - len(live)
    yield (
        f"learning from {HISTORY_DAYS} days of recorder history",
        f"{learning['seconds']:.1f} s ({learning['cpu']:.1f} s of CPU, {past} changes)",
    )
    latencies = living["latencies"]
    for name, percent in (("median", 50), ("99th percentile", 99)):
        yield (
            f"change to updated entity, {name} of {len(latencies)}",
            _timed(*np.percentile(latencies, percent, axis=0)),
        )
    yield _holds("learning from history", learning)
    yield _holds(f"{LIVE_DAYS} days live", living)
    yield "full garbage collections in those days", f"{living['sweeps']:.0f}"
    yield (
        "longest hold apart from them",
        f"{1000 * living['unswept']:.1f} ms of the loop's own work",
    )
    yield (
        "memory beyond Home Assistant with numpy",
        f"{(learned - before) / 1e6:.0f} MB after learning, {(lived - before) / 1e6:.0f} MB later",
    )


def control(folder: Path) -> Figures:
    """Live the same days without Multi-Resident, to show what is not its doing."""
    recording = simulate(BUSY_HOME)
    start = BUSY_HOME.period[0] + HISTORY_DAYS * DAY
    with Hass(folder, recording.home, start) as hass:
        live = [change for change in recording.changes if change.time > start]
        yield _holds("without Multi-Resident", hass.ask("stage.hurry", file=hass.script(live)))


def state_writes(folder: Path, name: str, recording: Recording) -> Figures:
    """Live through a whole recording, knowing nothing at first."""
    first, last = recording.changes[0].time, recording.changes[-1].time
    with Hass(folder, recording.home, first) as hass:
        hass.act("stage.install")
        writes = hass.ask("stage.hurry", file=hass.script(recording.changes))["writes"]
    yield f"state writes a day on {name}", f"{writes * DAY / (last - first):.0f}"


@click.command()
@click.argument("homes", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(homes: tuple[Path, ...]) -> None:
    """Measure Multi-Resident inside a real Home Assistant. Run it on a quiet machine.

    State writes are counted on each of HOMES: folders or zips with a home.yaml and a history.csv.
    """
    isolate()
    with TemporaryDirectory() as name:
        folder = Path(name)
        trials = [busy_home(folder / "busy"), control(folder / "control")]
        for number, home in enumerate(homes):
            trials.append(state_writes(folder / str(number), home.name, read_recording(home)))
        for trial in trials:
            for what, figure in trial:
                click.echo(f"{what:<52}{figure}")


if __name__ == "__main__":
    main(prog_name="scripts/testbed cost")
