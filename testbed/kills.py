"""`scripts/testbed kills`: SIGKILL a real Home Assistant while it learns, saves or migrates."""

import json
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx
import numpy as np

from multiresident_engine.home import DAY, HOUR, Change
from multiresident_engine.recording.formats import stamp
from multiresident_engine.storage.parts import Part
from multiresident_training.recording import read_home
from multiresident_training.simulation import Scenario, simulate

from .hass import PATIENCE, ROOT, Hass
from .household import install, to_time
from .isolation import isolate

HISTORY = 2 * DAY
LIFE = 12 * HOUR
"""What each process is given to live through: two learning jobs and 48 saves."""
LONGEST_LIFE = 3
"""Seconds of real time before the kill, at most."""
OLD = ROOT / "tests" / "integration" / "fixtures" / "release_0_1_0"
STORE = Path(".storage", "multiresident")

type Outcome = tuple[Hass, list[str], list[str]]
"""Of a kill: Home Assistant, the files whose writing was cut short, and what was lost."""


class Trial:
    """One Home Assistant that is killed and started over and over."""

    def __init__(self, hass: Hass) -> None:
        self._hass = hass
        self._folder = hass.folder / STORE
        self._random = Random(0)
        self._corrections: list[str] = []
        """Those that it has answered to."""
        self._watched = 1
        self._period = {"start": stamp(hass.clock - HISTORY), "end": stamp(hass.clock - LIFE)}
        self._timeline = _timeline(hass, "anna", self._period)

    def kill(self, changes: Sequence[Change], writing: Part | None) -> None:
        """Play changes and make a correction. Then kill, at once or while a file is written."""
        hass = self._hass
        with ThreadPoolExecutor() as pool:
            pool.submit(hass.ask, "driver.fast_forward", file=hass.write_changes(changes))
            try:
                time.sleep(self._random.uniform(0, LONGEST_LIFE))
                self._correct()
                if writing:
                    pool.submit(self._keep_correcting)
                    _wait_for_write(hass, writing)
            finally:
                hass.kill()

    def restart(self, clock: int) -> list[str]:
        """Start again, and return what was lost."""
        saved = json.loads((self._folder / "learned.json").read_text())["data"]["learner"]
        hass, answered = self._hass, self._corrections
        hass.clock = clock
        hass.start()
        learner = hass.ask("driver.dump")["learned"]["learner"]
        corrections = [each["area_id"] for each in _corrections(hass)]
        checks = {
            # One more may have been saved and not yet answered.
            "corrections": answered in (corrections, corrections[:-1]),
            "the timeline": _timeline(hass, "anna", self._period) == self._timeline,
            "time learned from": learner["watched"] >= self._watched,
            # A job that was due may have run since, and moved the habits a little.
            "habits": _visits(learner) > 0.9 * _visits(saved) > 0,
            **_files_are_sound(hass),
        }
        self._corrections, self._watched = corrections, learner["watched"]
        self._period["end"] = stamp(clock - HOUR)
        self._timeline = _timeline(hass, "anna", self._period)
        return [what for what, kept in checks.items() if not kept]

    def _correct(self) -> None:
        area = self._random.choice(("kitchen", "office", "living_room"))
        self._hass.act("multiresident.correct", resident="sensor.anna_area", area=area)
        self._corrections.append(area)

    def _keep_correcting(self) -> None:
        """Have all four files written over and over, until the kill."""
        with suppress(httpx.TransportError):
            while True:
                self._correct()


def while_saving(folder: Path, kills: int) -> Generator[Outcome]:
    """Kill a Home Assistant that lives through a simulated household's days."""
    scenario = Scenario(days=(HISTORY + kills * LIFE) / DAY)
    recording, start = simulate(scenario), scenario.period[0] + HISTORY
    moments = cycle(moment for part in Part for moment in (part, None))
    with Hass(folder, recording.home, start) as hass:
        future = install(hass, recording.changes)
        trial = Trial(hass)
        for _ in range(kills):
            end = start + LIFE
            trial.kill([c for c in future if start < c.time <= end], next(moments))
            yield hass, _unfinished(hass), trial.restart(start := end)


def while_migrating(folder: Path, kills: int) -> Generator[Outcome]:
    """Kill a Home Assistant during its first start on the store of release 0.1.0."""
    shown, parts = json.loads((OLD / "shown.json").read_text()), cycle(Part)
    clock = to_time(datetime.fromisoformat(shown["period"]["end"]))
    with Hass(folder, read_home(OLD / "home.yaml"), clock) as hass:
        hass.act("driver.install")
        for _ in range(kills):
            hass.stop()
            _put_old_store(folder)
            hass.launch()
            try:
                _wait_for_write(hass, next(parts))
            finally:
                hass.kill()
            torn = _unfinished(hass)
            hass.start()
            checks = {
                "corrections": len(_corrections(hass)) == len(shown["corrections"]),
                "the timeline": all(
                    _timeline(hass, name, shown["period"])["areas"].items() >= own["areas"].items()
                    for name, own in shown["residents"].items()
                ),
                "habits": _visits(hass.ask("driver.dump")["learned"]["learner"]) > 0,
                "guest mode": hass.state("switch.household_guest_mode") == "on",
                **_files_are_sound(hass),
            }
            yield hass, torn, [what for what, kept in checks.items() if not kept]


def _put_old_store(folder: Path) -> None:
    """Leave only the one file of release 0.1.0, with the ids that this Home Assistant has made."""
    registry = json.loads((folder / ".storage" / "core.entity_registry").read_text())
    text = (OLD / "learned.json").read_text()
    for entity in registry["data"]["entities"]:
        text = text.replace(entity["entity_id"], entity["id"])
        if entity["entity_id"].endswith("_area") and (resident := entity["config_subentry_id"]):
            name = entity["entity_id"].removeprefix("sensor.").removesuffix("_area")
            text = text.replace(f'"{name}_id"', f'"{resident}"')
    for path in (folder / STORE).iterdir():
        path.unlink()
    (folder / STORE / "learned.json").write_text(text)


def _wait_for_write(hass: Hass, part: Part) -> None:
    """Return once a file is being written. A migration, which writes each once, may be missed."""
    path, deadline = hass.folder / STORE / f"{part}.json", time.monotonic() + PATIENCE
    present = path.with_stem(Part.PRESENT)
    first = not present.exists()
    while not (path.with_suffix(".json.tmp").exists() or (first and present.exists())):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE} s for {path.name} to be written")
        time.sleep(0.0001)


def _unfinished(hass: Hass) -> list[str]:
    return sorted(path.stem for path in (hass.folder / STORE).glob("*.tmp"))


def _files_are_sound(hass: Hass) -> dict[str, bool]:
    return {
        "a file, which was set aside": not any((hass.folder / STORE).glob("*corrupt*")),
        "the present": "those that were saved are lost" not in hass.log.read_text(),
    }


def _corrections(hass: Hass) -> Any:
    return hass.ask("multiresident.get_corrections")["corrections"]


def _timeline(hass: Hass, name: str, period: dict[str, str]) -> Any:
    return hass.ask("multiresident.get_timeline", resident=f"sensor.{name}_area", **period)


def _visits(learner: dict[str, Any]) -> float:
    return float(np.sum(learner["separation"]["past"]) + np.sum(learner["separation"]["recent"]))


@click.command()
@click.option("--kills", type=click.IntRange(1), default=20, show_default=True)
@click.option("--migration", is_flag=True, help="Kill it while it takes over a store of 0.1.0.")
def main(kills: int, migration: bool) -> None:
    """Kill Home Assistant over and over, and check that it keeps all that it had saved.

    Every other kill waits for one of the four files to be written, and the rest follow a
    correction at once. In a migration, each kill waits for a file.
    """
    isolate()
    with TemporaryDirectory() as folder:
        trials = (while_migrating if migration else while_saving)(Path(folder), kills)
        with closing(trials):
            for number, (hass, torn, lost) in enumerate(trials, 1):
                if lost:
                    log = hass.log.read_text()
                    raise click.ClickException(f"kill {number} lost {', '.join(lost)}:\n{log}")
                during = "".join(f", while writing {name}" for name in torn)
                click.echo(f"kill {number}{during}: nothing lost")


if __name__ == "__main__":
    main(prog_name="scripts/testbed kills")
