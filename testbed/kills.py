"""`scripts/testbed kills`: SIGKILL a real Home Assistant while it learns and saves."""

import json
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from multiresident_engine.home import DAY, HOUR, Change
from multiresident_training.simulation import Scenario, simulate

from .hass import PATIENCE, Hass
from .household import install
from .isolation import isolate

HISTORY = 2 * DAY
LIFE = 12 * HOUR
"""What each process is given to live through in a fast_forward: two learning jobs and 72 saves."""
LONGEST_LIFE = 3
"""Seconds of real time before the kill, at most."""


class Trial:
    """One Home Assistant that is killed and started over and over."""

    def __init__(self, hass: Hass) -> None:
        self._hass = hass
        self._folder = hass.folder / ".storage" / "multiresident"
        self._random = Random(0)
        self._corrections: list[str] = []
        self._watched = 1

    def kill(self, changes: Sequence[Change], mid_write: bool) -> bool:
        """Play changes, make a correction, kill, and say whether a write was cut short."""
        hass = self._hass
        with ThreadPoolExecutor() as pool:
            pool.submit(hass.ask, "driver.fast_forward", file=hass.write_changes(changes))
            try:
                time.sleep(self._random.uniform(0, LONGEST_LIFE))
                area = self._random.choice(("kitchen", "office", "living_room"))
                hass.act("multiresident.correct", resident="sensor.anna_area", area=area)
                self._corrections.append(area)
                if mid_write:
                    # A save is sure to come, even if the changes have run out.
                    pool.submit(
                        hass.act, "switch.turn_off", entity_id="switch.household_guest_mode"
                    )
                    deadline = time.monotonic() + PATIENCE
                    while not self._unfinished() and time.monotonic() < deadline:
                        time.sleep(0.0001)
            finally:
                hass.kill()
        return bool(self._unfinished())

    def restart(self, clock: int) -> list[str]:
        """Start again, and return what was lost."""
        saved = json.loads((self._folder / "learned.json").read_text())["data"]["learner"]
        self._hass.clock = clock
        self._hass.start()
        state = self._hass.ask("driver.dump")
        learner = state["learned"]["learner"]
        corrections = [record["area"] for record in state["corrections"]["records"]]
        checks = {
            "corrections": corrections == self._corrections,
            "time learned from": learner["watched"] >= self._watched,
            # A job that was due may have run since, and moved the habits a little.
            "habits": _visits(learner) > 0.9 * _visits(saved) > 0,
            "a file, which was set aside": not any(self._folder.glob("*corrupt*")),
        }
        self._watched = learner["watched"]
        return [what for what, kept in checks.items() if not kept]

    def _unfinished(self) -> set[Path]:
        """Return the temporary files through which the store is written."""
        return set(self._folder.glob("*.tmp"))


def _visits(learner: dict[str, Any]) -> float:
    return float(np.sum(learner["separation"]["past"]) + np.sum(learner["separation"]["recent"]))


@click.command()
@click.option("--kills", type=click.IntRange(1), default=20, show_default=True)
def main(kills: int) -> None:
    """Kill Home Assistant over and over, and check that it keeps its habits and corrections.

    Every other kill waits for the store to be written. The rest follow a correction at once.
    """
    isolate()
    scenario = Scenario(days=(HISTORY + kills * LIFE) / DAY)
    recording, start = simulate(scenario), scenario.period[0] + HISTORY
    with TemporaryDirectory() as folder, Hass(Path(folder), recording.home, start) as hass:
        future = install(hass, recording.changes)
        trial = Trial(hass)
        for number in range(1, kills + 1):
            end = start + LIFE
            torn = trial.kill([c for c in future if start < c.time <= end], number % 2 == 1)
            if lost := trial.restart(start := end):
                log = hass.log.read_text()
                raise click.ClickException(f"kill {number} lost {', '.join(lost)}:\n{log}")
            click.echo(f"kill {number}{', in the middle of a write' * torn}: nothing lost")


if __name__ == "__main__":
    main(prog_name="scripts/testbed kills")
